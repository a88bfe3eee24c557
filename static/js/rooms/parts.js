// Buttons, fields and hooks that the teacher's and the student's screens share.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { describeError, get, newestOnly } from "../api.js";
import { parseNumber } from "../format.js";
import { t } from "../i18n.js";
import { announce } from "../state/interface.js";
import { Checkbox, withSubscripts, worded } from "../ui/controls.js";
import { CopyButton } from "../ui/copy.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { useLoaded } from "../ui/use-loaded.js";
import { refusalOf } from "./memberships.js";
import { fetchFromRoom, snapshot, trouble } from "./room.js";

/** @typedef {{name: string, [attribute: string]: any}} Named its words are rooms.<name> and rooms.<name>.help */

/** @param {unknown} error */
export const report = (error) => announce(describeError(error), "error");

/** It reports a refusal. The second click of a double click does nothing, even if another button lies there by then. @param {Named} props */
export function Button({ name, icon, label, onClick, ...attributes }) {
  /** @param {MouseEvent} event */
  const press = (event) => (event.detail > 1 ? event.preventDefault() : onClick?.()?.catch?.(report));
  return html`<button type="button" data-testid="room-${name}" title=${t(`rooms.${name}.help`)} onClick=${press} ...${attributes}>
    ${icon && html`<${Icon} name=${icon} />`}${label ?? t(`rooms.${name}`)}
  </button>`;
}

/** `onInput` gets the text and its box. @param {Named} props */
export function Field({ name, label, tag = "input", onInput, children, ...attributes }) {
  return html`<label class="room-field" title=${t(`rooms.${name}.help`)}>
    <span>${label ?? withSubscripts(t(`rooms.${name}`))}</span>
    <${tag} autocomplete="off" data-testid="room-${name}" ...${attributes}
      onInput=${(/** @type {any} */ { currentTarget }) => onInput?.(currentTarget.value, currentTarget)}>${children}<//>
  </label>`;
}

/** An empty box gives null. Anything but a number in range keeps the form from being sent. @param {Named} props */
export function NumberField({ value, onInput, min = -Infinity, max = Infinity, isWhole, ...attributes }) {
  const [first] = useState(value ?? "");
  /** @type {(text: string, box: HTMLInputElement) => void} */
  function type(text, box) {
    const number = text.trim() ? parseNumber(text) : null;
    const isOfKind = isWhole ? Number.isInteger : Number.isFinite;
    const isValid = number === null || (isOfKind(number) && number >= min && number <= max);
    box.setCustomValidity(isValid ? "" : t(`rooms.${attributes.name}.help`));
    if (isValid) onInput(number);
  }
  return html`<${Field} inputmode=${min >= 0 ? "decimal" : "text"} defaultValue=${first} onInput=${type} ...${attributes} />`;
}

/** @param {Named} props */
export function TimeField({ value, onInput, ...attributes }) {
  const date = value && new Date(value);
  const local = date ? new Date(date - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16) : "";
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const isSending = useRef(false);
  /** Not on every key: half a year, typed, is a time long past. @param {any} event */
  async function commit({ type, key, currentTarget: box }) {
    if ((type === "keydown" && key !== "Enter") || isSending.current) return;
    if (!box.reportValidity() || box.value === local) return;
    isSending.current = true;
    await onInput(box.value ? new Date(box.value).toISOString() : null);
    isSending.current = false;
    setTyped(null); // If it was refused, the box goes back to the time that holds.
  }
  return html`<${Field} type="datetime-local" max="9999-12-31T00:00" value=${typed ?? local} onInput=${setTyped} onBlur=${commit} onKeyDown=${commit} ...${attributes} />`;
}

/** @param {Named} props */
export const Tick = ({ name, value, onInput }) =>
  html`<${Checkbox} ...${worded(`rooms.${name}`)} testid="room-${name}" checked=${Boolean(value)} onChange=${onInput} />`;

/** @param {Named} props */
export function Copyable({ text, name = "link", action = "copy", testid, children, ...attributes }) {
  const box = useRef(null);
  return html`<textarea ref=${box} class="room-link" readonly rows="2" value=${text} data-testid=${testid}
      aria-label=${t(`rooms.${name}`)} title=${t(`rooms.${name}`)} ...${attributes}></textarea>
    <div class="room-buttons"><${CopyButton} box=${box} label=${t(`rooms.${action}`)} />${children}</div>`;
}

/** What takes the place of the playground. @param {{children: unknown}} props */
export const Board = ({ children }) =>
  html`<div class="room-board" role="main" tabindex="0">${children}</div>`;

/** @param {{error: unknown}} props */
export const Problem = ({ error }) =>
  error && html`<p class="note warning" role="alert" data-testid="room-problem">${describeError(error)}</p>`;

/** @type {(action: (event: SubmitEvent) => unknown) => (event: SubmitEvent) => void} */
export const submitting = (action) => (event) => {
  event.preventDefault();
  action(event);
};

/** @typedef {(action: () => Promise<unknown>) => Promise<void>} Run */

/** Runs actions, and keeps the last one's refusal to show. @returns {{run: Run, error: unknown, isBusy: boolean}} */
export function useAction() {
  const [{ error, isBusy }, setState] = useState({ error: /** @type {unknown} */ (null), isBusy: false });
  /** @type {Run} */
  async function run(action) {
    setState({ error: null, isBusy: true });
    setState({ error: await refusalOf(action()), isBusy: false });
  }
  return { run, error, isBusy };
}

/** @param {string | undefined} time */
export const isToCome = (time) => new Date(time ?? 0) > new Date();

/** A list that the server has for everyone. It is empty until it has come. @param {string} route */
export const useListed = (route) =>
  /** @type {any[]} */ (useLoaded(() => get(route).catch(report), [route]).value ?? []);

/**
 * Something of the room, fetched again when the room changes.
 * @param {string | null} path null asks for nothing
 * @returns {any} null until it has come
 */
export function useFetched(path) {
  const [fetched, setFetched] = useState(/** @type {{path: string, content: unknown} | null} */ (null));
  /** The bar tells of a lost connection, and its return asks again. @param {string} path */
  async function load(path) {
    const content = await fetchFromRoom(path).catch(() => null);
    if (content) setFetched({ path, content });
  }
  const ask = useMemo(() => newestOnly(load), []);
  useEffect(() => void (path && ask(path)), [path, snapshot.value, !trouble.value]);
  return fetched?.path === path ? fetched.content : null;
}

/** @param {Activity | null} activity */
export const useResults = (activity) => useFetched(activity && `activities/${activity.id}/results`);
