// The hypothesis on show (learned, a frame of its training, or set by hand) and how it does on the points.
import { computed, signal } from "@preact/signals";
import { assess } from "../math/errors.js";
import { rowsOf, withWeights } from "../math/hypothesis.js";
import { frame, weightsAt } from "./frames.js";
import { baseOf } from "./learners.js";
import { isSameSpace } from "./outdated-settings.js";
import { pickRows } from "./points.js";
import { testPoints } from "./request.js";
import { data, evaluation, handWeights, inputs, projection, task, view } from "./store.js";
import { prompt, run, setup } from "./trainer.js";

/** The newest run, unless it was for another kind of data, or cannot be drawn yet. */
export const trained = computed(() => {
  if (inputs.value > 2 && !projection.value) return null;
  const shape = run.value?.setup.data;
  return !prompt.value && shape?.task === task.value && shape.inputs === inputs.value ? run.value : null;
});

/** @type {typeof trained.value} */
let lastFullRun = null;

/** As `trained`, but it waits out the drafts of a moving drag, which have no trace. */
export const fullyTrained = computed(() => {
  if (!trained.value?.isDraft) lastFullRun = trained.value;
  return lastFullRun;
});

/** False while the weights on show are still those of another model, other terms or other classes. */
export function canLendWeights() {
  const [ran, current] = [trained.peek()?.setup, setup.peek()];
  /** @param {typeof current} setup */
  const modelsOf = ({ learner }) => `${learner.model} ${baseOf(learner).model}`;
  return ran !== undefined && modelsOf(ran) === modelsOf(current) && isSameSpace(ran, current);
}

/** @param {number[] | number[][]} weights */
const shapeOf = (weights) => `${Array.isArray(weights[0])} ${rowsOf(weights).map((row) => row.length)}`;

export const source = computed(() => {
  if (frame.value !== null) return "playback";
  const learned = trained.value?.answer.hypothesis.weights;
  return learned && handWeights.value && shapeOf(learned) === shapeOf(handWeights.value) ? "hand" : "learned";
});

/** @type {import("@preact/signals").ReadonlySignal<Model | null>} */
export const model = computed(() => {
  const answer = trained.value?.answer ?? null;
  if (!answer || source.value === "learned") return answer;
  return withWeights(answer, frame.value === null ? handWeights.value : weightsAt(frame.value));
});

/** The model on show, as a function of the plot's own inputs. */
export const plottedModel = computed(() => (projection.value?.model ?? model).value);

/**
 * Any model as a function of the plot's inputs; null where the plot has no place for it, or none yet.
 * @param {Model} whole
 */
export const onPlot = (whole) => (inputs.value > 2 ? (projection.value?.flatten(whole) ?? null) : whole);

const contouring = signal(/** @type {typeof import("../math/picture.js") | null} */ (null));
const conics = signal(/** @type {typeof import("../math/conic.js") | null} */ (null));

/** Fetches the code that draws a hypothesis that the server has not seen, and names its boundary. */
export async function loadContouring() {
  [contouring.value, conics.value] = await Promise.all([
    import("../math/picture.js"),
    import("../math/conic.js"),
  ]);
}

export const conic = computed(
  () =>
    model.value && inputs.value === 2 && conics.value?.conicOf(model.value.hypothesis, model.value.postfix),
);

/** @type {import("@preact/signals").ReadonlySignal<Picture | null>} */
export const picture = computed(() => {
  const answer = trained.value?.answer;
  if (!answer || !model.value) return null;
  if (projection.value) return projection.value.picture.value;
  // The server gives one input a curve, but classes on a line are drawn as bands.
  const isDrawn = source.value === "learned" && (inputs.value === 2 || task.value === "regression");
  return isDrawn ? answer : (contouring.value?.pictureOf(model.value, view.value, inputs.value) ?? null);
});

/** An answer may be one edit behind. @param {number[] | null | undefined} rows */
const stillThere = (rows) => rows?.filter((row) => row < data.value.y.length) ?? [];

const testRows = computed(() =>
  stillThere(evaluation.value === "holdout" ? (data.value.heldOut ?? trained.value?.answer.held_out) : null),
);
export const validationRows = computed(() => stillThere(trained.value?.answer.validation_rows));
/** The rows of X that training did not use. */
export const heldOutRows = computed(() => new Set([...testRows.value, ...validationRows.value]));

/** The points, with the split that is on show written into them, so that an edit does not deal it again. */
export function withShownSplit() {
  const [dealt, current] = [trained.peek(), setup.peek()];
  const heldOut = dealt?.answer.held_out;
  const isTheirs = /** @type {const} */ (["data", "holdout", "seed"]).every(
    (part) => dealt?.setup[part] === current[part],
  );
  return heldOut && isTheirs && !current.data.heldOut ? { ...current.data, heldOut } : current.data;
}

/** The rows of X that training used. */
export const trainingRows = computed(() =>
  [...data.value.y.keys()].filter((row) => !heldOutRows.value.has(row)),
);

/** @type {import("@preact/signals").ReadonlySignal<Points>} */
export const inSample = computed(() =>
  heldOutRows.value.size ? pickRows(data.value, trainingRows.value) : data.value,
);

export const outOfSample = computed(() =>
  evaluation.value === "holdout"
    ? pickRows(data.value, testRows.value)
    : testPoints({ data: data.value, evaluation: evaluation.value }),
);

/** The server's answer, if it speaks of exactly what is on show. */
const exactAnswer = computed(() => {
  const isExact =
    trained.value?.setup.data === data.value && trained.value.setup.evaluation === evaluation.value;
  return isExact && source.value === "learned" ? trained.value?.answer : null;
});

const onAllRows = computed(() => model.value && assess(model.value, data.value));
const onTestPoints = computed(() =>
  model.value && outOfSample.value.y.length ? assess(model.value, outOfSample.value) : null,
);

/** One for each row of X. */
export const predictions = computed(
  () => exactAnswer.value?.predictions ?? onAllRows.value?.predictions ?? null,
);

/** Each point's true class and the model's guess, in sample and, if there are test points, out of it. */
export const guesses = computed(() => ({
  in: { y: inSample.value.y, guessed: trainingRows.value.map((row) => predictions.value?.[row] ?? null) },
  out: onTestPoints.value && { y: outOfSample.value.y, guessed: onTestPoints.value.predictions },
}));

export const eIn = computed(() => {
  if (exactAnswer.value) return exactAnswer.value.e_in;
  if (!model.value) return null;
  return (heldOutRows.value.size ? assess(model.value, inSample.value) : onAllRows.value)?.errors ?? null;
});

export const eOut = computed(() => exactAnswer.value?.e_out ?? onTestPoints.value?.errors ?? null);
