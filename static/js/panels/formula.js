// The hypothesis, written out with its numbers. Its weights can be changed in place.
import { batch } from "@preact/signals";
import { formatNumber, formatTerm, subscript } from "../format.js";
import { t } from "../i18n.js";
import { featuresOf, rowsOf, scoresOf, sidesOf, withWeights } from "../math/hypothesis.js";
import { showFrame } from "../state/frames.js";
import { pointedTerm } from "../state/interface.js";
import { canLendWeights, conic, model, source } from "../state/shown.js";
import { data, edit, inputs } from "../state/store.js";
import { ClassLabel } from "../ui/classes.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";
import { pointingAt } from "./term-pointing.js";
import { Weight } from "./weight.js";

const BARS = { name: "inputs", load: () => import("../inputs/weight-bars.js") };
const SAMPLED_ROWS = 200;

/**
 * For each weight, in any units: a round `step` that moves the score by a small part of its size, and the
 * `digits` to show. Where large terms cancel, as powers of a year do, three would not give the score.
 * @param {Model} shown
 * @param {number[]} weights
 */
function precisionOf(shown, weights) {
  /** @param {Float64Array} column */
  const largest = (column) => Math.max(...column.subarray(0, SAMPLED_ROWS).map(Math.abs), 0);
  const sizes = featuresOf(shown, data.value.X).map((column) => largest(column) || 1);
  const reach = Math.max(...weights.map((weight, term) => Math.abs(weight) * sizes[term])) || 1;
  const score = largest(scoresOf(withWeights(shown, weights), data.value.X)[0]) || reach;
  const digits = Math.min(3 + Math.max(Math.round(Math.log10(reach / score)) || 0, 0), 17);
  return sizes.map((size) => ({ digits, step: 10 ** Math.round(Math.log10(reach / size / 100)) || 0.01 }));
}

/**
 * @param {Model} shown
 * @param {number} row
 * @param {number} term
 * @param {number} value
 */
function setWeight({ hypothesis: { weights } }, row, term, value) {
  if (!canLendWeights()) return;
  const rows = rowsOf(weights);
  const changed = rows.with(row, rows[row].with(term, value));
  batch(() => {
    showFrame(null);
    // What a weight does is seen in the whole model.
    pointedTerm.value = null;
    edit({ weights: rows === weights ? changed : changed[0] });
  });
}

/** @param {{shown: Model, row: number}} props */
function Sum({ shown, row }) {
  const weights = rowsOf(shown.hypothesis.weights)[row];
  const precision = precisionOf(shown, weights);
  const pointed = pointedTerm.value;
  return shown.hypothesis.terms.map((term, index) => {
    const needsBrackets = ["+", "-", "neg"].includes(String(shown.postfix[index].at(-1)));
    const factor = needsBrackets ? `(${formatTerm(term)})` : formatTerm(term);
    const sign = index === 0 ? "" : weights[index] < 0 ? "− " : "+ ";
    const isPointed = pointed?.row === row && pointed.term === term;
    const joint = /^[\d.]/.test(factor) ? "·" : "\u2009";
    return html`${index > 0 && " "}<span class="summand ${isPointed ? "pointed" : ""}" key=${term} ...${pointingAt({ row, term })}><span class="sign">${sign}</span><${Weight} value=${weights[index]} ...${precision[index]}
      name=${t("weight.name", { term: formatTerm(term) })} isSigned=${index === 0}
      onChange=${(/** @type {number} */ value) => setWeight(shown, row, index, value)} />${term !== "1" && joint + factor}</span>`;
  });
}

/** @param {{shown: Model}} props */
function Rows({ shown }) {
  const { kind, classes, weights } = shown.hypothesis;
  if (kind === "regression") return html`<div>g(x) = <${Sum} shown=${shown} row=${0} /></div>`;
  if (kind === "sign") return html`<div>g(x) = sign(<${Sum} shown=${shown} row=${0} />)</div>`;
  if (kind === "logistic") {
    return html`<div>P(<${ClassLabel} slot=${classes[1]} /> | x) = θ(<${Sum} shown=${shown} row=${0} />)</div>`;
  }
  return html`<div class="rule">${t(`formula.${kind}`)}</div>
    ${rowsOf(weights).map(
      (_, row) =>
        html`<div class="score-row">s(${sidesOf(shown.hypothesis, row).map(
          (slot, side) => html`${side > 0 && " : "}<${ClassLabel} slot=${slot} />`,
        )}) = <${Sum} shown=${shown} row=${row} /></div>`,
    )}`;
}

/** @param {import("../math/terms.js").Scaling} scaling */
function describeScaling({ center, half_range }) {
  const maps = center.map((middle, axis) => {
    const name = `x${subscript(axis + 1)}`;
    // Data far from zero needs enough digits to say where its centre is within its own range.
    const digits = Math.min(4 + Math.floor(Math.log10(1 + Math.abs(middle) / half_range[axis])), 17);
    return `${name} ← (${name} ${middle < 0 ? "+" : "−"} ${formatNumber(Math.abs(middle), digits)}) / ${formatNumber(half_range[axis], 4)}`;
  });
  return t("formula.scaled", { maps: maps.map((map) => map.replaceAll(" ", "\u00a0")).join(", ") });
}

export function Formula() {
  const shown = model.value;
  if (!shown) return null;
  const { scaling } = shown.hypothesis;
  return html`<div class="stack hypothesis">
    ${
      inputs.value > 2
        ? html`<${Lazy} part=${BARS} ...${{ shown, precisionOf, setWeight, describeScaling }} />`
        : html`<div class="formula" data-testid="formula"><${Rows} shown=${shown} /></div>
          ${scaling && html`<p class="muted small">${describeScaling(scaling)}</p>`}`
    }
    ${conic.value && html`<p class="muted small" data-testid="conic" data-conic=${conic.value}>${t(`conic.${conic.value}`)}</p>`}
    ${
      source.value === "hand" &&
      html`<p class="note">${t("weight.byHand")}${" "}
      <${Button} words="weight.relearn" class="link" data-testid="relearn" onClick=${() => edit({ weights: null })} /></p>`
    }
  </div>`;
}
