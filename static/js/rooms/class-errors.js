// Everyone's E_in and E_out: lecture 12's figure, drawn by the class.
import { t } from "../i18n.js";
import { Chart } from "../ui/chart.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";

/** @typedef {import("./room.js").Entry} Entry */

/** Squared errors that differ by more than this factor get a logarithmic axis. */
const WIDE_SPREAD = 50;
const LEAST_LOGGED = 1e-6;

/** The error that a challenge is marked by. @param {Record<string, number>} errors */
export const errorOf = (errors) => errors.zero_one ?? errors.squared ?? null;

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

/** @param {{entries: Entry[], height: number}} props */
export default function ClassErrors({ entries, height }) {
  const scored = entries.filter(({ e_out }) => errorOf(e_out) !== null);
  if (!scored.length) return html`<p class="muted">${t("rooms.noAnswers")}</p>`;
  const outs = scored.map(({ e_out }) => errorOf(e_out));
  const isLog = !("zero_one" in scored[0].e_out) && Math.max(...outs) > WIDE_SPREAD * Math.min(...outs);
  /** @param {Record<string, number>} errors */
  const placed = (errors) => Math.max(errorOf(errors), isLog ? LEAST_LOGGED : 0);
  const dots = scored.map(({ terms, e_in, e_out }) => ({ terms, eIn: placed(e_in), eOut: placed(e_out) }));
  const { eIn, eOut, muted } = palette.value;
  const yRange = [isLog ? null : 0, null];

  const byTerms = [...dots].sort((a, b) => a.terms - b.terms);
  /** @type {(error: "eIn" | "eOut", label: string, color: string) => import("../ui/chart.js").Series[]} */
  const withMedian = (error, label, color) => {
    const medians = byTerms.map(({ terms }) => {
      const alike = dots.flatMap((dot) => (dot.terms === terms ? [dot[error]] : [])).sort((a, b) => a - b);
      return (alike[(alike.length - 1) >> 1] + alike[alike.length >> 1]) / 2;
    });
    return [
      { label: "", color, shape: "dots", values: byTerms.map((dot) => dot[error]) },
      { label, color, values: medians },
    ];
  };

  const byEIn = [...dots].sort((a, b) => a.eIn - b.eIn);
  const [least, most] = [byEIn[0].eIn, byEIn[byEIn.length - 1].eIn];
  const x = [isLog ? least / 2 : 0, ...byEIn.map((dot) => dot.eIn), isLog ? 2 * most : 1.1 * most || 0.1];
  const groups = groupsOf(entries).map(({ color, label, counts }) => ({
    ...{ color, label, shape: "dots" },
    values: [null, ...byEIn.map((dot) => (counts.includes(dot.terms) ? dot.eOut : null)), null],
  }));

  return html`<${Chart} testid="room-by-terms" label=${t("rooms.chart.terms")} x=${byTerms.map(({ terms }) => terms)}
      xLabel=${t("rooms.chart.count")} yLabel=${t("rooms.chart.error")} wholeX logY=${isLog} yRange=${yRange} height=${height}
      xRange=${[0, byTerms[byTerms.length - 1].terms + 1]}
      series=${[...withMedian("eIn", t("rooms.chart.in"), eIn), ...withMedian("eOut", t("rooms.chart.out"), eOut)]} />
    <${Chart} testid="room-in-out" label=${t("rooms.chart.inOut")} x=${x} xLabel="E_in" yLabel="E_out" logX=${isLog} logY=${isLog}
      yRange=${yRange} height=${height} series=${[...groups, { label: "E_out = E_in", color: muted, dash: [5, 4], width: 1, values: x }]} />`;
}
