// The one way in for a workspace from storage, a link, a file or a lesson: checked, with defaults filled.

import { t } from "../i18n.js";
import { isWhole } from "../math/numbers.js";
import { baseOf, isBinary, modelsFor } from "./learners.js";
import { withUsableSplit } from "./points.js";
import { CLASS_SLOTS, emptyWorkspace, modeOf, versionOf, WORKSPACE_VERSION } from "./workspace.js";

const MOST_INPUTS = 1000;
/** Stored work that names no learner relies on this one, whatever the page itself begins with. */
const UNNAMED_CLASSIFIER = { model: "logistic", eta: 4, max_steps: 200 };

export class WorkspaceError extends Error {}

/**
 * @param {unknown} isValid
 * @param {string} field
 */
function check(isValid, field) {
  if (!isValid) throw new WorkspaceError(t("workspace.damaged", { field }));
}

/** @param {unknown} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @param {unknown} value */
const isNumbers = (value) => Array.isArray(value) && value.every(Number.isFinite);
/** @param {unknown} value */
const isStrings = (value) => Array.isArray(value) && value.every((entry) => typeof entry === "string");
/** @param {any} value */
const isRows = (value) => Array.isArray(value) && value.every(isNumbers);
/** @param {any} value */
const isRange = (value) => isNumbers(value) && value.length === 2 && value[0] < value[1];

/**
 * @param {any} points
 * @param {Data} data
 */
function arePoints(points, { task, inputs }) {
  /** @param {number} y */
  const isLabel = (y) => task === "regression" || isWhole(y, 0, CLASS_SLOTS - 1);
  return (
    isRows(points?.X) &&
    isNumbers(points.y) &&
    points.X.length === points.y.length &&
    points.X.every((/** @type {number[]} */ row) => row.length === inputs) &&
    points.y.every(isLabel)
  );
}

/** @param {any} record */
function isOneVsRest({ classes, chosen, y, test }) {
  /** @param {any} index */
  const isClass = (index) => isWhole(index, 0, classes.length - 1);
  /** @param {unknown} list */
  const areClasses = (list) => Array.isArray(list) && list.every((index) => index === null || isClass(index));
  return isStrings(classes) && isClass(chosen) && areClasses(y) && areClasses(test);
}

/** @param {Data} data */
function checkData(data) {
  const { labels, columns, preset, generated, presetRows, heldOut, oneVsRest } = data;
  check(["classification", "regression"].includes(data.task), "data.task");
  check(isWhole(data.inputs, 1, MOST_INPUTS), "data.inputs");
  check(arePoints(data, data), "data.X, data.y");
  check(arePoints(data.test, data), "data.test");
  check(labels === null || isStrings(labels), "data.labels");
  check(
    columns === null ||
      (isStrings(columns.inputs) &&
        columns.inputs.length >= data.inputs &&
        typeof columns.target === "string"),
    "data.columns",
  );
  check(
    preset === null || (typeof preset.name === "string" && isNumbers([preset.n, preset.noise, preset.seed])),
    "data.preset",
  );
  check(generated === null || arePoints(generated.test, data), "data.generated");
  check(presetRows === null || isWhole(presetRows), "data.presetRows");
  check(heldOut === null || (Array.isArray(heldOut) && heldOut.every((row) => isWhole(row))), "data.heldOut");
  check(oneVsRest === null || isOneVsRest(oneVsRest), "data.oneVsRest");
  const { boundary, curve } = generated?.target ?? {};
  check(!boundary || (Array.isArray(boundary) && boundary.every(isRows)), "data.generated.target");
  check(!curve || (isNumbers(curve.x) && Array.isArray(curve.value)), "data.generated.target");
}

/** The server checks the number's range. @param {any} validation */
function isValidation({ first, share, folds }) {
  const given = [first, share, folds].filter((number) => number !== undefined);
  return given.length === 1 && isNumbers(given) && given[0] > 0;
}

/** @param {Workspace} workspace */
function checkSettings(workspace) {
  const { data, learner, transform, evaluation, holdout, validation, seed, weights, view } = workspace;
  const { degree, terms, typed, scale, mixed = true } = transform;
  check(modelsFor(data.task).includes(learner?.model), "learner.model");
  check(learner.base === undefined || isBinary(learner.base?.model), "learner.base");
  const { init = "zero" } = baseOf(learner);
  check(typeof init === "string" || isNumbers(init) || isRows(init), "learner.init");
  check(isWhole(degree, 0, 100), "transform.degree");
  check((terms === null || isStrings(terms)) && isStrings(typed) && typeof scale === "boolean", "transform");
  check(typeof mixed === "boolean", "transform.mixed");
  check(["generator", "test", "holdout"].includes(evaluation), "evaluation");
  check(Number.isFinite(holdout) && holdout > 0 && holdout < 1, "holdout");
  check(validation === null || isValidation(validation), "validation");
  check(Number.isInteger(seed), "seed");
  check(weights === null || isNumbers(weights) || isRows(weights), "weights");
  check(isRange(view?.x1) && isRange(view.x2), "view");
  check(typeof workspace.tab === "string", "tab");
  check(isObject(workspace.views), "views");
  check(isObject(workspace.shelf), "shelf");
}

/**
 * @param {any} stored parsed JSON; only `version` and `data` are required
 * @returns {Workspace}
 * @throws {WorkspaceError} whose message is ready to show
 */
export function readWorkspace(stored) {
  check(isObject(stored) && isWhole(stored.version, 1), "version");
  if (stored.version > WORKSPACE_VERSION) throw new WorkspaceError(t("workspace.newer"));
  check(isObject(stored.data), "data");

  const defaults = emptyWorkspace(modeOf({ task: "classification", inputs: 2, ...stored.data }));
  const workspace = {
    ...defaults,
    ...(stored.data.task === "regression" ? {} : { learner: UNNAMED_CLASSIFIER }),
    ...stored,
    data: { ...defaults.data, ...stored.data },
    transform: { ...defaults.transform, ...stored.transform },
    display: { ...defaults.display, ...stored.display },
  };
  checkData(workspace.data);
  checkSettings(workspace);
  const shelved = Object.entries(workspace.shelf).map(([mode, work]) => {
    const whole = readWorkspace({ ...work, version: stored.version, shelf: {} });
    const { version, display, tab, shelf, ...checked } = whole;
    check(modeOf(checked.data) === mode, "shelf");
    return [mode, checked];
  });
  const read = { ...workspace, data: withUsableSplit(workspace.data), shelf: Object.fromEntries(shelved) };
  return { ...read, version: versionOf(read) };
}
