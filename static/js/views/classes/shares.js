// How a model of many classes divides the plot.
import { gridOver } from "../../math/grid.js";
import { decide, NONE, rowOf, SEVERAL, scoresOf, UNDEFINED } from "../../math/hypothesis.js";

const GRID_SIZE = 200;
const PLACE_COUNT = GRID_SIZE ** 2;

/**
 * Shares of the view's area. `classes`, `none`, `several` and `undefined` sum to 1; `tie` lies on top of them.
 * @param {Model} model
 * @param {View} view
 */
export function areaShares(model, view) {
  const scores = scoresOf(model, gridOver(view, GRID_SIZE));
  const counts = /** @type {Map<number, number>} */ (new Map());
  let ties = 0;
  for (let place = 0; place < PLACE_COUNT; place++) {
    const { winner, isTied } = decide(model.hypothesis, rowOf(scores, place));
    counts.set(winner, (counts.get(winner) ?? 0) + 1);
    ties += Number(isTied);
  }
  /** @param {number} winner */
  const shareOf = (winner) => (counts.get(winner) ?? 0) / PLACE_COUNT;
  return {
    classes: model.hypothesis.classes.map((_, index) => shareOf(index)),
    none: shareOf(NONE),
    several: shareOf(SEVERAL),
    undefined: shareOf(UNDEFINED),
    tie: ties / PLACE_COUNT,
  };
}
