// Edits of the points, as pure functions. A "place" is [horizontal, vertical] in data units.
import { UNIT_VIEW } from "./workspace.js";

/** @typedef {Pick<Data, "task" | "inputs">} Shape */
/** @typedef {{isTest: boolean, row: number}} PointRef */

/**
 * Where a point is drawn. With one input, a class sits on the axis and a number at its height.
 * @param {Shape} shape
 * @param {Points} points
 * @param {number} row
 */
export function placeOf({ task, inputs }, { X, y }, row) {
  if (inputs > 1) return X[row];
  return [X[row][0], task === "regression" ? y[row] : 0];
}

/**
 * @param {Shape} shape
 * @param {number[]} place
 * @param {number} ink the class or number that the place does not settle
 */
export function pointAt({ task, inputs }, place, ink) {
  return { x: place.slice(0, inputs), y: task === "regression" && inputs === 1 ? place[1] : ink };
}

/**
 * @param {Data} data
 * @param {boolean} isTest
 * @param {Points} points
 * @returns {Data}
 */
function withPoints(data, isTest, points) {
  if (isTest) return { ...data, test: points };
  const preset = data.preset && { ...data.preset, edited: true };
  return { ...data, ...points, preset, presetRows: preset && (data.presetRows ?? data.y.length) };
}

/** @type {(data: Data, part: "y" | "test", rows: number[]) => Data["oneVsRest"]} */
const keptClasses = ({ oneVsRest }, part, rows) =>
  oneVsRest && { ...oneVsRest, [part]: rows.map((row) => oneVsRest[part][row] ?? null) };

/**
 * Keeps some of the training rows, and renumbers what refers to them.
 * @param {Data} data
 * @param {number[]} rows in order
 * @returns {Data}
 */
export function keepRows(data, rows) {
  const kept = withPoints(data, false, pickRows(data, rows));
  const held = new Set(data.heldOut);
  const heldOut = data.heldOut && [...rows.keys()].filter((index) => held.has(rows[index]));
  const presetRows = rows.filter((row) => row < (kept.presetRows ?? 0)).length;
  // Once the last of its points is gone, a preset says nothing about those that are left.
  const origin = presetRows ? { presetRows } : { presetRows: null, preset: null, generated: null };
  return { ...kept, heldOut, oneVsRest: keptClasses(data, "y", rows), ...origin };
}

/**
 * @param {Data} data
 * @param {boolean} isTest
 * @returns {Points}
 */
export const pointsOf = (data, isTest) => (isTest ? data.test : data);

/**
 * @param {Data} data
 * @param {boolean} isTest
 * @param {number[]} place
 * @param {number} ink
 */
export function addPoint(data, isTest, place, ink) {
  const { X, y } = pointsOf(data, isTest);
  const point = pointAt(data, place, ink);
  return withPoints(data, isTest, { X: [...X, point.x], y: [...y, point.y] });
}

/** For the row of a point that was moved, its first row. @type {WeakMap<number[], number[]>} */
const firstRows = new WeakMap();

/** One object for a point, wherever it is dragged. @param {number[]} x its row of X */
export const identityOf = (x) => firstRows.get(x) ?? x;

/**
 * @param {Data} data
 * @param {PointRef} ref
 * @param {number[]} place
 */
export function movePoint(data, { isTest, row }, place) {
  const { X, y } = pointsOf(data, isTest);
  if (row >= y.length) return data;
  const point = pointAt(data, place, y[row]);
  firstRows.set(point.x, identityOf(X[row]));
  return withPoints(data, isTest, { X: X.with(row, point.x), y: y.with(row, point.y) });
}

/**
 * @param {Data} data
 * @param {(place: number[]) => boolean} isHit
 * @returns {Data} the same object if nothing was hit
 */
export function erasePoints(data, isHit) {
  let remaining = data;
  for (const isTest of [false, true]) {
    const points = pointsOf(data, isTest);
    const kept = [...points.y.keys()].filter((row) => !isHit(placeOf(data, points, row)));
    if (kept.length === points.y.length) continue;
    remaining = isTest
      ? { ...remaining, test: pickRows(points, kept), oneVsRest: keptClasses(remaining, "test", kept) }
      : keepRows(remaining, kept);
  }
  return remaining;
}

/**
 * @param {Points} points
 * @param {number[]} rows
 * @returns {Points}
 */
export const pickRows = ({ X, y }, rows) => ({ X: rows.map((row) => X[row]), y: rows.map((row) => y[row]) });

/** A split is stratified by class; a regression is one stratum. @type {(data: Data, row: number) => number} */
const stratumOf = ({ task, y }, row) => (task === "classification" ? y[row] : 0);

/**
 * Holds out the last point if its class is short of its share. No other point changes sides.
 * @param {Data} data
 * @param {number} share
 * @returns {Data}
 */
export function dealLastPoint(data, share) {
  const { heldOut, y } = data;
  const last = y.length - 1;
  /** @param {number[]} rows */
  const countAlike = (rows) => rows.filter((row) => stratumOf(data, row) === stratumOf(data, last)).length;
  const isShort = heldOut && countAlike(heldOut) + 0.5 < share * countAlike([...y.keys()]);
  return isShort ? { ...data, heldOut: [...heldOut, last] } : data;
}

/**
 * A class that has no training point left takes one back. A split that holds nothing out is dealt again.
 * @param {Data} data
 * @returns {Data} the same object if all is well
 */
export function withUsableSplit(data) {
  if (!data.heldOut) return data;
  const held = new Set(data.heldOut);
  const inTraining = new Set(data.y.flatMap((_, row) => (held.has(row) ? [] : stratumOf(data, row))));
  const heldOut = data.heldOut.filter((row) => {
    if (row >= data.y.length) return false;
    const canBeSpared = inTraining.has(stratumOf(data, row));
    inTraining.add(stratumOf(data, row));
    return canBeSpared;
  });
  if (!heldOut.length) return { ...data, heldOut: null };
  return heldOut.length === data.heldOut.length ? data : { ...data, heldOut };
}

/** @param {number[]} values */
export function extent(values) {
  return values.reduce(
    ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
    [Infinity, -Infinity],
  );
}

/**
 * [−1, 1] on each axis whose points fit it and reach into both its halves; else their range, with a margin.
 * With more than two inputs the axes are not known here, and [−1, 1]² asks the projection to fit them.
 * @param {Data} data
 * @returns {View}
 */
export function fittingView(data) {
  // A copy, as undo steps that share a view are zoomed together.
  if (data.inputs > 2) return { ...UNIT_VIEW };
  const places = [data, data.test].flatMap((points) => points.y.map((_, row) => placeOf(data, points, row)));
  if (!places.length) return UNIT_VIEW;
  const [x1, x2] = [0, 1].map((axis) => {
    const [low, high] = extent(places.map((place) => place[axis]));
    const isUnit = low >= -1 && high <= 1 && (Math.min(-low, high) > 0.25 || high === low);
    const margin = (high - low || Math.abs(low)) / 10;
    return isUnit ? [-1, 1] : [low - margin, high + margin];
  });
  return { x1, x2 };
}

/**
 * Steps of one size serve badly where an input is large, tiny, or far from zero for its range.
 * @param {Pick<Data, "X" | "inputs">} data
 */
export function isOffScale({ X, inputs }) {
  return [...Array(inputs).keys()].some((axis) => {
    const [low, high] = extent(X.map((x) => x[axis]));
    const largest = Math.max(-low, high);
    return largest > 5 || (low < high && high - low < Math.max(0.1, largest / 4));
  });
}

/** A range that holds these values, and 1/`parts` of their extent more on each side. @param {number[]} values */
export function rangeAround(values, parts = 10) {
  const finite = values.filter((value) => Math.abs(value) < 1e100);
  const [low, high] = finite.length ? extent(finite) : [0, 0];
  const margin = (high - low > 1e-9 * Math.abs(high) ? high - low : Math.abs(high) || 10) / parts;
  return [low - margin, high + margin];
}
