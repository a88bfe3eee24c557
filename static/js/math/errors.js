// The pointwise errors, and their means.
import { decide, rowOf, scoresOf } from "./hypothesis.js";

/** ln(1 + e^−ys), without overflow. @param {number} ys */
export const crossEntropy = (ys) => Math.max(-ys, 0) + Math.log1p(Math.exp(-Math.abs(ys)));

/** The errors of one score, where y is a value or ±1. sign(0) is −1. @type {Record<string, (s: number, y: number) => number>} */
export const POINTWISE = {
  zero_one: (s, y) => Number(s > 0 !== y > 0),
  squared: (s, y) => (s - y) ** 2,
  cross_entropy: (s, y) => crossEntropy(y * s),
  scaled_cross_entropy: (s, y) => crossEntropy(y * s) / Math.LN2,
};

/**
 * @param {number[]} scores
 * @param {number} truth the index of the right class
 */
function softmaxCrossEntropy(scores, truth) {
  const top = Math.max(...scores);
  return top - scores[truth] + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - top), 0));
}

/**
 * Predictions, and the same error measures that the server reports for this kind of hypothesis.
 * @param {Model} model
 * @param {Points} points
 * @returns {{scores: Float64Array[], predictions: (number | null)[], errors: Record<string, number>}}
 */
export function assess(model, { X, y }) {
  const { hypothesis } = model;
  const scores = scoresOf(model, X);
  const [s] = scores;
  /** @param {(row: number) => number} error */
  const mean = (error) => y.reduce((sum, _, row) => sum + error(row), 0) / y.length;

  if (hypothesis.kind === "regression") {
    return { scores, predictions: [...s], errors: { squared: mean((row) => (s[row] - y[row]) ** 2) } };
  }
  const { classes, kind } = hypothesis;
  const predictions = y.map((_, row) => classes[decide(hypothesis, rowOf(scores, row)).winner] ?? null);
  /** @type {Record<string, number>} */
  const errors = { zero_one: mean((row) => Number(predictions[row] !== y[row])) };
  if (kind === "multinomial") {
    errors.cross_entropy = mean((row) => softmaxCrossEntropy(rowOf(scores, row), classes.indexOf(y[row])));
  } else if (kind === "sign" || kind === "logistic") {
    for (const name of ["squared", "cross_entropy"])
      errors[name] = mean((row) => POINTWISE[name](s[row], y[row] === classes[1] ? 1 : -1));
    errors.scaled_cross_entropy = errors.cross_entropy / Math.LN2;
  }
  return { scores, predictions, errors };
}
