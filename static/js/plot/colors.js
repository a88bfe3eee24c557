// The colours that a plot is painted in.
import { clamp } from "../math/numbers.js";
import { CLASS_SLOTS } from "../state/workspace.js";

/** @typedef {ReturnType<typeof paletteOf>} Palette */

/**
 * The colours that theme.css gives an element.
 * @param {Element} element
 * @param {number} weight multiplies every line width, mark and type size
 */
export function paletteOf(element, weight = 1) {
  const style = getComputedStyle(element);
  /** @param {string} name */
  const read = (name) => style.getPropertyValue(`--${name}`).trim();
  return {
    weight,
    font: read("font"),
    paper: read("paper"),
    ink: read("ink"),
    muted: read("muted"),
    line: read("line"),
    accent: read("accent"),
    eIn: read("e-in"),
    eOut: read("e-out"),
    mistake: read("mistake"),
    onMistake: read("on-mistake").split(" "),
    classes: Array.from({ length: CLASS_SLOTS }, (_, slot) => read(`class-${slot}`)),
    /** For things that are not classes, such as pinned runs. */
    series: [0, 1, 2, 3].map((index) => read(`series-${index}`)),
  };
}

/**
 * @param {string} color #rrggbb
 * @param {number} opacity
 */
export const faded = (color, opacity) =>
  color +
  Math.round(clamp(opacity, [0, 1]) * 255)
    .toString(16)
    .padStart(2, "0");

/** @param {string} color #rrggbb */
export const channelsOf = (color) =>
  [1, 3, 5].map((start) => Number.parseInt(color.slice(start, start + 2), 16));
