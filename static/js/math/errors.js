// The pointwise errors, and their means.
import { decide, rowOf, scoresOf } from "./hypothesis.js";

/** ln(1 + e^−ys), without overflow. @param {number} ys */
export const crossEntropy = (ys) => Math.max(-ys, 0) + Math.log1p(Math.exp(-Math.abs(ys)));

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
    /** @param {number} row */
    const ys = (row) => (y[row] === classes[1] ? s[row] : -s[row]);
    errors.squared = mean((row) => (ys(row) - 1) ** 2);
    errors.cross_entropy = mean((row) => crossEntropy(ys(row)));
    errors.scaled_cross_entropy = errors.cross_entropy / Math.LN2;
  }
  return { scores, predictions, errors };
}
