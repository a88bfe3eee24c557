// A lesson's picture in the list. One request brings all of them.

import { signal } from "@preact/signals";
import { get } from "../api.js";
import { scoresOf, withWeights } from "../math/hypothesis.js";
import { pictureOf } from "../math/picture.js";
import { faded } from "../plot/colors.js";
import { paintOutline } from "../plot/paint-model.js";
import { emptyData } from "../state/workspace.js";
import { setterOf } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { SmallScene } from "../ui/small-scene.js";
import { paintSquares } from "./squares.js";

/** @typedef {Points & {task: Data["task"], view: View, model: Model | null, path: any[], squares: boolean}} Card */

const GRID_SIZE = 32;

const CONTOURS =
  "M8 50a42 30 0 1 0 84 0a42 30 0 1 0-84 0M24 50a26 18 0 1 0 52 0a26 18 0 1 0-52 0M40 50a10 7 0 1 0 20 0a10 7 0 1 0-20 0";
const AXES = "M10 10V88H92";

/**
 * These lessons open on much the same points, so each shows its idea instead: a faint background, then its curves.
 * @type {Record<string, string[]>}
 */
const SKETCHES = {
  probabilities: ["M50 10V90M6 80H94M6 20H94", "M6 79C62 79 38 21 94 21"],
  "learning-rate": ["M10 10Q50 160 90 10", "M14 24L78 46L30 66L60 80L47 84"],
  "step-length": [CONTOURS, "M14 16L24 34L42 36L56 50"],
  "error-bounds": ["M6 86H94", "M6 56H46V86H94", "M30 8Q68 164 94 56", "M6 18C30 40 50 82 94 84"],
  outliers: [
    "M8 76a14 14 0 1 0 28 0a14 14 0 1 0-28 0M30 60a14 14 0 1 0 28 0a14 14 0 1 0-28 0M78 16a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
    "M10 36L52 94",
    "M32 94L48 8",
  ],
  pocket: [AXES, "M10 22l8 30l7-18l8 36l7-44l8 34l7-12l8 28l7-38l8 22l10-10"],
  sgd: [CONTOURS, "M10 14l12 3l-5 10l14-3l-3 12l12-5l-4 13l13-4l-5 12l12-5l-3 9l-6-6"],
};

const cards = signal(/** @type {Record<string, Card>} */ ({}));

export function loadCards() {
  // The list works without its pictures, and asks again when it is next opened.
  get("lessons/cards").then(setterOf(cards), () => {});
}

/** @type {(card: Card) => Omit<Scene, "palette">} */
function sceneOf({ task, X, y, view, model, path, squares }) {
  const inputs = X[0].length === 1 ? 1 : 2;
  const plain = { data: { ...emptyData(task, inputs), X, y }, view };
  if (!model) return plain;
  /** @type {Overlay} */
  function paintPath(frame) {
    const style = { color: faded(frame.palette.accent, 0.5), width: 1 };
    for (const weights of path) {
      const earlier = model && pictureOf(withWeights(model, weights), view, inputs, GRID_SIZE);
      if (earlier) paintOutline(frame, earlier, style);
    }
  }
  return {
    ...plain,
    model,
    picture: pictureOf(model, view, inputs, GRID_SIZE),
    hasHeat: !path.length,
    predictions: task === "regression" && inputs === 1 ? [...scoresOf(model, X)[0]] : null,
    overlays: squares ? [paintPath, paintSquares] : [paintPath],
  };
}

/** @param {{id: string}} props */
export function CardPicture({ id }) {
  const card = cards.value[id];
  if (Object.hasOwn(SKETCHES, id)) {
    const [ground, ...curves] = SKETCHES[id];
    return html`<svg class="card-picture" viewBox="0 0 100 100" aria-hidden="true">
      <path d=${ground} />${curves.map((curve, at) => html`<path d=${curve} stroke=${palette.value.series[at]} stroke-width="2.5" />`)}
    </svg>`;
  }
  return html`<${SmallScene} class="card-picture" data-testid="card-picture" subject=${card} sceneOf=${() => card && sceneOf(card)} />`;
}
