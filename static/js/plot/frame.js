// The one pair of conversions between data units and CSS pixels.
import { clamp } from "../math/numbers.js";

/** @typedef {{width: number, height: number}} Size */
/**
 * @typedef {object} Scale
 * @property {View} view
 * @property {number} width
 * @property {number} height
 * @property {(place: number[]) => [number, number]} toPixel
 * @property {(pixel: number[]) => [number, number]} toData
 */
/** @typedef {{context: CanvasRenderingContext2D, palette: Palette}} Pen all that painting in pixels needs */
/** @typedef {Pen & Scale} Frame all that painting in data units needs */

/**
 * @param {View} view
 * @param {Size} size
 * @returns {Scale}
 */
export function scaleOf(view, { width, height }) {
  const [left, right] = view.x1;
  const [bottom, top] = view.x2;
  return {
    view,
    width,
    height,
    toPixel: ([x1, x2]) => [((x1 - left) / (right - left)) * width, ((top - x2) / (top - bottom)) * height],
    toData: ([across, down]) => [
      left + (across / width) * (right - left),
      top - (down / height) * (top - bottom),
    ],
  };
}

/** @type {(context: CanvasRenderingContext2D, view: View, size: Size, palette: Palette) => Frame} */
export const frameOf = (context, view, size, palette) => ({ ...scaleOf(view, size), context, palette });

/** The frame for places that are in pixels already. @type {(pen: Pen, size: Size) => Frame} */
export const pixelFrameOf = ({ context, palette }, size) =>
  frameOf(context, { x1: [0, size.width], x2: [size.height, 0] }, size, palette);

/**
 * Rounds a place to a step finer than a pixel, so that clicked points have short coordinates.
 * @param {View} view
 * @param {number[]} place
 */
export function snap({ x1, x2 }, place) {
  return [x1, x2].map(([low, high], axis) => {
    const exponent = Math.floor(Math.log10((high - low) / 1000));
    const inside = clamp(place[axis], [low, high]);
    return Number(`${Math.round(inside / 10 ** exponent)}e${exponent}`);
  });
}

/** The snapped place under a pointer, on an element that shows `view`. @type {(view: View, element: Element, event: MouseEvent) => number[]} */
export function placeUnder(view, element, { clientX, clientY }) {
  const box = element.getBoundingClientRect();
  return snap(view, scaleOf(view, box).toData([clientX - box.left, clientY - box.top]));
}

/**
 * The view magnified about `anchor`, then moved by `shift` in data units.
 * @param {View} view
 * @param {number} factor
 * @param {number[]} anchor
 * @returns {View}
 */
export function zoomed(view, factor, anchor = centreOf(view), shift = [0, 0]) {
  const [x1, x2] = [view.x1, view.x2].map((range, axis) =>
    range.map((edge) => anchor[axis] + (edge - anchor[axis]) / factor + shift[axis]),
  );
  const isDrawable = [x1, x2].every(
    ([low, high]) => high - low > 1e-9 * Math.abs(high) + 1e-100 && high - low < 1e100,
  );
  return isDrawable ? { x1, x2 } : view;
}

/** @type {(ranges: number[][], place: number[]) => boolean} */
export const isWithin = (ranges, place) =>
  place.every((at, axis) => at >= ranges[axis][0] && at <= ranges[axis][1]);

/** @param {View} view */
export const centreOf = ({ x1, x2 }) => [(x1[0] + x1[1]) / 2, (x2[0] + x2[1]) / 2];

/**
 * Round values inside a range, about `count` of them.
 * @param {number[]} range
 */
export function ticks([low, high], count = 5) {
  const rough = (high - low) / count;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((multiple) => rough <= unit * multiple * 1.4) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}
