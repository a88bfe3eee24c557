// Mouse, pen and touch on the plot. One gesture is one undo step.
import { batch } from "@preact/signals";
import { clamp } from "../math/numbers.js";
import { distance } from "./editor.js";
import { zoomed } from "./frame.js";

/** @typedef {import("./editor.js").Editor} Editor */
/** @typedef {{move: (scale: Scale, pixel: number[], time: number) => void, release?: (scale: Scale) => void, letsScroll?: boolean}} Stroke */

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
 * Drags a point once the pointer has really moved; until then it is a click.
 * @param {Editor} editor
 * @param {import("../state/points.js").PointRef} ref
 * @param {number[]} start
 * @param {(scale: Scale) => void} [onClick]
 * @returns {Stroke}
 */
function dragging(editor, ref, start, onClick) {
  let hasMoved = false;
  return {
    move(scale, pixel) {
      hasMoved ||= distance(pixel, start) > CLICK_SLOP;
      if (hasMoved) editor.moveTo(scale, ref, pixel);
    },
    release: (scale) => !hasMoved && onClick?.(scale),
  };
}

/**
 * Leaves a quick stroke up or down to the page, which scrolls. A finger that rests first, or goes sideways, drags.
 * @param {Stroke} drag
 * @param {number[]} start
 * @param {number} landed the time
 * @returns {Stroke}
 */
function unlessSwiping(drag, start, landed) {
  let hasMoved = false;
  return {
    letsScroll: true,
    move(scale, pixel, time) {
      if (!hasMoved && distance(pixel, start) > CLICK_SLOP) {
        hasMoved = true;
        this.letsScroll =
          time - landed < HOLD_MS && Math.abs(pixel[1] - start[1]) > Math.abs(pixel[0] - start[0]);
      }
      if (!this.letsScroll) drag.move(scale, pixel, time);
    },
    release: (scale) => !hasMoved && drag.release?.(scale),
  };
}

/**
 * Applies a tool all along the way, so that a quick stroke leaves no gaps.
 * @param {Scale} scale
 * @param {number[]} start
 * @param {(scale: Scale, pixel: number[]) => void} apply
 * @returns {Stroke}
 */
function sweeping(scale, start, apply) {
  let last = start;
  apply(scale, start);
  return {
    move(scale, pixel) {
      for (let gap = distance(last, pixel); gap >= BRUSH_SPACING; gap -= BRUSH_SPACING) {
        last = last.map((at, axis) => at + ((pixel[axis] - at) * BRUSH_SPACING) / gap);
        apply(scale, last);
      }
    },
  };
}

/**
 * A finger that lands may be the start of a scroll or a pinch, so it does nothing until it lifts or moves.
 * @param {number[]} start
 * @param {(scale: Scale) => void} onTap
 * @param {(scale: Scale) => Stroke} [onMove] without it, moving scrolls the page
 * @returns {Stroke}
 */
function hesitating(start, onTap, onMove) {
  /** @type {Stroke | undefined} */
  let stroke;
  let hasMoved = false;
  return {
    letsScroll: !onMove,
    move(scale, pixel, time) {
      hasMoved ||= distance(pixel, start) > TAP_SLOP;
      if (hasMoved) stroke ??= onMove?.(scale);
      stroke?.move(scale, pixel, time);
    },
    release: (scale) => !hasMoved && onTap(scale),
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
 * @param {Scale} scale
 * @param {number[]} pixel
 * @param {PointerEvent} event
 * @returns {Stroke}
 */
function strokeFrom(editor, scale, pixel, event) {
  const using = event.button === 1 ? "move" : editor.tool;
  const isFinger = event.pointerType === "touch";
  if (using === "brush" || using === "erase") {
    /** @param {Scale} scale */
    const sweep = (scale) =>
      sweeping(scale, pixel, (using === "brush" ? editor.sprayAt : editor.eraseAt).bind(editor));
    return isFinger ? hesitating(pixel, sweep, sweep) : sweep(scale);
  }
  // A finger cannot hover, so a tap is its only way to point.
  const adds = using === "add" && !(isFinger && editor.props.tapsOnlyPoint);
  const near = editor.grab(scale, pixel, reachOf(event));
  if (near) {
    const drag = dragging(editor, near, pixel, (scale) => adds && editor.addUnlessTwin(scale, pixel));
    const isDense = editor.pointsNear(scale, pixel, 2 * reachOf(event)).length >= DENSE;
    return isFinger && using === "add" && isDense ? unlessSwiping(drag, pixel, event.timeStamp) : drag;
  }
  if (using === "add" && isFinger) return hesitating(pixel, (scale) => adds && editor.addAt(scale, pixel));
  if (using === "add") return dragging(editor, editor.addAt(scale, pixel), pixel);
  return { move: (_, to) => pan(editor, scale, pixel, to) };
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
    return { scale: editor.scaleIn(box), pixel: [event.clientX - box.left, event.clientY - box.top] };
  }

  /** @returns {Stroke} */
  function pinching() {
    const start = editor.scaleIn(element.getBoundingClientRect());
    const measure = () => {
      const [a, b = a] = [...fingers.values()];
      return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], span: distance(a, b) };
    };
    const first = measure();
    return {
      move() {
        const { middle, span } = measure();
        if (span && first.span) pan(editor, start, first.middle, middle, span / first.span);
      },
    };
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    const { scale, pixel } = locate(event);
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixel);
    batch(() => {
      editor.props.onGesture?.(true);
      if (fingers.size === 1) stroke = strokeFrom(editor, scale, pixel, event);
      else stroke = pinching();
      editor.pointAt(scale, pixel, reachOf(event));
    });
  });

  element.addEventListener("pointermove", (event) => {
    const { scale, pixel } = locate(event);
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, pixel);
    batch(() => {
      editor.toolPixel.value = pixel;
      if (fingers.has(event.pointerId)) stroke?.move(scale, pixel, event.timeStamp);
      if (fingers.size && event.pointerType !== "touch") editor.stopPointing();
      else editor.pointAt(editor.scaleIn(scale), pixel, reachOf(event));
    });
  });

  /** @param {PointerEvent} event */
  function finish(event) {
    if (!fingers.delete(event.pointerId)) return;
    batch(() => {
      if (event.type === "pointerup") stroke?.release?.(locate(event).scale);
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
    const { scale, pixel } = locate(event);
    batch(() => {
      editor.props.onGesture?.(true);
      editor.props.onView?.(
        zoomed(scale.view, Math.exp(-clamp(event.deltaY, [-60, 60]) / 300), scale.toData(pixel)),
      );
    });
    clearTimeout(wheelTimer);
    wheelTimer = setTimeout(() => editor.props.onGesture?.(false), WHEEL_REST_MS);
  });
}
