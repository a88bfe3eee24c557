// Takes the plot from one hypothesis to the next through the weights in between.
import { effect, untracked } from "@preact/signals";
import { rowsOf, withWeights } from "../math/hypothesis.js";
import { pictureOf } from "../math/picture.js";
import { dragged, gliding, prefersStillness } from "./interface.js";
import { model, source } from "./shown.js";
import { gesture, inputs, view } from "./store.js";

const GLIDE_MS = 280;
const GRID_SIZE = 56;
/** With more weights than this, a frame takes too long on a phone. */
const MOST_WEIGHTS = 100;

/** Two hypotheses with the same key have weights that can be mixed. @param {Model} model */
const keyOf = ({ hypothesis: { kind, classes, pairs, scaling, weights } }) =>
  JSON.stringify([inputs.peek(), kind === "regression", classes, pairs, scaling, rowsOf(weights).length]);

/**
 * @param {Model} from
 * @param {Model} to
 * @returns {(share: number) => Model} a term that only one of them has grows from zero, or fades to it
 */
function pathBetween(from, to) {
  const postfixOf = new Map(
    [to, from].flatMap(({ hypothesis, postfix }) => hypothesis.terms.map((term, at) => [term, postfix[at]])),
  );
  const terms = [...postfixOf.keys()];
  const both = { hypothesis: { ...to.hypothesis, terms }, postfix: [...postfixOf.values()] };
  const [start, end] = [from, to].map(({ hypothesis }) =>
    rowsOf(hypothesis.weights).map((row) => terms.map((term) => row[hypothesis.terms.indexOf(term)] ?? 0)),
  );
  // A boundary depends on the direction of w alone, so the longer w would have its way at once.
  const growth = Math.hypot(...end.flat()) / Math.hypot(...start.flat());
  const stretch = to.hypothesis.kind !== "regression" && growth > 0 && growth < Infinity ? growth : 1;
  return (share) => {
    const rows = end.map((row, index) =>
      row.map(
        (weight, at) => ((1 - share) * stretch * start[index][at] + share * weight) / stretch ** (1 - share),
      ),
    );
    return withWeights(both, Array.isArray(to.hypothesis.weights[0]) ? rows : rows[0]);
  };
}

let animation = 0;

/** @type {(from: Model, to: Model) => void} */
function glide(from, to) {
  const [modelAt, began] = [pathBetween(from, to), performance.now()];
  function advance() {
    const elapsed = (performance.now() - began) / GLIDE_MS;
    if (elapsed >= 1) return arrive();
    const between = modelAt(1 - (1 - elapsed) ** 3);
    gliding.value = { model: between, picture: pictureOf(between, view.peek(), inputs.peek(), GRID_SIZE) };
    animation = requestAnimationFrame(advance);
  }
  advance();
}

function arrive() {
  cancelAnimationFrame(animation);
  gliding.value = null;
}

let last = { model: /** @type {Model | null} */ (null), key: "", text: "", time: -Infinity };

/** @param {Model | null} to */
function follow(to) {
  const next = { model: to, key: to ? keyOf(to) : "", text: JSON.stringify(to?.hypothesis ?? null) };
  // A click is answered twice, by a draft and then in full.
  if (next.text === last.text) return;
  const [from, time] = [last, performance.now()];
  last = { ...next, time };
  arrive();
  // Changes that follow each other closely are a drag or a playback, which move by themselves.
  const isDriven =
    time - from.time < GLIDE_MS || dragged.value !== null || (gesture.value && source.value === "hand");
  if (!to || !from.model || from.key !== next.key || isDriven || inputs.value > 2 || prefersStillness())
    return;
  const isLight = [from.model, to].every(
    ({ hypothesis }) => hypothesis.weights.flat().length <= MOST_WEIGHTS,
  );
  if (isLight) glide(from.model, to);
}

effect(() => {
  const shown = model.value;
  untracked(() => follow(shown));
});
