// The stylesheet's colours, for canvases.
import { computed, signal } from "@preact/signals";
import { isProjecting } from "../state/interface.js";
import { CLASS_SLOTS } from "../state/workspace.js";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(darkScheme.matches);
darkScheme.addEventListener("change", () => {
  isDark.value = darkScheme.matches;
});

const readMagnification = () =>
  Number(getComputedStyle(document.documentElement).getPropertyValue("--magnify")) || 1;
const magnification = signal(readMagnification());
addEventListener("resize", () => {
  magnification.value = readMagnification();
});

export const palette = computed(() => {
  const style = getComputedStyle(document.documentElement);
  /** @param {string} name */
  const read = (name) => style.getPropertyValue(`--${name}`).trim();
  return {
    isDark: isDark.value,
    /** Multiplies every line width, mark and type size. */
    weight: magnification.value * (isProjecting.value ? 1.5 : 1),
    font: read("font"),
    paper: read("paper"),
    ink: read("ink"),
    muted: read("muted"),
    line: read("line"),
    accent: read("accent"),
    eIn: read("e-in"),
    eOut: read("e-out"),
    classes: Array.from({ length: CLASS_SLOTS }, (_, slot) => read(`class-${slot}`)),
    /** For things that are not classes, such as pinned runs. */
    series: [0, 1, 2, 3].map((index) => read(`series-${index}`)),
  };
});

/**
 * @param {string} color #rrggbb
 * @param {number} opacity
 */
export const faded = (color, opacity) =>
  color +
  Math.round(Math.min(Math.max(opacity, 0), 1) * 255)
    .toString(16)
    .padStart(2, "0");

/** @param {string} color #rrggbb */
export const channelsOf = (color) =>
  [1, 3, 5].map((start) => Number.parseInt(color.slice(start, start + 2), 16));

/** @param {number} size in pixels, before any magnification */
export const canvasFont = (size = 11) => `${size * palette.value.weight}px ${palette.value.font}`;
