// Tick labels and names around the data area.
import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { formatNumber } from "../format.js";
import { html } from "../ui/html.js";
import { ticks } from "./frame.js";

/**
 * The names of the horizontal and vertical axes.
 * @param {Data} data
 */
export function axisNames({ task, inputs, columns }) {
  const [first, second] = columns?.inputs ?? ["x₁", "x₂"];
  if (inputs === 2) return [first, second];
  return [first, task === "regression" ? (columns?.target ?? "y") : ""];
}

const MOST_CHARACTERS_ACROSS = 30;

/** @param {number[]} values */
const longestOf = (values) => Math.max(...values.map((value) => formatNumber(value, 10).length));

/** Every other tick, or fewer, where long numbers would run into each other on a phone. @param {number[]} all */
function roomyTicks(all) {
  const stride = Math.ceil((all.length * longestOf(all)) / MOST_CHARACTERS_ACROSS);
  return all.filter((_, index) => index % stride === Math.floor(stride / 2));
}

/** @param {{scene: Scene, axis: 0 | 1}} props */
export function Axis({ scene, axis }) {
  // Through a signal of its own, so that moving a point does not render the axis again.
  const name = useMemo(() => computed(() => axisNames(scene.data)[axis]), [scene]).value;
  return html`<${NamedAxis} name=${name} range=${axis ? scene.view.x2 : scene.view.x1} axis=${axis} />`;
}

/** It lies along an edge of its positioned parent. @param {{name: string, range: number[], axis: 0 | 1}} props */
export function NamedAxis({ name, range: [low, high], axis }) {
  // Two Chinese characters are wider than the gap between two ticks.
  const isLong = name.length > 2 || /[\u4e00-\u9fff]/.test(name);
  const all = name ? ticks([low, high]) : [];
  // Numbers too long for the margin lie along the axis. A wider margin would resize the plot during a zoom.
  const liesAlong = axis === 0 || longestOf(all) > (isLong ? 5 : 4);
  const values = liesAlong ? roomyTicks(all) : all;
  /** @param {number} value */
  const at = (value) => ({ [axis === 0 ? "left" : "bottom"]: `${(100 * (value - low)) / (high - low)}%` });
  const labels = values.map(
    (value) => html`<span class="tick" style=${at(value)}>${formatNumber(value, 10)}</span>`,
  );
  const [last = high, beforeLast = low] = values.toReversed();
  return html`<div class="axis ${axis === 0 ? "across" : liesAlong ? "up turned" : "up"}">
    <div aria-hidden="true">${labels}</div>
    <span class="axis-name ${isLong ? "long" : "tick"}" style=${isLong ? {} : at((last + beforeLast) / 2)}>${name}</span>
  </div>`;
}
