// Some parts of a workspace were made for others: a start for its terms and classes, a split for its share.
// After each edit, those that have lost what they belonged to are dropped.

import { baseOf, withoutGivenStart } from "./learners.js";
import { withUsableSplit } from "./points.js";
import { classesOf } from "./workspace.js";

/** @typedef {import("./workspace.js").Workspace} Workspace */
/** @typedef {import("./workspace.js").Data} Data */

/** What weights are about, as text; empty while there is nothing to learn. @param {Data} data */
function subjectOf({ task, inputs, y, preset }) {
  const classes = task === "classification" ? classesOf(y) : null;
  return (classes ? classes.length > 1 : y.length) ? `${inputs} ${classes} ${preset?.name}` : "";
}

/**
 * Whether weights that were made for one set-up mean the same in the other.
 * @param {Pick<Workspace, "data" | "transform">} before
 * @param {Pick<Workspace, "data" | "transform">} after
 */
export function isSameSpace(before, after) {
  if (before.transform !== after.transform) return false;
  // A start that is given on an empty plot is for the points to come.
  return before.data === after.data || ["", subjectOf(after.data)].includes(subjectOf(before.data));
}

/**
 * A part that came with the edit itself is new, and stays.
 * @param {Workspace} before
 * @param {Workspace} after
 * @returns {Workspace}
 */
export function withoutLeftovers(before, after) {
  let { data, learner, weights, evaluation } = after;
  const isNewSpace = !isSameSpace(before, after);
  if (weights === before.weights && (isNewSpace || learner !== before.learner)) weights = null;
  if (isNewSpace && baseOf(learner).init === baseOf(before.learner).init)
    learner = withoutGivenStart(learner);

  if (evaluation === "generator" && before.data.generated && !data.generated) evaluation = "test";
  const isNewDeal = after.holdout !== before.holdout || after.seed !== before.seed;
  if (isNewDeal && data.heldOut && data.heldOut === before.data.heldOut) data = { ...data, heldOut: null };
  return { ...after, data: withUsableSplit(data), learner, weights, evaluation };
}
