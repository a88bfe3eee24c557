// A run's errors and ‖w‖ at each recorded step: from the trace where it has them, else from its weights.
import { assess, POINTWISE } from "../../math/errors.js";
import { rowsOf, scoresOf, withWeights } from "../../math/hypothesis.js";
import { sum } from "../../math/numbers.js";
import { frameAt, partsOf, rowsAt, stepsOf } from "../../state/frames.js";
import { ownMeasure } from "../../state/learners.js";
import { pickRows } from "../../state/points.js";
import { testPoints } from "../../state/request.js";

/** @typedef {import("../../ui/chart.js").Values} Values */
/** @typedef {import("../../state/learners.js").Measure} Measure */
/** @typedef {import("../../state/frames.js").Which} Which */

/** The most scores computed here for one curve. Past that, frames are skipped. */
const MOST_SCORES = 600_000;
/** Deciding among many classes costs about this many scores more. */
const DECISION_COST = 4;

/**
 * The errors that a run's whole model has, the most telling first.
 * @param {Run} run
 */
export function measuresOf({ learner, answer }) {
  const all = /** @type {Measure[]} */ ([ownMeasure(learner), "zero_one", "cross_entropy", "squared"]);
  return [...new Set(all)].filter((measure) => measure in answer.e_in);
}

/**
 * The points that a run trained on, with their rows in X, and those behind its E_out.
 * @param {Run} run
 * @returns {{rows: number[], in: Points, out: Points}}
 */
export function samplesOf({ setup, answer }) {
  const held = new Set([...(answer.held_out ?? []), ...(answer.validation_rows ?? [])]);
  const rows = [...setup.data.y.keys()].filter((row) => !held.has(row));
  const out = answer.held_out ? pickRows(setup.data, answer.held_out) : testPoints(setup);
  return { rows, in: held.size ? pickRows(setup.data, rows) : setup.data, out };
}

/**
 * A point's y in the problem that one row of weights solves: a value or ±1, or 0 if it takes no part.
 * @param {Hypothesis} hypothesis
 * @param {number} row
 * @returns {(y: number) => number}
 */
export function targetsFor({ kind, classes, pairs, weights }, row) {
  if (kind === "regression") return (y) => y;
  if (pairs) return (y) => Number(y === pairs[row][0]) - Number(y === pairs[row][1]);
  const positive = classes[Array.isArray(weights[0]) ? row : 1];
  return (y) => (y === positive ? 1 : -1);
}

/**
 * Each frame's step and examples. Sub-problems go by the clock of the longest, as in playback.
 * @param {Run} run
 * @returns {Record<string, number[]>}
 */
export function clockOf(run) {
  const traces = partsOf(run.answer.trace);
  if (!traces.length) return { steps: [0], examples: [0] };
  const steps = stepsOf(traces);
  const examples = steps.map((step) => sum(traces.map((trace) => trace.examples[frameAt(trace, step)])));
  return { steps, examples };
}

/**
 * The weights of each frame, in the shape of the hypothesis.
 * @param {Run} run
 * @param {Which} which
 * @returns {any[]}
 */
function weightsAlong(run, which) {
  const { trace, hypothesis } = run.answer;
  if (!trace) return [hypothesis.weights];
  const parts = trace.classifiers;
  if (parts) return stepsOf(parts).map((step) => rowsAt(parts, step, which));
  return (which === "kept" && trace.pocket_weights) || trace.weights;
}

/** @param {number[] | number[][]} weights */
export const normOf = (weights) => Math.hypot(...rowsOf(weights).map((row) => Math.hypot(...row)));

/**
 * @param {Run} run
 * @param {Which} which
 */
export const normsAlong = (run, which = "kept") => weightsAlong(run, which).map(normOf);

/**
 * One measure alone, which is several times quicker than `assess`.
 * @param {Model} model
 * @param {Points} points
 * @param {Measure} measure
 */
export function meanError(model, points, measure) {
  if (Array.isArray(model.hypothesis.weights[0])) return assess(model, points).errors[measure];
  const [target, error] = [targetsFor(model.hypothesis, 0), POINTWISE[measure]];
  const [scores] = scoresOf(model, points.X);
  let total = 0;
  for (let row = 0; row < scores.length; row++) total += error(scores[row], target(points.y[row]));
  return total / scores.length;
}

/**
 * About `count` of `total` frames, closer together at the start, where most happens.
 * @param {number} total
 * @param {number} count
 */
function someFrames(total, count) {
  const length = Math.max(Math.min(Math.floor(count), total), 2);
  const power = count >= total ? 1 : 2;
  return new Set(
    Array.from({ length }, (_, index) => Math.round((index / (length - 1)) ** power * (total - 1))),
  );
}

/**
 * An error at each frame, with null at skipped ones; null if there are no such points.
 * @param {Run} run
 * @param {Measure} measure
 * @param {"in" | "out"} sample
 * @param {Which} which
 * @returns {Values | null}
 */
export function errorsAlong(run, measure, sample, which = "kept") {
  const { answer, learner } = run;
  const trace = /** @type {any} */ (answer.trace);
  const recorded = trace?.[`${which === "kept" && trace.pocket_weights ? "pocket_" : ""}e_${sample}`];
  if (recorded && measure === ownMeasure(learner)) return recorded;

  const points = samplesOf(run)[sample];
  if (!points.y.length) return null;
  const frames = weightsAlong(run, which);
  const rows = rowsOf(answer.hypothesis.weights).length;
  const cost =
    points.y.length *
    (rows > 1 ? rows + DECISION_COST : 1) *
    Math.max(answer.hypothesis.terms.length / 15, 1);
  const kept = someFrames(frames.length, MOST_SCORES / cost);
  return frames.map((weights, index) => {
    const error = kept.has(index) ? meanError(withWeights(answer, weights), points, measure) : Number.NaN;
    return Number.isFinite(error) ? error : null;
  });
}
