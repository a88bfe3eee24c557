// A figure of the training points that is linked with the plot: pointing in one marks the point in both.
import { useRef } from "preact/hooks";
import { formatNumber } from "../format.js";
import { frameOf, ticks } from "../plot/frame.js";
import { paintGrid } from "../plot/paint-model.js";
import { strokeRings } from "../plot/paths.js";
import { dragged, pointed, setPointing, stopPointing } from "../state/interface.js";
import { placeOf } from "../state/points.js";
import { trainingRows } from "../state/shown.js";
import { data, plotted } from "../state/store.js";
import { Canvas } from "../ui/canvas.js";
import { html } from "../ui/html.js";
import { canvasFont, palette } from "../ui/palette.js";

/** @typedef {Frame & {left: number, top: number}} Box a frame with room for axes round it */
/** @typedef {{row: number, pixel: number[]}} Spot where a row of X is drawn */
/** @typedef {(context: CanvasRenderingContext2D, size: Size) => Spot[]} PaintSpots it says where it drew each point */
/** @typedef {PointerEvent & {currentTarget: HTMLCanvasElement}} FigureEvent */

const REACH = 18;

/** The row of X that is dragged or pointed at. */
export function activeRow() {
  const row = dragged.value ?? pointed.value;
  return row !== null && row < data.value.y.length ? row : null;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Size} size of the whole canvas
 * @param {number} inset pixels left free on the left and on the right
 * @returns {Box}
 */
export function boxOf(context, view, size, inset = 0) {
  const [left, top, right, bottom] = [46, 8, 12, 32].map(
    (margin, side) => margin * palette.value.weight + (side % 2 ? 0 : inset),
  );
  const [width, height] = [size.width - left - right, size.height - top - bottom];
  const inner = frameOf(context, view, { width, height }, palette.value);
  return {
    ...inner,
    left,
    top,
    toPixel(place) {
      const [across, down] = inner.toPixel(place);
      return [left + across, top + down];
    },
    toData: ([across, down]) => inner.toData([across - left, down - top]),
  };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {number[]} pixel
 * @param {CanvasTextAlign} textAlign
 */
export function paintText(context, text, [across, down], textAlign = "center", color = palette.value.muted) {
  Object.assign(context, { font: canvasFont(), fillStyle: color, textAlign, textBaseline: "middle" });
  context.fillText(text, across, down);
}

/**
 * @param {Box} box
 * @param {string[]} names of the horizontal and the vertical axis
 */
export function paintAxes(box, names) {
  const { context, left, top, width, height, view } = box;
  const { weight, line, ink } = palette.value;
  paintGrid(box);
  context.strokeStyle = line;
  context.strokeRect(left, top, width, height);
  for (const at of ticks(view.x1))
    paintText(context, formatNumber(at, 4), [box.toPixel([at, 0])[0], top + height + 10 * weight]);
  for (const at of ticks(view.x2))
    paintText(context, formatNumber(at, 4), [left - 5 * weight, box.toPixel([0, at])[1]], "right");
  paintText(context, names[0], [left + width / 2, top + height + 24 * weight], "center", ink);
  context.save();
  context.translate(8 * weight, top + height / 2);
  context.rotate(-Math.PI / 2);
  paintText(context, names[1], [0, 0], "center", ink);
  context.restore();
  // Tests find a place on the canvas from here.
  Object.assign(context.canvas, { axes: { left, top, width, height, ...view } });
}

/** @param {number} row */
const pointAtRow = (row) => setPointing(row, placeOf(plotted.peek(), plotted.peek(), row));

/** A finger leaves as soon as it has touched, so what it pointed at stays. @param {PointerEvent} event */
export const leaveFigure = (event) => event.pointerType !== "touch" && stopPointing();

const spotsOn = /** @type {WeakMap<HTMLCanvasElement, Spot[]>} */ (new WeakMap());

/** @param {FigureEvent} event */
function pointAtNearest({ currentTarget, offsetX, offsetY }) {
  let nearest = null;
  let least = REACH;
  for (const { row, pixel } of spotsOn.get(currentTarget) ?? []) {
    const gap = Math.hypot(pixel[0] - offsetX, pixel[1] - offsetY);
    if (gap < least) [nearest, least] = [row, gap];
  }
  if (nearest === null || nearest >= data.peek().y.length) stopPointing();
  else pointAtRow(nearest);
}

/** @param {KeyboardEvent} event */
function stepThroughPoints(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const rows = trainingRows.peek();
  if (!step || !rows.length) return;
  event.preventDefault();
  pointAtRow(rows[(rows.indexOf(pointed.peek() ?? -1) + step + rows.length) % rows.length]);
}

/** @param {{paint: PaintSpots, label: string, onDrag?: (across: number, down: number) => void, [attribute: string]: unknown}} props */
export function LinkedFigure({ paint, onDrag, ...attributes }) {
  /** @type {Paint} */
  function paintLinked(context, size) {
    const spots = paint(context, size);
    spotsOn.set(context.canvas, spots);
    const active = activeRow();
    const pixels = spots.filter(({ row }) => row === active).map(({ pixel }) => pixel);
    const { weight, accent } = palette.value;
    strokeRings({ context, palette: palette.value }, pixels, (pixels.length > 1 ? 5 : 9) * weight, {
      color: accent,
    });
  }
  // Not every browser gives a finger's movementX.
  const grip = useRef([0, 0]);
  /** @param {FigureEvent} event */
  function press(event) {
    if (onDrag) event.currentTarget.setPointerCapture(event.pointerId);
    grip.current = [event.clientX, event.clientY];
    pointAtNearest(event);
  }
  /** @param {FigureEvent} event */
  function move(event) {
    const [across, down] = grip.current;
    grip.current = [event.clientX, event.clientY];
    if (onDrag && event.currentTarget.hasPointerCapture(event.pointerId))
      onDrag(event.clientX - across, event.clientY - down);
    else pointAtNearest(event);
  }
  return html`<${Canvas} paint=${paintLinked} tabindex="0" onPointerDown=${press} onPointerMove=${move}
    onPointerLeave=${leaveFigure} onKeyDown=${stepThroughPoints} onBlur=${stopPointing} ...${attributes} />`;
}
