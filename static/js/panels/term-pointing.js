// The handlers of anything that stands for a term, and paints it on the plot while it is pointed at.
import { pointedTerm, stopPointing } from "../state/interface.js";

/** A finger leaves as soon as it has touched, so its term stays until the next touch. */
addEventListener("pointerdown", () => pointedTerm.peek() && stopPointing(), { capture: true });

/** @param {import("../plot/paint-term.js").TermRef} ref */
export function pointingAt(ref) {
  const point = () => {
    stopPointing();
    pointedTerm.value = ref;
  };
  // The focus leaves one term only after a touch has chosen the next.
  const leave = () => pointedTerm.peek()?.term === ref.term && stopPointing();
  return {
    onPointerEnter: point,
    onPointerDown: point,
    onFocusIn: point,
    onPointerLeave: (/** @type {PointerEvent} */ event) => event.pointerType !== "touch" && leave(),
    onFocusOut: leave,
  };
}
