// Ways to look at points of many inputs in a plane. Each gives the plot ordinary points of one or two inputs.
import { subscript } from "../format.js";
import { t } from "../i18n.js";
import { rowOf, scoresOf, tally } from "../math/hypothesis.js";
import { pictureOf } from "../math/picture.js";
import { identityOf, rangeAround } from "../state/points.js";

/**
 * @typedef {object} Flattening
 * @property {string[]} names of the plot's inputs
 * @property {(points: Points) => number[][]} placesOf those inputs, for each point
 * @property {(flat: Data) => View} fit
 * @property {Model | null} model as a function of the plot's inputs, where there is one
 * @property {(view: View, size?: number) => Picture | null} draw
 * @property {(place: number[], x?: number[]) => number[]} [lift] all the inputs at a place, the hidden ones
 *   taken from `x`. Absent where a place does not settle them
 */
/** @typedef {{axes: number[], at: number[]}} Slice two inputs by their index, and a value for every input */

/** @param {Pick<Data, "inputs" | "columns">} data */
export const inputNames = ({ inputs, columns }) =>
  Array.from({ length: inputs }, (_, input) => columns?.inputs[input] || `x${subscript(input + 1)}`);

/** @type {(flat: Data, axis: number) => number[]} */
const column = (flat, axis) => [...flat.X, ...flat.test.X].map((place) => place[axis]);

/**
 * The model with the hidden inputs replaced by numbers. Its terms and weights stay as they are.
 * @param {Model} model
 * @param {Slice} slice
 * @returns {Model}
 */
export function sliced({ hypothesis, postfix }, { axes, at }) {
  const { center = at.map(() => 0), half_range = at.map(() => 1) } = hypothesis.scaling ?? {};
  const replacements = new Map(
    at.map((value, input) => [
      /** @type {string | number} */ (`x${input + 1}`),
      axes.includes(input) ? `x${axes.indexOf(input) + 1}` : (value - center[input]) / half_range[input],
    ]),
  );
  const scaling = {
    center: axes.map((input) => center[input]),
    half_range: axes.map((input) => half_range[input]),
  };
  return {
    hypothesis: { ...hypothesis, scaling },
    postfix: postfix.map((term) => term.map((token) => replacements.get(token) ?? token)),
  };
}

/**
 * The points on two of their inputs, and the model where the others have the slice's values.
 * @param {Slice} slice
 * @param {string[]} names of all the inputs
 * @param {Model | null} whole
 * @returns {Flattening}
 */
export function sliceFlattening(slice, names, whole) {
  const { axes, at } = slice;
  const model = whole && sliced(whole, slice);
  return {
    names: axes.map((input) => names[input]),
    placesOf: ({ X }) => X.map((x) => axes.map((input) => x[input])),
    fit: (flat) => ({ x1: rangeAround(column(flat, 0)), x2: rangeAround(column(flat, 1)) }),
    model,
    draw: (view, size) => model && pictureOf(model, view, 2, size),
    lift: (place, x = at) => x.with(axes[0], place[0]).with(axes[1], place[1]),
  };
}

/**
 * How far a class is ahead of its best rival. It is positive where the model predicts that class.
 * @param {Hypothesis} hypothesis of many classes
 * @param {number[]} scores
 * @param {number} label
 */
function leadOf(hypothesis, scores, label) {
  let merits = scores;
  if (hypothesis.kind === "ovo") {
    const { votes, sums } = tally(hypothesis, scores);
    // Squeezed to within ±1/3, the summed score breaks a tie but never outweighs a vote.
    merits = votes.map((count, index) => count + sums[index] / (3 * (Math.abs(sums[index]) + 1)));
  }
  const own = hypothesis.classes.indexOf(label);
  const rival = Math.max(...merits.filter((_, index) => index !== own));
  return hypothesis.kind === "ova-hard" ? Math.min(merits[own], -rival) : merits[own] - rival;
}

/**
 * The score across, which sums up all the inputs, so that the picture is exact.
 * A regression has y upwards. Classes have any one input there, which only keeps the points apart.
 * @param {Model} whole
 * @param {number} up that input's index
 * @param {string[]} names of all the inputs
 * @returns {Flattening}
 */
export function scoreFlattening(whole, up, names) {
  const { hypothesis } = whole;
  const hasRows = Array.isArray(hypothesis.weights[0]);
  /** On this axis, the model is the identity. @type {Model} */
  const model = {
    hypothesis: { ...hypothesis, terms: ["x1"], weights: [1], scaling: null },
    postfix: [["x1"]],
  };
  if (hypothesis.kind === "regression") {
    return {
      names: [t("inputs.axis.fitted")],
      placesOf: ({ X }) => Array.from(scoresOf(whole, X)[0], (fitted) => [fitted]),
      fit(flat) {
        const range = rangeAround([...column(flat, 0), ...flat.y, ...flat.test.y]);
        return { x1: range, x2: range };
      },
      model,
      draw: (view) => pictureOf(model, view, 1),
    };
  }
  return {
    names: [t(hasRows ? "inputs.axis.lead" : "inputs.axis.score"), names[up]],
    placesOf({ X, y }) {
      const scores = scoresOf(whole, X);
      return X.map((x, row) => [
        hasRows ? leadOf(hypothesis, rowOf(scores, row), y[row]) : scores[0][row],
        x[up],
      ]);
    },
    fit: (flat) => ({ x1: rangeAround([0, ...column(flat, 0)]), x2: rangeAround(column(flat, 1)) }),
    model: hasRows ? null : model,
    draw: (view) =>
      hasRows ? { boundary: [view.x2.map((edge) => [0, edge])] } : pictureOf(model, view, 2, 8),
  };
}

/**
 * The same rows, with the plot's inputs in place of their own.
 * @param {Data} data
 * @param {Flattening} flattening
 * @returns {Data}
 */
export function flattened(data, { names, placesOf }) {
  /** @param {Points} points */
  const flat = (points) => ({ X: placesOf(points), y: points.y });
  return {
    ...data,
    ...flat(data),
    inputs: names.length,
    test: flat(data.test),
    generated: data.generated && { test: flat(data.generated.test), target: null },
    columns: { inputs: names, target: data.columns?.target ?? "y" },
  };
}

/**
 * Makes the plot's edit on the whole points. A moved point keeps its hidden inputs.
 * @param {Data} data
 * @param {Flattening} flattening
 * @param {(flat: Data) => Data} change
 * @returns {Data | null} null if a point was added or moved where the flattening cannot tell its inputs
 */
export function editedThrough(data, flattening, change) {
  const before = flattened(data, flattening);
  const after = change(before);
  const wholeRows = [...data.X, ...data.test.X];
  const rowAt = new Map([...before.X, ...before.test.X].map((place, row) => [place, wholeRows[row]]));
  const [X, testX] = [after, after.test].map((points) =>
    points.X.map((place) => rowAt.get(place) ?? flattening.lift?.(place, rowAt.get(identityOf(place))) ?? []),
  );
  if ([...X, ...testX].some((x) => !x.length)) return null;
  return {
    ...after,
    X,
    inputs: data.inputs,
    test: { X: testX, y: after.test.y },
    generated: after.generated && data.generated,
    columns: data.columns,
  };
}
