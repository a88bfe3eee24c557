// A Python function, with the values that its lines had in one step.
import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { html } from "../ui/html.js";

/** @typedef {{name: string, value: any, shape?: number[]}} Value */
/** @typedef {{function: string, line: number, reads: Value[], writes: Value[], holds?: boolean}} Moment */
/** @typedef {{name: string, file: string, lines: string[]}} Source */

const TOKENS = /(""".*"""|#.*)|\b(def|for|in|while|if|else|return|yield|from|lambda|and|or|not)\b/;

/** @param {string} code */
const highlighted = (code) =>
  code
    .split(TOKENS)
    .map(
      (part, index) =>
        part &&
        (index % 3 ? html`<span class=${index % 3 === 1 ? "remark" : "keyword"}>${part}</span>` : part),
    );

/**
 * @param {any} value
 * @param {number[]} shape
 * @returns {string}
 */
function written(value, [length, ...inner] = []) {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (!Array.isArray(value)) return formatNumber(value ?? Number.NaN);
  const entries = value.map((entry) => written(entry, inner));
  return `(${[...entries, ...(length > value.length ? ["…"] : [])].join(", ")})`;
}

/** @param {Value} props */
function Named({ name, value, shape }) {
  const isCut = shape?.length === 1 && shape[0] > value.length;
  return html`<span data-name=${name}>${name} = ${written(value, shape)}${isCut && ` ${t("code.entries", { count: shape[0] })}`}</span>`;
}

/** @param {{moment: Moment}} props */
function Values({ moment: { reads, writes, holds } }) {
  const named = (/** @type {Value[]} */ values) => values.map((value) => html`<${Named} ...${value} />`);
  return html`<div class="code-values">${named(reads)}${
    (writes.length > 0 || holds !== undefined) &&
    html`<b>${named(writes)}${holds !== undefined && html`<span>${written(holds)}</span>`}</b>`
  }</div>`;
}

/** @param {{source: Source, moments?: Moment[], lit?: number, isLineByLine?: boolean}} props
 *   `lit` is an index into `moments` */
export function Listing({ source, moments = [], lit = -1, isLineByLine = false }) {
  return html`<div class="code-function">
    <p class="code-file">${source.file}</p>
    ${source.lines.map((text, line) => {
      const at = moments.findIndex((moment) => moment.function === source.name && moment.line === line);
      const code = text.trimStart();
      return html`<div class="code-line ${isLineByLine && at > lit ? "ahead" : ""}" aria-current=${at >= 0 && at === lit ? "step" : undefined}
        style=${{ "--indent": text.length - code.length }}>
        <code>${highlighted(code)}</code>${at >= 0 && html`<${Values} moment=${moments[at]} />`}
      </div>`;
    })}
  </div>`;
}
