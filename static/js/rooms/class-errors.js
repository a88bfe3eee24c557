// Everyone's E_in and E_out: lecture 12's figure, drawn by the class.
import { useState } from "preact/hooks";
import { t } from "../i18n.js";
import { Chart } from "../ui/chart.js";
import { Choice, withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { errorOf } from "./wording.js";

/** Squared errors that differ by more than this factor get a logarithmic axis. */
const WIDE_SPREAD = 50;
/** A smaller squared error is what rounding leaves of an exact fit, and no axis can show it. */
const ROUNDING = 1e-15;

/** The answers by their number of terms, in as many groups as there are colours. @param {Entry[]} entries */
export function groupsOf(entries) {
  const counts = [...new Set(entries.map(({ terms }) => terms))].sort((a, b) => a - b);
  const colors = palette.value.series.slice(0, counts.length);
  return colors.map((color, group) => {
    const own = counts.filter((_, at) => Math.floor((at * colors.length) / counts.length) === group);
    const count = own.length > 1 ? `${own[0]}–${own.at(-1)}` : own[0];
    return { color, label: t("rooms.terms", { count }), counts: own };
  });
}

/** @typedef {{terms: number, eIn: number, eOut: number}} Dot */
/** @typedef {{entries: Entry[], dots: Dot[], isLog: boolean, yRange: (number | null)[], height: number}} ChartProps */

/** @param {ChartProps} props */
function ByTerms({ dots, isLog, yRange, height }) {
  const sorted = [...dots].sort((a, b) => a.terms - b.terms);
  const x = sorted.map(({ terms }) => terms);
  /** @type {(error: "eIn" | "eOut", label: string) => Series[]} */
  const withMedian = (error, label) => {
    const medians = x.map((terms) => {
      const alike = dots.flatMap((dot) => (dot.terms === terms ? [dot[error]] : [])).sort((a, b) => a - b);
      return (alike[(alike.length - 1) >> 1] + alike[alike.length >> 1]) / 2;
    });
    const color = palette.value[error];
    return [
      { label: "", color, shape: "dots", values: sorted.map((dot) => dot[error]) },
      { label, color, width: 3, values: medians },
    ];
  };
  return html`<${Chart} testid="room-by-terms" label=${t("rooms.chart.terms")} x=${x} xRange=${[0, x[x.length - 1] + 1]} wholeX
    xLabel=${t("rooms.chart.count")} yLabel=${t("rooms.chart.error")} logY=${isLog} yRange=${yRange} height=${height}
    series=${[...withMedian("eIn", t("rooms.chart.in")), ...withMedian("eOut", t("rooms.chart.out"))]} />`;
}

/** @param {ChartProps} props */
function InAgainstOut({ entries, dots, isLog, yRange, height }) {
  const sorted = [...dots].sort((a, b) => a.eIn - b.eIn);
  const [least, most] = [sorted[0].eIn, sorted[sorted.length - 1].eIn];
  // The two ends carry only the diagonal.
  const x = [isLog ? least / 2 : 0, ...sorted.map((dot) => dot.eIn), isLog ? 2 * most : 1.1 * most || 0.1];
  const groups = groupsOf(entries).map(({ color, label, counts }) => ({
    ...{ color, label, shape: "dots" },
    values: [null, ...sorted.map((dot) => (counts.includes(dot.terms) ? dot.eOut : null)), null],
  }));
  const diagonal = { label: "E_out = E_in", color: palette.value.muted, dash: [5, 4], width: 1, values: x };
  return html`<${Chart} testid="room-in-out" label=${t("rooms.chart.inOut")} x=${x} xLabel="E_in" yLabel="E_out" logX=${isLog}
    logY=${isLog} yRange=${yRange} height=${height} series=${[...groups, diagonal]} />`;
}

/** @param {{entries: Entry[], height: number}} props */
export default function ClassErrors({ entries, height }) {
  const [chart, setChart] = useState(
    entries.some(({ terms }) => terms !== entries[0].terms) ? "terms" : "inOut",
  );
  if (!entries.length) return html`<p class="muted">${t("rooms.noAnswers")}</p>`;
  const exact = entries.map(({ terms, e_in, e_out }) => {
    const [eIn, eOut] = [e_in, e_out].map(errorOf).map((error) => (error < ROUNDING ? 0 : error));
    return { terms, eIn, eOut };
  });
  const outs = exact.map(({ eOut }) => eOut);
  const best = Math.min(Math.max(Math.min(...outs), 1e-9), 1e100);
  const isLog = !("zero_one" in entries[0].e_in) && Math.max(...outs) > WIDE_SPREAD * best;
  // An interpolation has E_in = 0 and may have any E_out, which would flatten everyone else.
  /** @param {number} error */
  const placed = (error) =>
    isLog ? Math.min(Math.max(error, best / 100), best * 1e4) : Math.min(error, 1e100);
  const dots = exact.map(({ terms, eIn, eOut }) => ({ terms, eIn: placed(eIn), eOut: placed(eOut) }));
  // The chart would give errors that are all zero an axis up to 100.
  const yRange = [isLog ? null : 0, dots.some(({ eIn, eOut }) => eIn || eOut) ? null : 0.1];
  const isCut = exact.some(({ eIn, eOut }) => placed(eIn) !== eIn || placed(eOut) !== eOut);
  const options = ["terms", "inOut"].map((value) => ({
    value,
    label: html`<span>${withSubscripts(t(`rooms.chart.${value}.short`))}</span>`,
    help: t(`rooms.chart.${value}`),
  }));
  return html`<${Choice} label=${t("rooms.chart")} testid="room-chart" options=${options} value=${chart} onChange=${setChart} />
    <${chart === "terms" ? ByTerms : InAgainstOut} ...${{ entries, dots, isLog, yRange, height }} />
    ${isCut && html`<small class="muted">${t("rooms.chart.cut")}</small>`}`;
}
