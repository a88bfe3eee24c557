// The θ curve with the points on it, and how likely the model finds their labels.
import { formatError, formatNumber } from "../../format.js";
import { t } from "../../i18n.js";
import { crossEntropy } from "../../math/errors.js";
import { theta } from "../../math/hypothesis.js";
import { clamp } from "../../math/numbers.js";
import { faded } from "../../plot/colors.js";
import { classStamps } from "../../plot/marks.js";
import { markRadius } from "../../plot/paint-points.js";
import { strokeLines } from "../../plot/paths.js";
import { ClassLabel, nameOfClass } from "../../ui/classes.js";
import { html } from "../../ui/html.js";
import { palette } from "../../ui/palette.js";
import { activeRow, boxOf, LinkedFigure, paintAxes, paintText } from "../linked-figure.js";
import { curveOver, fit, reachOf } from "./margins.js";

/** More stems than this are a solid block, however faint. */
const MOST_STEMS = 1000;

/** @type {import("../linked-figure.js").PaintSpots} */
function paintTheta(context, size) {
  if (!fit.value) return [];
  const { rows, slots, s, y, hypothesis } = fit.value;
  const { classes, accent } = palette.value;
  const reach = reachOf(rows.map((row) => Math.abs(s[row])));
  const range = [-reach, reach];
  const box = boxOf(context, { x1: range, x2: [0, 1] }, size);
  paintAxes(box, [t("errors.axis.score"), `θ(s) = P(${nameOfClass(hypothesis.classes[1])} | x)`]);

  /** @param {number} row */
  const placeOf = (row) => [clamp(s[row], range), theta(s[row])];
  /** A stem as long as the point's likelihood. @param {number} row */
  const stemOf = (row) => [placeOf(row), [placeOf(row)[0], y[row] > 0 ? 0 : 1]];
  const opacity = Math.min(0.35, 100 / rows.length);
  for (const row of rows.length <= MOST_STEMS ? rows : [])
    strokeLines(box, [stemOf(row)], { color: faded(classes[slots[row]], opacity), width: 1 });
  const active = activeRow();
  if (active !== null && rows.includes(active))
    strokeLines(box, [stemOf(active)], { color: accent, width: 3 });
  strokeLines(box, [curveOver(theta, range)], { width: 1.5 });

  const marks = classStamps(box, { radius: markRadius(box, rows.length) * 0.85 });
  const spots = rows.map((row) => ({ row, pixel: box.toPixel(placeOf(row)) }));
  for (const { row, pixel } of spots) marks[slots[row]](pixel);
  const outside = rows.filter((row) => Math.abs(s[row]) > reach).length;
  if (outside)
    paintText(context, t("errors.outside", { count: outside }), box.toPixel([reach * 0.97, 0.1]), "right");
  return spots;
}

/**
 * e^logarithm, which is soon too small for a float.
 * @param {{logarithm: number}} props
 */
function Power({ logarithm }) {
  if (!(logarithm < Math.log(0.001))) return formatNumber(Math.exp(logarithm));
  const decimal = logarithm / Math.LN10;
  const [digits, carry] = (10 ** (decimal - Math.floor(decimal))).toExponential(2).split("e");
  return html`${digits} × 10<sup>${formatNumber(Math.floor(decimal) + Number(carry), 6)}</sup>`;
}

export function Likelihood() {
  if (!fit.value) return null;
  const { rows, slots, s, ys, hypothesis } = fit.value;
  const logarithm = -rows.reduce((sum, row) => sum + crossEntropy(ys[row]), 0);
  const active = activeRow();
  const row = active ?? rows.reduce((worst, next) => (ys[next] < ys[worst] ? next : worst));
  const which = t(active === null ? "errors.likelihood.least" : "errors.likelihood.pointed");
  return html`<${LinkedFigure} class="errors-figure fills" data-testid="theta-figure" paint=${paintTheta}
      label=${t("errors.likelihood.help")} />
    <table class="figures"><tbody>
      <tr>
        <th scope="row">${which} <${ClassLabel} slot=${slots[row]} /> <span class="muted">s = ${formatNumber(s[row])}</span></th>
        <td data-testid="point-likelihood"><${Power} logarithm=${-crossEntropy(ys[row])} /></td>
      </tr>
      <tr><th scope="row">${t("errors.likelihood.whole")}</th><td><b data-testid="likelihood"><${Power} logarithm=${logarithm} /></b></td></tr>
      <tr><th scope="row">${t("errors.likelihood.coin")}</th><td data-testid="coin-likelihood"><${Power} logarithm=${-rows.length * Math.LN2} /></td></tr>
      <tr><th scope="row">${t("errors.likelihood.entropy")}</th><td data-testid="likelihood-entropy">${formatError(-logarithm / rows.length)}</td></tr>
    </tbody></table>
    <p class="small muted">${rows.length <= MOST_STEMS && t("errors.likelihood.stems")} ${hypothesis.kind !== "logistic" && t("errors.likelihood.untrained")}</p>`;
}
