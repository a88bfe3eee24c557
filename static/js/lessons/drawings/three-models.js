// The three linear models side by side: what each makes of the score, and what it is charged.
import { t } from "../../i18n.js";
import { theta } from "../../math/hypothesis.js";
import { html } from "../../ui/html.js";
import { curveOver } from "../../views/errors/margins.js";
import { Tex } from "../markup.js";

/** In the colours that their errors have in the Errors tab. `height` is h, to the scale of its sketch. */
const MODELS = [
  {
    name: "sign",
    height: Math.sign,
    h: "\\operatorname{sign}(s)",
    error: "[\\![\\operatorname{sign}(s)\\ne y]\\!]",
  },
  { name: "line", height: (/** @type {number} */ s) => s / 2.2, h: "s", error: "(s-y)^2", color: "series-1" },
  {
    name: "theta",
    height: (/** @type {number} */ s) => 1.2 * theta(2 * s),
    h: "\\theta(s)",
    error: "\\ln(1+e^{-ys})",
    color: "series-2",
  },
];

/** @param {{height: (s: number) => number}} props */
function Sketch({ height }) {
  const places = curveOver((s) => -1.4 * height(s), [-3, 3]);
  return html`<svg viewBox="-3.2 -2.1 6.4 4.2" aria-hidden="true">
    <path class="sketch-axes" d="M-3.2 0H3.2M0 -2.1V2.1" /><polyline points=${places.join(" ")} />
  </svg>`;
}

export function ThreeModels() {
  return html`<table class="three-models">
    <thead><tr>
      <th scope="col"><${Tex} tex=${"s=\\mathbf w^\\top\\mathbf x"} /></th>
      <th scope="col" colspan="2">${t("drawing.models.hypothesis")}</th>
      <th scope="col">${t("drawing.models.error")}</th>
    </tr></thead>
    <tbody>${MODELS.map(
      ({ name, height, h, error, color }) => html`<tr class="tint" data-color=${color}>
        <th scope="row">${t(`drawing.models.${name}`)}<small>${t(`drawing.models.${name}.solved`)}</small></th>
        <td><${Sketch} height=${height} /></td>
        <td><${Tex} tex=${h} /></td>
        <td><${Tex} tex=${error} /></td>
      </tr>`,
    )}</tbody>
  </table>`;
}
