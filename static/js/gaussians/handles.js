// The Gaussian preset on the plot: each cloud's outline, with a handle for its centre and one for its spread.
import { t } from "../i18n.js";
import { clamp } from "../math/numbers.js";
import { placeUnder, scaleOf } from "../plot/frame.js";
import { view } from "../state/store.js";
import { holdGesture } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { changeCloud, clouds } from "./clouds.js";

/** @typedef {PointerEvent & {currentTarget: HTMLElement & {parentElement: HTMLElement}}} HandleEvent */

/** In standard deviations. The spread's handle sits on the outline, up and to the right. */
const OUTLINE = 2;
const HANDLE = OUTLINE * Math.SQRT1_2;
/** As a share of the view: any narrower, and one handle would hide the other. */
const LEAST_SPREAD = 0.015;

const inPercent = () => scaleOf(view.value, { width: 100, height: 100 });

/** @type {(mean: number[], variance: number[], deviations: number) => number[]} */
const beyond = (mean, variance, deviations) =>
  mean.map((centre, axis) => centre + deviations * Math.sqrt(variance[axis]));

/** @param {{name: string, slot: number, place: number[], onMove: (place: number[]) => void, testid: string}} props */
function Handle({ name, slot, place, onMove, testid }) {
  // One that has left the view waits at its edge.
  const [left, top] = inPercent()
    .toPixel(place)
    .map((share) => `${clamp(share, [0, 100])}%`);
  /** @param {HandleEvent} event */
  function grab({ currentTarget, pointerId }) {
    currentTarget.setPointerCapture(pointerId);
    holdGesture();
  }
  /** @param {HandleEvent} event */
  function move(event) {
    const { currentTarget: handle, pointerId } = event;
    if (handle.hasPointerCapture(pointerId)) onMove(placeUnder(view.value, handle.parentElement, event));
  }
  return html`<div class="handle ${name} class-${slot}" style=${{ left, top }} title=${t(`gaussians.drag.${name}`)}
    data-testid=${testid} onPointerDown=${grab} onPointerMove=${move}></div>`;
}

/** @param {import("./clouds.js").Cloud} cloud */
function Cloud({ id, slot, mean, variance }) {
  const [[cx, cy], [right, top]] = [mean, beyond(mean, variance, OUTLINE)].map(inPercent().toPixel);
  /** @param {number[]} place */
  function spreadTo(place) {
    const spreads = [view.value.x1, view.value.x2].map(([low, high], axis) =>
      Math.max((place[axis] - mean[axis]) / HANDLE, LEAST_SPREAD * (high - low)),
    );
    changeCloud(id, { variance: spreads.map((spread) => Number((spread ** 2).toPrecision(2))) }, true);
  }
  return html`<svg class="class-${slot}" viewBox="0 0 100 100">
      <ellipse cx=${cx} cy=${cy} rx=${right - cx} ry=${cy - top} stroke-dasharray=${id === "outliers" ? "4 3" : null} /></svg>
    <${Handle} name="spread" slot=${slot} testid="spread-${id}" place=${beyond(mean, variance, HANDLE)} onMove=${spreadTo} />
    <${Handle} name="centre" slot=${slot} testid="centre-${id}" place=${mean} onMove=${(/** @type {number[]} */ mean) => changeCloud(id, { mean }, true)} />`;
}

/** Without a pointer, the numbers are typed under Data. */
export default function Handles() {
  return html`<div class="clouds" aria-hidden="true">
    ${clouds().map((cloud) => html`<${Cloud} key=${cloud.id} ...${cloud} />`)}
  </div>`;
}
