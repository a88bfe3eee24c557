// From tables that were read to the page's data, and to a set-up that suits it.
import { t } from "../i18n.js";
import { baseOf, defaultsOf, isIterative, withoutGivenStart } from "../state/learners.js";
import { fittingView, isOffScale } from "../state/points.js";
import { CLASS_SLOTS, emptyData, inMode, modeOf, NO_POINTS } from "../state/workspace.js";
import { columnName } from "./reading.js";

/** @typedef {import("./reading.js").Table} Table */
/** @typedef {{keep: "all" | "two" | "rest", positive: string, negative: string}} ClassChoice */

/**
 * How many rows each class has, in the order of the classes.
 * @param {Table} table
 */
export function countClasses({ classes, y }) {
  const counts = new Map(classes?.map((label) => [String(label), 0]));
  if (classes) for (const label of y) counts.set(String(label), (counts.get(String(label)) ?? 0) + 1);
  return counts;
}

/** @param {Map<string, number>} counts */
export const largestFirst = (counts) => [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);

/**
 * What the student chose, as far as it applies to these classes.
 * @param {Partial<ClassChoice>} wish
 * @param {Map<string, number>} counts
 * @returns {ClassChoice}
 */
export function settleClasses(wish, counts) {
  const largest = largestFirst(counts).slice(0, 2);
  const [first, second] = [...counts.keys()].filter((name) => largest.includes(name));
  const positive = [wish.positive, second, first].find((name) => name && counts.has(name)) ?? "";
  const negative = [wish.negative, first, second].find(
    (name) => name && counts.has(name) && name !== positive,
  );
  const fallback = counts.size > CLASS_SLOTS ? "two" : "all";
  const keep = counts.size > 2 && wish.keep && wish.keep !== "all" ? wish.keep : fallback;
  return { keep, positive, negative: negative ?? "" };
}

/**
 * @param {Table} table
 * @param {ClassChoice} choice
 * @returns {{labels: string[] | null, slotOf: (name: string) => number}} −1 leaves a row out
 */
function slotsFor({ classes }, { keep, positive, negative }) {
  if (keep === "rest")
    return { labels: [t("import.rest"), positive], slotOf: (name) => Number(name === positive) };
  let names = keep === "two" || classes?.length === 2 ? [negative, positive] : (classes ?? []).map(String);
  const slotNames = Array.from({ length: CLASS_SLOTS }, (_, slot) => String(slot));
  // Exported slot numbers get their own marks back.
  if (names.length > 2 && names.every((name) => slotNames.includes(name)))
    names = slotNames.map((name) => (names.includes(name) ? name : ""));
  if (names.join() === "1") names = ["", "1"];
  return { labels: names.join() === "-1,1" ? null : names, slotOf: (name) => names.indexOf(name) };
}

/**
 * @param {Table} table
 * @param {Table | null} testTable
 * @param {string} positive
 * @returns {import("../state/workspace.js").OneVsRest}
 */
function ownClasses(table, testTable, positive) {
  const classes = (table.classes ?? []).map(String);
  const indices = new Map(classes.map((name, index) => [name, index]));
  const [y, test] = [table.y, testTable?.y ?? []].map((labels) =>
    labels.map((label) => indices.get(String(label)) ?? null),
  );
  return { classes, chosen: classes.indexOf(positive), y, test };
}

/**
 * @param {Table} table
 * @param {Table | null} testTable
 * @param {ClassChoice} choice
 * @returns {Data}
 */
export function toData(table, testTable, choice) {
  const slots = table.task === "classification" ? slotsFor(table, choice) : null;
  /** @param {Table} source */
  function pointsOf({ X, y }) {
    if (!slots) return { X, y: y.map(Number) };
    const slotted = y.map((label) => slots.slotOf(String(label)));
    return { X: X.filter((_, row) => slotted[row] >= 0), y: slotted.filter((slot) => slot >= 0) };
  }
  const [target, ...inputs] = [table.target, ...table.inputs].map((name) => columnName(table, name));
  const hasNames = (table.header && table.format !== "libsvm") || inputs.some((name) => name.includes("="));
  return {
    ...emptyData(table.task, inputs.length),
    ...pointsOf(table),
    test: testTable ? pointsOf(testTable) : NO_POINTS,
    labels: slots?.labels ?? null,
    columns: hasNames ? { inputs, target } : null,
    oneVsRest: slots && choice.keep === "rest" ? ownClasses(table, testTable, choice.positive) : null,
  };
}

/**
 * The student's model and degree stay, if they suit the task; a binary model meets more classes inside OVA.
 * @param {Workspace} current
 * @param {Data} data
 * @returns {Workspace}
 */
export function withData(current, data) {
  const work = inMode(current, modeOf(data));
  const { optimizer, eta } = baseOf(work.learner);
  const learner = withoutGivenStart(work.learner);
  // A descent with no rate of its own scales its steps by itself, and keeps the weights in the table's units.
  const ignoresUnits = "optimizer" in defaultsOf(baseOf(learner)) && (!eta || optimizer === "newton");
  const scale = isIterative(learner) && !ignoresUnits && isOffScale(data);
  const terms = data.inputs === work.data.inputs ? {} : { terms: null, typed: [] };
  const degree = data.inputs > 2 && data.inputs !== work.data.inputs ? 1 : work.transform.degree;
  return {
    ...work,
    data,
    learner,
    transform: { ...work.transform, ...terms, degree, scale, autoScale: scale ? "on" : undefined },
    evaluation: work.evaluation === "holdout" && !data.test.y.length ? "holdout" : "test",
    weights: null,
    view: fittingView(data),
  };
}
