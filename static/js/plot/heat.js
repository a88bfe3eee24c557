// The heat map: probability, score or fitted value over the view.
import { gridOver } from "../math/grid.js";
import { decide, rowOf, scoresOf, softmax } from "../math/hypothesis.js";
import { clamp } from "../math/numbers.js";
import { channelsOf, faded } from "./colors.js";

/** @typedef {(cell: number) => number[]} Shader the index of a cell's colour, and its strength */

const HEAT_SIZE = 64;
const STRONGEST_OPACITY = 0.36;
const SURFACE_OPACITY = 0.7;

/**
 * Where a number lies on the red–blue scale, from −1 to 1.
 * @param {number} value
 * @param {number[]} range
 */
const shareOf = (value, [low, high]) => clamp((2 * (value - low)) / (high - low) - 1, [-1, 1]);

/**
 * The colour of a regression value, to be laid over paper.
 * @param {Palette} palette
 * @param {number} value
 * @param {number[]} range
 */
export function valueColor(palette, value, range) {
  const share = Math.round(shareOf(value, range) * 32) / 32;
  return faded(palette.classes[Number(share > 0)], Math.abs(share) * SURFACE_OPACITY);
}

/**
 * Scores have no natural size, so they are shaded against a typical one.
 * @param {ArrayLike<number>} values
 */
function typicalSize(values) {
  const sizes = Float64Array.from(values).map(Math.abs).filter(Number.isFinite).sort();
  return sizes[Math.floor(sizes.length * 0.7)] || 1;
}

/**
 * In OVO, a class's smallest lead over another, or zero if it loses to one.
 * @param {Hypothesis} hypothesis
 * @param {number[]} scores
 * @param {number} label
 */
function smallestPairLead({ pairs = [] }, scores, label) {
  const leads = pairs.map(([positive, negative], pair) =>
    positive === label ? scores[pair] : negative === label ? -scores[pair] : Infinity,
  );
  return Math.max(Math.min(...leads), 0);
}

/**
 * @param {Hypothesis} hypothesis
 * @param {Float64Array[]} scores
 * @param {number[]} valueRange
 * @returns {Shader}
 */
function shaderOf(hypothesis, scores, valueRange) {
  const { kind, classes } = hypothesis;
  const [s] = scores;
  if (kind === "regression") {
    return (cell) => {
      const share = shareOf(s[cell], valueRange);
      return [Number(share > 0), (Math.abs(share) * SURFACE_OPACITY) / STRONGEST_OPACITY];
    };
  }
  if (kind === "logistic" || kind === "sign") {
    // tanh(s/2) = 2θ(s) − 1
    const unit = kind === "logistic" ? 2 : typicalSize(s);
    return (cell) => [classes[Number(s[cell] > 0)], Math.tanh(Math.abs(s[cell]) / unit)];
  }
  const decisions = Array.from(s, (_, cell) => {
    const row = rowOf(scores, cell);
    const { winner, margin } = decide(hypothesis, row);
    return { winner, margin: kind === "ovo" ? smallestPairLead(hypothesis, row, classes[winner]) : margin };
  });
  const unit = typicalSize(decisions.map(({ margin }) => margin));
  return (cell) => {
    const { winner, margin } = decisions[cell];
    if (winner < 0) return [0, 0];
    if (kind !== "multinomial") return [classes[winner], Math.tanh(margin / unit)];
    const [best, next] = softmax(rowOf(scores, cell)).sort((a, b) => b - a);
    return [classes[winner], best - next];
  };
}

const tile = document.createElement("canvas");

/**
 * Stretches size × size coloured cells over the frame. They run from low x2 to high, as `gridOver` gives them.
 * @param {Frame} frame
 * @param {{size: number, colors: string[], shade: Shader, opacity?: number, inset?: number}} cells
 *   `opacity` is that of strength 1, and `inset` the share of a cell that is cut off all round
 */
export function paintCells({ context, width, height }, { size, colors, shade, opacity = 1, inset = 0 }) {
  const channels = colors.map(channelsOf);
  const image = new ImageData(size, size);
  for (let cell = 0; cell < size ** 2; cell++) {
    const [color, strength] = shade(cell);
    const offset = 4 * ((size - 1 - Math.floor(cell / size)) * size + (cell % size));
    image.data.set(channels[color], offset);
    image.data[offset + 3] = 255 * opacity * strength;
  }
  if (tile.width !== size) tile.width = tile.height = size;
  tile.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(tile, inset, inset, size - 2 * inset, size - 2 * inset, 0, 0, width, height);
}

/**
 * @param {Frame} frame
 * @param {Model} model
 * @param {number[]} valueRange for regression, the values at full red and full blue
 */
export function paintHeat(frame, model, valueRange) {
  const shade = shaderOf(model.hypothesis, scoresOf(model, gridOver(frame.view, HEAT_SIZE)), valueRange);
  paintCells(frame, { size: HEAT_SIZE, colors: frame.palette.classes, shade, opacity: STRONGEST_OPACITY });
}
