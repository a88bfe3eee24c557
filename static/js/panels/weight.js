// One weight of the formula, which can be typed, dragged sideways or stepped with the arrow keys.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { holdGesture, takeNumber } from "../ui/controls.js";
import { html } from "../ui/html.js";

const DRAG_SLOP = 3;

/**
 * @param {{value: number, name: string, step: number, digits: number, isSigned: boolean,
 *   onChange: (value: number) => void}} props
 *   `step` is the change for one pixel; `isSigned` is false when the formula writes the sign itself
 */
export function Weight({ value, name, step, digits, isSigned, onChange }) {
  const [isTyping, setTyping] = useState(false);
  const element = useRef(/** @type {HTMLInputElement | null} */ (null));
  const drag = useRef(
    /** @type {{from: number, value: number, step: number, hasMoved: boolean} | null} */ (null),
  );
  const keepsFocus = useRef(false);
  useLayoutEffect(() => {
    if (isTyping || keepsFocus.current) element.current?.focus();
    if (isTyping) element.current?.select();
    keepsFocus.current = false;
  }, [isTyping]);

  /** @type {(start: number, steps: number, size: number) => void} */
  const nudge = (start, steps, size) =>
    onChange(Number(((Math.round(start / size) + steps) * size).toPrecision(10)));

  if (isTyping) {
    const shown = formatNumber(value, Math.max(digits, 6));
    /** @param {FocusEvent & {currentTarget: HTMLInputElement}} event */
    const commit = ({ currentTarget }) => {
      const typed = takeNumber(currentTarget.value);
      if (Number.isFinite(typed) && currentTarget.value !== shown) onChange(typed);
      setTyping(false);
    };
    /** @param {KeyboardEvent & {currentTarget: HTMLInputElement}} event */
    const finish = ({ key, currentTarget }) => {
      if (key === "Escape") currentTarget.value = shown;
      keepsFocus.current = key === "Enter" || key === "Escape";
      if (keepsFocus.current) currentTarget.blur();
    };
    return html`<input ref=${element} class="weight typing" aria-label=${name} title=${t("weight.help")} defaultValue=${shown} onBlur=${commit} onKeyDown=${finish} />`;
  }

  /** @param {PointerEvent} event */
  function grab(event) {
    element.current?.setPointerCapture(event.pointerId);
    drag.current = { from: event.clientX, value, step, hasMoved: false };
  }
  /** @param {PointerEvent} event */
  function pull({ clientX, buttons }) {
    const held = drag.current;
    if (!held || !buttons || (!held.hasMoved && Math.abs(clientX - held.from) <= DRAG_SLOP)) return;
    if (!held.hasMoved) holdGesture();
    held.hasMoved = true;
    nudge(held.value, Math.round(clientX - held.from), held.step);
  }
  function release() {
    if (!drag.current?.hasMoved) setTyping(true);
    drag.current = null;
  }
  /** @param {KeyboardEvent} event */
  function press(event) {
    const direction = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[event.key];
    if (direction) nudge(value, direction * (event.shiftKey ? 1 : 10), step);
    else if (event.key === "Enter") setTyping(true);
    else return;
    event.preventDefault();
  }
  return html`<span ref=${element} class="weight ${value > 0 ? "positive" : value < 0 ? "negative" : ""}" role="spinbutton" tabindex="0" aria-label=${name} aria-valuenow=${value} title=${t("weight.help")}
    onPointerDown=${grab} onPointerMove=${pull} onClick=${release} onKeyDown=${press}>${formatNumber(isSigned ? value : Math.abs(value), digits)}</span>`;
}
