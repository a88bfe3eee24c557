// Tick labels and names around the data area.
import { computed } from "@preact/signals";
import { formatNumber } from "../format.js";
import { data, view } from "../state/store.js";
import { html } from "../ui/html.js";
import { ticks } from "./frame.js";

/**
 * The names of the horizontal and vertical axes.
 * @param {import("../state/workspace.js").Data} data
 */
export function axisNames({ task, inputs, columns }) {
  const [first, second] = columns?.inputs ?? ["x₁", "x₂"];
  if (inputs === 2) return [first, second];
  return [first, task === "regression" ? (columns?.target ?? "y") : ""];
}

const names = [0, 1].map((axis) => computed(() => axisNames(data.value)[axis]));

/** @param {{axis: 0 | 1}} props */
export function Axis({ axis }) {
  const [low, high] = axis === 0 ? view.value.x1 : view.value.x2;
  const name = names[axis].value;
  const labels = (name ? ticks([low, high]) : []).map((value) => {
    const offset = `${(100 * (value - low)) / (high - low)}%`;
    return html`<span class="tick" style=${axis === 0 ? { left: offset } : { bottom: offset }}>${formatNumber(value, 10)}</span>`;
  });
  return html`<div class="axis ${axis === 0 ? "across" : "up"}">
    <div aria-hidden="true">${labels}</div>
    <span class="axis-name ${name.length > 2 ? "long" : ""}">${name}</span>
  </div>`;
}
