// A lesson's words: **bold**, $LaTeX$, {numbers}, [colours]{.fit} and [links]{.plot}. Nothing in them is read as HTML.
import katex from "katex";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatError, formatNumber, formatPercent, formatVector } from "../format.js";
import { language, t, withSingulars } from "../i18n.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { showFigure } from "./step-layout.js";

/** @typedef {Record<string, number | number[]>} Values */

/**
 * @param {number | number[]} value
 * @param {string | undefined} style
 */
function written(value, style) {
  if (Array.isArray(value)) return formatVector(value);
  if (style === "e") return formatError(value);
  if (style === "%") return formatPercent(value);
  return Number.isInteger(value) && value >= 1000
    ? value.toLocaleString(language.value)
    : formatNumber(value);
}

/** @param {{tex: string, isDisplayed?: boolean}} props */
export function Tex({ tex, isDisplayed = false }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const source = isDisplayed ? `\\displaystyle ${tex}` : tex;
    if (box.current) katex.render(source, box.current, { throwOnError: false, strict: false });
  }, [tex]);
  return html`<span ref=${box} class="tex"></span>`;
}

/** A formula on its own line, shrunk if the column is too narrow for it. @param {{tex: string}} props */
export function DisplayedFormula({ tex }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const [outer, inner] = [box.current, box.current?.firstElementChild];
    if (!outer || !(inner instanceof HTMLElement)) return;
    const observer = new ResizeObserver(() => {
      inner.style.scale = String(Math.min(1, (0.96 * outer.clientWidth) / (inner.offsetWidth || 1)));
    });
    for (const element of [outer, inner]) observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return html`<div ref=${box} class="lesson-formula" data-testid="lesson-formula"><${Tex} tex=${tex} isDisplayed /></div>`;
}

/**
 * @param {string} text with no bold in it
 * @param {Values} values
 */
function inline(text, values) {
  return text.split(/(\$[^$]*\$[,.;:?)，。；：？、）]*|\{\w+(?::[e%])?\})/).map((part, index) => {
    if (index % 2 === 0) return withSubscripts(part.replaceAll(" = ", "\u00a0=\u00a0"));
    if (part.startsWith("$")) {
      // Browsers would break the line between a formula and its comma.
      const [, tex, punctuation] = part.split("$");
      return html`<span class=${punctuation && "unbroken"}><${Tex} tex=${tex} />${punctuation}</span>`;
    }
    const [name, style] = part.slice(1, -1).split(":");
    return html`<span class="measured" data-value=${name}>${written(values[name] ?? Number.NaN, style)}</span>`;
  });
}

const FORMULA_OR_COLORED = /\$[^$]*\$|\[([^[\]]+)\]\{\.([\w-]+)\}/g;

/** The text, cut where its colour changes. Brackets inside $…$ are LaTeX's. @param {string} text */
function runsOf(text) {
  const runs = [];
  let from = 0;
  for (const { 0: whole, 1: run, 2: color, index } of text.matchAll(FORMULA_OR_COLORED)) {
    if (!color) continue;
    runs.push({ run: text.slice(from, index) }, { run, color });
    from = index + whole.length;
  }
  return [...runs, { run: text.slice(from) }];
}

/** @param {{text: string, values?: Values}} props */
export function Words({ text, values = {} }) {
  let isBold = false;
  /** Bold may begin in one colour and end in another. @param {string} run */
  const emphasised = (run) =>
    run.split("**").map((part, index) => {
      if (index) isBold = !isBold;
      return isBold ? html`<b>${inline(part, values)}</b>` : inline(part, values);
    });
  return runsOf(withSingulars(text, values)).map(({ run, color }) => {
    if (color === "plot" || color === "view")
      return html`<button type="button" class="link" title=${t(`stage.${color === "plot" ? "shrink" : "enlarge"}`)}
        onClick=${() => showFigure(color)}>${emphasised(run)}</button>`;
    return color ? html`<span class="tint" data-color=${color}>${emphasised(run)}</span>` : emphasised(run);
  });
}
