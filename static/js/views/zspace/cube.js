// The cube [−1, 1]³, seen from any side, and the cut that a line or plane makes through a square or cube.
import { signal } from "@preact/signals";
import { clamp, mean } from "../../math/numbers.js";
import { heightAbove } from "./space.js";

/** @typedef {{yaw: number, pitch: number}} Turn in radians */
/** @typedef {import("./space.js").Flat} Flat */

const RADIANS_PER_PIXEL = Math.PI / 240;
const USUAL_PITCH = 0.38;

export const turn = signal({ yaw: 0.45, pitch: USUAL_PITCH });

/** @type {(across: number, down: number) => void} */
export function turnBy(across, down) {
  const { yaw, pitch } = turn.peek();
  turn.value = {
    yaw: yaw + across * RADIANS_PER_PIXEL,
    pitch: clamp(pitch + down * RADIANS_PER_PIXEL, [-Math.PI / 2, Math.PI / 2]),
  };
}

/**
 * @param {Turn} turn
 * @returns {(u: number[]) => number[]} how far a place is to the right, up, and towards the eye
 */
export function eyeAt({ yaw, pitch }) {
  const [cosYaw, sinYaw, cosPitch, sinPitch] = [yaw, pitch].flatMap((angle) => [
    Math.cos(angle),
    Math.sin(angle),
  ]);
  return ([first, second, third]) => {
    const away = first * sinYaw + second * cosYaw;
    return [
      first * cosYaw - second * sinYaw,
      third * cosPitch + away * sinPitch,
      third * sinPitch - away * cosPitch,
    ];
  };
}

/**
 * A turn near `from` that shows a plane with this normal as a line.
 * @param {number[]} normal
 * @param {Turn} from
 * @returns {Turn}
 */
export function edgeOn([first, second, third], from) {
  const level = Math.hypot(first, second);
  if (!level) return { ...from, pitch: 0 };
  const pitch = Math.min(USUAL_PITCH, Math.atan2(level, Math.abs(third)) / 2);
  const swing = Math.acos((third * Math.tan(pitch)) / level);
  const [one, other] = [swing, -swing].map((angle) => Math.atan2(first, second) + angle);
  return { yaw: Math.cos(one - from.yaw) > Math.cos(other - from.yaw) ? one : other, pitch };
}

/**
 * @param {number} dimensions
 * @returns {number[][]}
 */
export const cornersOf = (dimensions) =>
  dimensions ? cornersOf(dimensions - 1).flatMap((corner) => [-1, 1].map((end) => [...corner, end])) : [[]];

/** Each edge as its low end and its high end. @param {number} dimensions */
export const edgesOf = (dimensions) =>
  cornersOf(dimensions).flatMap((corner) =>
    corner.flatMap((end, axis) =>
      end < 0 ? [[corner, corner.map((at, other) => (other === axis ? 1 : at))]] : [],
    ),
  );

/**
 * Where a flat crosses the edges of the square or cube.
 * @param {Flat} flat
 */
export function cutOf(flat) {
  return edgesOf(flat.slopes.length).flatMap(([from, to]) => {
    const [start, end] = [heightAbove(flat, from), heightAbove(flat, to)];
    if (start > 0 === end > 0) return [];
    return [from.map((at, axis) => at + ((to[axis] - at) * start) / (start - end))];
  });
}

/**
 * The corners of a convex shape in order, closed.
 * @param {number[][]} pixels
 */
export function outlineOf(pixels) {
  const [across, down] = [0, 1].map((axis) => mean(pixels.map((pixel) => pixel[axis])));
  /** @param {number[]} pixel */
  const bearing = (pixel) => Math.atan2(pixel[1] - down, pixel[0] - across);
  const ring = [...pixels].sort((a, b) => bearing(a) - bearing(b));
  return [...ring, ...ring.slice(0, 1)];
}
