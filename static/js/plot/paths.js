// Lines and fills in data units.
import { clamp } from "../math/numbers.js";
import { faded } from "./colors.js";

/** @typedef {{color?: string, width?: number, dash?: number[]}} LineStyle */

// Far beyond this, canvases lose precision and dashing takes for ever.
const FARTHEST_PIXEL = 1e4;

/**
 * @param {Frame} frame
 * @param {number[][][]} lines
 */
export function pathOf(frame, lines) {
  const path = new Path2D();
  for (const line of lines) {
    line.forEach((place, index) => {
      const [across, down] = frame.toPixel(place).map((at) => clamp(at, [-FARTHEST_PIXEL, FARTHEST_PIXEL]));
      if (index) path.lineTo(across, down);
      else path.moveTo(across, down);
    });
  }
  return path;
}

/**
 * @param {Pen} pen
 * @param {Path2D} path
 * @param {LineStyle} style
 */
export function strokePath({ context, palette }, path, { color, width = 2, dash = [] } = {}) {
  const { ink, weight } = palette;
  context.save();
  Object.assign(context, { strokeStyle: color ?? ink, lineWidth: width * weight, lineJoin: "round" });
  context.setLineDash(dash.map((length) => length * weight));
  context.stroke(path);
  context.restore();
}

/**
 * @param {Frame} frame
 * @param {number[][][]} lines
 * @param {LineStyle} [style]
 */
export const strokeLines = (frame, lines, style) => strokePath(frame, pathOf(frame, lines), style);

/** @type {(frame: Frame, rings: number[][][], color: string) => void} */
export function fillRings(frame, rings, color) {
  frame.context.fillStyle = color;
  frame.context.fill(pathOf(frame, rings), "evenodd");
}

/**
 * @param {Pen} pen
 * @param {number[][]} pixels
 * @param {number} radius
 * @param {LineStyle} [style]
 */
export function strokeRings(pen, pixels, radius, style) {
  for (const [across, down] of pixels) {
    const ring = new Path2D();
    ring.arc(across, down, radius, 0, 2 * Math.PI);
    strokePath(pen, ring, style);
  }
}

/** @type {(pen: Pen, pixel: number[], radius: number, color: string) => void} */
export function fillDisc({ context }, [across, down], radius, color) {
  context.beginPath();
  context.arc(across, down, radius, 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
}

/**
 * @param {Frame} frame
 * @param {Path2D} area
 * @param {number[]} slants 1 for "/", −1 for "\"
 */
export function hatch(frame, area, slants) {
  const { context, width, height, palette } = frame;
  const strokes = new Path2D();
  for (const slant of slants) {
    for (let start = -height; start < width + height; start += 9) {
      strokes.moveTo(start, height);
      strokes.lineTo(start + slant * height, 0);
    }
  }
  context.save();
  context.clip(area, "evenodd");
  strokePath(frame, strokes, { color: faded(palette.ink, 0.5), width: 1.25 });
  context.restore();
}
