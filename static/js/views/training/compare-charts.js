// The curves of the pinned runs, in one chart or in one each.
import { computed } from "@preact/signals";
import { t } from "../../i18n.js";
import { isIterative } from "../../state/learners.js";
import { Chart } from "../../ui/chart.js";
import { Checkbox, worded } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { palette } from "../../ui/palette.js";
import { clockOf, errorsAlong, measuresOf, normOf, normsAlong } from "./curves.js";
import { AxisControls, alongAxis, nameOfQuantity } from "./parts.js";
import { pinnedRuns } from "./pins.js";
import { change, chosen, stored, xAxis } from "./settings.js";

/** @typedef {import("../../state/trainer.js").Run & {floor: number | null}} Run */
/** @typedef {import("./curves.js").Measure} Measure */

/** Dashes tell the runs apart without colour, and let lines that coincide all show. */
export const PIN_DASHES = [undefined, [9, 4], [3, 3], [10, 3, 2, 3]];
/** A smaller gap is lost in rounding, and 0 has no logarithm. */
export const SMALLEST_GAP = 1e-12;

const answeredRuns = computed(() =>
  pinnedRuns.value.flatMap(({ answer, ...run }, index) => (answer ? [{ ...run, answer, index }] : [])),
);

/** What all the runs can be charted by; first their own error, if they agree on one. */
const quantities = computed(() => {
  const lists = answeredRuns.value.map(measuresOf);
  const shared = (lists[0] ?? []).filter((measure) => lists.every((list) => list.includes(measure)));
  const agree = lists.every(([own]) => own === shared[0]);
  const measures = new Set(agree ? shared : ["zero_one", ...shared]);
  return [...measures, ...(shared.includes("cross_entropy") ? ["gap"] : []), "norm"];
});
export const quantity = computed(() => chosen("y", quantities.value));

/**
 * @param {Run} run
 * @param {string} name of a quantity
 */
export function finalValue({ answer, floor }, name) {
  if (name === "norm") return normOf(answer.hypothesis.weights);
  if (name !== "gap") return answer.e_in[name];
  return floor === null ? null : Math.max(answer.e_in.cross_entropy - floor, 0);
}

/**
 * @param {Run} run
 * @param {string} name of a quantity; the gap spans many powers of ten, so it comes as its logarithm
 */
function valuesAlong(run, name) {
  if (name === "norm") return normsAlong(run);
  const errors =
    errorsAlong(run, name === "gap" ? "cross_entropy" : /** @type {Measure} */ (name), "in") ?? [];
  const { floor } = run;
  if (name !== "gap") return errors;
  return errors.map((error) =>
    error === null || floor === null ? null : Math.log10(Math.max(error - floor, SMALLEST_GAP)),
  );
}

/** The runs on one common axis. One that has come to rest keeps its last value to the end. */
const curves = computed(() => {
  const runs = answeredRuns.value;
  const clocks = runs.map((run) => clockOf(run)[xAxis.value]);
  const x = [...new Set([0, 1, ...clocks.flat()])].sort((a, b) => a - b);
  const lines = runs.map((run, at) => {
    const [clock, own] = [clocks[at], valuesAlong(run, quantity.value)];
    const known = new Map(clock.map((time, frame) => [time, own[frame]]));
    const rests = ["closed_form", "converged", "separable"].includes(run.answer.stopped);
    const values = x.map(
      (time) => (rests && time > clock[clock.length - 1] ? own.at(-1) : known.get(time)) ?? null,
    );
    return { index: run.index, values };
  });
  return { x, lines };
});

/**
 * One range for all the small charts, so that heights compare.
 * @param {Series[]} series
 * @param {boolean} isLog
 */
function commonRange(series, isLog) {
  const values = series.flatMap(({ values }) => values.flatMap((value) => value ?? []));
  if (!values.length) return [null, null];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (isLog) return [Math.floor(low), Math.floor(high + 1)];
  // A squared error that diverges would flatten the other runs, so it leaves by the top.
  const start = Math.max(...series.map(({ values }) => values[0] ?? 0));
  return [0, 1.08 * (quantity.value === "squared" && start ? Math.min(high, 2 * start) : high) || 1];
}

/** @param {{names: string[]}} props */
function Curves({ names }) {
  const { x, lines } = curves.value;
  const isApart = stored.value.apart === true;
  /** @type {Series[]} */
  const all = lines.map(({ index, values }) => ({
    label: isApart ? names[index] : "",
    values,
    color: palette.value.series[index],
    dash: isApart ? undefined : PIN_DASHES[index],
    width: 1.5,
    shape: quantity.value === "zero_one" ? "steps" : "line",
  }));
  const { series: whole, ...axis } = alongAxis(x, all);
  const isGap = quantity.value === "gap";
  const yLabel = isGap ? t("training.gap.log") : nameOfQuantity(quantity.value);
  const shared = { ...axis, yRange: commonRange(whole, isGap), yLabel };
  // A canvas drops a line that goes very far outside it.
  const farthest = 2 * Math.abs(shared.yRange[1] ?? Infinity);
  const series = whole.map((line) => ({
    ...line,
    values: line.values.map((value) => value && Math.min(value, farthest)),
  }));
  if (!isApart) {
    return html`<${Chart} testid="compare-chart" label=${t("training.compare.chart")} ...${shared} series=${series} height=${160} />`;
  }
  return html`<div class="small-charts">
    ${series.map((line, at) => html`<${Chart} key=${at} testid="compare-chart-${at}" label=${line.label} ...${shared} series=${[line]} height=${112} />`)}
  </div>`;
}

/** @param {{names: string[], children: Children}} props the table goes between the chart and its controls */
export function CompareCharts({ names, children }) {
  if (!answeredRuns.value.some(({ learner }) => isIterative(learner))) {
    return html`${children}${answeredRuns.value.length > 0 && html`<p class="hint">${t("training.compare.noSteps")}</p>`}`;
  }
  return html`<${Curves} names=${names} />
    ${children}
    <${AxisControls} quantities=${quantities.value} quantity=${quantity.value} />
    <${Checkbox} look="checkbox small" testid="compare-apart" ...${worded("training.apart")}
      checked=${stored.value.apart === true} onChange=${(/** @type {boolean} */ apart) => change({ apart })} />
    ${quantity.value === "gap" && html`<p class="small muted">${t("training.gap.meaning")}</p>`}`;
}
