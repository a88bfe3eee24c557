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

/** How many rows a trial may train on, if the points are the student's own; it tests on the rest. */
export const mostRows = () => (data.value.preset ? null : data.value.y.length - 1);

/** Where the trials' points come from: the preset's generator, or else the rows of the table. */
function trialsDataset() {
  const { preset, generated, X, y } = data.value;
  const { sameTarget, trainingRows } = readSettings();
  if (!preset)
    return { name: "rows", X, y, n: Math.min(trainingRows ?? Math.floor(y.length / 2), y.length - 1) };
  const { name, n, noise, params } = preset;
  const weights = sameTarget && hasRandomTarget() && generated?.target?.hypothesis?.weights;
  return { name, n, noise, params: weights ? { ...params, weights } : params };
}

/** @param {Pick<Workspace, "learner" | "transform">} model */
export function trialModel({ learner, transform }) {
  // The generator's own classes count, even if one was erased from the points on show.
  const drawn = { ...data.value, y: (data.value.preset && data.value.generated?.test.y) ?? data.value.y };
  return { learner: effectiveLearner({ data: drawn, learner }), transform: transformRequest(transform) };
}

/** @param {number} usualTrials */
export const trialsBody = (usualTrials) => ({
  dataset: trialsDataset(),
  ...trialModel(setup.value),
  trials: readSettings().trials ?? usualTrials,
  seed: trialSeed(),
});

/** Why trials cannot run, as an `Obstacle`. */
export const trialsObstacle = () => (data.value.preset || pointsBody() ? termsObstacle() : NEEDS_POINTS);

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
  fields: (first, count) => ({
    first_trial: first,
    trials: count,
    per_trial: true,
    list_rows: false,
    ...more(first),
  }),
});

/** The current points and the source of their E_out; null if there is nothing to train on. */
export function pointsBody() {
  const anyTerms = { ...transform.value, terms: null };
  if (data.value.y.length < 2 || missingStep({ data: data.value, transform: anyTerms })) return null;
  const { X, y, test, holdout, held_out, seed } = trainRequest(setup.value).body;
  return { X, y, test, holdout, held_out, learner: withoutGivenStart(effectiveLearner(setup.value)), seed };
}

export const NEEDS_POINTS = { reason: "experiments.needs.points", setups: ["sample"] };
