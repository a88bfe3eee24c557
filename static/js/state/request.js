// From a workspace to the REST request that trains it.
import { learnerFor } from "./learners.js";
import { pickRows } from "./points.js";
import { classesOf, NO_POINTS } from "./workspace.js";

/** @typedef {Pick<Workspace, "data" | "learner" | "transform" | "evaluation" | "holdout" | "validation" | "seed">} Setup */

/**
 * What the student must do before there is anything to train, as a locale key.
 * @param {Pick<Setup, "data" | "transform">} setup
 */
export function missingStep({ data, transform }) {
  if (!data.y.length) return "prompt.firstPoint";
  if (data.task === "classification" && data.y.every((label) => label === data.y[0]))
    return "prompt.secondClass";
  return transform.terms?.length === 0 ? "prompt.oneTerm" : null;
}

/** @param {Pick<Setup, "data" | "learner">} setup */
export const effectiveLearner = ({ data, learner }) =>
  data.task === "classification" ? learnerFor(learner, classesOf(data.y).length) : learner;

/** @param {Workspace["transform"]} transform */
export const transformRequest = ({ degree, terms, scale, mixed = true }) => ({
  ...(terms ? { terms } : { degree, ...(mixed ? {} : { mixed }) }),
  ...(scale ? { scale } : {}),
});

/**
 * The points behind E_out, unless they are held out. A class that training never saw cannot be scored.
 * @param {Pick<Setup, "data" | "evaluation">} setup
 * @returns {Points}
 */
export function testPoints({ data, evaluation }) {
  const points = { generator: data.generated?.test, test: data.test, holdout: null }[evaluation] ?? NO_POINTS;
  if (data.task === "regression") return points;
  const known = new Set(data.y);
  if (points.y.every((label) => known.has(label))) return points;
  const rows = [...points.y.keys()].filter((row) => known.has(points.y[row]));
  return pickRows(points, rows);
}

/**
 * The request that decides the weights and errors. The caller adds `view`, `trace` and `diagnose`.
 * @param {Setup} setup
 * @param {boolean} withFolds they decide nothing but E_val, and cost a training each
 * @returns {{route: string, body: Record<string, any>}}
 */
export function trainRequest(setup, withFolds = false) {
  const { data, transform, evaluation, holdout, validation, seed } = setup;
  const { model, ...options } = effectiveLearner(setup);
  const test = testPoints(setup);
  return {
    route: `train/${model}`,
    body: {
      X: data.X,
      y: data.y,
      transform: transformRequest(transform),
      seed,
      ...options,
      ...(test.y.length ? { test } : {}),
      ...(evaluation === "holdout" ? (data.heldOut ? { held_out: data.heldOut } : { holdout }) : {}),
      ...(validation && (withFolds || !validation.folds) ? { validation } : {}),
    },
  };
}

/**
 * The server draws no picture of more than two inputs.
 * @param {Workspace["view"]} view
 * @param {Data["inputs"]} inputs
 */
export const viewRequest = ({ x1, x2 }, inputs) =>
  inputs > 2 ? null : inputs === 1 ? { x1, resolution: 384 } : { x1, x2 };
