// The weights of many inputs, as bars beside their columns' names. Each can be changed in place.
import { computed } from "@preact/signals";
import { useState } from "preact/hooks";
import { formatTerm } from "../format.js";
import { t } from "../i18n.js";
import { rowsOf, sidesOf } from "../math/hypothesis.js";
import { pointingAt } from "../panels/term-pointing.js";
import { Weight } from "../panels/weight.js";
import { extent } from "../state/points.js";
import { data } from "../state/store.js";
import { nameOfClass } from "../ui/classes.js";
import { numbered, Select, worded } from "../ui/controls.js";
import { html } from "../ui/html.js";

/**
 * The bars take the place of the formula, which passes them its own helpers.
 * @typedef {object} Props
 * @property {Model} shown
 * @property {(shown: Model, weights: number[]) => object[]} precisionOf
 * @property {(shown: Model, row: number, term: number, value: number) => void} setWeight
 * @property {(scaling: import("../math/terms.js").Scaling) => string} describeScaling
 */

const MOST_SIDE_BY_SIDE = 3;
/** The rest are drawn once the list is scrolled, as hundreds of rows would slow playback down. */
const ROWS_AT_FIRST = 30;
/** A list that would fit its box in two columns, but not in one, gets them if the names leave room. */
const [ROWS_IN_BOX, SHORT_NAME] = [11, 7];

/** Whether one input's range is so much wider than another's that their weights do not compare. */
const hasMixedUnits = computed(() => {
  const { X, inputs } = data.value;
  const ranges = Array.from({ length: inputs }, (_, input) => extent(X.map((x) => x[input])));
  const widths = ranges.map(([low, high]) => high - low).filter((width) => width > 0);
  return Math.max(...widths) > 4 * Math.min(...widths);
});

/** "x1*x3" becomes "x₁x₃  length·mass". @param {{term: string}} props */
function TermName({ term }) {
  if (term === "1") return html`<span class="muted">${t("inputs.weights.constant")}</span>`;
  const [symbols, names] = [formatTerm(term), data.value.columns?.inputs];
  const named =
    names && term.replaceAll("*", "·").replace(/x(\d+)/g, (input, number) => names[number - 1] || input);
  if (!named || named === term) return symbols;
  return html`<span title=${named}><span class="muted">${symbols}</span> ${named}</span>`;
}

/** @param {Hypothesis} hypothesis */
function ruleOf({ kind, classes }) {
  if (kind === "regression") return "g(x) = w·z";
  if (kind === "sign") return "g(x) = sign(w·z)";
  return kind === "logistic" ? `P(${nameOfClass(classes[1])} | x) = θ(w·z)` : t(`formula.${kind}`);
}

/** @param {Props} props */
export default function WeightBars({ shown, precisionOf, setWeight, describeScaling }) {
  const { hypothesis } = shown;
  const [picked, pick] = useState(0);
  const [isScrolled, setScrolled] = useState(false);
  const { terms, weights, scaling } = hypothesis;
  const all = rowsOf(weights);
  const rows = all.length > MOST_SIDE_BY_SIDE ? [Math.min(picked, all.length - 1)] : [...all.keys()];
  // The constant only shifts the score, and its weight would dwarf the others.
  const longest =
    Math.max(...all.flatMap((row) => row.filter((_, term) => terms[term] !== "1")).map(Math.abs), 0) || 1;
  const precision = rows.map((row) => precisionOf(shown, all[row]));
  /** @param {number} term */
  const cells = (term) =>
    rows.map((row, column) => {
      const weight = all[row][term];
      const width = `${(50 * Math.abs(weight)) / longest}%`;
      const bar =
        terms[term] !== "1" && html`<i class=${weight < 0 ? "minus" : "plus"} style=${{ width }}></i>`;
      return html`<td key=${row} ...${pointingAt({ row, term: terms[term] })}><div><span class="weight-bar">${bar}</span>
        <${Weight} value=${weight} ...${precision[column][term]} name=${t("weight.name", { term: formatTerm(terms[term]) })} isSigned
          onChange=${(/** @type {number} */ value) => setWeight(shown, row, term, value)} /></div></td>`;
    });
  const hasShortNames = (data.value.columns?.inputs ?? []).every((name) => name.length <= SHORT_NAME);
  const isInTwo = hasShortNames && Math.ceil(terms.length / ROWS_IN_BOX) === 2;
  const look = rows.length > 1 ? "side-by-side" : isInTwo ? "in-two" : "";
  const names =
    all.length > 1 ? all.map((_, row) => sidesOf(hypothesis, row).map(nameOfClass).join(" : ")) : [];
  return html`<div>${ruleOf(hypothesis)}</div>
    ${
      rows.length < all.length &&
      html`<${Select} ...${worded("inputs.weights.row")} testid="weights-row" options=${numbered(names)} value=${rows[0]} onChange=${pick} />`
    }
    <div class="weight-bars ${look}" data-testid="formula" onScroll=${() => setScrolled(true)}><table data-testid="weight-bars" aria-label=${t("inputs.weights")}>
      ${rows.length > 1 && html`<thead><tr><td></td>${rows.map((row) => html`<th scope="col">${names[row]}</th>`)}</tr></thead>`}
      <tbody>${(isScrolled ? terms : terms.slice(0, ROWS_AT_FIRST)).map((term, index) => html`<tr key=${index}><th scope="row"><${TermName} term=${term} /></th>${cells(index)}</tr>`)}</tbody>
    </table></div>
    ${
      scaling &&
      html`<details class="muted small"><summary title=${t("inputs.scaled.help")}>${t("inputs.scaled")}</summary>
        ${describeScaling(scaling)}</details>`
    }
    ${!scaling && hasMixedUnits.value && html`<p class="muted small">${t("inputs.weights.units")}</p>`}`;
}
