// The key to the plot. Its entries switch their layers on and off.
import { computed } from "@preact/signals";
import { formatNumber, formatTerm } from "../format.js";
import { t } from "../i18n.js";
import { zoomed } from "../plot/frame.js";
import { valueRangeOf } from "../plot/paint-points.js";
import { isUnfolded } from "../state/folds.js";
import { isInLessons, pointedTerm } from "../state/interface.js";
import { fittingView } from "../state/points.js";
import { picture } from "../state/shown.js";
import {
  adjust,
  canUndo,
  data,
  display,
  evaluation,
  inputs,
  isSurface,
  labels,
  mode,
  view,
} from "../state/store.js";
import { ClassLabel } from "../ui/classes.js";
import { Key } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";

const hasGeneratorPoints = computed(() => evaluation.value === "generator" && data.value.generated !== null);
const hasTargetOutline = computed(() => {
  const target = data.value.generated?.target;
  return Boolean(target?.boundary || target?.curve);
});
const hatchedKinds = computed(() =>
  [...new Set(picture.value?.regions?.filter(({ rings }) => rings.length).map(({ kind }) => kind))]
    .filter((kind) => kind !== "class")
    .join(),
);

/** @param {{layer: keyof import("../state/workspace.js").Display, name: string}} props */
function Switch({ layer, name }) {
  const key = html`<i class="swatch ${name}"></i>${t(`legend.${name}`)}`;
  // A lesson may leave the mistakes switched off, and nobody would look for them under the tools.
  const isMissed = layer === "mistakes" && !display.value.mistakes;
  if (!isUnfolded("tools") && !isMissed) return display.value[layer] && html`<span class="key">${key}</span>`;
  const flip = () => adjust({ display: { ...display.value, [layer]: !display.value[layer] } });
  return html`<button type="button" class="key" data-testid="show-${layer}" aria-pressed=${display.value[layer]}
    title=${t(`legend.${name}.help`)} onClick=${flip}>${key}</button>`;
}

function ValueScale() {
  const [low, high] = valueRangeOf(data.value).map((value) => formatNumber(value));
  return html`<span class="key">${data.value.columns?.target ?? "y"}: ${low} <i class="swatch scale"></i> ${high}</span>`;
}

/** The line above the plot: the term that is painted, the classes' names, or how to begin. */
export function Caption() {
  const { term } = pointedTerm.value ?? {};
  if (term) {
    return html`<p data-testid="painted-term">${term === "1" ? t("plot.constant") : t("plot.term", { term: formatTerm(term) })}</p>`;
  }
  if (!labels.value) {
    if (isInLessons.value || inputs.value > 2) return null;
    return mode.value === "classify" && !canUndo.value && !isUnfolded("tools")
      ? html`<p class="invitation" data-testid="invitation">${t("plot.invitation")}</p>`
      : html`<p class="hint">${t("plot.hint")}</p>`;
  }
  return html`<p class="keys" data-testid="class-names">
    ${labels.value.map((name, slot) => name && html`<span class="key"><${ClassLabel} slot=${slot} /></span>`)}
  </p>`;
}

function Zoom() {
  return html`<div class="zoom">
    <${IconButton} icon="minus" label=${t("view.out")} onClick=${() => adjust({ view: zoomed(view.value, 0.8) })} />
    <${IconButton} icon="plus" label=${t("view.in")} onClick=${() => adjust({ view: zoomed(view.value, 1.25) })} />
    <${IconButton} icon="fit" label=${t("view.fit")} data-testid="fit" onClick=${() => adjust({ view: fittingView(data.value) })} />
  </div>`;
}

export function Legend() {
  const classifies = mode.value === "classify";
  return html`<div class="legend">
    <div class="keys">
      ${classifies && html`<${Switch} layer="heat" name="heat" />`}
      ${isSurface.value && html`<${ValueScale} />`}
      <${Switch} layer="mistakes" name=${classifies ? "mistakes" : "residuals"} />
      ${hasTargetOutline.value && html`<${Switch} layer="target" name="target" />`}
      ${hasGeneratorPoints.value && html`<${Switch} layer="generatorPoints" name="test" />`}
      ${hatchedKinds.value.split(",").map((kind) => kind && html`<${Key} look="hatched ${kind}">${t(`region.${kind}`)}<//>`)}
    </div>
    ${isUnfolded("tools") && html`<${Zoom} />`}
  </div>`;
}
