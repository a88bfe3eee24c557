// Retrains on every edit, with one request in flight.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { newestOnly, pause, post } from "../api.js";
import { newestWait, pauseAfter } from "./drag-throttle.js";
import { isWithheld } from "./interface.js";
import { isIterative } from "./learners.js";
import { shortTest } from "./presets.js";
import { effectiveLearner, missingStep, trainRequest, viewRequest } from "./request.js";
import {
  data,
  evaluation,
  gesture,
  holdout,
  inputs,
  learner,
  seed,
  transform,
  validation,
  view,
} from "./store.js";
import { UNIT_VIEW } from "./workspace.js";

/** @typedef {{code: string, message: string, params: Record<string, unknown>}} Note */
/** @typedef {Record<string, number>} Errors by the name of the measure */
/**
 * @typedef {object} Trace
 * @property {number[]} step
 * @property {number[]} examples
 * @property {any[]} weights
 * @property {number[]} e_in
 * @property {number[] | null} [e_out]
 * @property {(number | null)[]} point
 * @property {number[][] | null} [pocket_weights]
 * @property {number[] | null} [pocket_e_in]
 * @property {Trace[] | null} [classifiers] for OVA and OVO, in place of the rest
 */
/**
 * @typedef {Model & Picture & {
 *   predictions: (number | null)[], e_in: Errors, e_out: Errors | null, steps: number, stopped: string,
 *   notes: Note[], e_val?: Errors | null, epochs?: number | null, held_out?: number[] | null,
 *   validation_rows?: number[] | null, trace?: Trace | null, eta?: number | null,
 *   scaled_steps?: boolean}} Answer
 */
/**
 * @typedef {object} Run
 * @property {import("./request.js").Setup} setup what was trained
 * @property {Learner} learner the learner that ran, OVA included
 * @property {boolean} isDraft made while a drag is moving: no E_out, folds, diagnosis or trace
 * @property {Answer} answer
 */

/** The points, and which of them train: all of a set-up but its model. */
export const sampling = computed(() => ({
  data: data.value,
  evaluation: evaluation.value,
  holdout: holdout.value,
  validation: validation.value,
  seed: seed.value,
}));
export const setup = computed(() => ({
  ...sampling.value,
  learner: learner.value,
  transform: transform.value,
}));
export const prompt = computed(() => missingStep(setup.value));

/** The newest answer. It trails the workspace by one request at most. */
export const run = signal(/** @type {Run | null} */ (null));
/** Why the server refused the newest request. */
export const refusal = signal(/** @type {unknown} */ (null));

const REST_MS = 250;
// With many inputs, the view follows the answer and has no part in the request.
const wanted = computed(() => ({ setup: setup.value, view: inputs.value > 2 ? UNIT_VIEW : view.value }));
/** Where the pointer last came to rest. A pause in a drag earns the full answer, as its end does. */
const wantedAtRest = signal(wanted.peek());
const isMoving = computed(() => gesture.value !== null && wantedAtRest.value !== wanted.value);

const job = computed(() =>
  prompt.value || isWithheld.value ? null : { ...wanted.value, isDraft: isMoving.value },
);
/** @typedef {NonNullable<typeof job.value>} Job */
const answeredJob = signal(/** @type {Job | null} */ (null));

/** Whether what is shown is the full answer to what is set up. */
export const isSettled = computed(
  () => job.value === null || (job.value === answeredJob.value && !job.value.isDraft),
);

/** Turns true with the first answer. Until then, nothing else competes for the network. */
export const hasStarted = signal(false);

/** Counts the times the plot was emptied: an answer from before that must not bring a boundary back. */
let clearings = 0;

/**
 * @param {{asked: Job, clearingsThen: number}} task
 * @param {AbortSignal} unwanted
 */
async function ask({ asked, clearingsThen }, unwanted) {
  const { setup, isDraft } = asked;
  const { route, body } = trainRequest(setup, !isDraft);
  const learner = effectiveLearner(setup);
  const trace = isIterative(learner) && !isDraft;
  const isEdit = hasStarted.peek();
  const request = {
    ...body,
    view: viewRequest(asked.view, setup.data.inputs),
    ...(trace ? { trace } : {}),
    ...(isDraft ? { diagnose: false, test: undefined } : { test: shortTest(setup.data, body.test, isEdit) }),
  };
  const began = performance.now();
  const outcome = await post(route, request, unwanted).then(
    (answer) => ({ run: { setup, learner, isDraft, answer }, error: null }),
    (error) => ({ run: null, error }),
  );
  if (clearingsThen !== clearings || unwanted.aborted) return;
  batch(() => {
    run.value = outcome.run;
    refusal.value = outcome.error;
    answeredJob.value = asked;
  });
  const pauseMs = isDraft ? pauseAfter(newestWait(), performance.now() - began) : 0;
  if (pauseMs) await pause(pauseMs);
}

const train = newestOnly(ask);

export function keepTraining() {
  effect(() => {
    if (isSettled.value) hasStarted.value = true;
  });
  effect(() => {
    const current = wanted.value;
    const rest = () => {
      wantedAtRest.value = current;
    };
    if (gesture.value === null) return rest();
    const timer = setTimeout(rest, REST_MS);
    return () => clearTimeout(timer);
  });
  effect(() => {
    const asked = job.value;
    if (asked) {
      untracked(() => train({ asked, clearingsThen: clearings }));
      return;
    }
    clearings++;
    run.value = null;
    refusal.value = null;
  });
}
