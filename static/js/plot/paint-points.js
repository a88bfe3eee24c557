// Points, and how the model does on them.
import { extent, placeOf } from "../state/points.js";
import { faded } from "./colors.js";
import { valueColor } from "./heat.js";
import { burst, classStamps, stamp } from "./marks.js";
import { strokeLines, strokePath } from "./paths.js";

/** @typedef {import("../state/points.js").Shape} Shape */

/** With more mistakes than this, large bursts would merge. */
const FEW_MISTAKES = 30;

/** More points than this are drawn small, and handled with care for speed. */
export const CROWD = 1000;

/**
 * Marks shrink on a small plot and in a crowd.
 * @param {Frame} frame
 * @param {number} count
 */
export function markRadius({ width, palette }, count) {
  const largest = Math.min(5.5, 1.6 + width / 100) * (count > CROWD ? 1 : palette.weight);
  const fitting = Math.min(largest, (0.22 * width) / Math.sqrt(count + 1));
  return Math.round(2 * Math.max(fitting, 1.5)) / 2;
}

/**
 * The values at full red and full blue on a surface: centred on zero, unless the data keeps away from it.
 * @param {Points} points
 */
export function valueRangeOf({ y }) {
  const [low, high] = extent(y);
  if (low < -1 || high > 1) {
    const reach = Math.max(-low, high);
    return (low > 0 || high < 0) && low < high ? [low, high] : [-reach, reach];
  }
  return [-1, 1];
}

/** @type {(pen: Pen, data: Shape & Points, radius: number, fill?: string) => (y: number, pixel: number[]) => void} */
function pointPainter(pen, data, radius, fill) {
  const { classes, ink, paper } = pen.palette;
  if (data.task === "classification") {
    const stamps = classStamps(pen, { radius, fill });
    return (y, pixel) => stamps[y](pixel);
  }
  if (data.inputs === 1) {
    const dot = stamp(pen, { radius: radius * 0.85, stroke: classes[1], fill: faded(classes[1], 0.55) });
    return (_, pixel) => dot(pixel);
  }
  const range = valueRangeOf(data);
  const blank = stamp(pen, { radius, stroke: paper, fill: paper });
  return (y, pixel) => {
    blank(pixel);
    stamp(pen, { radius: radius * 1.25, stroke: ink, fill: valueColor(pen.palette, y, range), thin: true })(
      pixel,
    );
  };
}

/**
 * @param {Frame} frame
 * @param {Shape & Points} data
 * @param {{points?: Points, rows?: Iterable<number>, radius?: number, opacity?: number, fill?: string}} [options]
 *   `points` if not the data's own, which `rows` of them, and a `fill` for the classes' marks
 */
export function paintPoints(frame, data, options = {}) {
  const { points = data, rows = points.y.keys(), opacity = 1, radius, fill } = options;
  const { context } = frame;
  const paint = pointPainter(frame, data, radius ?? markRadius(frame, data.y.length), fill);
  context.save();
  context.globalAlpha = opacity;
  for (const row of rows) paint(points.y[row], frame.toPixel(placeOf(data, points, row)));
  context.restore();
}

/**
 * The bursts that mark mistakes, without their points.
 * @param {Frame} frame
 * @param {Shape & Points} data
 * @param {number[]} mistakes their rows
 * @param {number[]} rows those to paint
 */
export function paintBursts(frame, data, mistakes, rows = mistakes) {
  const radius = markRadius(frame, data.y.length) * (mistakes.length > FEW_MISTAKES ? 1.45 : 1.8);
  const flag = stamp(frame, burst(frame.palette, radius));
  for (const row of rows) flag(frame.toPixel(placeOf(data, data, row)));
}

/** Each mistake on a burst, over any neighbours that were painted before. @type {typeof paintBursts} */
export function paintMistakes(frame, data, mistakes, rows = mistakes) {
  paintBursts(frame, data, mistakes, rows);
  const palette = { ...frame.palette, classes: frame.palette.onMistake };
  paintPoints({ ...frame, palette }, data, { rows, fill: palette.mistake });
}

/**
 * @param {Frame} frame
 * @param {Shape & Points} data
 * @param {(number | null)[]} predictions
 * @param {number[]} rows
 */
export function paintResiduals(frame, data, predictions, rows) {
  const { eOut, classes } = frame.palette;
  if (data.inputs === 1) {
    const gaps = rows.map((row) =>
      [data.y[row], Number(predictions[row])].map((height) => [data.X[row][0], height]),
    );
    // One long path of many lines is far slower to stroke than many short ones.
    for (const gap of gaps) strokeLines(frame, [gap], { color: eOut, width: 1.25 });
  } else {
    // A surface has no room for y, so a residual is a stem: up if the point lies above the fit.
    const [low, high] = valueRangeOf(data);
    for (const row of rows) {
      const [across, down] = frame.toPixel(data.X[row]);
      const residual = (data.y[row] - Number(predictions[row])) / (high - low);
      const stem = new Path2D(`M${across} ${down}v${(-residual * frame.height) / 2}`);
      strokePath(frame, stem, { color: classes[Number(residual > 0)], width: 2 });
    }
  }
}
