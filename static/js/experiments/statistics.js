// Joining batches, and summarising their trials as the server does.
import { sum } from "../math/numbers.js";

/** @typedef {{mean: number, stderr: number, median: number}} Estimate */

/**
 * @param {number[]} values
 * @param {number} share
 */
function quantile(values, share) {
  const sorted = Float64Array.from(values).sort();
  const at = share * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return below + (at % 1) * (above - below);
}

/**
 * @param {number[]} values
 * @returns {Estimate}
 */
export function estimate(values) {
  const { length } = values;
  const mean = sum(values) / length;
  const variance = sum(values.map((value) => (value - mean) ** 2)) / Math.max(length - 1, 1);
  return { mean, stderr: Math.sqrt(variance / length), median: quantile(values, 0.5) };
}

/**
 * @param {Record<string, any> | null} measures
 * @param {(value: any) => any} change
 * @returns {any}
 */
export const mapValues = (measures, change) =>
  measures && Object.fromEntries(Object.entries(measures).map(([name, value]) => [name, change(value)]));

/** The second less the first, trial by trial. @type {(first: number[], second: number[]) => number[]} */
export const differences = (first, second) => second.map((value, trial) => value - first[trial]);

/**
 * Joins the lists that lie at the same place in each part.
 * @param {any[]} parts lists, null, or objects of these
 * @returns {any}
 */
export function joined(parts) {
  const [first] = parts;
  if (Array.isArray(first)) return parts.flat();
  return (
    first &&
    Object.fromEntries(Object.keys(first).map((key) => [key, joined(parts.map((part) => part[key]))]))
  );
}

/**
 * The fields that all batched answers share. A batch that ran out of work is made up by the next.
 * @param {{trials_done: number, notes: import("../state/trainer.js").Note[]}[]} answers
 */
export function progressOf(answers) {
  const notes = answers.flatMap(({ notes }) => notes).filter(({ code }) => code !== "experiment_partial");
  return {
    trials_done: sum(answers.map(({ trials_done }) => trials_done)),
    notes: notes.filter(({ code }, index) => notes.findIndex((note) => note.code === code) === index),
  };
}

/**
 * The end of an axis that a few wild values do not stretch.
 * @param {number[]} values
 */
export function reachOf(values) {
  const [typical, largest] = [quantile(values, 0.9), quantile(values, 1)];
  return typical > 0 && largest > 3 * typical ? 2 * typical : largest;
}

/**
 * As `reachOf`, for an axis that need not begin at 0. Values that are all the same get a length of 1 around them.
 * @param {number[]} values
 */
export function spanOf(values) {
  const [least, first, last, most] = [0, 0.1, 0.9, 1].map((share) => quantile(values, share));
  const leeway = 3 * (last - first) || Infinity;
  const [low, high] = [Math.max(least, first - leeway), Math.min(most, last + leeway)];
  return high - low > 1e-9 * Math.abs(high)
    ? { from: low, reach: high - low }
    : { from: low - 0.5, reach: 1 };
}

/**
 * About 24 bins over `reach`, starting at `from`. Values that come in steps get whole steps, or the bars would ripple.
 * @param {number[]} values
 * @param {number} reach
 * @param {number} step 0 if there is none
 * @param {number} from
 */
export function histogram(values, reach, step, from) {
  const width = step ? step * Math.ceil(reach / 24 / step) : reach / 24;
  const start = from - step / 2;
  const counts = Array.from({ length: Math.floor((reach + step / 2) / width + 1e-9) + 1 }, () => 0);
  for (const value of values) {
    const bin = Math.floor((value - start) / width);
    if (bin >= 0 && bin < counts.length) counts[bin]++;
  }
  return {
    centres: counts.map((_, bin) => start + (bin + 0.5) * width),
    counts,
    range: [start, start + counts.length * width],
    beyond: values.length - sum(counts),
  };
}
