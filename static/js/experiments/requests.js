// From the workspace to the parts that the experiments' requests share.
import { withoutGivenStart } from "../state/learners.js";
import { effectiveLearner, missingStep, trainRequest, transformRequest } from "../state/request.js";
import { data, transform } from "../state/store.js";
import { setup } from "../state/trainer.js";
import { readSettings } from "./settings.js";

/** The generators that draw a new target each time, unless they are given its weights. */
const RANDOM_TARGETS = ["line", "plane"];

export function hasRandomTarget() {
  const { preset } = data.value;
  return !!preset && RANDOM_TARGETS.includes(preset.name) && !preset.params?.weights;
}

/** Unless one was typed it follows the sample's, so that a new sample brings new trials. */
export const trialSeed = () => readSettings().seed ?? data.value.preset?.seed ?? 0;

/**
 * Trials on fresh samples from the points' generator; null if they have none.
 * @param {number} usualTrials
 */
export function trialsBody(usualTrials) {
  const { preset, generated } = data.value;
  if (!preset) return null;
  const { name, n, noise, params } = preset;
  const { sameTarget, trials } = readSettings();
  const weights = sameTarget && hasRandomTarget() && generated?.target?.hypothesis?.weights;
  // The generator's own classes count, even if one was erased from the points on show.
  const drawn = { ...data.value, y: generated?.test.y ?? data.value.y };
  return {
    dataset: { name, n, noise, params: weights ? { ...params, weights } : params },
    learner: effectiveLearner({ data: drawn, learner: setup.value.learner }),
    transform: transformRequest(transform.value),
    trials: trials ?? usualTrials,
    seed: trialSeed(),
  };
}

/** Why trials cannot run, as an `Obstacle`. */
export function trialsObstacle() {
  if (!data.value.preset) return { reason: "experiments.needs.generator", setups: ["sample"] };
  return termsObstacle();
}

export const termsObstacle = () =>
  transform.value.terms?.length === 0 ? { reason: "prompt.oneTerm", setups: ["linear"] } : null;

/**
 * @param {number} total
 * @param {number} opening
 * @param {(first: number) => object} more
 * @returns {import("./run.js").Plan["batches"]}
 */
export const trialBatches = (total, opening, more = () => ({})) => ({
  total,
  opening,
  fields: (first, count) => ({ first_trial: first, trials: count, per_trial: true, ...more(first) }),
});

/** The current points and the source of their E_out; null if there is nothing to train on. */
export function pointsBody() {
  const anyTerms = { ...transform.value, terms: null };
  if (data.value.y.length < 2 || missingStep({ data: data.value, transform: anyTerms })) return null;
  const { X, y, test, holdout, held_out, seed } = trainRequest(setup.value).body;
  return { X, y, test, holdout, held_out, learner: withoutGivenStart(effectiveLearner(setup.value)), seed };
}

export const NEEDS_POINTS = { reason: "experiments.needs.points", setups: ["sample"] };
