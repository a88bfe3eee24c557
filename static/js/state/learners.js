// The learners that the server offers, and their options. All that the page knows of them is in these records.
import { tOr } from "../i18n.js";
import { isEmbedded, isInLessons } from "./interface.js";
import { readStored, writeStored } from "./storage.js";
import { WHOLE_TRACE_STEPS } from "./workspace.js";

/** @typedef {"zero_one" | "squared" | "cross_entropy"} Measure */
/**
 * One entry of GET /api/v1/learners.
 * @typedef {object} LearnerRecord
 * @property {string} model
 * @property {string} title
 * @property {"regression" | "binary" | "multiclass"} task
 * @property {Measure | null} error what it works on; null if that is its base's
 * @property {Record<string, any>} defaults
 * @property {Record<string, string[]>} choices
 * @property {Record<string, Record<string, object>>} variants other defaults, under the option and value that bring them
 * @property {string[]} main_options
 */

/** In the order in which the page offers them. @type {LearnerRecord[]} */
export const LEARNERS = JSON.parse(document.getElementById("learners")?.textContent ?? "");

/** @param {string} model */
export function recordOf(model) {
  const record = LEARNERS.find((record) => record.model === model);
  if (!record) throw new Error(`The server has no learner named ${model}`);
  return record;
}

/** @param {Data["task"]} task */
export const modelsFor = (task) =>
  LEARNERS.filter((record) => (record.task === "regression") === (task === "regression")).map(
    ({ model }) => model,
  );

export const BINARY_MODELS = LEARNERS.filter(({ task }) => task === "binary").map(({ model }) => model);

/** @param {string} model */
export const isBinary = (model) => BINARY_MODELS.includes(model);

/** @param {string} model */
export const nameOfModel = (model) => tOr(`model.${model}`, "") || recordOf(model).title;

/** @param {string} model */
export const aboutModel = (model) => tOr(`model.${model}.help`, nameOfModel(model));

/** @param {Learner} learner */
export const isDecomposition = ({ model }) => "base" in recordOf(model).defaults;

/**
 * The learner that takes the steps: the base of OVA and OVO, else the learner itself.
 * @param {Learner} learner
 * @returns {Learner}
 */
export const baseOf = (learner) =>
  isDecomposition(learner) ? (learner.base ?? recordOf(learner.model).defaults.base) : learner;

/**
 * The default of each option that applies to a learner, given the choices that it has made.
 * @param {Learner} learner
 * @returns {Record<string, any>}
 */
export function defaultsOf(learner) {
  const { defaults, variants } = recordOf(learner.model);
  const varied = Object.entries(variants).map(([name, byValue]) => byValue[learner[name] ?? defaults[name]]);
  return Object.assign({}, defaults, ...varied);
}

/** The learner with every option that applies to it spelt out. @type {(learner: Learner) => Learner} */
export const withDefaults = (learner) => ({ ...defaultsOf(learner), ...learner });

/** @param {Learner} learner */
export const isIterative = (learner) => "max_steps" in defaultsOf(baseOf(learner));

/** The error that a learner, or its base, works on. @param {Learner} learner */
export const ownMeasure = (learner) => /** @type {Measure} */ (recordOf(baseOf(learner).model).error);

/**
 * A model as the page first offers it.
 * @param {string} model
 * @returns {Learner}
 */
export function freshLearner(model) {
  if (isDecomposition({ model })) return { model, base: freshLearner(baseOf({ model }).model) };
  return isIterative({ model }) ? { model, max_steps: WHOLE_TRACE_STEPS } : { model };
}

/**
 * Sets one option. Options that no longer apply are dropped, and so is η with a new method, as each has its own.
 * @param {Learner} learner
 * @param {string} name
 * @param {unknown} value undefined restores the default
 * @returns {Learner}
 */
export function withOption(learner, name, value) {
  const changed = { ...learner, [name]: value };
  const applying = defaultsOf(changed);
  for (const other of Object.values(recordOf(learner.model).variants[name] ?? {}).flatMap(Object.keys))
    if (other === "eta" || !(other in applying)) changed[other] = undefined;
  if (isIterative(changed) && !isIterative(learner) && name !== "base") changed.max_steps = WHOLE_TRACE_STEPS;
  return JSON.parse(JSON.stringify(changed));
}

/**
 * Changes options of the learner that takes the steps. An undefined value restores the default.
 * @param {Learner} learner
 * @param {Record<string, unknown>} options
 * @returns {Learner}
 */
export function withBaseOptions(learner, options) {
  const base = JSON.parse(JSON.stringify({ ...baseOf(learner), ...options }));
  return isDecomposition(learner) ? { ...learner, base } : base;
}

/**
 * For other terms or classes, starting weights that were given one by one mean nothing.
 * @param {Learner} learner
 */
export const withoutGivenStart = (learner) =>
  Array.isArray(baseOf(learner).init) ? withBaseOptions(learner, { init: undefined }) : learner;

/** Options last used with each model, so that trying another one costs nothing. @type {Map<string, Learner>} */
const lastUsed = new Map();

/** @param {Learner} learner */
export function remember(learner) {
  for (const used of [learner, baseOf(learner)].map(withoutGivenStart)) {
    lastUsed.set(used.model, used);
    if (!isEmbedded && !isInLessons.peek()) writeStored(`options.${used.model}`, used);
  }
}

/** @param {string} model */
export function recall(model) {
  const stored = /** @type {Learner | null} */ (isEmbedded ? null : readStored(`options.${model}`));
  const isUsable = stored?.model === model && (!stored.base || isBinary(stored.base.model));
  return lastUsed.get(model) ?? (isUsable ? stored : freshLearner(model));
}

/**
 * A binary model meets a third class inside OVA.
 * @param {Learner} learner
 * @param {number} classCount
 * @returns {Learner}
 */
export const learnerFor = (learner, classCount) =>
  classCount > 2 && isBinary(learner.model) ? { model: "ova", base: learner } : learner;
