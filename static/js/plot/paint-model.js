// What lies under the points: paper, grid, regions, the boundary or curve, and the target.
import { faded } from "./colors.js";
import { ticks } from "./frame.js";
import { fillRings, hatch, pathOf, strokeLines } from "./paths.js";

/** @typedef {{kind: string, label?: number | null, rings: number[][][]}} Region */
/**
 * @typedef {object} Picture
 * @property {number[][][] | null} [boundary]
 * @property {Region[] | null} [regions]
 * @property {Curve | null} [curve]
 */

/** @type {Record<string, number[]>} */
export const HATCH_SLANTS = { none: [1], several: [1, -1], tie: [-1], undefined: [1] };

/** @param {Frame} frame */
export function paintGrid(frame) {
  const { x1, x2 } = frame.view;
  /** @param {number} at */
  const styleAt = (at) => ({ color: faded(frame.palette.ink, at === 0 ? 0.16 : 0.06), width: 1 });
  for (const at of ticks(x1)) strokeLines(frame, [x2.map((edge) => [at, edge])], styleAt(at));
  for (const at of ticks(x2)) strokeLines(frame, [x1.map((edge) => [edge, at])], styleAt(at));
}

/**
 * @param {Frame} frame
 * @param {Picture} picture
 * @param {number} opacity of the classes' tints
 */
export function paintRegions(frame, { regions }, opacity) {
  for (const { kind, label, rings } of regions ?? []) {
    if (kind === "class") fillRings(frame, rings, faded(frame.palette.classes[label ?? 0], opacity));
    else hatch(frame, pathOf(frame, rings), HATCH_SLANTS[kind]);
  }
}

/** The boundary of a picture or a target, or the pieces of its curve between the gaps. @param {Picture} picture */
export function linesOf({ boundary, curve }) {
  if (!curve) return boundary ?? [];
  /** @type {number[][][]} */
  const lines = [[]];
  curve.value.forEach((height, index) => {
    if (height === null) lines.push([]);
    else lines[lines.length - 1].push([curve.x[index], height]);
  });
  return lines;
}

/** @type {(frame: Frame, picture: Picture, style?: import("./paths.js").LineStyle) => void} */
export const paintOutline = (frame, picture, style) => strokeLines(frame, linesOf(picture), style);
