// Form controls. `help` is the one sentence that the "?" mode, and a resting mouse, show.
import { useId } from "preact/hooks";
import { formatNumber, parseNumber } from "../format.js";
import { t } from "../i18n.js";
import { clamp } from "../math/numbers.js";
import { announce } from "../state/interface.js";
import { beginGesture, endGesture } from "../state/store.js";
import { html } from "./html.js";
import { Icon } from "./icons.js";

/** @typedef {Event & {currentTarget: HTMLInputElement}} InputEvent */
/** @typedef {{label: Children, help: string, testid?: string}} Labelled */

/** A control's label and help: the strings `key` and `<key>.help`. @param {string} key */
export const worded = (key) => ({ label: t(key), help: t(`${key}.help`) });

/** The options of a `Choice`, worded by `<prefix>.<value>`. @type {(prefix: string, values: string[]) => any[]} */
export const wordedOptions = (prefix, values) =>
  values.map((value) => ({ value, ...worded(`${prefix}.${value}`) }));

/** @param {import("@preact/signals").Signal<any>} state */
export const setterOf = (state) => (/** @type {unknown} */ value) => {
  state.value = value;
};

/** @param {import("@preact/signals").Signal<boolean>} state */
export const flipperOf = (state) => () => setterOf(state)(!state.value);

/** @param {{words: string, icon?: string, [attribute: string]: unknown}} props `words` is as for `worded` */
export function Button({ words, icon, ...attributes }) {
  const { label, help } = worded(words);
  return html`<button type="button" title=${help} ...${attributes}>${icon && html`<${Icon} name=${icon} />`}${label}</button>`;
}

/** An entry of a legend. @param {{look: string, color?: string, children: Children}} props */
export const Key = ({ look, color, children, ...attributes }) =>
  html`<span class="key"><i class="swatch ${look}" style=${{ color }}></i><span ...${attributes}>${children}</span></span>`;

/**
 * 1, 2, 5, 10, … between two powers of ten.
 * @param {number} lowest exponent
 * @param {number} highest exponent
 */
export function logStops(lowest, highest, multiples = [1, 2, 5]) {
  const exponents = Array.from({ length: highest - lowest }, (_, index) => lowest + index);
  return [
    ...exponents.flatMap((power) => multiples.map((m) => Number(`${m}e${power}`))),
    Number(`1e${highest}`),
  ];
}

/**
 * @param {number} low
 * @param {number} high
 */
export const evenStops = (low, high, step = 1) =>
  Array.from({ length: Math.round((high - low) / step) + 1 }, (_, index) =>
    Number((low + index * step).toFixed(9)),
  );

/** As `parseNumber`, but it says so if something was typed that is no number. @param {string} text */
export function takeNumber(text) {
  const number = parseNumber(text);
  if (!Number.isFinite(number) && text.trim()) announce(t("number.invalid", { text }));
  return number;
}

/** Makes what follows one undo step, until the pointer is lifted anywhere. */
export function holdGesture() {
  beginGesture();
  const lifted = new AbortController();
  lifted.signal.onabort = endGesture;
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, () => lifted.abort(), { signal: lifted.signal });
}

/**
 * A box for a number. What is no number is put back, and the rest is kept between `min` and `max`.
 * @param {{value: number, onChange: (value: number) => void, min?: number, max?: number, isWhole?: boolean,
 *   [attribute: string]: unknown}} props
 */
export function NumberBox({ value, onChange, min = -Infinity, max = Infinity, isWhole, ...attributes }) {
  /** @param {InputEvent} event */
  function commit({ currentTarget }) {
    if (currentTarget.value === currentTarget.dataset.shown) return;
    const typed = takeNumber(currentTarget.value);
    const taken = Number.isFinite(typed) ? clamp(isWhole ? Math.round(typed) : typed, [min, max]) : value;
    currentTarget.value = formatNumber(taken, 7);
    if (taken !== value) onChange(taken);
  }
  const shown = formatNumber(value, 7);
  return html`<input class="number" inputmode=${min >= 0 ? "decimal" : "text"} autocomplete="off"
    style=${{ "--digits": shown.length }} ref=${(/** @type {HTMLInputElement | null} */ box) => showUnlessTyping(box, shown)} onChange=${commit} onInput=${overruleBrowserUndo} ...${attributes} />`;
}

/** @param {Labelled & {look?: string, [attribute: string]: unknown}} props the rest are a `NumberBox`'s */
export const LabelledNumber = ({ label, help, testid, look = "field", ...box }) =>
  html`<label class=${look} title=${help}><span>${label}</span><${NumberBox} data-testid=${testid} ...${box} /></label>`;

/**
 * Takes back what is typed in a number box but not yet entered.
 * @param {HTMLInputElement} box
 * @returns {boolean} whether there was any
 */
export function dropTyping(box) {
  const { shown = "" } = box.dataset;
  const wasTyping = box.value !== shown;
  box.value = shown;
  return wasTyping;
}

/**
 * The browser's own undo would bring back an old number without entering it.
 * @param {InputEvent & {inputType?: string}} event
 */
const overruleBrowserUndo = ({ inputType, currentTarget }) =>
  inputType?.startsWith("history") && dropTyping(currentTarget);

/**
 * An answer from the server redraws the panel, and must not wipe a number that is half typed.
 * @param {HTMLInputElement | null} box
 * @param {string} text
 */
function showUnlessTyping(box, text) {
  if (!box || box.dataset.shown === text) return;
  box.dataset.shown = text;
  box.value = text;
}

/**
 * A slider over `stops`, beside a box that takes any value in between.
 * @param {Labelled & {stops: number[], value: number, onChange: (value: number) => void, min?: number,
 *   max?: number, isWhole?: boolean}} props
 */
export function Slider({ label, help, testid, stops, ...box }) {
  const { value, onChange } = box;
  const id = useId();
  const gaps = stops.map((stop) => Math.abs(stop - value));
  /** @param {InputEvent} event */
  const slide = ({ currentTarget }) => onChange(stops[currentTarget.valueAsNumber]);
  return html`<div class="field" title=${help}>
    <span id=${id}>${label}</span>
    <input type="range" aria-labelledby=${id} aria-valuetext=${value} data-testid=${testid && `${testid}-slider`} min="0"
      max=${stops.length - 1} value=${gaps.indexOf(Math.min(...gaps))} onPointerDown=${holdGesture} onInput=${slide} />
    <${NumberBox} aria-labelledby=${id} data-testid=${testid} min=${stops[0]} max=${stops.at(-1)} ...${box} />
  </div>`;
}

/** @typedef {Labelled & {options: {value: any, label: string}[], value: any, onChange: (value: any) => void}} Listed */

/** A list whose meaning is plain from its place, so that its label is not shown. @param {Listed} props */
export function Picker({ label, help, testid, options, value, onChange }) {
  /** @param {Event & {currentTarget: HTMLSelectElement}} event */
  const pick = ({ currentTarget }) => onChange(options[currentTarget.selectedIndex].value);
  return html`<select data-testid=${testid} aria-label=${label} title=${help} value=${value} onChange=${pick}>
    ${options.map((option) => html`<option key=${option.value} value=${option.value}>${option.label}</option>`)}
  </select>`;
}

/** Options whose values are their places in the list. @param {string[]} labels */
export const numbered = (labels) => labels.map((label, value) => ({ value, label }));

/** Several lists, after a pick in one. Picking another's value swaps the two. @type {<Value>(values: Value[], at: number, picked: Value) => Value[]} */
export const withPick = (values, at, picked) =>
  values.map((value, other) => (other === at ? picked : value === picked ? values[at] : value));

/** @param {Listed} props */
export const Select = ({ label, help, ...list }) =>
  html`<label class="field" title=${help}><span>${label}</span><${Picker} ...${list} /></label>`;

/** @param {Labelled & {checked: boolean, onChange: (checked: boolean) => void, look?: string}} props */
export function Checkbox({ label, help, testid, checked, onChange, look = "checkbox" }) {
  return html`<label class=${look} title=${help}>
    <input type="checkbox" data-testid=${testid} checked=${checked}
      onChange=${(/** @type {InputEvent} */ event) => onChange(event.currentTarget.checked)} />
    <span>${label}</span>
  </label>`;
}

/**
 * A few buttons of which one is down. Each gets the test id `<testid>-<value>`.
 * @template {string | number} Value
 * @param {{label: string, testid?: string, look?: string, value: Value, onChange: (value: Value) => void,
 *   options: {value: Value, label: Children, help: string, name?: string, look?: string}[]}} props
 */
export function Choice({ label, testid, look = "segmented", options, value, onChange }) {
  return html`<div class=${look} role="group" aria-label=${label}>
    ${options.map(
      (option) => html`<button type="button" key=${option.value} class=${option.look} title=${option.help}
        aria-label=${option.name} aria-pressed=${option.value === value} data-testid=${testid && `${testid}-${option.value}`}
        onClick=${() => onChange(option.value)}>${option.label}</button>`,
    )}
  </div>`;
}

/** Writes "E_in" and its like with real subscripts. @param {string} text */
export function withSubscripts(text) {
  return text
    .split(/(?<=\b[A-Za-z])_(in|out|val|cv|LIN|VC)\b/)
    .map((part, index) => (index % 2 ? html`<sub>${part}</sub>` : part));
}
