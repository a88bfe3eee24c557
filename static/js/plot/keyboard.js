// The keyboard on the plot: a cursor that adds, carries and erases points.
import { batch, signal } from "@preact/signals";
import { inkClass, tool } from "../state/interface.js";
import { placeOf } from "../state/points.js";
import { adjust, beginGesture, data, endGesture, view } from "../state/store.js";
import { CLASS_SLOTS } from "../state/workspace.js";
import {
  addAt,
  dropPoint,
  eraseAt,
  moveTo,
  nearestPoint,
  pointAtPixel,
  sprayAt,
  stopPointing,
} from "./editing.js";
import { centreOf, frameOf, zoomed } from "./frame.js";

/** The cursor's place, while the keyboard is in use. */
export const cursor = signal(/** @type {number[] | null} */ (null));

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEPS_ACROSS = 40;
const FINE_STEPS_ACROSS = 200;
const REACH = 8;
const SPRAY_SIZE = 5;

/** @param {HTMLElement} element the data area */
export function listenToKeys(element) {
  /** @type {import("../state/points.js").PointRef | null} */
  let carried = null;
  let visited = -1;

  function drop() {
    if (!carried) return;
    carried = null;
    dropPoint();
    endGesture();
  }

  /**
   * @param {import("./frame.js").Frame} frame
   * @param {number[]} pixel
   */
  function applyTool(frame, pixel) {
    if (carried) return drop();
    if (tool.peek() === "erase") return eraseAt(frame, pixel);
    beginGesture();
    if (tool.peek() === "brush") {
      for (let count = 0; count < SPRAY_SIZE; count++) sprayAt(frame, pixel);
    } else {
      carried = nearestPoint(frame, pixel, REACH);
      if (carried) return moveTo(frame, carried, pixel);
      if (tool.peek() === "add") addAt(frame, pixel);
    }
    endGesture();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key is the plot's
   */
  function respond({ key, shiftKey }) {
    const frame = frameOf(view.peek(), element.getBoundingClientRect());
    const points = data.peek();
    let pixel = frame.toPixel(cursor.peek() ?? centreOf(frame.view));
    if (key in ARROWS) {
      const step = frame.width / (shiftKey ? FINE_STEPS_ACROSS : STEPS_ACROSS);
      const [across, down] = pixel.map((at, axis) =>
        Math.min(Math.max(at + ARROWS[key][axis] * step, 0), frame.width),
      );
      pixel = [across, down];
      if (carried) moveTo(frame, carried, pixel);
    } else if (key === "n" && points.y.length && !carried) {
      visited = (visited + 1) % points.y.length;
      pixel = frame.toPixel(placeOf(points, points, visited));
    } else if (key === "Enter" || key === " ") {
      applyTool(frame, pixel);
    } else if (key === "Delete" || key === "Backspace") {
      drop();
      eraseAt(frame, pixel);
    } else if (key === "Escape") {
      drop();
    } else if (["+", "=", "-"].includes(key)) {
      adjust({ view: zoomed(frame.view, key === "-" ? 0.8 : 1.25, frame.toData(pixel)) });
    } else {
      const isClassKey = Number(key) >= 1 && Number(key) <= CLASS_SLOTS;
      if (isClassKey) inkClass.value = Number(key) - 1;
      return isClassKey;
    }
    cursor.value = frame.toData(pixel);
    pointAtPixel(frameOf(view.peek(), frame), pixel, REACH);
    return true;
  }

  function putAway() {
    drop();
    cursor.value = null;
  }

  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (batch(() => respond(event))) event.preventDefault();
  });
  element.addEventListener("focus", () => {
    if (element.matches(":focus-visible")) cursor.value = centreOf(view.peek());
  });
  element.addEventListener("pointerdown", putAway, { capture: true });
  element.addEventListener("blur", () => {
    putAway();
    stopPointing();
  });
}
