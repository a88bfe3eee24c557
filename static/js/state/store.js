// The current workspace, and its history.
import { batch, computed, signal } from "@preact/signals";
import { polynomialTerms } from "../math/terms.js";
import { withoutLeftovers } from "./outdated-settings.js";
import { emptyWorkspace, modeOf } from "./workspace.js";

/** @typedef {{past: Workspace[], present: Workspace, future: Workspace[]}} History */

const UNDO_DEPTH = 200;

/**
 * @param {Workspace} present
 * @returns {History}
 */
const startingAt = (present) => ({ past: [], present, future: [] });

const history = signal(startingAt(emptyWorkspace()));
/** The student's own history, while a lesson borrows the playground. */
const ownHistory = signal(/** @type {History | null} */ (null));

export const workspace = computed(() => history.value.present);
export const ownWorkspace = computed(() => (ownHistory.value ?? history.value).present);
export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);

// Slices, so that dragging a point redraws only what reads the points.
export const data = computed(() => workspace.value.data);
export const learner = computed(() => workspace.value.learner);
export const transform = computed(() => workspace.value.transform);
export const evaluation = computed(() => workspace.value.evaluation);
export const holdout = computed(() => workspace.value.holdout);
export const validation = computed(() => workspace.value.validation);
export const seed = computed(() => workspace.value.seed);
export const handWeights = computed(() => workspace.value.weights);
export const display = computed(() => workspace.value.display);
export const tab = computed(() => workspace.value.tab);
export const views = computed(() => workspace.value.views);
export const task = computed(() => data.value.task);
export const inputs = computed(() => data.value.inputs);
export const labels = computed(() => data.value.labels);
export const mode = computed(() => modeOf(data.value));

/** How more than two inputs are shown, once that code has been fetched. */
export const projector = signal(/** @type {typeof import("../inputs/projection.js") | null} */ (null));
export const projection = computed(() => (inputs.value > 2 ? projector.value : null));
/** The points as the plot has them: the same rows, with one or two inputs. */
export const plotted = computed(() => (projection.value?.data ?? data).value);
export const isSurface = computed(() => modeOf(plotted.value) === "surface");
export const view = computed(() => projection.value?.view.value ?? workspace.value.view);

export const activeTerms = computed(
  () => transform.value.terms ?? polynomialTerms(transform.value.degree, inputs.value, transform.value.mixed),
);

/** The drag in progress, of a point or a slider. All of its edits make one undo step. */
export const gesture = signal(/** @type {symbol | null} */ (null));
/** @type {symbol | null} */
let recordedGesture = null;

export function beginGesture() {
  gesture.value ??= Symbol("gesture");
}

export function endGesture() {
  gesture.value = null;
}

/**
 * Makes an undoable change.
 * @param {Partial<Workspace>} changes
 * @param {symbol | null} partOf the gesture that asked for it, if the change arrives late
 */
export function edit(changes, partOf = gesture.peek()) {
  const { past, present } = history.peek();
  const continues = partOf !== null && partOf === recordedGesture;
  recordedGesture = partOf;
  history.value = {
    past: continues ? past : [...past.slice(1 - UNDO_DEPTH), present],
    present: withoutLeftovers(present, { ...present, ...changes }),
    future: [],
  };
}

/**
 * Changes how things are looked at. It is saved, but is no undo step, and undoing other steps keeps it.
 * @param {Partial<Pick<Workspace, "view" | "display" | "tab" | "views">>} changes
 */
export function adjust(changes) {
  const { past, present, future } = history.peek();
  const keys = /** @type {(keyof typeof changes)[]} */ (Object.keys(changes));
  /** A step that had a look of its own, such as an import or a link, keeps that. @param {Workspace} step */
  const adjusted = (step) =>
    keys.every((key) => step[key] === present[key]) ? { ...step, ...changes } : step;
  history.value = { past: past.map(adjusted), present: adjusted(present), future: future.map(adjusted) };
}

/** A view's own settings are in the workspace, so reloads, links and lessons carry them. @type {(name: string, changes: object) => void} */
export const changeViewSettings = (name, changes) =>
  adjust({ views: { ...views.peek(), [name]: { ...views.peek()[name], ...changes } } });

/**
 * @param {History["past"]} past
 * @param {Workspace} present
 * @param {History["future"]} future
 */
function setHistory(past, present, future) {
  recordedGesture = null;
  history.value = { past, present, future };
}

export function undo() {
  const { past, present, future } = history.peek();
  if (past.length) setHistory(past.slice(0, -1), past[past.length - 1], [present, ...future]);
}

export function redo() {
  const { past, present, future } = history.peek();
  if (future.length) setHistory([...past, present], future[0], future.slice(1));
}

/** @param {Workspace} present the start of a new history */
export function startWith(present) {
  history.value = startingAt(present);
}

/**
 * Shows a workspace that is never saved, with a history of its own, until `leaveScratch`.
 * @param {Workspace} scratch
 */
export function enterScratch(scratch) {
  batch(() => {
    ownHistory.value ??= history.peek();
    startWith(scratch);
  });
}

export function leaveScratch() {
  batch(() => {
    history.value = ownHistory.peek() ?? history.peek();
    ownHistory.value = null;
  });
}
