// A small copy of the plot's area, linked with the plot by pointing.
import { gridOver } from "../../math/grid.js";
import { rowOf, scoresOf } from "../../math/hypothesis.js";
import { placeUnder, scaleOf } from "../../plot/frame.js";
import { paintCells } from "../../plot/heat.js";
import { probe, setPointing } from "../../state/interface.js";
import { view } from "../../state/store.js";
import { html } from "../../ui/html.js";
import { ViewCanvas } from "../../ui/small-scene.js";
import { leaveFigure } from "../linked-figure.js";

const FIELD_SIZE = 40;

/**
 * A model's scores at each cell of a small plot's shading.
 * @param {Model} model
 */
export function scoresOverView(model) {
  const grid = gridOver(view.value, FIELD_SIZE);
  const scores = scoresOf(model, grid);
  return grid.map((_, cell) => rowOf(scores, cell));
}

/**
 * @param {Frame} frame
 * @param {number[]} values one for each cell of `scoresOverView`: the opacity, negative for the second colour
 * @param {string[]} colors
 */
export function paintField(frame, values, colors) {
  /** @param {number} cell */
  const shade = (cell) => [Number(values[cell] < 0), Math.abs(values[cell])];
  paintCells(frame, { size: FIELD_SIZE, colors, shade });
}

/** @param {import("../linked-figure.js").FigureEvent} event */
const point = (event) => setPointing(null, placeUnder(view.peek(), event.currentTarget, event));

function Probe() {
  if (!probe.value) return null;
  const [left, top] = scaleOf(view.value, { width: 100, height: 100 }).toPixel(probe.value);
  return html`<i class="classes-probe" style=${{ left: `${left}%`, top: `${top}%` }}></i>`;
}

/** @param {{paint: Painter, label: string, testid: string}} props */
export function SmallPlot({ paint, label, testid }) {
  return html`<div class="classes-plot">
    <${ViewCanvas} view=${view.value} paint=${paint} label=${label} data-testid=${testid} onPointerDown=${point} onPointerMove=${point}
      onPointerLeave=${leaveFigure} />
    <${Probe} />
  </div>`;
}
