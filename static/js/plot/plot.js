// The plot: three stacked canvases, so that a drag repaints only what moved.
import { untracked } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n.js";
import { dragged, pointed, tool } from "../state/interface.js";
import { placeOf, pointAt } from "../state/points.js";
import { data, view } from "../state/store.js";
import { prompt } from "../state/trainer.js";
import { Canvas } from "../ui/canvas.js";
import { html } from "../ui/html.js";
import { Axis } from "./axes.js";
import { BRUSH_RADIUS, ERASER_RADIUS, heldMove } from "./editing.js";
import { frameOf } from "./frame.js";
import { cursor, listenToKeys } from "./keyboard.js";
import { markRadius, paintPoints } from "./paint-points.js";
import { palette } from "./palette.js";
import { strokePath, strokeRings } from "./paths.js";
import { listenToPointers, toolPixel } from "./pointer.js";
import { Readout } from "./readout.js";
import { paintModelLayer, paintOverlays, paintPointLayer } from "./scene.js";

/** @typedef {import("../ui/canvas.js").Paint} Paint */

/** @type {Paint} */
const paintModel = (context, size) => paintModelLayer(context, frameOf(view.value, size));

/** @type {Paint} */
function paintStillPoints(context, size) {
  const [frame, row] = [frameOf(view.value, size), dragged.value];
  // During a drag the other points stay put, so this layer stops listening to them.
  if (row === null) paintPointLayer(context, frame);
  else untracked(() => paintPointLayer(context, frame, row));
}

/** @type {Paint} */
function paintMoving(context, size) {
  const frame = frameOf(view.value, size);
  const { accent, muted } = palette.value;
  paintOverlays(context, frame);

  const row = dragged.value ?? pointed.value;
  if (row !== null && row < data.value.y.length) {
    const radius = markRadius(frame, Math.min(data.value.y.length, 100));
    const place = heldMove.value?.place ?? placeOf(data.value, data.value, row);
    const { x, y } = pointAt(data.value, place, data.value.y[row]);
    paintPoints(context, frame, data.value, { points: { X: [x], y: [y] }, radius });
    strokeRings(context, [frame.toPixel(place)], radius * 2.5, { color: accent });
  }
  if ((tool.value === "brush" || tool.value === "erase") && toolPixel.value) {
    const radius = tool.value === "brush" ? BRUSH_RADIUS : ERASER_RADIUS;
    strokeRings(context, [toolPixel.value], radius, { color: muted, width: 1, dash: [3, 3] });
  }
  if (cursor.value) {
    const [across, down] = frame.toPixel(cursor.value);
    strokePath(context, new Path2D(`M${across} ${down}m-16 0h10m12 0h10m-16-16v10m0 12v10`), {
      color: accent,
    });
  }
}

function Prompt() {
  return html`<div role="status">${prompt.value && html`<p class="prompt" data-testid="prompt">${t(prompt.value)}</p>`}</div>`;
}

export function Plot() {
  const area = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (!area.current) return;
    listenToPointers(area.current);
    listenToKeys(area.current);
  }, []);
  return html`<div class="plot-space">
    <div class="plot-frame">
      <div ref=${area} class="plot tool-${tool.value}" data-testid="plot" tabindex="0" role="application"
        aria-label=${t("plot.name")} aria-describedby="plot-keys">
        <${Canvas} paint=${paintModel} isOpaque />
        <${Canvas} paint=${paintStillPoints} />
        <${Canvas} paint=${paintMoving} />
        <${Prompt} />
        <div aria-live="polite"><${Readout} /></div>
      </div>
      <p id="plot-keys" class="plot-keys">${t("plot.keys")}</p>
      <${Axis} axis=${0} />
      <${Axis} axis=${1} />
    </div>
  </div>`;
}
