// The whole picture, layer by layer: for the plot, its small copies and exports.
import { computed, signal } from "@preact/signals";
import { heldOutRows, model, picture, predictions, trainingRows } from "../state/shown.js";
import { data, display, evaluation, mode } from "../state/store.js";
import { paintHeat } from "./heat.js";
import { paintGrid, paintOutline, paintRegions } from "./paint-model.js";
import { CROWD, markRadius, paintErrors, paintPoints, valueRangeOf } from "./paint-points.js";
import { faded, palette } from "./palette.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {(context: CanvasRenderingContext2D, frame: Frame) => void} Painter */

export const target = computed(() => data.value.generated?.target ?? null);

const isCrowded = computed(() => data.value.y.length > CROWD);

/** @type {Painter} */
function paintFit(context, frame) {
  const { ink, accent } = palette.value;
  const drawn = picture.value;
  if (drawn) paintOutline(context, frame, drawn, { color: drawn.curve ? accent : ink, width: 2.25 });
}

/** @type {Painter} */
export function paintModelLayer(context, frame) {
  const { paper, ink } = palette.value;
  const { heat, mistakes } = display.value;
  context.fillStyle = paper;
  context.fillRect(0, 0, frame.width, frame.height);
  paintGrid(context, frame);
  const isSurface = mode.value === "surface";
  if (model.value && (isSurface || (heat && mode.value === "classify"))) {
    paintHeat(context, frame, model.value, isSurface ? valueRangeOf(data.value) : []);
  }
  if (picture.value) paintRegions(context, frame, picture.value, heat ? 0.04 : 0.16);
  if (target.value && display.value.target) {
    paintOutline(context, frame, target.value, { color: faded(ink, 0.55), width: 1.5, dash: [6, 5] });
  }
  if (!isCrowded.value) paintFit(context, frame);
  if (predictions.value && mistakes)
    paintErrors(context, frame, data.value, predictions.value, trainingRows.value);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {number | null} skipped a row that is drawn elsewhere
 */
export function paintPointLayer(context, frame, skipped = null) {
  const points = data.value;
  const radius = markRadius(frame, points.y.length);
  if (points.generated && evaluation.value === "generator" && display.value.generatorPoints) {
    paintPoints(context, frame, points, { points: points.generated.test, radius: radius / 2, opacity: 0.4 });
  }
  const testRadius = markRadius(frame, points.y.length + points.test.y.length);
  paintPoints(context, frame, points, { points: points.test, radius: testRadius * 0.85, opacity: 0.4 });
  /** @param {number} row */
  const isDrawn = (row) => row !== skipped;
  paintPoints(context, frame, points, { rows: [...heldOutRows.value].filter(isDrawn), opacity: 0.35 });
  paintPoints(context, frame, points, { rows: trainingRows.value.filter(isDrawn) });
}

/** What the open views draw over the plot. */
export const overlays = signal(/** @type {Painter[]} */ ([]));

/**
 * @param {Painter} painter repainted whenever a signal that it reads changes
 * @returns {() => void} removes it
 */
export function addOverlay(painter) {
  overlays.value = [...overlays.peek(), painter];
  return () => {
    overlays.value = overlays.peek().filter((other) => other !== painter);
  };
}

/** @type {Painter} */
export function paintOverlays(context, frame) {
  // A crowd of marks would bury the boundary under it.
  if (isCrowded.value) paintFit(context, frame);
  for (const painter of overlays.value) {
    context.save();
    painter(context, frame);
    context.restore();
  }
}

/** Everything that the plot shows but its axes. @type {Painter} */
export function paintScene(context, frame) {
  paintModelLayer(context, frame);
  paintPointLayer(context, frame);
  paintOverlays(context, frame);
}

/**
 * A small plot of any points and picture.
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {import("../state/points.js").Shape & import("../state/workspace.js").Points} points
 * @param {import("./paint-model.js").Picture | null} drawn
 */
export function paintThumbnail(context, frame, points, drawn) {
  context.fillStyle = palette.value.paper;
  context.fillRect(0, 0, frame.width, frame.height);
  if (drawn) {
    paintRegions(context, frame, drawn, 0.16);
    paintOutline(context, frame, drawn, { width: 1.5 });
  }
  paintPoints(context, frame, points);
}
