// Z-space, X-space, or any moment of the passage from one to the other.
import { computed, signal } from "@preact/signals";
import { scoresOf } from "../../math/hypothesis.js";
import { clamp, spaced } from "../../math/numbers.js";
import { axisNames } from "../../plot/axes.js";
import { faded } from "../../plot/colors.js";
import { isWithin, pixelFrameOf } from "../../plot/frame.js";
import { linesOf } from "../../plot/paint-model.js";
import { markRadius, paintMistakes, paintPoints } from "../../plot/paint-points.js";
import { strokeLines, strokePath } from "../../plot/paths.js";
import { probe } from "../../state/interface.js";
import { placeOf } from "../../state/points.js";
import { heldOutRows, picture, predictions, trainingRows } from "../../state/shown.js";
import { data, display, mode, view } from "../../state/store.js";
import { palette } from "../../ui/palette.js";
import { activeRow, boxOf, paintAxes } from "../linked-figure.js";
import { cubeLayout, squareLayout } from "./layouts.js";
import { heightAbove, space } from "./space.js";

/** @typedef {import("./space.js").Space} Space */
/** @typedef {import("./layouts.js").Layout} Layout */

/** 0 is X-space and 1 is Z-space. */
export const passage = signal(1);

const MESH_LINES = 9;
const MESH_STEPS = 32;
const MOST_RESIDUALS = 500;

/** Lines across the plot, which show how Φ bends it. */
const mesh = computed(() => {
  const { x1, x2 } = view.value;
  return [
    ...spaced(x1, MESH_LINES).map((across) => spaced(x2, MESH_STEPS + 1).map((up) => [across, up])),
    ...spaced(x2, MESH_LINES).map((up) => spaced(x1, MESH_STEPS + 1).map((across) => [across, up])),
  ];
});

/**
 * Where places of the plot land. A place on a surface has no y, so it takes the fitted value.
 * @param {Space} shown
 * @param {number[][]} places
 */
const liftPlaces = ({ lift, model }, places) =>
  lift(places, mode.value === "surface" ? scoresOf(model, places)[0] : places.map((place) => place[1]));

/** @param {number[]} u */
const isInside = (u) => u.every((at) => Math.abs(at) <= 1.001);

/** @param {number[]} place */
const isInPlot = (place) => isWithin([view.value.x1, view.value.x2], place);

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} opacity
 * @param {() => void} paint
 */
function paintFaded(context, opacity, paint) {
  if (opacity <= 0) return;
  context.save();
  context.globalAlpha = Math.min(opacity, 1);
  paint();
  context.restore();
}

/**
 * Lines of the plot on their way to Z, broken where they leave the picture.
 * @param {Space} shown
 * @param {number[][][]} lines
 * @param {(place: number[], u: number[]) => number[]} carry gives the pixel at this moment
 */
function carryLines(shown, lines, carry) {
  return lines.flatMap((line) => {
    /** @type {number[][][]} */
    const pieces = [[]];
    liftPlaces(shown, line).forEach((u, index) => {
      const isKept =
        isInPlot(line[index]) && u.every(Number.isFinite) && (passage.value < 0.7 || isInside(u));
      if (isKept) pieces[pieces.length - 1].push(carry(line[index], u));
      else if (pieces[pieces.length - 1].length) pieces.push([]);
    });
    return pieces;
  });
}

/**
 * Stems from the points straight down or up to the flat.
 * @param {Frame} pixels
 * @param {Space} shown
 * @param {Layout} layout
 */
function paintResiduals(pixels, { flat, points }, { project }) {
  const last = flat.slopes.length - 1;
  for (const row of trainingRows.value.slice(0, MOST_RESIDUALS)) {
    const u = points[row];
    const foot = clamp(u[last] - heightAbove(flat, u) / flat.slopes[last], [-1, 1]);
    const stem = [u, [...u.slice(0, last), foot]].map(project);
    strokeLines(pixels, [stem], { color: faded(palette.value.eOut, 0.7), width: 1 });
  }
}

/** @type {import("../linked-figure.js").PaintSpots} */
export function paintSpace(context, size) {
  const shown = space.value;
  if (!shown) return [];
  const { ink, accent } = palette.value;
  const [share, points] = [passage.value, data.value];
  const isCube = shown.name === "3d";
  const pixels = pixelFrameOf({ context, palette: palette.value }, size);
  const layout = (isCube ? cubeLayout : squareLayout)(pixels, shown);
  const side = size.height + 18 * palette.value.weight;
  const square = boxOf(context, view.value, size, Math.max(size.width - side, 0) / 2);
  /** @type {(place: number[], u: number[]) => number[]} */
  function carry(place, u) {
    const [from, to] = [square.toPixel(place), layout.project(u)];
    return [from[0] * (1 - share) + to[0] * share, from[1] * (1 - share) + to[1] * share];
  }

  const [leaving, arriving] = [1 - 4 * share, 4 * share - 3];
  paintFaded(context, leaving, () => paintAxes(square, axisNames({ ...points, columns: null })));
  paintFaded(context, arriving, layout.paintAxes);
  const keepsMesh = isCube && !shown.hidden && mode.value !== "curve";
  paintFaded(context, keepsMesh ? 1 : 1 - arriving, () =>
    strokeLines(pixels, carryLines(shown, mesh.value, carry), { color: faded(ink, 0.13), width: 1 }),
  );

  // The plot's own painters draw the points, given their pixels as places.
  const X = shown.points.map((u, row) => carry(placeOf(points, points, row), u));
  const moved = {
    ...points,
    X,
    ...(mode.value === "curve" ? { y: X.map(([, down]) => down) } : { inputs: 2 }),
  };
  const frame = { ...pixels, width: size.width * (isCube ? 0.5 : 0.8) };
  const radius = markRadius(frame, X.length);
  /** @type {(rows: number[], opacity?: number) => void} */
  const paintRows = (rows, opacity) => paintPoints(frame, moved, { rows, radius, opacity });
  const rows = trainingRows.value;
  paintRows(rows.filter((row) => layout.isBehind(shown.points[row])));
  paintFaded(context, arriving, () => {
    layout.paintFlat();
    if (shown.isRegression && display.value.mistakes) paintResiduals(pixels, shown, layout);
  });
  const color = picture.value?.curve && !isCube ? accent : ink;
  paintFaded(context, isCube && !shown.hidden ? 1 : 1 - arriving, () =>
    strokeLines(pixels, carryLines(shown, linesOf(picture.value ?? {}), carry), { color }),
  );
  paintRows([...heldOutRows.value], 0.35);
  paintRows(rows.filter((row) => !layout.isBehind(shown.points[row])));
  const guesses = !shown.isRegression && display.value.mistakes && predictions.value;
  const mistakes = guesses ? rows.filter((row) => guesses[row] !== moved.y[row]) : [];
  if (guesses) paintMistakes(frame, moved, mistakes);

  if (probe.value && activeRow() === null) {
    const [across, down] = carry(probe.value, liftPlaces(shown, [probe.value])[0]);
    if (Number.isFinite(across + down))
      strokePath(pixels, new Path2D(`M${across} ${down}m-10 0h7m6 0h7m-10-10v7m0 6v7`), { color: accent });
  }
  return X.map((pixel, row) => ({ row, pixel }));
}
