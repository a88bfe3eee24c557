// The plot: it shows the scene that it is given, and reports what the user does to it.
import { untracked } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { placeOf, pointAt } from "../state/points.js";
import { Canvas } from "../ui/canvas.js";
import { html } from "../ui/html.js";
import { Axis } from "./axes.js";
import { BRUSH_RADIUS, Editor, ERASER_RADIUS } from "./editor.js";
import { frameOf } from "./frame.js";
import { listenToKeys } from "./keyboard.js";
import { markRadius, paintPoints } from "./paint-points.js";
import { strokePath, strokeRings } from "./paths.js";
import { listenToPointers } from "./pointer.js";
import { Readout } from "./readout.js";
import { paintModelLayer, paintOverlays, paintPointLayer, paintRim, RIM } from "./scene.js";

/** @typedef {"add" | "brush" | "erase" | "move"} Tool */
/** @typedef {(key: string, params?: Record<string, unknown>) => string} Words */
/**
 * @typedef {object} PlotProps
 * @property {Scene} scene
 * @property {Words} words the text for the keys plot.name, plot.keys, readout.* and region.*
 * @property {Tool} [tool] "add" unless given
 * @property {number} [ink] the class slot of a new point, or its y on a surface; 1 unless given
 * @property {boolean} [inksTestPoints]
 * @property {boolean} [tapsOnlyPoint] a finger then adds no point
 * @property {(change: (data: Data) => Data) => void} [onEdit] without it the points cannot be edited
 * @property {(view: Scene["view"]) => void} [onView] without it there is no panning or zooming
 * @property {(isActive: boolean) => void} [onGesture] the edits between true and false make one undo step
 * @property {(slot: number) => void} [onClassKey] a digit key asks for another class
 * @property {import("./editor.js").Pointing} [pointing] to share with linked figures; read once
 * @property {(x: number[], y: number) => Children} [detail] more about a point, for the readout
 * @property {Children} [caption] above the data area, until the readout takes its place
 * @property {string | null} [prompt] what to do next. It takes the place of both, where it hides no point
 * @property {Children} [children] laid over the data area
 */

/** @type {(frame: Frame, scene: Scene, editor: Editor) => void} */
function paintStillPoints(frame, scene, editor) {
  const row = editor.pointing.dragged.value;
  // During a drag the other points stay put, so this layer stops listening to them.
  if (row === null) paintPointLayer(frame, scene);
  else untracked(() => paintPointLayer(frame, scene, row));
}

/** @type {(frame: Frame, scene: Scene, editor: Editor) => void} */
function paintMoving(frame, scene, { pointing, heldMove, tool, toolPixel, cursor }) {
  const { data, palette } = scene;
  paintOverlays(frame, scene);

  const row = pointing.dragged.value ?? pointing.pointed.value;
  if (row !== null && row < data.y.length) {
    const radius = markRadius(frame, Math.min(data.y.length, 100));
    const place = heldMove.value?.place ?? placeOf(data, data, row);
    const { x, y } = pointAt(data, place, data.y[row]);
    paintPoints(frame, data, { points: { X: [x], y: [y] }, radius });
    strokeRings(frame, [frame.toPixel(place)], radius * 2.5, { color: palette.accent });
  }
  if ((tool === "brush" || tool === "erase") && toolPixel.value) {
    const radius = tool === "brush" ? BRUSH_RADIUS : ERASER_RADIUS;
    strokeRings(frame, [toolPixel.value], radius, { color: palette.muted, width: 1, dash: [3, 3] });
  }
  if (cursor.value) {
    const [across, down] = frame.toPixel(cursor.value);
    const crosshair = new Path2D(`M${across} ${down}m-16 0h10m12 0h10m-16-16v10m0 12v10`);
    strokePath(frame, crosshair, { color: palette.accent });
  }
}

/**
 * One of three stacked canvases, so that a drag repaints only what moved.
 * @param {{painter: typeof paintMoving, scene: Scene, editor: Editor, tool?: Tool, isOpaque?: boolean}} props
 */
function Layer({ painter, scene, editor, tool, isOpaque }) {
  /** @type {Paint} */
  const paint = (context, size) => painter(frameOf(context, scene.view, size, scene.palette), scene, editor);
  return html`<${Canvas} paint=${paint} dependencies=${[scene, tool]} isOpaque=${isOpaque} />`;
}

/** @param {{scene: Scene}} props */
function Rim({ scene }) {
  /** @type {Paint} */
  function paint(context, { width, height }) {
    const inside = { width: width - 2 * RIM, height: height - 2 * RIM };
    context.translate(RIM, RIM);
    paintRim(frameOf(context, scene.view, inside, scene.palette), scene);
  }
  return html`<${Canvas} class="plot-rim" style=${{ "--rim": `${RIM}px` }} paint=${paint} dependencies=${[scene]} />`;
}

/** @param {PlotProps} props */
export function Plot(props) {
  const { scene, words, detail, caption, prompt } = props;
  const area = useRef(/** @type {HTMLElement | null} */ (null));
  const editor = useMemo(() => new Editor(props), []);
  editor.props = props;
  // Not useId, whose names repeat when plots are rendered into separate roots.
  const keysId = useMemo(() => `plot-keys-${Math.random()}`, []);
  useLayoutEffect(() => {
    if (!area.current) return;
    listenToPointers(area.current, editor);
    listenToKeys(area.current, editor);
  }, []);
  return html`<div class="plot-space">
    <div class="plot-head">
      ${caption}
      <div aria-live="polite"><${Readout} ...${{ scene, words, detail }} pointing=${editor.pointing} /></div>
      <div role="status">${prompt && html`<p class="prompt" data-testid="prompt">${prompt}</p>`}</div>
    </div>
    <div class="plot-frame">
      <div ref=${area} class="plot tool-${editor.tool}" data-testid="plot" tabindex="0" role="application"
        aria-label=${words("plot.name")} aria-describedby=${keysId}>
        <${Layer} painter=${paintModelLayer} ...${{ scene, editor }} isOpaque />
        <${Layer} painter=${paintStillPoints} ...${{ scene, editor }} />
        <${Layer} painter=${paintMoving} ...${{ scene, editor }} tool=${editor.tool} />
      </div>
      ${props.children}
      <${Rim} scene=${scene} />
      <p id=${keysId} class="plot-keys">${words("plot.keys")}</p>
      <${Axis} scene=${scene} axis=${0} />
      <${Axis} scene=${scene} axis=${1} />
    </div>
  </div>`;
}
