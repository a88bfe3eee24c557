// A sketch of each generator, on a 24-unit square.
import { html } from "../ui/html.js";

const SQUARE = "M0 0h24v24H0Z";
/** @type {(x: number, y: number, radius: number) => string} */
const disc = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** Each stroke is [style, path]; a style is "fill", "wash" or "line", and a class slot. @type {Record<string, string[][]>} */
const SKETCHES = {
  line: [
    ["fill class-0", "M0 5 24 19v5H0Z"],
    ["fill class-1", "M0 0h24v19L0 5Z"],
  ],
  soft: [
    ["wash class-0", "M0 0h4l20 15v9H0Z"],
    ["wash class-0", "M0 12l16 12H0Z"],
    ["wash class-1", "M0 0h24v24h-4L0 9Z"],
    ["wash class-1", "M8 0h16v12Z"],
  ],
  circle: [
    ["fill class-0", SQUARE + disc(12, 12, 8)],
    ["fill class-1", disc(12, 12, 8)],
  ],
  xor: [
    ["fill class-0", "M0 0h12v24h12V12H0Z"],
    ["fill class-1", "M24 0H12v24H0V12h24Z"],
  ],
  moons: [
    ["line class-0", "M3 14a6 7.5 0 0 1 12 0"],
    ["line class-1", "M9 11a6 7.5 0 0 0 12 0"],
  ],
  rings: [
    ["line class-0", disc(12, 12, 9)],
    ["line class-1", disc(12, 12, 3.5)],
  ],
  spiral: [
    ["line class-0", "M12 10c-4 0-5 7 1 7s7-13-2-14"],
    ["line class-1", "M12 14c4 0 5-7-1-7S4 20 13 21"],
  ],
  blobs: [
    [6.5, 17.5],
    [17.5, 17.5],
    [6.5, 6.5],
    [17.5, 6.5],
  ].map(([x, y], slot) => [`fill class-${slot}`, disc(x, y, 4.5)]),
  gaussians: [
    ["wash class-0", disc(8, 16, 7.5)],
    ["fill class-0", disc(8, 16, 3.5)],
    ["wash class-1", disc(16, 8, 7.5)],
    ["fill class-1", disc(16, 8, 3.5)],
  ],
  polynomial: [["line class-1", "M3 19 21 5"]],
  sine: [["line class-1", "M2 12c4 12 7 8 10 0s6-12 10 0"]],
  plane: [
    ["fill class-0", "M0 4l20 20H0Z"],
    ["fill class-1", "M4 0h20v20Z"],
  ],
};

/** @param {{name: string}} props */
export function PresetIcon({ name }) {
  return html`<svg class="sketch" viewBox="0 0 24 24" aria-hidden="true">
    ${SKETCHES[name].map(([style, path]) => html`<path class=${style} d=${path} />`)}
  </svg>`;
}
