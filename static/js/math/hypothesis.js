// Scores and decisions of a hypothesis, by the same rules as the server's. The browser never trains.
import { sum } from "./numbers.js";
import { transformColumns } from "./terms.js";

/**
 * @typedef {object} Hypothesis
 * @property {"regression" | "sign" | "logistic" | "ova-soft" | "ova-hard" | "ovo" | "multinomial"} kind
 * @property {string[]} terms
 * @property {any} weights a list, or rows of lists for the last four kinds
 * @property {number[]} classes
 * @property {number[][]} [pairs] for OVO, [positive, negative] for each row
 * @property {import("./terms.js").Scaling | null} [scaling]
 */
/** @typedef {{hypothesis: Hypothesis, postfix: import("./terms.js").Postfix[]}} Model any train or predict answer */
/**
 * @typedef {object} Decision
 * @property {number} winner an index into `classes`, or one of NONE, SEVERAL and UNDEFINED
 * @property {number} margin falls continuously to zero where the decision changes
 * @property {boolean} isTied
 */

export const NONE = -1;
export const SEVERAL = -2;
export const UNDEFINED = -3;
/** The kinds of region that those leave. @type {Record<number, string>} */
export const UNDECIDED = { [NONE]: "none", [SEVERAL]: "several", [UNDEFINED]: "undefined" };

/** θ(s) = 1 / (1 + e^−s) @param {number} s */
export const theta = (s) => 1 / (1 + Math.exp(-s));

/** @param {number[]} scores */
export function softmax(scores) {
  const top = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - top));
  const total = sum(powers);
  return powers.map((power) => power / total);
}

/**
 * @param {number[] | number[][]} weights
 * @returns {number[][]}
 */
export const rowsOf = (weights) =>
  /** @type {number[][]} */ (Array.isArray(weights[0]) ? weights : [weights]);

/**
 * @param {Model} model
 * @param {Hypothesis["weights"]} weights
 * @returns {Model}
 */
export const withWeights = ({ hypothesis, postfix }, weights) => ({
  hypothesis: { ...hypothesis, weights },
  postfix,
});

/**
 * The class that a row of weights speaks for and, in OVO, the one that it speaks against.
 * @type {(hypothesis: Hypothesis, row: number) => number[]}
 */
export const sidesOf = ({ pairs, classes }, row) => pairs?.[row] ?? [classes[row]];

/** Playback and dragging change only the weights, so Z is kept. */
const lastZ = /** @type {WeakMap<number[][], {key: string, Z: Float64Array[]}>} */ (new WeakMap());

/**
 * Z = Φ(X), as one column for each term.
 * @param {Model} model
 * @param {number[][]} X never changed afterwards
 */
export function featuresOf({ hypothesis, postfix }, X) {
  const key = JSON.stringify([postfix, hypothesis.scaling]);
  let kept = lastZ.get(X);
  if (kept?.key !== key) {
    kept = { key, Z: transformColumns(postfix, hypothesis.scaling, X) };
    lastZ.set(X, kept);
  }
  return kept.Z;
}

/**
 * s = w·Φ(x), as one column for each row of weights.
 * @param {Model} model
 * @param {number[][]} X
 */
export function scoresOf(model, X) {
  const Z = featuresOf(model, X);
  return rowsOf(model.hypothesis.weights).map((weights) => {
    const scores = new Float64Array(X.length);
    weights.forEach((weight, term) => {
      const column = Z[term];
      for (let row = 0; row < scores.length; row++) scores[row] += weight * column[row];
    });
    return scores;
  });
}

/**
 * @param {Float64Array[]} columns
 * @param {number} row
 */
export const rowOf = (columns, row) => columns.map((column) => column[row]);

/** The scores of one point. @type {(model: Model, x: number[]) => number[]} */
export const scoresAt = (model, x) => rowOf(scoresOf(model, [x]), 0);

/**
 * OVO's tournament: for each class, its wins and its summed score.
 * @param {Hypothesis} hypothesis
 * @param {number[]} scores one for each pair
 */
export function tally({ classes, pairs = [] }, scores) {
  const votes = classes.map(() => 0);
  const sums = classes.map(() => 0);
  pairs.forEach((pair, index) => {
    const [positive, negative] = [classes.indexOf(pair[0]), classes.indexOf(pair[1])];
    votes[scores[index] > 0 ? positive : negative]++;
    sums[positive] += scores[index];
    sums[negative] -= scores[index];
  });
  return { votes, sums };
}

/**
 * The first largest value, and its lead over the next.
 * @param {number[]} values
 */
function leader(values) {
  let winner = 0;
  let second = -Infinity;
  for (let index = 1; index < values.length; index++) {
    second = Math.max(second, Math.min(values[index], values[winner]));
    if (values[index] > values[winner]) winner = index;
  }
  return { winner, margin: values[winner] - second, isTied: false };
}

/**
 * @param {Hypothesis} hypothesis any kind but regression
 * @param {number[]} scores one for each row of weights
 * @returns {Decision}
 */
export function decide(hypothesis, scores) {
  const { kind } = hypothesis;
  if (!scores.every(Number.isFinite)) return { winner: UNDEFINED, margin: 1, isTied: false };
  if (kind === "sign" || kind === "logistic") {
    return { winner: scores[0] > 0 ? 1 : 0, margin: Math.abs(scores[0]), isTied: false };
  }
  if (kind === "ova-soft" || kind === "multinomial") return leader(scores);

  const nearestFlip = scores.reduce((least, score) => Math.min(least, Math.abs(score)), Infinity);
  if (kind === "ova-hard") {
    const claims = scores.filter((score) => score > 0).length;
    const winner = claims > 1 ? SEVERAL : claims === 0 ? NONE : scores.findIndex((score) => score > 0);
    return { winner, margin: nearestFlip, isTied: false };
  }
  const { votes, sums } = tally(hypothesis, scores);
  const most = Math.max(...votes);
  const { winner, margin } = leader(sums.map((sum, index) => (votes[index] === most ? sum : -Infinity)));
  return { winner, margin: Math.min(margin, nearestFlip), isTied: margin !== Infinity };
}
