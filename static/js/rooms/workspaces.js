// From a challenge to a workspace, and from the playground back to a challenge or an answer.
import { fittingView, isOffScale } from "../state/points.js";
import { readWorkspace } from "../state/read-workspace.js";
import { effectiveLearner, testPoints, transformRequest } from "../state/request.js";
import { inSample, model, outOfSample, source, withShownSplit } from "../state/shown.js";
import { workspace } from "../state/store.js";
import { CLASS_SLOTS, NO_POINTS } from "../state/workspace.js";

/** A learner that gives each kind of hypothesis, to carry weights that were set by hand. @type {Record<string, object>} */
const CARRIERS = {
  regression: { model: "linear-regression" },
  sign: { model: "regression-classifier" },
  logistic: { model: "logistic" },
  "ova-soft": { model: "ova" },
  "ova-hard": { model: "ova", decision: "hard" },
  ovo: { model: "ovo" },
  multinomial: { model: "multinomial" },
};

/** The plot's slot for each of a challenge's classes. @param {any[]} classes */
function slotsOf(classes) {
  const areSlots = classes.every((label) => Number.isInteger(label) && label >= 0 && label < CLASS_SLOTS);
  return areSlots ? classes : classes.map((_, index) => index);
}

/** @param {Entry} answer */
function settingsOf({ learner, transform, seed = 0, hypothesis }) {
  if (learner) return { learner, transform, seed };
  const { kind, terms, scaling, weights } = hypothesis;
  return { learner: CARRIERS[kind], transform: { terms, typed: terms, scale: Boolean(scaling) }, weights };
}

/**
 * @param {Activity & {test?: any}} challenge
 * @param {Entry} [answer]
 * @returns {Workspace}
 */
export function challengeWorkspace(challenge, answer) {
  const { task, classes, labels, columns, X, y, learner, test = NO_POINTS } = challenge;
  const slots = slotsOf(classes);
  /** @param {any[]} targets */
  const slotted = (targets) =>
    classes.length ? targets.map((label) => slots[classes.indexOf(label)]) : targets;
  const names = slots === classes || `${classes}` === "-1,1" ? null : classes.map(String);
  const data = { task, inputs: X[0].length, X, y: slotted(y), labels: labels ?? names, columns };
  const read = readWorkspace({
    version: 1,
    data: { ...data, test: { X: test.X, y: slotted(test.y) } },
    // With no rate, SGD would scale the inputs by itself, and leave the student nothing to choose.
    ...(learner && { learner: { ...(learner.optimizer === "sgd" && { eta: 0.1 }), ...learner } }),
    ...(answer ? settingsOf(answer) : isOffScale(data) && { transform: { scale: true, autoScale: "on" } }),
  });
  return { ...read, view: fittingView(read.data) };
}

/** What is on the screen, as an answer. @param {Activity} challenge */
export function answerOnScreen({ classes }) {
  const { transform, seed } = workspace.value;
  if (source.value === "learned" || !model.value)
    return { learner: effectiveLearner(workspace.value), transform: transformRequest(transform), seed };
  const { hypothesis } = model.value;
  /** @param {number[] | undefined} slots */
  const named = (slots) => slots?.map((slot) => classes[slotsOf(classes).indexOf(slot)]);
  return {
    hypothesis: { ...hypothesis, classes: named(hypothesis.classes), pairs: hypothesis.pairs?.map(named) },
  };
}

/** Whether handing in would change the stored answer. @param {Activity} challenge */
export function differsFromAnswer(challenge) {
  /** @param {Record<string, any>} answer */
  const essence = ({ learner, transform, seed, hypothesis }) =>
    JSON.stringify(learner ? [learner, transform, seed] : [hypothesis.terms, hypothesis.weights]);
  const { answer } = challenge;
  return Boolean(answer && model.value && essence(answer) !== essence(answerOnScreen(challenge)));
}

/**
 * The points of a question about what is on the screen, or null if there are too few for it.
 * A generator's own test points never serve: its small seeds can be guessed.
 * @param {boolean} needsTest
 */
export function pointsOnScreen(needsTest) {
  const { data, evaluation } = workspace.value;
  const { task, labels, columns, preset } = data;
  const test = evaluation === "holdout" ? outOfSample.value : testPoints({ data, evaluation: "test" });
  const isOwnSuitable = test.y.length > 0 || !needsTest;
  if (preset && !(preset.edited && isOwnSuitable)) {
    const { name, n, noise, params } = preset;
    return { dataset: { name, n, noise, params } };
  }
  const { X, y } = inSample.value;
  if (!y.length || !isOwnSuitable) return null;
  // Students may download the points, and the course's two classes are −1 and +1.
  const isBinary = task === "classification" && !labels && y.every((slot) => slot < 2);
  /** @param {number[]} slots */
  const named = (slots) => (isBinary ? slots.map((slot) => 2 * slot - 1) : slots);
  const tested = needsTest && { test: { X: test.X, y: named(test.y) } };
  return { task, labels, columns, X, y: named(y), ...tested };
}

export const screenAsWorkspace = () => ({ ...workspace.peek(), data: withShownSplit(), shelf: {} });
