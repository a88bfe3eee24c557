// Boundary, regions and curve of a hypothesis that the server has not drawn: a frame, or weights set by hand.
import { contours } from "d3-contour";
import { gridOver } from "./grid.js";
import { decide, rowOf, scoresOf, UNDECIDED } from "./hypothesis.js";
import { spaced } from "./numbers.js";

const GRID_SIZE = 96;
const CURVE_SIZE = 384;
// Rings close outside the view, where the plot clips them, so they serve as the boundary too.
const BORDER = 2;

/**
 * The rings around where `field` is positive, in data units.
 * @param {ArrayLike<number>} field
 * @param {View} view
 * @param {number} size
 */
function ringsOf(field, { x1, x2 }, size) {
  const side = size + 2 * BORDER;
  /** @type {(cell: number, range: number[]) => number} */
  const toData = (cell, [low, high]) => low + ((cell - BORDER) / size) * (high - low);
  const { coordinates } = contours()
    .size([side, side])
    .contour(/** @type {any} */ (field), Number.MIN_VALUE);
  return coordinates.flat().map((ring) => ring.map(([across, up]) => [toData(across, x1), toData(up, x2)]));
}

/**
 * Where the first score changes sign. Quicker than `pictureOf` when only a line is wanted.
 * @param {Model} model
 * @param {View} view
 */
export function boundaryOf(model, view, size = GRID_SIZE) {
  const [scores, ...more] = scoresOf(model, gridOver(view, size, BORDER));
  return more.length || !scores.every(Number.isFinite)
    ? regionsOf(model, view, size).boundary
    : ringsOf(scores, view, size);
}

/**
 * One contour serves both classes: by the even-odd rule, −1 is a box around the view less +1.
 * @param {number[]} classes
 * @param {number[][][]} rings around +1
 * @param {View} view
 */
function twoRegions([negative, positive], rings, view) {
  const [x1, x2] = [view.x1, view.x2].map(([low, high]) => [2 * low - high, 2 * high - low]);
  const box = [0, 1, 1, 0, 0].map((side, corner) => [x1[side], x2[(corner >> 1) % 2]]);
  const regions = [
    { kind: "class", label: negative, rings: [box, ...rings] },
    { kind: "class", label: positive, rings },
  ];
  return { regions, boundary: rings };
}

/**
 * @param {Model} model
 * @param {View} view
 * @param {number} size
 */
function regionsOf(model, view, size) {
  const grid = gridOver(view, size, BORDER);
  const scores = scoresOf(model, grid);
  if (scores.length === 1 && !model.hypothesis.pairs && scores[0].every(Number.isFinite)) {
    return twoRegions(model.hypothesis.classes, ringsOf(scores[0], view, size), view);
  }
  const decisions = grid.map((_, cell) => decide(model.hypothesis, rowOf(scores, cell)));
  /** @param {(decision: import("./hypothesis.js").Decision) => boolean} isInside */
  const ringsWhere = (isInside) => {
    const field = decisions.map(
      (decision) => (isInside(decision) ? 1 : -1) * Math.max(decision.margin, 1e-300),
    );
    return ringsOf(field, view, size);
  };

  /** @type {import("../plot/paint-model.js").Region[]} */
  const regions = [...new Set(decisions.map(({ winner }) => winner))].map((index) => ({
    kind: UNDECIDED[index] ?? "class",
    label: model.hypothesis.classes[index],
    rings: ringsWhere(({ winner }) => winner === index),
  }));
  // Every edge belongs to two regions, so one region can be left out.
  const boundary = regions.slice(1).flatMap(({ rings }) => rings);
  if (decisions.some(({ isTied }) => isTied))
    regions.push({ kind: "tie", rings: ringsWhere(({ isTied }) => isTied) });
  return { regions, boundary };
}

/**
 * @param {Model} model
 * @param {View} view
 * @param {number} inputs one or two
 * @returns {Picture}
 */
export function pictureOf(model, view, inputs, size = GRID_SIZE) {
  if (model.hypothesis.kind !== "regression") return regionsOf(model, view, size);
  if (inputs === 2) return {};
  const x = spaced(view.x1, CURVE_SIZE);
  const X = x.map((value) => [value]);
  const [values] = scoresOf(model, X);
  return { curve: { x, value: Array.from(values, (value) => (Number.isFinite(value) ? value : null)) } };
}
