// Copying to the clipboard, on plain HTTP too.
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { html } from "./html.js";
import { Icon } from "./icons.js";

const CONFIRMATION_MS = 2500;

/**
 * @param {HTMLTextAreaElement} box
 * @returns {Promise<boolean>} if false, the text is left selected for the student to copy
 */
async function copyFrom(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    box.focus();
    box.select();
    return document.execCommand("copy");
  }
}

/** @param {{box: {current: HTMLTextAreaElement | null}, label: string, [attribute: string]: unknown}} props */
export function CopyButton({ box, label, ...attributes }) {
  const [outcome, setOutcome] = useState(/** @type {"done" | "failed" | null} */ (null));
  useEffect(() => {
    if (outcome !== "done") return;
    const timer = setTimeout(() => setOutcome(null), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async () => box.current && setOutcome((await copyFrom(box.current)) ? "done" : "failed");
  return html`<button type="button" title=${t("copy.help")} onClick=${copy} ...${attributes}>
    ${outcome === "done" && html`<${Icon} name="check" />`}
    <span aria-live="polite">${outcome ? t(`copy.${outcome}`) : label}</span>
  </button>`;
}
