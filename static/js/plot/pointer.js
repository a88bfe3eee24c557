// Mouse, pen and touch on the plot. One gesture is one undo step.
import { batch } from "@preact/signals";
import { clamp } from "../math/numbers.js";
import { distance } from "./editor.js";
import { zoomed } from "./frame.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {{move: (pixel: number[], time: number) => void, release?: () => void, letsScroll?: boolean}} Stroke */

const CLICK_SLOP = 4;
const TAP_SLOP = 10;
const BRUSH_SPACING = 10;
const WHEEL_REST_MS = 200;
const HOLD_MS = 250;
/** With this many points within two reaches of it, a finger has hardly picked one out. */
const DENSE = 3;

/** @param {PointerEvent} event */
const reachOf = (event) => (event.pointerType === "touch" ? 16 : 10);

/**
 * A press that is a click, unless the pointer moves further than `slop`. Then `onMove` gives the stroke that follows.
 * @param {number[]} start
 * @param {{slop: number, onClick?: () => void, letsScroll?: boolean,
 *   onMove?: (pixel: number[], time: number) => Stroke | null}} options with no stroke, the page scrolls
 * @returns {Stroke}
 */
function clickOrStroke(start, { slop, onClick, onMove, letsScroll }) {
  /** @type {Stroke | null | undefined} */
  let stroke;
  let hasMoved = false;
  return {
    letsScroll,
    move(pixel, time) {
      if (!hasMoved && distance(pixel, start) > slop) {
        hasMoved = true;
        stroke = onMove?.(pixel, time);
        this.letsScroll = !stroke;
      }
      stroke?.move(pixel, time);
    },
    release: () => !hasMoved && onClick?.(),
  };
}

/**
 * Applies a tool all along the way, so that a quick stroke leaves no gaps.
 * @param {number[]} start
 * @param {(pixel: number[]) => void} apply
 * @returns {Stroke}
 */
function sweeping(start, apply) {
  let last = start;
  apply(start);
  return {
    move(pixel) {
      for (let gap = distance(last, pixel); gap >= BRUSH_SPACING; gap -= BRUSH_SPACING) {
        last = last.map((at, axis) => at + ((pixel[axis] - at) * BRUSH_SPACING) / gap);
        apply(last);
      }
    },
  };
}

/**
 * Keeps the place that was grabbed under the pointer.
 * @param {Editor} editor
 * @param {Scale} scale
 * @param {number[]} from
 * @param {number[]} to
 */
function pan(editor, scale, from, to, factor = 1) {
  const [grabbed, under] = [scale.toData(from), scale.toData(to)];
  editor.props.onView?.(zoomed(scale.view, factor, under, [grabbed[0] - under[0], grabbed[1] - under[1]]));
}

/**
 * @param {Editor} editor
 * @param {number[]} start
 * @param {PointerEvent} event
 * @returns {Stroke}
 */
function strokeFrom(editor, start, event) {
  const { scale } = editor;
  const using = event.button === 1 ? "move" : editor.tool;
  // A finger that lands may be the start of a scroll or a pinch, so it does nothing until it lifts or moves.
  const isFinger = event.pointerType === "touch";
  if (using === "brush" || using === "erase") {
    const sweep = () => sweeping(start, (using === "brush" ? editor.sprayAt : editor.eraseAt).bind(editor));
    return isFinger ? clickOrStroke(start, { slop: TAP_SLOP, onClick: sweep, onMove: sweep }) : sweep();
  }
  // A finger cannot hover, so a tap is its only way to point.
  const adds = using === "add" && !(isFinger && editor.props.tapsOnlyPoint);
  const near = editor.grab(start, reachOf(event));
  if (!near && using === "move") return { move: (to) => pan(editor, scale, start, to) };
  if (!near && isFinger) {
    const onClick = () => adds && editor.addAt(start);
    return clickOrStroke(start, { slop: TAP_SLOP, letsScroll: true, onClick });
  }

  const dragged = near ?? editor.addAt(start);
  // Among dense points, a quick swipe up or down scrolls. A finger that rests first, or goes sideways, drags.
  const letsScroll =
    isFinger && using === "add" && editor.pointsNear(start, 2 * reachOf(event)).length >= DENSE;
  return clickOrStroke(start, {
    slop: CLICK_SLOP,
    letsScroll,
    onClick: () => near && adds && editor.addUnlessTwin(start),
    onMove([across, down], time) {
      const isSwipe =
        time - event.timeStamp < HOLD_MS && Math.abs(down - start[1]) > Math.abs(across - start[0]);
      return letsScroll && isSwipe ? null : { move: (pixel) => editor.moveTo(dragged, pixel) };
    },
  });
}

/**
 * @param {HTMLElement} element the data area
 * @param {Editor} editor
 */
export function listenToPointers(element, editor) {
  /** @type {Map<number, number[]>} */
  const fingers = new Map();
  /** @type {Stroke | null} */
  let stroke = null;
  let wheelTimer = 0;

  /** @param {MouseEvent} event */
  function locate(event) {
    const box = element.getBoundingClientRect();
    editor.measure(box);
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /** @returns {Stroke} */
  function pinching() {
    const start = editor.scale;
    const spread = () => {
      const [a, b = a] = [...fingers.values()];
      return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], span: distance(a, b) };
    };
    const first = spread();
    return {
      move() {
        const { middle, span } = spread();
        if (span && first.span) pan(editor, start, first.middle, middle, span / first.span);
      },
    };
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    const pixel = locate(event);
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixel);
    batch(() => {
      editor.props.onGesture?.(true);
      stroke = fingers.size === 1 ? strokeFrom(editor, pixel, event) : pinching();
      editor.pointAt(pixel, reachOf(event));
    });
  });

  element.addEventListener("pointermove", (event) => {
    const pixel = locate(event);
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, pixel);
    batch(() => {
      editor.toolPixel.value = pixel;
      if (fingers.has(event.pointerId)) stroke?.move(pixel, event.timeStamp);
      editor.measure();
      if (fingers.size && event.pointerType !== "touch") editor.stopPointing();
      else editor.pointAt(pixel, reachOf(event));
    });
  });

  /** @param {PointerEvent} event */
  function finish(event) {
    if (!fingers.delete(event.pointerId)) return;
    editor.measure(element.getBoundingClientRect());
    batch(() => {
      if (event.type === "pointerup") stroke?.release?.();
      else editor.stopPointing();
      stroke = null;
      editor.drop();
      if (!fingers.size) editor.props.onGesture?.(false);
    });
  }
  element.addEventListener("pointerup", finish);
  element.addEventListener("pointercancel", finish);

  // The page scrolls under a finger only if the plot has no use for its movement.
  element.addEventListener(
    "touchmove",
    (event) => !stroke?.letsScroll && event.cancelable && event.preventDefault(),
    { passive: false },
  );

  element.addEventListener("pointerleave", (event) => {
    editor.toolPixel.value = null;
    // A lifted finger leaves too, but its readout should stay to be read.
    if (event.pointerType !== "touch") editor.stopPointing();
  });

  element.addEventListener("wheel", (event) => {
    if (!editor.props.onView || (!event.ctrlKey && editor.tool !== "move")) return;
    event.preventDefault();
    const anchor = locate(event);
    const factor = Math.exp(-clamp(event.deltaY, [-60, 60]) / 300);
    batch(() => {
      editor.props.onGesture?.(true);
      pan(editor, editor.scale, anchor, anchor, factor);
    });
    clearTimeout(wheelTimer);
    wheelTimer = setTimeout(() => editor.props.onGesture?.(false), WHEEL_REST_MS);
  });
}
