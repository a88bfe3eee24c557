// The ways in for a file: a button, a drop and a box to paste into.
import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { t } from "../i18n.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";

/** @typedef {(files: File[]) => void} OnFiles */

/** What is typed in the box. It outlives the dialog, until it has been imported. */
export const draft = signal("");

/** @param {File} file */
export const fileName = (file) => file.name || t("import.pasted");

/**
 * A button that opens the file chooser, and takes a drop too.
 * @param {{name: string, testid: string, onFiles: OnFiles, look?: string, multiple?: boolean}} props `name` is a locale key
 */
export function FileButton({ name, testid, onFiles, look, multiple }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {FileList | null | undefined} list */
  const take = (list) => list?.length && onFiles([...list]);
  /** @param {Event & {currentTarget: HTMLInputElement}} event */
  function onChange({ currentTarget }) {
    take(currentTarget.files);
    currentTarget.value = ""; // The same file may be chosen again, once it is mended.
  }
  /** @param {DragEvent} event */
  function onDrop(event) {
    event.preventDefault();
    take(event.dataTransfer?.files);
  }
  return html`
    <button type="button" class=${look} title=${t(`${name}.help`)} data-testid="${testid}-button"
      onClick=${() => input.current?.click()} onDrop=${onDrop}><${Icon} name="upload" />${t(name)}</button>
    <input ref=${input} type="file" hidden multiple=${multiple} data-testid=${testid} onChange=${onChange} />`;
}

/** @param {{onFiles: OnFiles}} props */
export function Welcome({ onFiles }) {
  const text = draft.value;
  /** @param {string} table */
  const read = (table) => onFiles([new File([table], "")]);
  /** @param {InputEvent & {currentTarget: HTMLTextAreaElement}} event */
  function onInput({ currentTarget: { value }, inputType }) {
    draft.value = value;
    if (inputType === "insertFromPaste" && !text && value.trim().includes("\n")) read(value);
  }
  return html`
    <div class="import-drop">
      <${FileButton} name="import.choose" testid="import-file" look="primary" multiple onFiles=${onFiles} />
      <p>${t("import.drop")}</p>
      <p class="muted small">${t("import.formats")}</p>
    </div>
    <label class="stack" title=${t("import.paste.help")}>
      <span>${t("import.paste")}</span>
      <textarea rows="5" wrap="off" spellcheck=${false} data-testid="import-text" placeholder=${t("import.example")}
        value=${text} onInput=${onInput}></textarea>
    </label>
    <div class="import-foot">
      <p class="muted small">${t("import.privacy")}</p>
      <button type="button" title=${t("import.read.help")} data-testid="import-read" disabled=${!text.trim()}
        onClick=${() => read(text)}>${t("import.read")}</button>
    </div>`;
}
