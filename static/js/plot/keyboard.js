// The keyboard on the plot: a cursor that adds, carries and erases points.
import { batch } from "@preact/signals";
import { clamp } from "../math/numbers.js";
import { placeOf } from "../state/points.js";
import { CLASS_SLOTS } from "../state/workspace.js";
import { centreOf, zoomed } from "./frame.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEPS_ACROSS = 40;
const FINE_STEPS_ACROSS = 200;
const REACH = 8;
const SPRAY_SIZE = 5;

/**
 * @param {HTMLElement} element the data area
 * @param {import("./editor.js").Editor} editor
 */
export function listenToKeys(element, editor) {
  /** @type {import("../state/points.js").PointRef | undefined} */
  let carried;
  let visited = -1;

  function drop() {
    if (!carried) return;
    carried = undefined;
    editor.drop();
    editor.props.onGesture?.(false);
  }

  /** @param {number[]} pixel */
  function applyTool(pixel) {
    if (carried) return drop();
    if (editor.tool === "erase") return editor.eraseAt(pixel);
    editor.props.onGesture?.(true);
    if (editor.tool === "brush") {
      for (let count = 0; count < SPRAY_SIZE; count++) editor.sprayAt(pixel);
    } else {
      carried = editor.grab(pixel, REACH);
      if (carried) return editor.moveTo(carried, pixel);
      if (editor.tool === "add") editor.addAt(pixel);
    }
    editor.props.onGesture?.(false);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key is the plot's
   */
  function respond({ key, shiftKey }) {
    editor.measure(element.getBoundingClientRect());
    const { scale, data: points } = editor;
    /** @type {number[]} */
    let pixel = scale.toPixel(editor.cursor.peek() ?? centreOf(scale.view));
    if (key in ARROWS) {
      const step = scale.width / (shiftKey ? FINE_STEPS_ACROSS : STEPS_ACROSS);
      pixel = pixel.map((at, axis) => clamp(at + ARROWS[key][axis] * step, [0, scale.width]));
      if (carried) editor.moveTo(carried, pixel);
    } else if (key === "n" && points.y.length && !carried) {
      visited = (visited + 1) % points.y.length;
      pixel = scale.toPixel(placeOf(points, points, visited));
    } else if (key === "Enter" || key === " ") {
      applyTool(pixel);
    } else if (key === "Delete" || key === "Backspace") {
      drop();
      editor.eraseAt(pixel);
    } else if (key === "Escape") {
      drop();
    } else if (["+", "=", "-"].includes(key)) {
      editor.props.onView?.(zoomed(scale.view, key === "-" ? 0.8 : 1.25, scale.toData(pixel)));
    } else {
      const isClassKey = Number(key) >= 1 && Number(key) <= CLASS_SLOTS;
      if (isClassKey) editor.props.onClassKey?.(Number(key) - 1);
      return isClassKey;
    }
    editor.cursor.value = scale.toData(pixel);
    editor.measure();
    editor.pointAt(pixel, REACH);
    return true;
  }

  function putAway() {
    drop();
    editor.cursor.value = null;
  }

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (batch(() => respond(event))) event.preventDefault();
  });
  element.addEventListener("focus", () => {
    if (element.matches(":focus-visible")) editor.cursor.value = centreOf(editor.props.scene.view);
  });
  element.addEventListener("pointerdown", putAway, { capture: true });
  element.addEventListener("blur", () => {
    putAway();
    editor.stopPointing();
  });
}
