// The page's colours, for canvases. They follow the colour scheme, the window's size and the projector mode.
import { computed, signal } from "@preact/signals";
import { paletteOf } from "../plot/colors.js";
import { isProjecting, mediaSignal } from "../state/interface.js";

const isDark = mediaSignal("(prefers-color-scheme: dark)");

const readMagnification = () =>
  Number(getComputedStyle(document.documentElement).getPropertyValue("--magnify")) || 1;
const magnification = signal(readMagnification());
addEventListener("resize", () => {
  magnification.value = readMagnification();
});

export const palette = computed(() => ({
  ...paletteOf(document.documentElement, magnification.value * (isProjecting.value ? 1.5 : 1)),
  isDark: isDark.value,
}));

/**
 * In whole pixels: uPlot scales a font for the screen by the digits just before its "px".
 * @param {number} size before any magnification
 */
export const canvasFont = (size = 11) => `${Math.round(size * palette.value.weight)}px ${palette.value.font}`;
