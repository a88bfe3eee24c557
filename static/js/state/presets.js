// Samples from the server's generators.
import { computed, signal } from "@preact/signals";
import { describeError, newestOnly, post } from "../api.js";
import { t } from "../i18n.js";
import { replacePoints } from "./autosave.js";
import { announce } from "./interface.js";
import { recall } from "./learners.js";
import { fittingView } from "./points.js";
import { data, edit, gesture, mode, workspace } from "./store.js";
import { emptyData, emptyWorkspace, inMode, isSameJson, modeOf, UNIT_VIEW } from "./workspace.js";

/** @typedef {import("./workspace.js").Mode} Mode */

/** @type {Record<Mode, string[]>} */
export const PRESETS = {
  classify: ["line", "soft", "circle", "xor", "moons", "rings", "spiral", "blobs", "gaussians"],
  curve: ["polynomial", "sine"],
  surface: ["plane"],
};

/** @type {Record<Mode, PresetRequest>} */
export const OPENING_PRESETS = {
  classify: { name: "line", n: 40, noise: 0, seed: 970, params: {} },
  curve: { name: "polynomial", n: 20, noise: 0.15, seed: 60, params: {} },
  surface: { name: "plane", n: 40, noise: 0.15, seed: 0, params: {} },
};

/** Curved targets need more points before their shape shows. @type {Record<string, number>} */
const USUAL_SIZES = {
  circle: 100,
  xor: 100,
  moons: 100,
  rings: 100,
  spiral: 200,
  blobs: 100,
  gaussians: 100,
  polynomial: 20,
  sine: 20,
};

/** @param {string} name */
export const usualSize = (name) => USUAL_SIZES[name] ?? 40;

/** The generator's defaults, for the controls that show them. @type {Record<string, PresetRequest["params"]>} */
export const USUAL_PARAMS = {
  gaussians: {
    classes: [
      { mean: [-0.35, -0.3], variance: [0.04, 0.04] },
      { mean: [0.35, 0.3], variance: [0.04, 0.04] },
    ],
  },
};

const GENERATOR_TEST_SIZE = 1000;
/** A thousand would be a seventh of the first load. */
const OPENING_TEST_SIZE = 250;

/**
 * For test points that are known to be a generator's, the request that gives them; else null.
 * @type {WeakMap<object, object | null>}
 */
const origins = new WeakMap();

/**
 * @param {PresetRequest} preset
 * @param {Data["task"]} task
 * @returns {Promise<Data>}
 */
export async function generate({ name, n, noise, seed, params }, task, testSize = GENERATOR_TEST_SIZE) {
  const request = { name, n, noise, seed, params };
  const dataset = { ...request, n_test: testSize };
  const { X, y, test, target } = await post("datasets/generate", dataset);
  // Two-class generators label by ±1, and −1 is slot 0.
  /** @param {number[]} labels */
  const slots = (labels) => (task === "regression" ? labels : labels.map((label) => Math.max(label, 0)));
  const testPoints = { X: test.X, y: slots(test.y) };
  origins.set(testPoints, dataset);
  return {
    ...emptyData(task, X[0].length),
    X,
    y: slots(y),
    preset: { ...request, edited: false },
    generated: { test: testPoints, target },
  };
}

/**
 * A request's `test`: the sample's name in place of its points, where that means the same.
 * Stored points may have been edited, so they are first compared with the generator's.
 * @param {Data} data
 * @param {Points | undefined} test
 * @param {boolean} mayCompare which takes a request
 */
export function shortTest({ preset, generated, task }, test, mayCompare) {
  if (!preset || !test || test !== generated?.test) return test;
  if (mayCompare && !origins.has(test)) {
    origins.set(test, null);
    generate(preset, task, test.y.length).then(
      (sample) => {
        const drawn = sample.generated?.test;
        if (drawn && isSameJson(drawn, test)) origins.set(test, origins.get(drawn) ?? null);
      },
      () => {}, // The points themselves will do.
    );
  }
  const dataset = origins.get(test);
  return dataset ? { dataset, class_numbers: true } : test;
}

/** The sample on its way, which the controls already show. */
export const pendingPreset = signal(/** @type {PresetRequest | null} */ (null));
export const wantedPreset = computed(() => pendingPreset.value ?? data.value.preset);

/** The points that a sample may replace; if the student has moved on, it is dropped. @type {Data | null} */
let replaceable = null;

const fetchSample = newestOnly(
  async (/** @type {{preset: PresetRequest, partOf: symbol | null, keepsView: boolean}} */ job) => {
    try {
      const sample = await generate(job.preset, data.peek().task);
      const { data: current, evaluation } = workspace.peek();
      if (current === replaceable && sample.task === current.task) {
        replaceable = sample;
        const isUnit = sample.inputs === 2 && sample.X.every((x) => x.every((value) => Math.abs(value) <= 1));
        const view = job.keepsView ? workspace.peek().view : isUnit ? UNIT_VIEW : fittingView(sample);
        replacePoints(
          { data: sample, view, evaluation: evaluation === "holdout" ? evaluation : "generator" },
          { partOf: job.partOf, message: t("earlier.kept") },
        );
      }
    } catch (error) {
      announce(describeError(error), "error");
    }
    if (pendingPreset.peek() === job.preset) pendingPreset.value = null;
  },
);

/**
 * @param {PresetRequest} preset
 * @param {symbol | null} partOf
 */
export function loadPreset(preset, partOf = gesture.peek(), keepsView = false) {
  replaceable = data.peek();
  pendingPreset.value = preset;
  return fetchSample({ preset, partOf, keepsView });
}

/** @param {Partial<PresetRequest>} changes */
export const resample = (changes, keepsView = false) =>
  loadPreset(
    { ...(wantedPreset.value ?? OPENING_PRESETS[mode.value]), ...changes },
    gesture.peek(),
    keepsView,
  );

/**
 * The workspace of a first visit. Pocket learns in a few visible steps, minimises the very error that the
 * page reports, and still draws a sensible line once a student has added a point that no line fits.
 */
export async function openingExample() {
  const data = await generate(OPENING_PRESETS.classify, "classification", OPENING_TEST_SIZE);
  return {
    ...emptyWorkspace(),
    data,
    learner: recall("pocket"),
    evaluation: /** @type {const} */ ("generator"),
  };
}

/** A mode opens on an example the first time. @param {Mode} mode */
export function switchMode(mode) {
  const current = workspace.peek();
  if (mode === modeOf(current.data)) return;
  const step = Symbol("switch");
  edit(inMode(current, mode), step);
  if (!current.shelf[mode]) loadPreset(OPENING_PRESETS[mode], step);
}
