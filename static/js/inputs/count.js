// The number of inputs, for the generators that take one.
import { loadPreset } from "../state/presets.js";
import { Slider, worded } from "../ui/controls.js";
import { html } from "../ui/html.js";

const STOPS = [2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100];

/** @param {{preset: PresetRequest}} props */
export default function InputCount({ preset }) {
  // Given weights were for another number of inputs.
  const { d = 2, weights, ...others } = preset.params ?? {};
  /** @param {number} count */
  const resample = (count) =>
    loadPreset({ ...preset, params: count === 2 ? others : { ...others, d: count } });
  return html`<${Slider} ...${worded("inputs.count")} testid="input-count" stops=${STOPS} isWhole
    value=${d} onChange=${resample} />`;
}
