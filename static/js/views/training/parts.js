// What the tab's views share: the choice of a chart's axes, and the names of sub-problems.
import { t } from "../../i18n.js";
import { nameOfClass } from "../../ui/classes.js";
import { Checkbox, Picker, worded } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { change, isLogX, X_AXES, xAxis } from "./settings.js";

/** @param {string} quantity an error measure, or another thing that a chart can follow */
export const nameOfQuantity = (quantity) =>
  t(["norm", "gap", "parts"].includes(quantity) ? `training.y.${quantity}` : `measure.${quantity}`);

/**
 * @param {Hypothesis} hypothesis
 * @param {number} row of its weights
 */
export function nameOfRow({ kind, classes, pairs }, row) {
  if (pairs)
    return t("training.row.pair", { first: nameOfClass(pairs[row][1]), second: nameOfClass(pairs[row][0]) });
  return t(kind === "multinomial" ? "training.row.class" : "training.row.rest", {
    name: nameOfClass(classes[row]),
  });
}

export const Empty = () => html`<p class="hint" data-testid="training-empty">${t("training.empty")}</p>`;

/** The list for one of the tab's settings. @param {{name: string, [prop: string]: unknown}} props */
export const Setting = ({ name, ...list }) =>
  html`<${Picker} ...${worded(`training.${name}`)} testid="training-${name}"
    onChange=${(/** @type {unknown} */ value) => change({ [name]: value })} ...${list} />`;

/** @param {{quantities: string[], quantity: string}} props */
export function AxisControls({ quantities, quantity }) {
  return html`<div class="row small">
    <${Setting} name="y" value=${quantity} options=${quantities.map((value) => ({ value, label: nameOfQuantity(value) }))} />
    <${Setting} name="x" value=${xAxis.value} options=${X_AXES.map((value) => ({ value, label: t(`training.by.${value}`) }))} />
    <${Checkbox} look="checkbox snug" testid="training-log" ...${worded("training.log")}
      checked=${isLogX.value} onChange=${(/** @type {boolean} */ logX) => change({ logX })} />
  </div>`;
}

/**
 * From 0 to a fitted top, or to 1 where there is nothing but 0 to fit.
 * @param {(number | null)[]} values
 */
export const rangeFromZero = (values) => [0, values.some((value) => (value ?? 0) > 1e-12) ? null : 1];

/**
 * A chart's props for the chosen horizontal axis. A logarithmic one has no place for step 0.
 * @param {number[]} x
 * @param {Series[]} series
 */
export function alongAxis(x, series) {
  const logX = isLogX.value && x.filter((at) => at > 0).length > 1;
  const first = logX ? x.findIndex((at) => at > 0) : 0;
  return {
    x: x.slice(first),
    series: series.map((line) => ({ ...line, values: line.values.slice(first) })),
    xLabel: t(`training.x.${xAxis.value}`),
    logX,
    wholeX: true,
    // Logarithmic ticks count from the left end, so it must be a round number.
    xRange: logX ? [10 ** Math.floor(Math.log10(x[first])), null] : [0, x.length > 1 ? null : x[0] + 1],
  };
}
