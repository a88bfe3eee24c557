// What the page knows of each model: where it applies, its options and their defaults on the server.

/** @typedef {import("./workspace.js").Learner} Learner */
/** @typedef {{task: "classification" | "regression", isBinary: boolean, isIterative: boolean}} ModelFacts */

/** @type {Record<string, ModelFacts>} */
export const MODELS = {
  "linear-regression": { task: "regression", isBinary: false, isIterative: false },
  pla: { task: "classification", isBinary: true, isIterative: true },
  pocket: { task: "classification", isBinary: true, isIterative: true },
  "regression-classifier": { task: "classification", isBinary: true, isIterative: false },
  logistic: { task: "classification", isBinary: true, isIterative: true },
  ova: { task: "classification", isBinary: false, isIterative: false },
  ovo: { task: "classification", isBinary: false, isIterative: false },
  multinomial: { task: "classification", isBinary: false, isIterative: true },
};

/** @param {Learner} learner */
export const isDecomposition = ({ model }) => model === "ova" || model === "ovo";

/**
 * The learner that takes the steps: the base of OVA and OVO, else the learner itself.
 * @param {Learner} learner
 * @returns {Learner}
 */
export const baseOf = (learner) =>
  isDecomposition(learner) ? (learner.base ?? { model: "logistic" }) : learner;

/** @param {Learner} learner */
export const isIterative = (learner) => MODELS[baseOf(learner).model].isIterative;

/** The longest run whose trace has every step, so that playback can spell out each update. */
const WHOLE_TRACE_STEPS = 500;

/**
 * A model as the page first offers it.
 * @param {string} model
 * @returns {Learner}
 */
export function freshLearner(model) {
  if (isDecomposition({ model })) return { model, base: freshLearner("logistic") };
  return MODELS[model].isIterative ? { model, max_steps: WHOLE_TRACE_STEPS } : { model };
}

/**
 * The learner with every option that applies to it spelt out.
 * @param {Learner} learner
 * @returns {Learner}
 */
export function withDefaults(learner) {
  const { model, optimizer = "gd" } = learner;
  if (model === "ova") return { decision: "soft", ...learner };
  if (model === "ovo") return learner;
  if (model === "pla" || model === "pocket") {
    return { order: model === "pla" ? "cycle" : "random", max_steps: 1000, eta: 1, init: "zero", ...learner };
  }
  if (!MODELS[model].isIterative) return { weight_decay: 0, ...learner };
  const eta = optimizer === "gd" || optimizer === "newton" ? 1 : 0.1;
  const order = optimizer === "sgd" ? { order: "random" } : {};
  return { optimizer, eta, max_steps: 1000, weight_decay: 0, init: "zero", ...order, ...learner };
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
 * A binary model meets a third class inside OVA.
 * @param {Learner} learner
 * @param {number} classCount
 * @returns {Learner}
 */
export const learnerFor = (learner, classCount) =>
  classCount > 2 && MODELS[learner.model].isBinary ? { model: "ova", base: learner } : learner;
