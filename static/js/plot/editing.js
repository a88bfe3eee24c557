// What the tools do to the points, whether a pointer or the keyboard drives them.
import { batch, signal } from "@preact/signals";
import { dragged, inkClass, inksTestPoints, inkValue, pointed, probe } from "../state/interface.js";
import { addPoint, erasePoints, movePoint, placeOf, pointsOf } from "../state/points.js";
import { data, edit, evaluation } from "../state/store.js";
import { snap } from "./frame.js";
import { CROWD } from "./paint-points.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {import("../state/points.js").PointRef} PointRef */

export const ERASER_RADIUS = 14;
export const BRUSH_RADIUS = 22;
const CATCH_UP_MS = 200;

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {Frame} frame
 * @param {number[]} pixel
 * @param {number} reach in pixels
 * @returns {PointRef | null}
 */
export function nearestPoint(frame, pixel, reach) {
  const current = data.peek();
  let nearest = null;
  let least = reach;
  for (const isTest of [true, false]) {
    const points = pointsOf(current, isTest);
    for (let row = 0; row < points.y.length; row++) {
      const gap = distance(pixel, frame.toPixel(placeOf(current, points, row)));
      if (gap <= least) [nearest, least] = [{ isTest, row }, gap];
    }
  }
  return nearest;
}

/**
 * @param {Frame} frame
 * @param {number[]} pixel
 * @param {number} reach
 */
export function pointAtPixel(frame, pixel, reach) {
  const near = nearestPoint(frame, pixel, reach);
  const row = near && !near.isTest ? near.row : null;
  batch(() => {
    pointed.value = row;
    probe.value =
      row === null ? snap(frame.view, frame.toData(pixel)) : placeOf(data.peek(), data.peek(), row);
  });
}

export function stopPointing() {
  batch(() => {
    pointed.value = null;
    probe.value = null;
  });
}

/**
 * @param {Frame} frame
 * @param {number[]} pixel
 * @returns {PointRef}
 */
export function addAt(frame, pixel) {
  const isTest = inksTestPoints.peek();
  const ink = data.peek().task === "classification" ? inkClass.peek() : inkValue.peek();
  const added = addPoint(data.peek(), isTest, snap(frame.view, frame.toData(pixel)), ink);
  edit({ data: added, evaluation: isTest ? "test" : evaluation.peek() });
  return { isTest, row: pointsOf(added, isTest).y.length - 1 };
}

/**
 * Adds a point somewhere under the brush.
 * @param {Frame} frame
 * @param {number[]} pixel
 */
export function sprayAt(frame, [across, down]) {
  const [angle, reach] = [2 * Math.PI * Math.random(), BRUSH_RADIUS * Math.sqrt(Math.random())];
  addAt(frame, [across + reach * Math.cos(angle), down + reach * Math.sin(angle)]);
}

/** Where the dragged point is drawn, while the workspace has yet to catch up. */
export const heldMove = signal(/** @type {{ref: PointRef, place: number[]} | null} */ (null));
let catchUpTimer = 0;

function catchUp() {
  const move = heldMove.peek();
  clearTimeout(catchUpTimer);
  catchUpTimer = 0;
  if (!move) return;
  batch(() => {
    heldMove.value = null;
    edit({ data: movePoint(data.peek(), move.ref, move.place) });
  });
}

/**
 * In a crowd, rescoring every point would cost frames, so only the dragged mark keeps up with the pointer.
 * @param {Frame} frame
 * @param {PointRef} ref
 * @param {number[]} pixel
 */
export function moveTo(frame, ref, pixel) {
  batch(() => {
    dragged.value = ref.isTest ? null : ref.row;
    heldMove.value = { ref, place: snap(frame.view, frame.toData(pixel)) };
    if (data.peek().y.length <= CROWD) catchUp();
    else catchUpTimer ||= setTimeout(catchUp, CATCH_UP_MS);
  });
}

export function dropPoint() {
  batch(() => {
    catchUp();
    dragged.value = null;
  });
}

/**
 * @param {Frame} frame
 * @param {number[]} pixel
 */
export function eraseAt(frame, pixel) {
  const remaining = erasePoints(
    data.peek(),
    (place) => distance(frame.toPixel(place), pixel) <= ERASER_RADIUS,
  );
  if (remaining === data.peek()) return;
  batch(() => {
    pointed.value = null;
    edit({ data: remaining });
  });
}
