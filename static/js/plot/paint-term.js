// One term of the formula, w·z, painted alone: blue where it adds to the score and red where it takes away.
import { gridOver } from "../math/grid.js";
import { rowsOf, scoresOf } from "../math/hypothesis.js";
import { paintHeat } from "./heat.js";
import { paintOutline } from "./paint-model.js";

/** @typedef {{row: number, term: string}} TermRef a row of weights, and a term as the hypothesis names it */

const SAMPLES = 64;

/**
 * @param {Frame} frame
 * @param {Model} model
 * @param {TermRef} ref
 * @param {boolean} isCurve
 */
export function paintTerm(frame, { hypothesis, postfix }, { row, term }, isCurve) {
  const weights = hypothesis.terms.map((name, at) =>
    name === term ? rowsOf(hypothesis.weights)[row]?.[at] : 0,
  );
  /** @type {Model} */
  const alone = { hypothesis: { ...hypothesis, kind: "regression", weights }, postfix };
  const grid = gridOver(frame.view, SAMPLES);
  const [values] = scoresOf(alone, grid);
  const reach = Math.max(...values.filter(Number.isFinite).map(Math.abs)) || 1;
  paintHeat(frame, alone, [-1.5 * reach, 1.5 * reach]);
  if (!isCurve) return;
  const x = grid.slice(0, SAMPLES).map(([across]) => across);
  const value = x.map((_, at) => (Number.isFinite(values[at]) ? values[at] : null));
  paintOutline(frame, { curve: { x, value } }, { width: 2.5 });
}
