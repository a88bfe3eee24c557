// Puts a lesson's scenes on the playground, in a scratch workspace.
import { batch, signal } from "@preact/signals";
import { t } from "../i18n.js";
import { adopt } from "../state/autosave.js";
import { announce, isWithheld } from "../state/interface.js";
import { identityOf, keepRows } from "../state/points.js";
import { generate } from "../state/presets.js";
import { readWorkspace } from "../state/read-workspace.js";
import { data, edit, enterScratch, leaveScratch, mode, ownWorkspace, workspace } from "../state/store.js";
import { emptyData, inMode, isSameJson, WORKSPACE_VERSION } from "../state/workspace.js";

/** @typedef {import("./catalog.js").Scene} Scene */

/** What the playground shows. `sample` counts the presses of "New sample". */
export const shownStep = signal(
  /** @type {{id: string, step: number, scene: Scene, sample: number} | null} */ (null),
);
export const isPreparing = signal(false);
export const preparationFailure = signal(/** @type {{error: unknown, retry: () => unknown} | null} */ (null));

/** Counts the changes that were asked for, so that only the newest is applied. */
let newest = 0;

/** @param {import("./catalog.js").PointSet} points */
const columnsOf = ({ inputs }) => inputs && { inputs, target: "y" };

/** The points that a scene's `add` brought. @type {WeakSet<number[]>} */
const added = new WeakSet();

/** @param {number[][]} X */
export const addedRows = (X) => [...X.keys()].filter((row) => added.has(identityOf(X[row])));

/**
 * @param {Data} points
 * @param {Scene} scene
 * @returns {Data}
 */
function withAdded(points, { add }) {
  if (!add) return points;
  for (const x of add.X) added.add(x);
  const preset = points.preset && { ...points.preset, edited: true };
  return { ...points, X: [...points.X, ...add.X], y: [...points.y, ...add.y], preset };
}

/**
 * @param {Lesson} lesson
 * @param {Scene} scene
 * @param {number} sample
 * @returns {Promise<Data>}
 */
async function freshPoints(lesson, scene, sample, dataset = scene.dataset) {
  if (dataset && scene.dataset) {
    return withAdded(await generate({ ...dataset, seed: scene.dataset.seed + sample }, scene.task), scene);
  }
  const points = lesson.point_sets[scene.points ?? 0];
  const { X, y, labels } = points;
  const empty = emptyData(scene.task, X[0].length === 1 ? 1 : 2);
  return withAdded({ ...empty, X, y, labels, columns: columnsOf(points) }, scene);
}

/**
 * The points on screen, edits and all, if they can serve the next scene too.
 * @param {Scene} from
 * @param {Scene} to
 */
function keptPoints(from, to) {
  const points = data.peek();
  if (!isSameJson([from.dataset, from.points], [to.dataset, to.points])) return null;
  if (isSameJson(from.add, to.add)) return points;
  const rows = [...points.y.keys()].filter((row) => !added.has(identityOf(points.X[row])));
  return withAdded(from.add ? keepRows(points, rows) : points, to);
}

/**
 * Runs `prepare`, and then what it returns, unless something newer was asked for meanwhile.
 * @param {() => Promise<() => void>} prepare
 */
async function prepareThenApply(prepare) {
  const mine = ++newest;
  isPreparing.value = true;
  try {
    const apply = await prepare();
    if (newest !== mine) return;
    batch(apply);
    preparationFailure.value = null;
  } catch (error) {
    if (newest === mine) preparationFailure.value = { error, retry: () => prepareThenApply(prepare) };
  }
  if (newest === mine) isPreparing.value = false;
}

/**
 * @param {Lesson} lesson
 * @param {number} step
 * @param {{afresh?: boolean}} [options] `afresh` drops the student's edits and samples
 */
export function showStep(lesson, step, { afresh = false } = {}) {
  const before = !afresh && shownStep.peek()?.id === lesson.id ? shownStep.peek() : null;
  const { scene } = lesson.steps[step];
  const sample = before?.sample ?? 0;
  if (!shownStep.peek()) isWithheld.value = true;
  return prepareThenApply(async () => {
    const points = (before && keptPoints(before.scene, scene)) ?? (await freshPoints(lesson, scene, sample));
    const { learner, seed, weights, view, views, transform } = scene;
    const withholds = step === 0 && !lesson.show_model;
    const scratch = readWorkspace({
      ...{ version: WORKSPACE_VERSION, data: points, learner, seed, weights, view, views, transform },
      evaluation: points.generated ? "generator" : "test",
      display: { ...scene.display, ...(withholds ? { target: false } : {}) },
      tab: scene.tab === "none" || step === 0 ? "training" : scene.tab,
    });
    return () => {
      enterScratch(scratch);
      isWithheld.value = withholds;
      shownStep.value = { id: lesson.id, step, scene, sample };
    };
  });
}

/** Keeps the settings, and any size and noise that the student chose. @param {Lesson} lesson */
export function drawNewSample(lesson) {
  const current = shownStep.peek();
  if (!current || isPreparing.peek()) return;
  const sample = current.sample + 1;
  return prepareThenApply(async () => {
    const points = await freshPoints(lesson, current.scene, sample, data.peek().preset ?? undefined);
    return () => {
      edit({ data: points, evaluation: "generator" });
      shownStep.value = { ...current, sample };
    };
  });
}

/** The axes follow a change of language. @param {import("./catalog.js").PointSet} points */
export function renameAxes(points) {
  const columns = columnsOf(points);
  if (data.peek().columns && !isSameJson(columns, data.peek().columns)) {
    enterScratch({ ...workspace.peek(), data: { ...data.peek(), columns } });
  }
}

export function leaveLesson() {
  newest++;
  batch(() => {
    leaveScratch();
    shownStep.value = preparationFailure.value = null;
    isPreparing.value = isWithheld.value = false;
  });
}

/** Makes what is on screen the student's own. Their work in the other modes stays where it is. */
export function keepAsOwn() {
  adopt({ ...workspace.peek(), shelf: inMode(ownWorkspace.peek(), mode.peek()).shelf });
  announce(t("lessons.carried"));
}
