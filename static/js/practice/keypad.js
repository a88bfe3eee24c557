// A phone's own keypad for numbers has no minus sign, so answers have this one.
import { t } from "../i18n.js";
import { html } from "../ui/html.js";

const KEYS = "7 8 9 / ( ) ⌫ 4 5 6 × ^ e ln 1 2 3 0 . + −".split(" ");

export const hasKeypad = matchMedia("(pointer: coarse)").matches;

/** @param {{box: HTMLInputElement}} props */
export function Keypad({ box }) {
  /** @param {string} key */
  function press(key) {
    const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
    if (key === "⌫") box.setRangeText("", Math.max(start - Number(start === end), 0), end, "end");
    else box.setRangeText(key, start, end, "end");
    box.dispatchEvent(new Event("input"));
    box.focus();
  }
  return html`<div class="keypad" role="group" title=${t("practice.keypad")} onMouseDown=${(/** @type {Event} */ event) => event.preventDefault()}>
    ${KEYS.map((key) => html`<button type="button" tabindex="-1" class=${/\d/.test(key) ? "digit-key" : ""} onClick=${() => press(key)}>${key}</button>`)}
  </div>`;
}
