// The pinned runs: learners of their own, retrained on the workspace's points whenever those change.
import { computed, signal, untracked, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { newestOnly, post } from "../../api.js";
import { isBinary, isIterative, modelsFor, withoutGivenStart } from "../../state/learners.js";
import { subjectOf } from "../../state/outdated-settings.js";
import { effectiveLearner, missingStep, trainRequest, viewRequest } from "../../state/request.js";
import { data, gesture, task, transform, view } from "../../state/store.js";
import { sampling } from "../../state/trainer.js";
import { setterOf } from "../../ui/controls.js";
import { stored } from "./settings.js";

/** @typedef {import("../../state/request.js").Setup} Setup */
/**
 * @typedef {object} Pin
 * @property {Learner} learner
 * @property {Partial<Setup["transform"]>} [transform] without one, the workspace's is used
 * @property {string} [subject] the inputs and classes that its starting weights were given for
 */
/**
 * @typedef {Omit<Run, "answer"> & {pin: Pin, answer: Run["answer"] | null, error: unknown, floor: number | null}} PinnedRun
 *   `floor` is the least cross-entropy possible with its terms, known while the gap is charted
 */

export const MOST_PINS = 4;

/** @param {any} pin the server checks the rest */
function isPin(pin) {
  const { learner, transform } = pin ?? {};
  const terms = transform?.terms ?? [];
  return (
    modelsFor(task.value).includes(learner?.model) &&
    (learner.base === undefined || isBinary(learner.base?.model)) &&
    Array.isArray(terms) &&
    terms.every((term) => typeof term === "string")
  );
}

export const subject = computed(() => subjectOf(data.value));

/** @type {(pin: Pin) => Pin} */
const withoutLeftoverStart = (pin) =>
  (pin.subject ?? subject.value) === subject.value
    ? pin
    : { ...pin, learner: withoutGivenStart(pin.learner) };

const storedPins = computed(() => stored.value.pins);
/** @type {import("@preact/signals").ReadonlySignal<Pin[]>} */
export const pins = computed(() =>
  Array.isArray(storedPins.value)
    ? storedPins.value.filter(isPin).slice(0, MOST_PINS).map(withoutLeftoverStart)
    : [],
);

/**
 * @param {Pin} pin
 * @returns {Setup["transform"]}
 */
export const transformOf = (pin) =>
  pin.transform ? { degree: 1, terms: null, typed: [], scale: false, ...pin.transform } : transform.value;

const wantsFloor = computed(() => stored.value.y === "gap");

const job = computed(() => {
  const asked = pins.value.map((pin) => ({
    pin,
    setup: { ...sampling.value, learner: pin.learner, transform: transformOf(pin) },
  }));
  const isReady = asked.length && !asked.some(({ setup }) => missingStep(setup));
  return isReady ? { asked, view: view.value, isDraft: !!gesture.value, wantsFloor: wantsFloor.value } : null;
});
/** @typedef {NonNullable<typeof job.value>} Job */

const answered = signal(/** @type {{job: Job, runs: PinnedRun[]} | null} */ (null));

/** One for each pin, trailing the workspace by one round of requests at most. */
export const pinnedRuns = computed(() => {
  const runs = (job.value && answered.value?.runs) || [];
  return runs.filter(
    ({ setup }) => setup.data.task === task.value && setup.data.inputs === data.value.inputs,
  );
});
export const arePinsSettled = computed(
  () => !job.value || (job.value === answered.value?.job && !job.value.isDraft),
);

/**
 * Newton's method gets to the bottom in a few steps; on separable points, as near to 0 as matters.
 * @param {Setup} setup
 * @param {Hypothesis} hypothesis of the run whose floor is wanted
 */
function floorRequest(setup, { kind }) {
  const model = kind === "multinomial" ? "multinomial" : "logistic";
  const { route, body } = trainRequest({
    ...setup,
    learner: { model, optimizer: "newton", max_steps: 100, tolerance: 1e-12 },
  });
  return { route, body: { ...body, test: undefined, view: null } };
}

/** The last round's answers by request, so that adding a pin does not train the others again. */
let remembered = /** @type {Map<string, Promise<any>>} */ (new Map());

const trainPins = newestOnly(async (/** @type {Job} */ current, unwanted) => {
  const { asked, isDraft } = current;
  const round = /** @type {typeof remembered} */ (new Map());
  /** @param {{route: string, body: object}} request */
  function ask(request) {
    const key = JSON.stringify(request);
    const answer = round.get(key) ?? remembered.get(key) ?? post(request.route, request.body, unwanted);
    round.set(key, answer);
    answer.catch(() => round.delete(key));
    return answer;
  }
  const runs = asked.map(async ({ pin, setup }) => {
    const learner = effectiveLearner(setup);
    const run = { pin, setup, learner, isDraft, answer: null, error: null, floor: null };
    const { route, body } = trainRequest(setup);
    const view = viewRequest(current.view, setup.data.inputs);
    const extras = {
      view,
      trace: isIterative(learner),
      diagnose: false,
      ...(isDraft && { test: undefined }),
    };
    try {
      const answer = await ask({ route, body: { ...body, ...extras } });
      const best =
        current.wantsFloor && "cross_entropy" in answer.e_in
          ? await ask(floorRequest(setup, answer.hypothesis))
          : null;
      return { ...run, answer, floor: best?.e_in.cross_entropy ?? null };
    } catch (error) {
      return { ...run, error };
    }
  });
  const finished = await Promise.all(runs);
  remembered = round;
  if (!unwanted.aborted) answered.value = { job: current, runs: finished };
});

/** The pinned runs, kept up to date while the component is on the page. */
export function usePinnedRuns() {
  useSignalEffect(() => {
    const current = job.value;
    if (current) untracked(() => trainPins(current));
    else answered.value = null;
  });
  useEffect(() => () => setterOf(answered)(null), []);
  return pinnedRuns.value;
}
