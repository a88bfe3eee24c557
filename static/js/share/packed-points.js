// Points as a link holds them: those of a preset's sample by their row numbers, the rest in columns.
import { pickRows } from "../state/points.js";
import { NO_POINTS } from "../state/workspace.js";
import { DamagedLink } from "./fragment-codec.js";

/**
 * @typedef {object} PackedPoints
 * @property {(number | number[])[]} [runs] in order: so many points of `columns`, or [first, count] of the sample
 * @property {number[][]} [columns] each input, then y; a column is its number of decimals, then its digits
 */

const UNITS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6];
const MOST_POINTS = 100_000;

/**
 * 0.125 travels as 125, when that loses nothing.
 * @param {number[]} values
 */
function packColumn(values) {
  const decimals = UNITS.findIndex((unit) =>
    values.every((value) => Math.round(value * unit) / unit === value),
  );
  return decimals < 0
    ? [0, ...values]
    : [decimals, ...values.map((value) => Math.round(value * UNITS[decimals]))];
}

/** @param {number[]} column */
const unpackColumn = ([decimals, ...digits]) => digits.map((value) => value / UNITS[decimals]);

/** @param {Points} points */
const keysOf = ({ X, y }) => X.map((x, row) => `${x},${y[row]}`);

/**
 * @param {Points} points
 * @param {Points} sample
 * @returns {PackedPoints | undefined} undefined if the points are the sample itself
 */
export function packPoints(points, sample = NO_POINTS) {
  const [keys, sampleKeys] = [keysOf(points), keysOf(sample)];
  if (keys.join(" ") === sampleKeys.join(" ")) return undefined;
  const rowInSample = new Map(sampleKeys.map((key, row) => [key, row]));
  /** @type {(number | number[])[]} */
  const runs = [];
  /** @type {number[]} */
  const ownRows = [];
  keys.forEach((key, row) => {
    const [found, last] = [rowInSample.get(key), runs.at(-1)];
    if (found === undefined) {
      ownRows.push(row);
      if (typeof last === "number") runs[runs.length - 1] = last + 1;
      else runs.push(1);
    } else if (Array.isArray(last) && last[0] + last[1] === found) last[1]++;
    else runs.push([found, 1]);
  });
  const { X, y } = pickRows(points, ownRows);
  return {
    runs: ownRows.length < keys.length ? runs : undefined,
    columns: y.length ? [...X[0].map((_, axis) => X.map((x) => x[axis])), y].map(packColumn) : undefined,
  };
}

/**
 * @param {PackedPoints | undefined} packed
 * @param {Points} sample
 * @returns {Points}
 */
export function unpackPoints(packed, sample = NO_POINTS) {
  if (packed === undefined) return { X: sample.X, y: sample.y };
  const inputs = (packed.columns ?? []).map(unpackColumn);
  const y = inputs.pop() ?? [];
  if (inputs.some((column) => column.length !== y.length)) throw new DamagedLink();
  const X = y.map((_, row) => inputs.map((column) => column[row]));

  const pool = { X: [...sample.X, ...X], y: [...sample.y, ...y] };
  /** @type {number[]} */
  const rows = [];
  let nextOwn = sample.y.length;
  for (const run of packed.runs ?? [y.length]) {
    const [first, count] = Array.isArray(run) ? run : [nextOwn, run];
    if (!(rows.length + count <= MOST_POINTS)) throw new DamagedLink("link.oversized");
    for (let offset = 0; offset < count; offset++) rows.push(first + offset);
    if (!Array.isArray(run)) nextOwn += count;
  }
  return pickRows(pool, rows);
}

/** @param {Points} points */
export const canPack = ({ y }) => y.length <= MOST_POINTS;
