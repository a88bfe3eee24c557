// The numbers in a step's words. The server works them out from what is on screen.

import { useRef, useState } from "preact/hooks";
import { readSettings } from "../experiments/settings.js";
import { askedExperiment } from "../state/interface.js";
import { effectiveLearner, trainRequest } from "../state/request.js";
import { gesture, handWeights, view } from "../state/store.js";
import { setup } from "../state/trainer.js";
import { useAnswer } from "../ui/hooks.js";
import { addedRows, shownStep } from "./scenes.js";

/**
 * @typedef {object} Measurement
 * @property {import("./markup.js").Values} values
 * @property {(boolean | null)[]} holds
 * @property {(boolean | null)[]} right
 * @property {string[]} changed how the screen differs from the step's own set-up
 * @property {string[]} withdrawn "question", "try", "say.0", …
 * @property {string[]} unsure the same names
 */

/** The server leaves out the lists that are empty. */
const UNCHANGED = { changed: [], withdrawn: [], unsure: [] };
/** @type {Measurement} */
const NOTHING = {
  values: {},
  holds: [],
  right: [],
  changed: ["points"],
  withdrawn: ["question", "try"],
  unsure: [],
};

function experimentOnScreen() {
  // Which error or weight the charts show makes no difference to the experiment.
  const [shown, own] = [readSettings(), readSettings(shownStep.peek()?.scene.views.experiments ?? {})].map(
    ({ measure, weight, ...settings }) => JSON.stringify(settings),
  );
  return askedExperiment.peek() && { ...askedExperiment.peek(), adjusted: shown !== own };
}

function screen() {
  const { X, y, test, holdout, held_out, validation, transform, seed } = trainRequest(setup.peek()).body;
  const { preset, generated } = setup.peek().data;
  const { edited, ...dataset } = preset ?? {};
  return {
    ...{ X, y, test, holdout, held_out, validation, transform, seed },
    learner: effectiveLearner(setup.peek()),
    dataset: preset && generated ? dataset : null,
    added: addedRows(X),
    weights: handWeights.peek(),
    view: view.peek(),
    experiment: experimentOnScreen(),
  };
}

/**
 * @param {string} lesson
 * @param {number | null} step null until the playground shows it
 * @returns {{measurement: Measurement | null, error: unknown, isCurrent: boolean, retry: () => void}}
 *   during an edit, the last measurement of this step
 */
export function useMeasurement(lesson, step) {
  const hasPoints = setup.value.data.y.length > 0;
  const [attempt, setAttempt] = useState(0);
  const retry = () => setAttempt((count) => count + 1);
  // Some lessons train many models, so a drag is measured when it ends.
  const rested = useRestingValue([setup.value, handWeights.value, view.value, askedExperiment.value]);
  const { answer, error, request, isCurrent } = useAnswer(
    () =>
      step !== null && hasPoints
        ? { route: "lessons/measure", body: { lesson, step, screen: screen() } }
        : null,
    [lesson, step, hasPoints, attempt, ...rested],
  );
  if (step !== null && !hasPoints) return { measurement: NOTHING, error: null, isCurrent: true, retry };
  const isThisStep = step !== null && request?.body.step === step;
  return {
    measurement: isThisStep ? (answer ? { ...UNCHANGED, ...answer } : NOTHING) : null,
    error: isThisStep ? error : null,
    isCurrent: isThisStep && isCurrent && !gesture.value,
    retry,
  };
}

/**
 * @template Value
 * @param {Value} value
 * @returns {Value} as it was before the gesture in progress
 */
function useRestingValue(value) {
  const kept = useRef(value);
  if (!gesture.value) kept.current = value;
  return kept.current;
}
