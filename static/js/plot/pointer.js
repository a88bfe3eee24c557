// Mouse, pen and touch on the plot. One gesture is one undo step.
import { batch, signal } from "@preact/signals";
import { inkClass, inksTestPoints, tool } from "../state/interface.js";
import { pointsOf } from "../state/points.js";
import { adjust, beginGesture, data, endGesture, view } from "../state/store.js";
import {
  addAt,
  distance,
  dropPoint,
  eraseAt,
  moveTo,
  nearestPoint,
  pointAtPixel,
  sprayAt,
  stopPointing,
} from "./editing.js";
import { frameOf, zoomed } from "./frame.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {{move: (frame: Frame, pixel: number[]) => void, release?: (frame: Frame) => void}} Stroke */

const CLICK_SLOP = 4;
const BRUSH_SPACING = 10;
const WHEEL_REST_MS = 200;

/** Where the brush or the eraser is, in pixels. */
export const toolPixel = signal(/** @type {number[] | null} */ (null));

/** @param {PointerEvent} event */
const reachOf = (event) => (event.pointerType === "touch" ? 16 : 10);

/**
 * Drags a point once the pointer has really moved; until then it is a click.
 * @param {import("../state/points.js").PointRef} ref
 * @param {number[]} start
 * @param {(frame: Frame) => void} [onClick]
 * @returns {Stroke}
 */
function dragging(ref, start, onClick) {
  let hasMoved = false;
  return {
    move(frame, pixel) {
      hasMoved ||= distance(pixel, start) > CLICK_SLOP;
      if (hasMoved) moveTo(frame, ref, pixel);
    },
    release: (frame) => !hasMoved && onClick?.(frame),
  };
}

/**
 * A click beside a point adds another, but not an invisible twin on top of it.
 * @param {Frame} frame
 * @param {number[]} pixel
 */
function addUnlessTwin(frame, pixel) {
  const under = nearestPoint(frame, pixel, 2);
  const isSameKind =
    under?.isTest === inksTestPoints.peek() &&
    (data.peek().task === "regression" ||
      pointsOf(data.peek(), under.isTest).y[under.row] === inkClass.peek());
  if (!isSameKind) addAt(frame, pixel);
}

/**
 * Applies a tool all along the way, so that a quick stroke leaves no gaps.
 * @param {Frame} frame
 * @param {number[]} start
 * @param {(frame: Frame, pixel: number[]) => void} apply
 * @returns {Stroke}
 */
function sweeping(frame, start, apply) {
  let last = start;
  apply(frame, start);
  return {
    move(frame, pixel) {
      for (let gap = distance(last, pixel); gap >= BRUSH_SPACING; gap -= BRUSH_SPACING) {
        last = last.map((at, axis) => at + ((pixel[axis] - at) * BRUSH_SPACING) / gap);
        apply(frame, last);
      }
    },
  };
}

/**
 * Keeps the place that was grabbed under the pointer.
 * @param {Frame} frame
 * @param {number[]} from
 * @param {number[]} to
 */
function pan(frame, from, to, factor = 1) {
  const [grabbed, under] = [frame.toData(from), frame.toData(to)];
  adjust({ view: zoomed(frame.view, factor, under, [grabbed[0] - under[0], grabbed[1] - under[1]]) });
}

/**
 * @param {Frame} frame
 * @param {number[]} pixel
 * @param {PointerEvent} event
 * @returns {Stroke}
 */
function strokeFrom(frame, pixel, event) {
  const using = event.button === 1 ? "move" : tool.peek();
  if (using === "brush") return sweeping(frame, pixel, sprayAt);
  if (using === "erase") return sweeping(frame, pixel, eraseAt);
  const near = nearestPoint(frame, pixel, reachOf(event));
  if (near)
    return dragging(near, pixel, using === "add" ? (frame) => addUnlessTwin(frame, pixel) : undefined);
  if (using === "add") return dragging(addAt(frame, pixel), pixel);
  return { move: (_, to) => pan(frame, pixel, to) };
}

/** @param {HTMLElement} element the data area */
export function listenToPointers(element) {
  /** @type {Map<number, number[]>} */
  const fingers = new Map();
  /** @type {Stroke | null} */
  let stroke = null;
  let wheelTimer = 0;

  /** @param {MouseEvent} event */
  function locate(event) {
    const box = element.getBoundingClientRect();
    return { frame: frameOf(view.peek(), box), pixel: [event.clientX - box.left, event.clientY - box.top] };
  }

  /** @returns {Stroke} */
  function pinching() {
    const start = frameOf(view.peek(), element.getBoundingClientRect());
    const measure = () => {
      const [a, b = a] = [...fingers.values()];
      return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], span: distance(a, b) };
    };
    const first = measure();
    return {
      move() {
        const { middle, span } = measure();
        if (span && first.span) pan(start, first.middle, middle, span / first.span);
      },
    };
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    const { frame, pixel } = locate(event);
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixel);
    batch(() => {
      beginGesture();
      if (fingers.size === 1) stroke = strokeFrom(frame, pixel, event);
      else stroke = tool.peek() === "move" ? pinching() : null;
      pointAtPixel(frame, pixel, reachOf(event));
    });
  });

  element.addEventListener("pointermove", (event) => {
    const { frame, pixel } = locate(event);
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, pixel);
    batch(() => {
      toolPixel.value = pixel;
      if (fingers.has(event.pointerId)) stroke?.move(frame, pixel);
      if (fingers.size && event.pointerType !== "touch") stopPointing();
      else pointAtPixel(frameOf(view.peek(), frame), pixel, reachOf(event));
    });
  });

  /** @param {PointerEvent} event */
  function finish(event) {
    if (!fingers.delete(event.pointerId)) return;
    batch(() => {
      if (event.type === "pointerup") stroke?.release?.(locate(event).frame);
      stroke = null;
      dropPoint();
      if (!fingers.size) endGesture();
    });
  }
  element.addEventListener("pointerup", finish);
  element.addEventListener("pointercancel", finish);

  // Otherwise a quick stroke ends in an invisible fling, and Chromium spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });

  element.addEventListener("pointerleave", (event) => {
    toolPixel.value = null;
    // A lifted finger leaves too, but its readout should stay to be read.
    if (event.pointerType !== "touch") stopPointing();
  });

  element.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && tool.peek() !== "move") return;
    event.preventDefault();
    const { frame, pixel } = locate(event);
    batch(() => {
      beginGesture();
      adjust({
        view: zoomed(
          frame.view,
          Math.exp(-Math.max(-60, Math.min(event.deltaY, 60)) / 300),
          frame.toData(pixel),
        ),
      });
    });
    clearTimeout(wheelTimer);
    wheelTimer = setTimeout(endGesture, WHEEL_REST_MS);
  });
}
