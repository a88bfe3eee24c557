// One number's spread over the trials, beside its mean and median.
import { formatMean, formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { Chart } from "../ui/chart.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { Figure } from "./parts.js";
import { estimate, histogram } from "./statistics.js";

/** @param {{name: string, label: string, values: number[], look?: string, children?: Children}} props */
export function Mean({ name, label, values, look = name, children }) {
  const { mean, stderr, median } = estimate(values);
  const format = look === "in" || look === "out" ? formatMean : formatNumber;
  return html`<${Figure} label=${label} look=${look} testid="mean-${name}" value=${format(mean)}>
    <div>${t("experiments.stderr", { value: formatNumber(stderr, 2) })}</div>
    <div data-testid="median-${name}">${t("experiments.median", { value: format(median) })}</div>
    ${children}
  <//>`;
}

/** @param {{name: string, axis: string, values: number[], reach: number, label?: string, step?: number,
 *   from?: number}} props */
export function Histogram({ name, axis, values, reach, label, step = 0, from = 0 }) {
  const { eIn, eOut, muted, ink } = palette.value;
  const { centres, counts, range, beyond } = histogram(values, reach, step, from);
  const color = { in: eIn, out: eOut }[name] ?? muted;
  return html`<div class="histogram">
    <${Mean} name=${name} label=${label ?? t("experiments.meanOf", { name: axis })} values=${values}>
      ${beyond > 0 && html`<div>${t("experiments.repeat.beyond", { count: beyond })}</div>`}
    <//>
    <${Chart} label=${t("experiments.repeat.histogram", { name: axis })} testid="histogram-${name}" x=${centres} height=${132}
      series=${[{ label: "", values: counts, color, shape: "bars" }]} xLabel=${axis} yLabel=${t("experiments.trials")}
      xRange=${range} yRange=${[0, null]} wholeX=${step === 1} wholeY marks=${[{ x: estimate(values).mean, color: ink }]} />
  </div>`;
}
