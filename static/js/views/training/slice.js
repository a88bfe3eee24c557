// The plane through weight space that the error surface shows, and the gradients in it.
import { featuresOf, rowOf, rowsOf, scoresOf, softmax, theta, withWeights } from "../../math/hypothesis.js";
import { isWhole, mean } from "../../math/numbers.js";
import { isWithin } from "../../plot/frame.js";
import { baseOf, ownMeasure } from "../../state/learners.js";
import { samplesOf, targetsFor } from "./curves.js";

/** @typedef {ReturnType<typeof sliceOf>} Slice */

/** Nodes times points in one request, and the finest grid worth drawing. Steps need more nodes than a bowl. */
const GRIDS = { smooth: { work: 600_000, finest: 56 }, steps: { work: 4_000_000, finest: 160 } };
const COARSEST = 20;
/** While a drag moves, each axis has this share of its nodes, and the picture follows about 12 times a second. */
const DRAFT = { share: 1 / 3, pauseMs: 75 };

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

  const own = trace?.classifiers?.[row] ?? trace ?? null;
  /** @type {number[][]} */
  const path = (own?.weights ?? []).map((weights) => {
    const ofRow = Array.isArray(weights[0]) ? weights[row] : weights;
    return axes.map((term) => ofRow[term]);
  });
  const decay = Number(baseOf(run.learner).weight_decay ?? 0);
  const [measure, samples] = [ownMeasure(run.learner), samplesOf(run)];
  return { run, axes, row, trace: own, path, decay, measure, samples };
}

/**
 * Where some weights, in the shape of the hypothesis, fall in the plane.
 * @param {Slice} slice
 * @param {any} weights
 */
export const placeIn = ({ axes, row }, weights) => axes.map((term) => rowsOf(weights)[row][term]);

/**
 * The whole weights of a place in the plane.
 * @param {Slice} slice
 * @param {number[]} place
 * @returns {any}
 */
export function weightsOf({ run, axes, row }, place) {
  const { weights } = run.answer.hypothesis;
  const rows = rowsOf(weights).map((values, at) =>
    at === row ? values.with(axes[0], place[0]).with(axes[1], place[1]) : values,
  );
  return Array.isArray(weights[0]) ? rows : rows[0];
}

/**
 * @param {Slice} slice
 * @param {number[][] | null} ranges kept if they still hold the path
 * @param {number} aspect the width over the height of new ranges
 */
export function surfaceRequest({ run, axes, row, path, decay, measure, samples }, ranges, aspect) {
  const { X, y } = samples.in;
  const { work, finest } = GRIDS[measure === "zero_one" ? "steps" : "smooth"];
  const nodes = Math.min(Math.sqrt(work / y.length), finest) * (run.isDraft ? DRAFT.share : 1);
  const resolution = Math.max(Math.floor(nodes), COARSEST);
  const holds = ranges && path.every((place) => isWithin(ranges, place));
  const cover = path.length
    ? [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...path.map((place) => place[axis]))))
    : [];
  const { hypothesis } = run.answer;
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
  const { run, axes, row, decay, measure, samples } = slice;
  const model = withWeights(run.answer, weights);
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
