// The four errors as functions of ys, with each point on them, and the bounds that follow.
import { formatError, formatNumber } from "../../format.js";
import { t } from "../../i18n.js";
import { POINTWISE } from "../../math/errors.js";
import { clamp, mean } from "../../math/numbers.js";
import { faded } from "../../plot/colors.js";
import { classStamps, stamp } from "../../plot/marks.js";
import { markRadius } from "../../plot/paint-points.js";
import { strokeLines } from "../../plot/paths.js";
import { withSubscripts } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { palette } from "../../ui/palette.js";
import { activeRow, boxOf, LinkedFigure, paintAxes } from "../linked-figure.js";
import { curveOver, fit, reachOf } from "./margins.js";

/** @typedef {import("./margins.js").Fit} Fit */

const HIGHEST = 4;
const DELTA = 0.05;

/** @param {string} measure */
function colorOf(measure) {
  const { ink, series } = palette.value;
  return { squared: series[1], cross_entropy: series[2], scaled_cross_entropy: series[0] }[measure] ?? ink;
}

/** @type {(fit: Fit, measure: string) => number} */
const meanError = ({ rows, s, y }, measure) => mean(rows.map((row) => POINTWISE[measure](s[row], y[row])));

/** @param {Fit} fit */
const rangeOf = ({ rows, ys }) => [-1, 1].map((side) => side * reachOf(rows.map((row) => side * ys[row])));

/** @type {import("../linked-figure.js").PaintSpots} */
function paintCurves(context, size) {
  if (!fit.value) return [];
  const { rows, slots, s, ys, y } = fit.value;
  const { weight, ink, accent } = palette.value;
  const range = rangeOf(fit.value);
  const box = boxOf(context, { x1: range, x2: [-0.3, HIGHEST] }, size);
  const [zero] = box.toPixel([0, 0]);
  context.fillStyle = faded(ink, 0.04);
  context.fillRect(box.left, box.top, zero - box.left, box.height);
  paintAxes(box, [t("errors.axis.ys"), t("errors.axis.error")]);

  const radius = Math.min(markRadius(box, rows.length), 3.5 * weight);
  const active = activeRow();
  if (active !== null && rows.includes(active)) {
    const upright = box.view.x2.map((height) => [clamp(ys[active], range), height]);
    strokeLines(box, [upright], { color: accent, width: 1 });
  }
  const spots = Object.entries(POINTWISE).flatMap(([measure, error]) => {
    const color = colorOf(measure);
    const isStep = measure === "zero_one";
    const line = isStep
      ? [range[0], 0, 0, range[1]].map((x, i) => [x, Number(i < 2)])
      : curveOver((margin) => error(margin, 1), range);
    const dash = measure === "cross_entropy" ? [5, 3] : [];
    context.save();
    context.clip(new Path2D(`M${box.left} ${box.top}h${box.width}v${box.height}H${box.left}Z`));
    strokeLines(box, [line], { color, width: 1.5, dash });
    context.restore();
    const dot = stamp(box, { radius: radius * 0.6, stroke: color, fill: color });
    const beyond = stamp(box, { slot: 4, radius: radius * 0.7, stroke: faded(color, 0.7) });
    return rows.map((row) => {
      const height = error(s[row], y[row]);
      const pixel = box.toPixel([clamp(ys[row], range), Math.min(height, HIGHEST)]);
      if (!isStep) (height > HIGHEST ? beyond : dot)(pixel);
      return { row, pixel };
    });
  });
  const marks = classStamps(box, { radius });
  for (const { row, pixel } of spots.slice(0, rows.length)) marks[slots[row]](pixel);
  return spots;
}

/** @param {{shown: Fit}} props */
function Measures({ shown }) {
  const [row, range] = [activeRow(), rangeOf(shown)];
  const outside = shown.rows.filter((each) => clamp(shown.ys[each], range) !== shown.ys[each]).length;
  const heading = row === null ? t("errors.pointed") : `ys = ${formatNumber(shown.ys[row])}`;
  return html`<table class="figures errors-measures">
    ${outside > 0 && html`<caption class="small muted">${t("errors.outside", { count: outside })}</caption>`}
    <thead><tr><th>${t("measure.name")}</th><th data-testid="errors-ys">${heading}</th><th>${withSubscripts("E_in")}</th></tr></thead>
    <tbody>
      ${Object.entries(POINTWISE).map(
        ([measure, error]) => html`<tr key=${measure}>
          <th scope="row"><i class="swatch series ${measure === "cross_entropy" ? "dashed" : ""}" style=${{ color: colorOf(measure) }}></i>${t(`measure.${measure}`)}</th>
          <td data-testid="point-${measure}">${row === null ? "—" : formatError(error(shown.s[row], shown.y[row]))}</td>
          <td data-testid="mean-${measure}">${formatError(meanError(shown, measure))}</td>
        </tr>`,
      )}
    </tbody>
  </table>`;
}

/**
 * The VC bound's Ω = √((8/N) ln(4 (2N)^d / δ)).
 * @param {number} count N
 * @param {number} dimension d
 */
const complexityPenalty = (count, dimension) =>
  Math.sqrt((8 / count) * (Math.log(4 / DELTA) + dimension * Math.log(2 * count)));

/** @param {{testid: string, links: ([name: string, value: number] | string)[]}} props */
function Chain({ testid, links }) {
  return html`<div class="errors-chain" data-testid=${testid}>
    ${links.map((link) =>
      typeof link === "string"
        ? html`<span>${withSubscripts(link)}</span>`
        : html`<span><b>${formatError(link[1])}</b><small>${withSubscripts(link[0])}</small></span>`,
    )}
  </div>`;
}

/** @param {{shown: Fit}} props */
function Bounds({ shown }) {
  const [zeroOne, squared, , scaled] = Object.keys(POINTWISE).map((measure) => meanError(shown, measure));
  const [count, dimension] = [shown.rows.length, shown.hypothesis.terms.length];
  const omega = complexityPenalty(count, dimension);
  const lowest = [t("errors.chain.zeroOne"), zeroOne];
  const outer = [
    "E_out",
    "≤",
    [`${lowest[0]} + Ω`, zeroOne + omega],
    "≤",
    [`${t("errors.chain.scaled")} + Ω`, scaled + omega],
  ];
  const penalty = t("errors.omega", { omega: formatError(omega), count, dimension });
  return html`<div class="errors-chains">
      <${Chain} testid="chain-scaled" links=${[lowest, "≤", [t("errors.chain.scaled"), scaled]]} />
      <${Chain} testid="chain-squared" links=${[lowest, "≤", [t("errors.chain.squared"), squared]]} />
      <${Chain} testid="chain-vc" links=${outer} />
    </div>
    <p class="small muted" data-testid="errors-omega">${withSubscripts(penalty)} ${zeroOne + omega >= 1 && t("errors.vacuous")}</p>
    <p class="small muted">${t("errors.bounds")}</p>`;
}

export function Curves() {
  const shown = fit.value;
  return (
    shown &&
    html`<${LinkedFigure} class="errors-figure fills" data-testid="errors-figure" paint=${paintCurves}
        label=${t("errors.curves.help")} />
      <${Measures} shown=${shown} />
      <${Bounds} shown=${shown} />`
  );
}
