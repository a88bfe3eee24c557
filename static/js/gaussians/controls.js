// The Gaussian preset's numbers, to be typed.
import { subscript } from "../format.js";
import { t } from "../i18n.js";
import { mean } from "../math/numbers.js";
import { snap } from "../plot/frame.js";
import { CLASS_GLYPHS, Mark } from "../plot/marks.js";
import { resample } from "../state/presets.js";
import { view } from "../state/store.js";
import { CLASS_SLOTS } from "../state/workspace.js";
import { LabelledNumber, NumberBox, numbered, Picker, worded } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { changeCloud, clouds, labelOf, paramsOf } from "./clouds.js";

const PARTS = /** @type {const} */ (["mean", "variance"]);
/** Where each class, and then the outliers, first appear: across and up, as shares of the view. */
// biome-ignore format: places
const PLACES = [[0.3, 0.3], [0.7, 0.7], [0.75, 0.25], [0.25, 0.75], [0.5, 0.5], [0.5, 0.85], [0.1, 0.9]];

/** @param {number} place an index into `PLACES` */
function newCloud(place, share = 0.1) {
  const ranges = [view.value.x1, view.value.x2];
  const centre = ranges.map(([low, high], axis) => low + PLACES[place][axis] * (high - low));
  const variance = Number((mean(ranges.map(([low, high]) => share * (high - low))) ** 2).toPrecision(1));
  return { mean: snap(view.value, centre), variance: [variance, variance] };
}

/** @param {number} count */
function setClassCount(count) {
  const { classes, outliers } = paramsOf();
  const label = outliers && labelOf(Math.min(Math.max(outliers.label, 0), count - 1), count);
  const kept = Array.from({ length: count }, (_, slot) => classes[slot] ?? newCloud(slot));
  resample({ params: { classes: kept, outliers: outliers && { ...outliers, label } } });
}

/** @param {number} n */
function setOutlierCount(n) {
  const { classes, outliers = { ...newCloud(CLASS_SLOTS, 0.03), label: 1 } } = paramsOf();
  resample({ params: n ? { classes, outliers: { ...outliers, n } } : { classes } });
}

/** @param {import("./clouds.js").Cloud} cloud */
function Row(cloud) {
  const { id, slot } = cloud;
  const count = paramsOf().classes.length;
  const name = id === "outliers" ? t("gaussians.outliers") : CLASS_GLYPHS[slot];
  const heading =
    id === "outliers"
      ? html`<${Picker} ...${worded("gaussians.label")} testid="outliers-class" value=${slot}
          options=${numbered(CLASS_GLYPHS.slice(0, count))} onChange=${(/** @type {number} */ slot) => changeCloud(id, { label: labelOf(slot, count) })} />`
      : html`<${Mark} slot=${slot} /><span class="unseen">${name}</span>`;
  return html`<tr><th scope="row">${heading}</th>${PARTS.map((part) =>
    cloud[part].map(
      (value, axis) => html`<td title=${t(`gaussians.${part}.help`)}>
        <${NumberBox} data-testid="${part}-${id}-${axis + 1}" aria-label="${name} ${t(`gaussians.${part}`)} x${subscript(axis + 1)}"
          value=${value} min=${part === "variance" ? 0 : -Infinity}
          onChange=${(/** @type {number} */ typed) => changeCloud(id, { [part]: cloud[part].with(axis, typed) })} /></td>`,
    ),
  )}</tr>`;
}

export default function Controls() {
  const { classes, outliers } = paramsOf();
  if (classes[0].mean.length !== 2) return null;

  return html`<div class="row gaussian-counts">
      <${LabelledNumber} ...${worded("gaussians.classes")} testid="gaussian-classes" isWhole value=${classes.length} min=${2} max=${CLASS_SLOTS} onChange=${setClassCount} />
      <${LabelledNumber} ...${worded("gaussians.outliers")} testid="gaussian-outliers" isWhole value=${outliers?.n ?? 0} min=${0} max=${1000} onChange=${setOutlierCount} />
    </div>
    <table class="gaussians">
      <thead><tr><td></td>${PARTS.map((part) => html`<th colspan="2" scope="colgroup">${t(`gaussians.${part}`)} x₁, x₂</th>`)}</tr></thead>
      <tbody>${clouds().map((cloud) => html`<${Row} key=${cloud.id} ...${cloud} />`)}</tbody>
    </table>`;
}
