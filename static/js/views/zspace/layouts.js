// The square and the cube on which Z-space is drawn.
import { formatNumber } from "../../format.js";
import { faded } from "../../plot/colors.js";
import { fillRings, strokeLines } from "../../plot/paths.js";
import { boxOf, paintAxes, paintText } from "../linked-figure.js";
import { cornersOf, cutOf, edgesOf, eyeAt, outlineOf, turn } from "./cube.js";
import { heightAbove } from "./space.js";

/** @typedef {import("./space.js").Space} Space */
/**
 * @typedef {object} Layout
 * @property {(u: number[]) => number[]} project to a pixel
 * @property {(u: number[]) => boolean} isBehind whether the flat lies between a place and the eye
 * @property {() => void} paintAxes
 * @property {() => void} paintFlat
 */

/** The corners of a convex shape may come in any order. @type {(frame: Frame, corners: number[][], color: string) => void} */
const fillShape = (frame, corners, color) => fillRings(frame, [outlineOf(corners)], color);

/** @type {(pixels: Frame, space: Space) => Layout} */
export function squareLayout(pixels, { ranges, names, flat, hidden, isRegression, model }) {
  const { classes, ink, accent } = pixels.palette;
  const box = boxOf(pixels.context, { x1: ranges[0], x2: ranges[1] }, pixels);
  /** @param {number[]} u */
  const project = (u) =>
    box.toPixel(ranges.map(([low, high], axis) => low + ((u[axis] + 1) / 2) * (high - low)));
  return {
    project,
    isBehind: () => false,
    paintAxes: () => paintAxes(box, names),
    paintFlat() {
      const cut = cutOf(flat);
      for (const side of isRegression ? [] : [0, 1]) {
        const corners = cornersOf(2).filter((corner) => Number(heightAbove(flat, corner) > 0) === side);
        const color = faded(classes[model.hypothesis.classes[side]], 0.14);
        fillShape(pixels, [...cut, ...corners].map(project), color);
      }
      const style = { color: isRegression ? accent : ink, width: 2.25, dash: hidden ? [7, 4] : [] };
      strokeLines(pixels, [cut.map(project)], style);
    },
  };
}

/**
 * Names each axis beside an outer edge: the lowest for the level axes, the leftmost for the upright one.
 * @param {Pen} pen
 * @param {Layout["project"]} project
 * @param {Space} space
 */
function paintCubeNames({ context, palette }, project, { names, ranges }) {
  const { weight, ink } = palette;
  const centre = project([0, 0, 0]);
  names.forEach((name, axis) => {
    /** @param {number[][]} edge */
    const outwardness = ([from, to]) => (axis === 2 ? -from[0] - to[0] : from[1] + to[1]);
    const [from, to] = edgesOf(3)
      .filter(([start, end]) => start[axis] !== end[axis])
      .map((edge) => edge.map(project))
      .reduce((a, b) => (outwardness(b) > outwardness(a) ? b : a));
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (length < 8) return;
    const normal = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
    const outwards = Math.sign(normal[0] * (from[0] - centre[0]) + normal[1] * (from[1] - centre[1]));
    const sideways = outwards * normal[0];
    const align = Math.abs(sideways) < 0.4 ? "center" : sideways > 0 ? "left" : "right";
    /** @type {(share: number, gap: number) => number[]} */
    const beside = (share, gap) =>
      from.map((at, i) => at + share * (to[i] - at) + outwards * normal[i] * gap * weight);
    paintText(context, name, beside(0.5, axis === 2 ? 8 : 15), align, ink);
    if (length < 55 * weight) return;
    for (const end of [0, 1])
      paintText(context, formatNumber(ranges[axis][end]), beside(0.09 + 0.82 * end, 8), align);
  });
}

/** @type {(pixels: Frame, space: Space) => Layout} */
export function cubeLayout(pixels, space) {
  const { context, width, height } = pixels;
  const { flat, hidden } = space;
  const { ink, accent, weight } = pixels.palette;
  const see = eyeAt(turn.value);
  // The tallest that the cube gets at this pitch, so that it keeps its size while it spins.
  const tallest = Math.cos(turn.value.pitch) + Math.SQRT2 * Math.abs(Math.sin(turn.value.pitch));
  const high = (height / 2 - 10 * weight) / tallest;
  const wide = Math.min((width / 2 - 62 * weight) / Math.SQRT2, 1.45 * high);
  /** @param {number[]} u */
  function project(u) {
    const [right, up] = see(u);
    return [width / 2 + wide * right, height / 2 - 7 * weight - high * up];
  }
  const facing = see(flat.slopes)[2];
  return {
    project,
    isBehind: (u) => heightAbove(flat, u) * facing < 0,
    paintAxes() {
      const floor = cornersOf(2).map((corner) => project([...corner, -1]));
      fillShape(pixels, floor, faded(ink, 0.05));
      const edges = edgesOf(3).map((edge) => edge.map(project));
      strokeLines(pixels, edges, { color: faded(ink, 0.25), width: 1 });
      paintCubeNames(pixels, project, space);
      // Tests find a place on the canvas from here.
      Object.assign(context.canvas, { axes: { ranges: space.ranges, corners: cornersOf(3).map(project) } });
    },
    paintFlat() {
      const cut = cutOf(flat).map(project);
      fillShape(pixels, cut, faded(accent, 0.22));
      strokeLines(pixels, [outlineOf(cut)], { color: accent, width: 1.5, dash: hidden ? [7, 4] : [] });
    },
  };
}
