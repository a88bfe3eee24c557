// The dialogs, and the drops and pastes that open the import.
import { signal } from "@preact/signals";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";

/** @typedef {import("../ui/lazy.js").Part<any>} Part */

const IMPORT = { name: "import", load: () => import("../import/index.js") };
export const SHARE = { name: "share", load: () => import("../share/index.js") };

const open = signal(/** @type {{part: Part, props: object, key: symbol} | null} */ (null));

/**
 * @param {Part} part whose component gets `props` and `onClose`
 * @param {object} props
 */
export function openDialog(part, props = {}) {
  open.value = { part, props, key: Symbol("dialog") };
}

/** @param {File[]} files */
export const openImport = (files) => openDialog(IMPORT, { files });

function close() {
  open.value = null;
}

export function Dialogs() {
  const { part, props, key } = open.value ?? {};
  return part
    ? html`<div class="dialogs"><${Lazy} key=${key} part=${part} onClose=${close} ...${props} /></div>`
    : null;
}

/** @param {EventTarget | null} target */
export const isTypingIn = (target) =>
  target instanceof Element &&
  target.matches("textarea, input:not([type=range], [type=checkbox], [type=file])");

export function listenForTables() {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (event.defaultPrevented || !files.length) return;
    event.preventDefault();
    openImport(files);
  });
  addEventListener("paste", (event) => {
    if (event.defaultPrevented || isTypingIn(event.target)) return;
    // A spreadsheet puts a picture of the cells on the clipboard too, so text comes first.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const files = text.trim().includes("\n")
      ? [new File([text], "")]
      : [...(event.clipboardData?.files ?? [])];
    if (files.length) openImport(files);
  });
}
