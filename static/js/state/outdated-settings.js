// Some parts of a workspace were made for others: a start for its terms and classes, a split for its share.
// After each edit, those that have lost what they belonged to are dropped.
import { baseOf, withoutGivenStart } from "./learners.js";
import { withUsableSplit } from "./points.js";
import { classesOf, versionOf } from "./workspace.js";

/** What weights are about, as text; empty while there is nothing to learn. @param {Data} data */
export function subjectOf({ task, inputs, y, labels, preset }) {
  const classes = task === "classification" ? classesOf(y) : null;
  return (classes ? classes.length > 1 : y.length) ? `${inputs} ${classes} ${labels} ${preset?.name}` : "";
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
 * Whether all the points were replaced, other than by a new sample of their preset.
 * An edit keeps the very arrays of the rows that it does not touch.
 * @type {(before: Data, after: Data) => boolean}
 */
function isAnotherTable(before, after) {
  const isResample =
    after.preset && after.preset.name === before.preset?.name && after.inputs === before.inputs;
  if (isResample || before.X.length < 2 || after.X[0] === before.X[0]) return false;
  const rows = new Set(before.X);
  return !after.X.some((row) => rows.has(row));
}

/**
 * Drops the settings that speak of one table's rows and units.
 * @type {(before: Workspace, after: Workspace) => Workspace}
 */
function withoutTableSettings(before, after) {
  let { validation, transform, views } = after;
  const hasOtherRows = after.data.y.length !== before.data.y.length;
  if (validation === before.validation && validation?.first && hasOtherRows) validation = null;
  if (transform === before.transform && transform.autoScale)
    transform = {
      ...transform,
      scale: transform.scale && transform.autoScale !== "on",
      autoScale: undefined,
    };
  if (views === before.views && views.inputs?.at) views = { ...views, inputs: { ...views.inputs, at: null } };
  return { ...after, validation, transform, views };
}

/**
 * A part that came with the edit itself is new, and stays.
 * @param {Workspace} before
 * @param {Workspace} edited
 * @returns {Workspace}
 */
export function withoutLeftovers(before, edited) {
  const after = isAnotherTable(before.data, edited.data) ? withoutTableSettings(before, edited) : edited;
  let { data, learner, transform, weights, evaluation } = after;
  // Terms may name inputs that are gone, and a degree that suits two inputs makes far too many terms of twenty.
  const counts = [before.data.inputs, data.inputs];
  if (counts[0] !== counts[1] && Math.max(...counts) > 2 && edited.transform === before.transform)
    transform = { ...transform, degree: 1, terms: null, typed: [] };
  if (transform.autoScale === "on" && !transform.scale) transform = { ...transform, autoScale: "undone" };
  const isNewSpace = !isSameSpace(before, after);
  if (weights === before.weights && (isNewSpace || learner !== before.learner)) weights = null;
  if (isNewSpace && baseOf(learner).init === baseOf(before.learner).init)
    learner = withoutGivenStart(learner);

  if (evaluation === "generator" && before.data.generated && !data.generated) evaluation = "test";
  const isNewDeal = after.holdout !== before.holdout || after.seed !== before.seed;
  if (isNewDeal && data.heldOut && data.heldOut === before.data.heldOut) data = { ...data, heldOut: null };
  return {
    ...after,
    version: versionOf(after),
    data: withUsableSplit(data),
    learner,
    transform,
    weights,
    evaluation,
  };
}
