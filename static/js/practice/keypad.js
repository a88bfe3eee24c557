// A phone's own keypad for numbers has no minus sign, so answers have this one.
import { useEffect, useRef } from "preact/hooks";
import { t } from "../i18n.js";
import { html } from "../ui/html.js";

const KEYS = "7 8 9 / ( ) √ ⌫ 4 5 6 × ^ e ln log₂ 1 2 3 0 . + −".split(" ");

export const hasKeypad = matchMedia("(pointer: coarse)").matches;

/** @param {{box: HTMLInputElement}} props */
export function Keypad({ box }) {
  const pad = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => pad.current?.scrollIntoView({ block: "nearest" }), [box]);
  function goOn() {
    const boxes = [...(box.form?.querySelectorAll("input") ?? [])];
    boxes[(boxes.indexOf(box) + 1) % boxes.length].focus();
  }
  /** @param {string} key */
  function press(key) {
    const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
    if (key === "⌫") box.setRangeText("", Math.max(start - Number(start === end), 0), end, "end");
    else box.setRangeText(key, start, end, "end");
    box.dispatchEvent(new Event("input"));
    box.focus();
    if (box.selectionEnd === box.value.length) box.scrollLeft = box.scrollWidth;
  }
  return html`<div class="keypad" ref=${pad} role="group" title=${t("practice.keypad")} onMouseDown=${(/** @type {Event} */ event) => event.preventDefault()}>
    ${KEYS.map((key) => html`<button type="button" tabindex="-1" class=${/\d/.test(key) ? "digit-key" : ""} onClick=${() => press(key)}>${key}</button>`)}
    <button type="button" tabindex="-1" aria-label=${t("practice.next-box")} onClick=${goOn}>→</button>
  </div>`;
}
