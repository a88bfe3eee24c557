// Set-ups that suit an experiment, each put in place as one undo step.
import { describeError } from "../api.js";
import { t } from "../i18n.js";
import { offerUndo, replacePoints } from "../state/autosave.js";
import { announce } from "../state/interface.js";
import { fittingView } from "../state/points.js";
import { generate, OPENING_PRESETS } from "../state/presets.js";
import { edit, mode, workspace } from "../state/store.js";
import { emptyData, inMode, modeOf, UNIT_VIEW } from "../state/workspace.js";

/** @param {number} degree */
const polynomial = (degree) => ({ degree, terms: null, typed: [], scale: false });

/**
 * @param {Data} data
 * @param {Partial<Workspace>} more
 */
function install(data, more) {
  const before = workspace.peek();
  replacePoints({
    ...inMode(before, modeOf(data)),
    data,
    views: before.views,
    view: data.inputs === 2 ? UNIT_VIEW : fittingView(data),
    evaluation: data.generated ? "generator" : "test",
    weights: null,
    ...more,
  });
  offerUndo(t("experiments.replaced"), t("experiments.undo"));
}

/**
 * @param {PresetRequest} preset
 * @param {Data["task"]} task
 * @param {Partial<Workspace>} more
 */
async function installSample(preset, task, more = {}) {
  const before = workspace.peek().data;
  try {
    const sample = await generate(preset, task);
    if (workspace.peek().data === before) install(sample, more);
  } catch (error) {
    announce(describeError(error), "error");
  }
}

/**
 * @param {number[]} x
 * @param {number[]} y
 */
const installCurve = (x, y) =>
  install(
    { ...emptyData("regression", 1), X: x.map((value) => [value]), y },
    { learner: { model: "linear-regression" }, transform: polynomial(1), view: UNIT_VIEW },
  );

/** @param {number[][]} X */
const installForShattering = (X) =>
  install(
    { ...emptyData("classification", 2), X, y: X.map((_, row) => row % 2) },
    { learner: { model: "pla" }, transform: polynomial(2) },
  );

// biome-ignore format: points
const SCATTERED = [[-0.7, 0.55], [0.1, 0.8], [0.75, 0.3], [0.45, -0.7], [-0.55, -0.5], [-0.1, 0.15], [0.3, -0.15]];
// Exactly on the circle of radius 0.65: rounded sines would leave them just off it, and shattered.
// biome-ignore format: points
const ON_A_CIRCLE = [[0.65, 0], [0.33, 0.56], [-0.33, 0.56], [-0.65, 0], [-0.33, -0.56], [0.33, -0.56]];

/** @type {Record<string, () => unknown>} */
export const SETUPS = {
  sample: () => installSample(OPENING_PRESETS[mode.peek()], workspace.peek().data.task),
  linear: () => edit({ transform: { ...workspace.peek().transform, degree: 1, terms: null } }),
  ridge: () => edit({ learner: { model: "regression-classifier" } }),
  holdout: () => edit({ evaluation: "holdout" }),
  outlier: () =>
    installCurve(
      [-0.9, -0.82, -0.71, -0.65, -0.55, -0.47, -0.38, -0.3, -0.22, -0.12, -0.03, 0.85],
      [-0.42, -0.2, -0.38, -0.12, -0.3, -0.05, -0.24, 0.06, -0.12, 0.13, -0.02, 0.4],
    ),
  three: () => installCurve([-0.6, 0.1, 0.7], [-0.4, 0.7, 0.45]),
  six: () => installForShattering(SCATTERED.slice(0, 6)),
  seven: () => installForShattering(SCATTERED),
  circle: () => installForShattering(ON_A_CIRCLE),
  coin: () =>
    installSample({ name: "coin", n: 20, noise: 0, seed: 4, params: {} }, "classification", {
      learner: { model: "regression-classifier" },
    }),
};
