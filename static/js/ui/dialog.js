import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n.js";
import { html } from "./html.js";
import { IconButton } from "./icons.js";

/**
 * A modal dialog, open for as long as it is rendered. A stray click beside a form does not throw the typing away.
 * @param {{heading: string, look?: string, isForm?: boolean, onClose: () => void, children: Children}} props
 */
export function Dialog({ heading, look = "", isForm, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return html`<dialog ref=${dialog} class=${look} aria-labelledby=${id} closedby=${isForm ? "closerequest" : "any"} onClose=${onClose}>
    <div class="dialog-head">
      <h2 id=${id}>${heading}</h2>
      <${IconButton} icon="close" label=${t("close")} onClick=${() => dialog.current?.close()} />
    </div>
    ${children}
  </dialog>`;
}
