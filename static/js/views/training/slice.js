// The plane through weight space that the error surface shows, and the gradients in it.
import { featuresOf, rowOf, rowsOf, scoresOf, softmax, theta, withWeights } from "../../math/hypothesis.js";
import { dot, isWhole, mean } from "../../math/numbers.js";
import { isWithin } from "../../plot/frame.js";
import { baseOf, isIterative, ownMeasure } from "../../state/learners.js";
import { extent, isOffScale } from "../../state/points.js";
import { samplesOf, targetsFor } from "./curves.js";

/** @typedef {ReturnType<typeof sliceOf>} Slice */

/** Nodes times points in one request, and the finest grid worth drawing. Steps need more nodes than a bowl. */
const GRIDS = { smooth: { work: 600_000, finest: 56 }, steps: { work: 4_000_000, finest: 160 } };
const COARSEST = 20;
/** While a drag moves, each axis has this share of its nodes, and the picture follows about 12 times a second. */
const DRAFT = { share: 1 / 3, pauseMs: 75 };

/** @typedef {(row: number[]) => number[]} Conversion */
/** @type {Conversion} */
const same = (row) => row;
/** @type {(weights: any, convert: Conversion) => any} */
const converted = (weights, convert) => (Array.isArray(weights[0]) ? weights.map(convert) : convert(weights));

/**
 * Over the weights of a year, the bowl is too narrow to draw. Over v, the weights of the scaled inputs,
 * it is round, and scaled steps follow its gradient. Plain steps and decay belong to w, so they keep it.
 * @param {Run} run
 * @param {number[][]} X
 * @returns {{letter: string, scaling: Hypothesis["scaling"], toPlane: Conversion, toModel: Conversion}}
 */
function unitsOf({ learner, answer: { hypothesis, scaled_steps } }, X) {
  const { terms, scaling } = hypothesis;
  const needsW = baseOf(learner).weight_decay || (isIterative(learner) && !scaled_steps);
  if (needsW || scaling || !/^1(,x\d+)+$/.test(terms.join()) || !isOffScale({ X, inputs: X[0].length }))
    return { letter: "w", scaling, toPlane: same, toModel: same };
  const ends = X[0].map((_, input) => extent(X.map((x) => x[input])));
  const center = ends.map(([low, high]) => (low + high) / 2);
  const half_range = ends.map(([low, high]) => (high - low) / 2 || 1);
  const [shifts, sizes] = [center, half_range].map((all, constant) =>
    terms.map((term) => all[Number(term.slice(1)) - 1] ?? constant),
  );
  return {
    letter: "v",
    scaling: { center, half_range },
    toPlane: (w) => w.map((each, t) => each * sizes[t] + (t ? 0 : dot(w, shifts))),
    toModel(v) {
      const w = v.map((each, t) => each / sizes[t]);
      return w.with(0, w[0] - dot(w, shifts));
    },
  };
}

/** The same model, as the plane has it. @type {(slice: Slice, weights?: any) => Model} */
function inPlane({ run: { answer }, units }, weights = answer.hypothesis.weights) {
  const hypothesis = { ...answer.hypothesis, scaling: units.scaling };
  return withWeights({ ...answer, hypothesis }, converted(weights, units.toPlane));
}

/** Whether the valley is over 30 times as long as it is wide, so that its ends are out of sight. @param {Slice} slice */
export function isNarrow(slice) {
  const [a, b] = slice.axes.map((term) => featuresOf(inPlane(slice), slice.samples.in.X)[term]);
  const [first, second] = [a, b].map((column) => dot(column, column) + slice.decay);
  return first * second - dot(a, b) ** 2 < ((first + second) / 30) ** 2;
}

/**
 * @param {Run} run with at least two terms
 * @param {unknown} wantedAxes
 * @param {unknown} wantedRow
 */
export function sliceOf(run, wantedAxes, wantedRow) {
  const { hypothesis, trace } = run.answer;
  const count = hypothesis.terms.length;
  const isPair = Array.isArray(wantedAxes) && wantedAxes.length === 2 && wantedAxes[0] !== wantedAxes[1];
  /** @type {number[]} */
  const axes =
    isPair && wantedAxes.every((index) => isWhole(index, 0, count - 1))
      ? wantedAxes
      : count > 2
        ? [1, 2]
        : [0, 1];
  const row = isWhole(wantedRow, 0, rowsOf(hypothesis.weights).length - 1) ? Number(wantedRow) : 0;

  const [measure, samples] = [ownMeasure(run.learner), samplesOf(run)];
  const units = unitsOf(run, samples.in.X);
  const own = trace?.classifiers?.[row] ?? trace ?? null;
  /** @type {number[][]} */
  const path = (own?.weights ?? []).map((weights) => {
    const ofRow = units.toPlane(Array.isArray(weights[0]) ? weights[row] : weights);
    return axes.map((term) => ofRow[term]);
  });
  const decay = Number(baseOf(run.learner).weight_decay ?? 0);
  return { run, axes, row, trace: own, path, decay, measure, samples, units };
}

/**
 * Where some weights, in the shape of the hypothesis, fall in the plane.
 * @param {Slice} slice
 * @param {any} weights
 */
export const placeIn = ({ axes, row, units }, weights) =>
  axes.map((term) => units.toPlane(rowsOf(weights)[row])[term]);

/**
 * The whole weights of a place in the plane.
 * @param {Slice} slice
 * @param {number[]} place
 * @returns {any}
 */
export function weightsOf({ run, axes, row, units: { toPlane, toModel } }, place) {
  const { weights } = run.answer.hypothesis;
  const rows = rowsOf(weights).map((values, at) =>
    at === row ? toModel(toPlane(values).with(axes[0], place[0]).with(axes[1], place[1])) : values,
  );
  return Array.isArray(weights[0]) ? rows : rows[0];
}

/**
 * @param {Slice} slice
 * @param {number[][] | null} ranges kept if they still hold the path
 * @param {number} aspect the width over the height of new ranges
 */
export function surfaceRequest(slice, ranges, aspect) {
  const { run, axes, row, path, decay, measure, samples } = slice;
  const { X, y } = samples.in;
  const { work, finest } = GRIDS[measure === "zero_one" ? "steps" : "smooth"];
  const nodes = Math.min(Math.sqrt(work / y.length), finest) * (run.isDraft ? DRAFT.share : 1);
  const resolution = Math.max(Math.floor(nodes), COARSEST);
  const holds = ranges && path.every((place) => isWithin(ranges, place));
  const cover = path.length
    ? [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...path.map((place) => place[axis]))))
    : [];
  const { hypothesis } = inPlane(slice);
  const body = { hypothesis, X, y, axes, row, error: measure, weight_decay: decay, resolution };
  return {
    route: "error-surface",
    body: { ...body, solve: path.length > 0, ...(holds ? { ranges } : { cover, aspect }) },
    pauseMs: run.isDraft ? DRAFT.pauseMs : 0,
  };
}

/**
 * Each point's gradient along the two axes, weight decay included, and their mean ∇E_in.
 * @param {Slice} slice with a smooth error
 * @param {any} weights
 */
export function gradientsAt(slice, weights) {
  const { axes, row, decay, measure, samples } = slice;
  const model = inPlane(slice, weights);
  const { X, y } = samples.in;
  const [Z, scores] = [featuresOf(model, X), scoresOf(model, X)];
  const targets = y.map(targetsFor(model.hypothesis, row));
  const members = [...y.keys()].filter((point) => !model.hypothesis.pairs || targets[point]);
  /** d err / d s @param {number} point */
  function slope(point) {
    const [s, target] = [scores[row][point], targets[point]];
    if (model.hypothesis.kind === "multinomial")
      return softmax(rowOf(scores, point))[row] - Number(target > 0);
    return measure === "squared" ? 2 * (s - target) : -target * theta(-target * s);
  }
  const pull = placeIn(slice, weights).map((weight) => (2 * decay * weight) / members.length);
  const each = members.map((point) => {
    const factor = slope(point);
    const gradient = axes.map((term, axis) => factor * Z[term][point] + pull[axis]);
    return { row: samples.rows[point], y: y[point], gradient };
  });
  return { each, mean: [0, 1].map((axis) => mean(each.map(({ gradient }) => gradient[axis]))) };
}
