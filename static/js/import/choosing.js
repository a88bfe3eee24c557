// The ways in for a file: a button, a drop and a box to paste into.
import { signal } from "@preact/signals";
import { t } from "../i18n.js";
import { Button } from "../ui/controls.js";
import { FileButton } from "../ui/file-button.js";
import { html } from "../ui/html.js";

/** @typedef {(files: File[]) => void} OnFiles */

/** What is typed in the box. It outlives the dialog, until it has been imported. */
export const draft = signal("");

/** @param {File} file */
export const fileName = (file) => file.name || t("import.pasted");

/** @param {{onFiles: OnFiles}} props */
export function FileChoice({ onFiles }) {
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
      <${FileButton} words="import.choose" testid="import-file" look="primary" multiple onFiles=${onFiles} />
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
      <${Button} words="import.read" data-testid="import-read" disabled=${!text.trim()} onClick=${() => read(text)} />
    </div>`;
}
