// A small copy of the plot's area, linked with the plot by pointing.
import { batch } from "@preact/signals";
import { gridOver } from "../../math/grid.js";
import { rowOf, scoresOf } from "../../math/hypothesis.js";
import { channelsOf } from "../../plot/colors.js";
import { frameOf, scaleOf, snap } from "../../plot/frame.js";
import { pointed, probe } from "../../state/interface.js";
import { view } from "../../state/store.js";
import { Canvas } from "../../ui/canvas.js";
import { html } from "../../ui/html.js";
import { palette } from "../../ui/palette.js";
import { leaveFigure } from "../linked-figure.js";

/** @typedef {import("../../math/hypothesis.js").Model} Model */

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
 * @param {Model} model
 * @param {number[]} place
 */
export const scoresAt = (model, place) => rowOf(scoresOf(model, [place]), 0);

const cells = Object.assign(document.createElement("canvas"), { width: FIELD_SIZE, height: FIELD_SIZE });

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("../../plot/frame.js").Frame} frame
 * @param {number[]} values one for each cell of `scoresOverView`: the opacity, negative for the second colour
 * @param {string[]} colors
 */
export function paintField(context, { width, height }, values, colors) {
  const channels = colors.map(channelsOf);
  const image = new ImageData(FIELD_SIZE, FIELD_SIZE);
  values.forEach((value, cell) => {
    image.data.set(channels[Number(value < 0)], 4 * cell);
    image.data[4 * cell + 3] = 255 * Math.abs(value);
  });
  cells.getContext("2d")?.putImageData(image, 0, 0);
  context.save();
  // The cells run from low x2 to high.
  context.transform(1, 0, 0, -1, 0, height);
  context.drawImage(cells, 0, 0, width, height);
  context.restore();
}

/** @param {import("../linked-figure.js").FigureEvent} event */
function point({ currentTarget, offsetX, offsetY }) {
  const scale = scaleOf(view.peek(), currentTarget.getBoundingClientRect());
  batch(() => {
    pointed.value = null;
    probe.value = snap(scale.view, scale.toData([offsetX, offsetY]));
  });
}

function Probe() {
  if (!probe.value) return null;
  const [left, top] = scaleOf(view.value, { width: 100, height: 100 }).toPixel(probe.value);
  return html`<i class="classes-probe" style=${{ left: `${left}%`, top: `${top}%` }}></i>`;
}

/** @param {{paint: import("../../plot/scene.js").Painter, label: string, testid: string}} props */
export function SmallPlot({ paint, label, testid }) {
  /** @type {import("../../ui/canvas.js").Paint} */
  const paintFramed = (context, size) => paint(context, frameOf(view.value, size, palette.value));
  return html`<div class="classes-plot">
    <${Canvas} paint=${paintFramed} label=${label} data-testid=${testid} onPointerDown=${point} onPointerMove=${point}
      onPointerLeave=${leaveFigure} />
    <${Probe} />
  </div>`;
}
