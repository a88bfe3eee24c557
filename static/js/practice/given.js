// The numbers of a question: a table of what each point or duel has, and the rest one by one.
import { formatNumber, formatVector, subscript } from "../format.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";

/** @type {Record<string, string>} */
const SYMBOLS = { eta: "η", sigma: "σ", gradient: "∇E_in" };

/** @param {number | number[]} value */
const written = (value) => (Array.isArray(value) ? formatVector(value) : formatNumber(value));

/** @type {(given: Record<string, any>) => any[][]} */
function rowsOf({ X, y, pairs, scores }) {
  if (pairs)
    return [
      ["k, ℓ", pairs.map((/** @type {number[]} */ pair) => pair.join(", "))],
      ["s", scores],
    ];
  if (!X) return [];
  const inputs = [...X[0].keys()].map((i) => [
    `x${X[0].length > 1 ? subscript(i + 1) : ""}`,
    X.map((/** @type {number[]} */ x) => x[i]),
  ]);
  return [["n", [...X.keys()].map((row) => row + 1)], ...inputs, ...(y ? [["y", y]] : [])];
}

/** @param {{given: Record<string, any>}} props */
export function Given({ given }) {
  const { X, pairs, scores, W = [], ...others } = given;
  const rows = rowsOf(given);
  const singles = Object.entries(others).filter(([name]) => !(X && name === "y"));
  return html`<div class="given" data-testid="given">
    ${
      rows.length > 0 &&
      html`<table><tbody>${rows.map(
        ([name, cells]) => html`<tr><th scope="row">${name}</th>
          ${cells.map((/** @type {number | string} */ cell) => html`<td>${typeof cell === "number" ? written(cell) : cell}</td>`)}</tr>`,
      )}</tbody></table>`
    }
    ${singles.map(([name, value]) => html`<span>${withSubscripts(SYMBOLS[name] ?? name)} = ${written(value)}</span>`)}
    ${[...W.keys()].map((k) => html`<span><b class="class-${k}">w[${k}]</b> = ${written(W[k])}</span>`)}
  </div>`;
}
