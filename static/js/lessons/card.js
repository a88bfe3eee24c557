// A lesson's picture in the list. One request brings all of them.
import { signal } from "@preact/signals";
import { useCallback } from "preact/hooks";
import { get } from "../api.js";
import { scoresOf, withWeights } from "../math/hypothesis.js";
import { pictureOf } from "../math/picture.js";
import { faded } from "../plot/colors.js";
import { paintOutline } from "../plot/paint-model.js";
import { paintScene } from "../plot/scene.js";
import { emptyData } from "../state/workspace.js";
import { Canvas } from "../ui/canvas.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { paintSquares } from "./squares.js";

/**
 * @typedef {import("../state/workspace.js").Points & {task: "classification" | "regression",
 *   view: import("../state/workspace.js").View, model: import("../math/hypothesis.js").Model | null,
 *   path: any[], squares: boolean}} Card
 */

const GRID_SIZE = 32;

const cards = signal(/** @type {Record<string, Card>} */ ({}));

export function loadCards() {
  get("lessons/cards").then(
    (loaded) => {
      cards.value = loaded;
    },
    () => {}, // The list works without its pictures, and asks again when it is next opened.
  );
}

/**
 * @param {Card} card
 * @returns {import("../plot/scene.js").Scene}
 */
function sceneOf({ task, X, y, view, model, path, squares }) {
  const inputs = X[0].length === 1 ? 1 : 2;
  const plain = { data: { ...emptyData(task, inputs), X, y }, view, palette: palette.value, isSmall: true };
  if (!model) return plain;
  /** @type {import("../plot/scene.js").Overlay} */
  function paintPath(context, frame) {
    const style = { color: faded(frame.palette.accent, 0.5), width: 1 };
    for (const weights of path) {
      const earlier = model && pictureOf(withWeights(model, weights), view, inputs, GRID_SIZE);
      if (earlier) paintOutline(context, frame, earlier, style);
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
  const paint = useCallback(
    /** @type {import("../ui/canvas.js").Paint} */ (context, size) =>
      card && paintScene(context, size, sceneOf(card)),
    [card],
  );
  return html`<${Canvas} class="card-picture" data-testid="card-picture" paint=${paint} />`;
}
