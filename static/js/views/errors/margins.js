// Each point's score and margin ys under the hypothesis on show.
import { computed } from "@preact/signals";
import { scoresOf } from "../../math/hypothesis.js";
import { spaced } from "../../math/numbers.js";
import { model, trainingRows } from "../../state/shown.js";
import { data } from "../../state/store.js";

/** Null unless a model of two classes is on show. `slots`, `s`, `y` and `ys` have an entry for each row of X. */
export const fit = computed(() => {
  const shown = model.value;
  if (!shown || !["sign", "logistic"].includes(shown.hypothesis.kind)) return null;
  const [s] = scoresOf(shown, data.value.X);
  const y = data.value.y.map((slot) => (slot === shown.hypothesis.classes[1] ? 1 : -1));
  const rows = trainingRows.value.filter((row) => Number.isFinite(s[row]));
  if (!rows.length) return null;
  const ys = y.map((sign, row) => sign * s[row]);
  return { hypothesis: shown.hypothesis, rows, slots: data.value.y, s, y, ys };
});

/** @typedef {NonNullable<typeof fit.value>} Fit */

/** On an axis that reaches further, the curves' bends would be too small to see. */
const REACHES = [3, 4, 6, 8];

/**
 * How far an axis must go to hold these values. It moves in steps, so that it stays still during a drag.
 * @param {number[]} values
 */
export const reachOf = (values) =>
  REACHES.find((reach) => values.every((value) => value <= reach)) ?? REACHES[REACHES.length - 1];

/** @type {(height: (x: number) => number, range: number[]) => number[][]} */
export const curveOver = (height, range) => spaced(range, 161).map((x) => [x, height(x)]);
