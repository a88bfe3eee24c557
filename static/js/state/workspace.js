// The workspace: all that a student has set up, as one immutable JSON value. See docs/workspace.md.

/** @typedef {{X: number[][], y: number[]}} Points y is a class slot (0 is ×, 1 is ○, …) or a number */
/** @typedef {{x1: number[], x2: number[]}} View each is [low, high]; with one input, x2 is the vertical axis */
/** @typedef {{x: number[], value: (number | null)[]}} Curve */
/** @typedef {{boundary?: number[][][] | null, curve?: Curve | null, hypothesis?: any}} Target */
/** @typedef {{name: string, n: number, noise: number, seed: number, params: Record<string, unknown>}} PresetRequest */
/**
 * @typedef {object} Data
 * @property {"classification" | "regression"} task
 * @property {number} inputs
 * @property {number[][]} X
 * @property {number[]} y
 * @property {Points} test the student's own test points
 * @property {string[] | null} labels names of the class slots
 * @property {{inputs: string[], target: string} | null} columns names of the axes
 * @property {(PresetRequest & {edited: boolean}) | null} preset where the points came from
 * @property {{test: Points, target: Target | null} | null} generated the rest of the preset's answer
 * @property {number | null} presetRows how many of the first rows are the preset's; null for all
 * @property {number[] | null} heldOut the rows that a hold-out takes; null leaves them to its share and seed
 * @property {OneVsRest | null} oneVsRest
 */
/**
 * What one class against the rest was made from, so that another class can be chosen.
 * @typedef {object} OneVsRest
 * @property {string[]} classes
 * @property {number} chosen an index into `classes`, as are the entries below
 * @property {(number | null)[]} y each training point's own class, where it is known
 * @property {(number | null)[]} test
 */
/** @typedef {{model: string, base?: Learner, [option: string]: any}} Learner as the REST API takes it */
/**
 * @typedef {object} Transform
 * @property {number} degree
 * @property {string[] | null} terms hand-picked terms, which overrule the degree
 * @property {string[]} typed terms that were typed in, ticked or not
 * @property {boolean} scale
 * @property {boolean} [mixed] false leaves the products of different inputs out of the degree
 * @property {"on" | "undone"} [autoScale] if the page has turned `scale` on by itself
 */
/** @typedef {{first?: number, share?: number, folds?: number, shuffle?: boolean}} Validation as the REST API takes it */
/** @typedef {{heat: boolean, target: boolean, mistakes: boolean, generatorPoints: boolean}} Display */
/**
 * @typedef {object} Workspace
 * @property {number} version
 * @property {Data} data
 * @property {Learner} learner
 * @property {Transform} transform
 * @property {"generator" | "test" | "holdout"} evaluation where E_out comes from
 * @property {number} holdout
 * @property {Validation | null} validation
 * @property {number} seed
 * @property {number[] | number[][] | null} weights set by hand, in place of the learned ones
 * @property {View} view
 * @property {Display} display
 * @property {string} tab
 * @property {Record<string, any>} views each view's own settings, under its name
 * @property {Partial<Record<Mode, Partial<Workspace>>>} shelf the work in the other modes
 */
/** @typedef {"classify" | "curve" | "surface"} Mode */

/** The newest that can be read. */
export const WORKSPACE_VERSION = 2;
export const CLASS_SLOTS = 6;
/** The longest run whose trace has every step, so that playback can spell out each update. */
export const WHOLE_TRACE_STEPS = 500;
/** @type {View} */
export const UNIT_VIEW = { x1: [-1, 1], x2: [-1, 1] };
/** @type {Points} */
export const NO_POINTS = { X: [], y: [] };

/**
 * @param {Data["task"]} task
 * @param {Data["inputs"]} inputs
 * @returns {Data}
 */
export function emptyData(task, inputs) {
  return {
    task,
    inputs,
    ...NO_POINTS,
    test: NO_POINTS,
    labels: null,
    columns: null,
    preset: null,
    generated: null,
    presetRows: null,
    heldOut: null,
    oneVsRest: null,
  };
}

/**
 * @param {Pick<Data, "task" | "inputs">} data
 * @returns {Mode}
 */
export function modeOf({ task, inputs }) {
  if (task === "classification") return "classify";
  return inputs === 1 ? "curve" : "surface";
}

/**
 * @param {Mode} mode
 * @returns {Workspace}
 */
export function emptyWorkspace(mode = "classify") {
  const classifies = mode === "classify";
  return {
    version: 1,
    data: emptyData(classifies ? "classification" : "regression", mode === "curve" ? 1 : 2),
    learner: classifies
      ? { model: "logistic", max_steps: WHOLE_TRACE_STEPS }
      : { model: "linear-regression" },
    transform: { degree: 1, terms: null, typed: [], scale: false },
    evaluation: "test",
    holdout: 0.25,
    validation: null,
    seed: 0,
    weights: null,
    view: UNIT_VIEW,
    display: { heat: true, target: true, mistakes: true, generatorPoints: false },
    tab: "training",
    views: {},
    shelf: {},
  };
}

/**
 * Shelves the current mode's work and takes down the other's, so that switching loses nothing.
 * @param {Workspace} workspace
 * @param {Mode} mode
 * @returns {Workspace}
 */
export function inMode(workspace, mode) {
  if (mode === modeOf(workspace.data)) return workspace;
  const { version, display, tab, shelf, ...work } = workspace;
  const { [mode]: shelved, ...others } = shelf;
  return {
    ...emptyWorkspace(mode),
    ...shelved,
    display,
    tab,
    shelf: { ...others, [modeOf(work.data)]: work },
  };
}

/** The work in each mode, the current one first. @param {Workspace} workspace */
export const modesOf = (workspace) =>
  /** @type {Workspace[]} */ ([workspace, ...Object.values(workspace.shelf)]);

/**
 * The oldest version of the format that can hold the work, so that older releases open all they can.
 * @param {Workspace} workspace
 */
export const versionOf = (workspace) => (modesOf(workspace).some(({ data }) => data.inputs > 2) ? 2 : 1);

/** @param {Pick<Workspace, "data">} work */
export const hasPoints = ({ data }) => data.y.length + data.test.y.length > 0;

/**
 * The class slots in use, in order.
 * @param {number[]} y
 */
export const classesOf = (y) => [...new Set(y)].sort((a, b) => a - b);

/** Whether two parts of workspaces are equal as JSON. @type {(a: unknown, b: unknown) => boolean} */
export const isSameJson = (a, b) => JSON.stringify(a) === JSON.stringify(b);
