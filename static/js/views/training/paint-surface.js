// Draws the error surface: its shading and path once, and the marks that move with playback.
import { contours } from "d3-contour";
import { faded } from "../../plot/colors.js";
import { paintCells } from "../../plot/heat.js";
import { fillDisc, strokeLines, strokePath, strokeRings } from "../../plot/paths.js";

/** @typedef {{weights: number[], value: number}} Place */
/**
 * @typedef {object} Surface the route's answer
 * @property {string} error
 * @property {number[][]} ranges
 * @property {number[][]} values
 * @property {boolean} is_slice
 * @property {Place | null} minimum
 * @property {Place | null} solution of least squares, over all the weights
 */

const LEVELS = 12;
/** The opacity of the accent colour at the lowest place. */
const DEEPEST = 0.5;
const LONG_PATH = 60;
/** In pixels. Closer dots would only thicken the line. */
const SHORTEST_DOTTED_STEP = 4;
const MOST_ARROWS = 300;
/** Arrows, as shares of the picture's height. */
const LONE_ARROW = 0.22;
const LONGEST_ARROW = 0.42;
const NO_SLOPE = 1e-7;

/** @param {Surface} surface */
export function extentOf({ values, minimum }) {
  const high = Math.max(...values.map((row) => Math.max(...row)));
  return [Math.min(minimum?.value ?? high, ...values.map((row) => Math.min(...row))), high];
}

/**
 * One pixel for each node, stretched over the picture. Low errors are dark.
 * @param {Frame} frame
 * @param {Surface} surface
 */
function paintShades(frame, surface) {
  const [[low, high], values] = [extentOf(surface), surface.values.flat()];
  /** @param {number} node */
  const shade = (node) => [0, DEEPEST * (1 - Math.sqrt((values[node] - low) / (high - low || 1)))];
  paintCells(frame, { size: surface.values.length, colors: [frame.palette.accent], shade, inset: 0.5 });
}

/**
 * Levels rise as squares, which spaces the contours of a bowl evenly.
 * @param {Surface} surface
 */
function contourLines(surface) {
  const [low, high] = extentOf(surface);
  const size = surface.values.length;
  const levels = Array.from(
    { length: LEVELS - 1 },
    (_, index) => low + (high - low) * ((index + 1) / LEVELS) ** 2,
  );
  /** @type {(cell: number, axis: number) => number} */
  const toWeight = (cell, axis) => {
    const [from, to] = surface.ranges[axis];
    return from + ((cell - 0.5) / (size - 1)) * (to - from);
  };
  const found = contours().size([size, size]).thresholds(levels)(surface.values.flat());
  return found.flatMap(({ coordinates }) =>
    coordinates.flat().map((ring) => ring.map((corner) => corner.map(toWeight))),
  );
}

/** @type {typeof fillDisc} */
const paintDot = (pen, pixel, radius, color) => fillDisc(pen, pixel, radius * pen.palette.weight, color);

/**
 * @param {Frame} frame
 * @param {Surface} surface
 * @param {number[][]} path
 */
export function paintStill(frame, surface, path) {
  const { paper, ink, accent, weight } = frame.palette;
  frame.context.fillStyle = paper;
  frame.context.fillRect(0, 0, frame.width, frame.height);
  paintShades(frame, surface);
  if (surface.error !== "zero_one")
    strokeLines(frame, contourLines(surface), { color: faded(accent, 0.55), width: 1 });
  const { x1, x2 } = frame.view;
  strokeLines(frame, [x1.map((edge) => [edge, 0]), x2.map((edge) => [0, edge])], {
    color: faded(ink, 0.14),
    width: 1,
  });

  // A long wandering path would black out the shading under it.
  const isTangle = surface.error === "zero_one" && path.length > LONG_PATH;
  strokeLines(frame, [path], {
    color: faded(ink, isTangle ? 0.25 : 0.8),
    width: isTangle ? 0.75 : 1.25,
  });
  const pixels = isTangle ? [] : path.map(frame.toPixel);
  pixels.slice(1).forEach(([across, down], before) => {
    const stride = Math.hypot(across - pixels[before][0], down - pixels[before][1]);
    if (stride > SHORTEST_DOTTED_STEP) paintDot(frame, [across, down], 1.6, ink);
  });
  if (path.length) {
    paintDot(frame, frame.toPixel(path[0]), 4, paper);
    strokeRings(frame, [frame.toPixel(path[0])], 4 * weight, { color: ink, width: 1.5 });
  }
}

/**
 * @param {number[]} from a pixel
 * @param {number[]} gradient the arrow points against it
 * @param {number} scale
 */
const tipOf = ([across, down], gradient, scale) => [across - scale * gradient[0], down + scale * gradient[1]];

/**
 * @param {Frame} frame
 * @param {number[]} from
 * @param {number[]} to
 * @param {string} color
 */
function paintArrow(frame, from, to, color) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const head = Math.min(8 * frame.palette.weight, 0.6 * Math.hypot(to[0] - from[0], to[1] - from[1]));
  const [left, right] = [-0.45, 0.45].map((turn) => [
    to[0] - head * Math.cos(angle + turn),
    to[1] - head * Math.sin(angle + turn),
  ]);
  const arrow = new Path2D(`M${from}L${to}M${left}L${to}L${right}`);
  strokePath(frame, arrow, { color: frame.palette.paper, width: 4.5 });
  strokePath(frame, arrow, { color, width: 2.25 });
}

/**
 * −∇E_in, alone at a fixed length, or on one scale with the single points' arrows whose mean it is.
 * @param {Frame} frame
 * @param {number[]} place
 * @param {ReturnType<typeof import("./slice.js").gradientsAt>} gradients
 * @param {{isEach: boolean, hasClasses: boolean, marked: number | null}} style `marked` is a row of X
 */
export function paintGradients(frame, place, { each, mean }, { isEach, hasClasses, marked }) {
  const { classes, muted, ink, eOut } = frame.palette;
  const from = frame.toPixel(place);
  const longest = isEach
    ? each.reduce((most, { gradient }) => Math.max(most, Math.hypot(...gradient)), 0)
    : Math.hypot(...mean);
  if (!(longest > NO_SLOPE && Number.isFinite(longest))) return;
  const scale = ((isEach ? LONGEST_ARROW : LONE_ARROW) * frame.height) / longest;
  if (isEach) {
    const stride = Math.ceil(each.length / MOST_ARROWS);
    const drawn = each.filter((_, index) => index % stride === 0);
    /** @param {{y: number}} point */
    const colorOf = ({ y }) => (hasClasses ? classes[y] : muted);
    for (const color of new Set(drawn.map(colorOf))) {
      const points = drawn.filter((point) => colorOf(point) === color);
      const tips = points.map(({ gradient }) => tipOf(from, gradient, scale));
      strokePath(frame, new Path2D(tips.map((tip) => `M${from}L${tip}`).join("")), {
        color: faded(color, 0.35),
        width: 0.75,
      });
      for (const tip of tips) paintDot(frame, tip, 1.5, color);
    }
    const one = each.find(({ row }) => row === marked);
    if (one) paintArrow(frame, from, tipOf(from, one.gradient, scale), ink);
  }
  paintArrow(frame, from, tipOf(from, mean, scale), eOut);
}

/**
 * The minimum as a cross, the exact solution as a ring, and the weights on show as a dot.
 * @param {Frame} frame
 * @param {Surface} surface
 * @param {number[]} current
 */
export function paintPlaces(frame, { minimum, solution }, current) {
  const { paper, ink, series, weight } = frame.palette;
  if (minimum) {
    const arm = 9 * weight;
    const cross = new Path2D(
      `M${frame.toPixel(minimum.weights)}m${-arm} 0h${2 * arm}m${-arm} ${-arm}v${2 * arm}`,
    );
    strokePath(frame, cross, { color: paper, width: 4 });
    strokePath(frame, cross, { color: series[3], width: 2 });
  }
  if (solution) strokeRings(frame, [frame.toPixel(solution.weights)], 9 * weight, { color: series[3] });
  paintDot(frame, frame.toPixel(current), 5, paper);
  paintDot(frame, frame.toPixel(current), 3.75, ink);
}
