// What lies under the points: paper, grid, regions, the boundary or curve, and the target.
import { faded } from "./colors.js";
import { ticks } from "./frame.js";
import { hatch, linesOfCurve, pathOf, strokeLines } from "./paths.js";

/** @typedef {{kind: string, label?: number | null, rings: number[][][]}} Region */
/**
 * @typedef {object} Picture
 * @property {number[][][] | null} [boundary]
 * @property {Region[] | null} [regions]
 * @property {Curve | null} [curve]
 */

/** @type {Record<string, number[]>} */
export const HATCH_SLANTS = { none: [1], several: [1, -1], tie: [-1], undefined: [1] };

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 */
export function paintGrid(context, frame) {
  const { x1, x2 } = frame.view;
  const lines = [
    ...ticks(x1).map((at) => ({ at, line: x2.map((edge) => [at, edge]) })),
    ...ticks(x2).map((at) => ({ at, line: x1.map((edge) => [edge, at]) })),
  ];
  for (const { at, line } of lines) {
    strokeLines(context, frame, [line], {
      color: faded(frame.palette.ink, at === 0 ? 0.16 : 0.06),
      width: 1,
    });
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {Picture} picture
 * @param {number} opacity of the classes' tints
 */
export function paintRegions(context, frame, { regions }, opacity) {
  for (const { kind, label, rings } of regions ?? []) {
    if (kind !== "class") hatch(context, frame, pathOf(frame, rings), HATCH_SLANTS[kind]);
    else {
      context.fillStyle = faded(frame.palette.classes[label ?? 0], opacity);
      context.fill(pathOf(frame, rings), "evenodd");
    }
  }
}

/**
 * The boundary or the curve of a picture or a target.
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {Picture} picture
 * @param {import("./paths.js").LineStyle} [style]
 */
export function paintOutline(context, frame, { boundary, curve }, style) {
  strokeLines(context, frame, curve ? linesOfCurve(curve) : (boundary ?? []), style);
}
