// The numbers in a step's words. The server works them out from what is on screen.
import { useRef } from "preact/hooks";
import { asked } from "../experiments/asked.js";
import { effectiveLearner, trainRequest } from "../state/request.js";
import { gesture, handWeights, view } from "../state/store.js";
import { setup } from "../state/trainer.js";
import { useAnswer } from "../ui/hooks.js";

/** @typedef {{values: import("./words.js").Values, holds: (boolean | null)[], right: (boolean | null)[]}} Measurement */

/** @type {Measurement} */
const NOTHING = { values: {}, holds: [], right: [] };

function screen() {
  const { X, y, test, holdout, transform, seed } = trainRequest(setup.peek()).body;
  const { preset, generated } = setup.peek().data;
  const { edited, ...dataset } = preset ?? {};
  const weights = handWeights.peek();
  return {
    ...{ X, y, test, holdout, transform, seed },
    learner: effectiveLearner(setup.peek()),
    dataset: preset && generated ? dataset : null,
    weights: Array.isArray(weights?.[0]) ? null : weights,
    view: view.peek(),
    experiment: asked.peek(),
  };
}

/**
 * @param {string} lesson
 * @param {number | null} step null until the playground shows it
 * @returns {{measurement: Measurement | null, error: unknown, isCurrent: boolean}}
 *   during an edit, the last measurement of this step
 */
export function useMeasurement(lesson, step) {
  const hasPoints = setup.value.data.y.length > 0;
  // Some lessons train many models, so a drag is measured when it ends.
  const rested = useRestingValue([setup.value, handWeights.value, view.value, asked.value]);
  const { answer, error, request, isCurrent } = useAnswer(
    () =>
      step !== null && hasPoints
        ? { route: "lessons/measure", body: { lesson, step, screen: screen() } }
        : null,
    [lesson, step, hasPoints, ...rested],
  );
  if (step !== null && !hasPoints) return { measurement: NOTHING, error: null, isCurrent: true };
  const isThisStep = step !== null && request?.body.step === step;
  return {
    measurement: isThisStep ? (answer ?? NOTHING) : null,
    error: isThisStep ? error : null,
    isCurrent: isThisStep && isCurrent && !gesture.value,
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
