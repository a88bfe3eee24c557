// What a link holds: the ways in which a workspace differs from version 1's defaults. See docs/workspace.md.

import { ApiError, BASE, describeError } from "../api.js";
import { t } from "../i18n.js";
import { generate } from "../state/presets.js";
import { readWorkspace, WorkspaceError } from "../state/read-workspace.js";
import { isSameJson } from "../state/workspace.js";
import { DamagedLink, decodeFragment, encodeFragment } from "./fragment-codec.js";
import { canPack, packPoints, unpackPoints } from "./packed-points.js";

// Links that are already out there rely on these values. They never follow the page's own defaults.
const VERSION_1 = {
  settings: {
    learner: { model: "logistic", eta: 4, max_steps: 200 },
    evaluation: "generator",
    holdout: 0.25,
    validation: null,
    seed: 0,
    weights: null,
    view: { x1: [-1, 1], x2: [-1, 1] },
    tab: "training",
    views: {},
  },
  transform: { degree: 1, terms: null, typed: [], scale: false },
  display: { heat: true, target: true, mistakes: true, generatorPoints: false },
  data: {
    task: "classification",
    inputs: 2,
    labels: null,
    columns: null,
    presetRows: null,
    heldOut: null,
    oneVsRest: null,
  },
  freshPoints: 1000,
};

/**
 * @param {object} values
 * @param {Record<string, unknown>} defaults
 * @returns {Record<string, unknown> | undefined} undefined, which JSON leaves out, if nothing differs
 */
function changes(values, defaults) {
  const changed = Object.entries(values).filter(
    ([name, value]) => value !== undefined && !isSameJson(value, defaults[name]),
  );
  return changed.length ? Object.fromEntries(changed) : undefined;
}

/** Spares a request for each edit of an embedded page. @type {{key: string, sample: Promise<Data>} | null} */
let newest = null;

/**
 * @param {PresetRequest} preset
 * @param {Data["task"]} task
 * @param {number} freshPoints
 */
function sampleOf({ name, n, noise, seed, params }, task, freshPoints) {
  const request = { name, n, noise, seed, params };
  const key = JSON.stringify([request, task, freshPoints]);
  if (newest?.key !== key) {
    newest = { key, sample: generate(request, task, freshPoints) };
    newest.sample.catch(() => {
      newest = null;
    });
  }
  return newest.sample;
}

/**
 * The sample is drawn again and compared, so only what a seed really gives is left out.
 * @param {Data} data
 */
async function packData({ X, y, test, preset, generated, ...facts }) {
  const size = generated?.test.y.length || VERSION_1.freshPoints;
  const sample = preset && (await sampleOf(preset, facts.task, size).catch(() => null));
  const drawn = sample?.generated;
  const points = packPoints({ X, y }, sample ?? undefined);
  const fresh = generated && {
    test: packPoints(generated.test, drawn?.test),
    target: isSameJson(generated.target, drawn?.target) ? undefined : generated.target,
  };
  const recipe = sample && preset && [preset.name, preset.n, preset.noise, preset.seed];
  return changes(
    {
      ...facts,
      sample: recipe,
      params: sample ? preset?.params : undefined,
      fresh: size,
      edited: sample ? preset?.edited : undefined,
      preset: sample ? undefined : preset,
      points,
      test: packPoints(test),
      generated: fresh,
    },
    {
      ...VERSION_1.data,
      sample: null,
      params: {},
      fresh: VERSION_1.freshPoints,
      edited: points !== undefined,
      preset: null,
      generated: sample ? {} : null,
    },
  );
}

/** @param {any} packed */
async function unpackData(packed = {}) {
  const { sample: recipe, params = {}, fresh = VERSION_1.freshPoints, points, test, ...rest } = packed;
  const { edited = points !== undefined, generated = recipe ? {} : null, ...facts } = rest;
  const data = { ...VERSION_1.data, preset: null, ...facts };
  const [name, n, noise, seed] = recipe ?? [];
  const sample = recipe && (await sampleOf({ name, n, noise, seed, params }, data.task, fresh));
  const { target = sample?.generated.target ?? null } = generated ?? {};
  return {
    ...data,
    ...unpackPoints(points, sample),
    test: unpackPoints(test),
    preset: sample ? { ...sample.preset, edited } : data.preset,
    generated: generated && { test: unpackPoints(generated.test, sample?.generated.test), target },
  };
}

/**
 * The work that is shelved in the other modes stays behind.
 * @param {Workspace} workspace
 * @param {number | null} frame where playback stands
 * @param {boolean} isOwn whether it carries the visitor's own edits, which no other link holds
 * @returns {Promise<string | null>} null if it is too large for a link
 */
export async function toFragment(workspace, frame = null, isOwn = false) {
  const { version, shelf, data, transform, display, ...settings } = workspace;
  if (![data, data.test].every(canPack)) return null;
  const contents = {
    ...changes(settings, VERSION_1.settings),
    transform: changes(transform, VERSION_1.transform),
    display: changes(display, VERSION_1.display),
    frame: frame ?? undefined,
    own: isOwn || undefined,
    data: await packData(data),
  };
  return encodeFragment(contents, data.inputs > 2 ? 2 : 1);
}

/**
 * @param {string} fragment
 * @returns {Promise<{workspace: Workspace, frame: number | null, isOwn: boolean}>}
 * @throws {Error} whose message is ready to show
 */
export async function fromFragment(fragment) {
  const contents = decodeFragment(fragment);
  try {
    const { data, transform, display, frame, own, ...settings } = contents;
    const workspace = readWorkspace({
      ...VERSION_1.settings,
      ...settings,
      version: 1,
      transform: { ...VERSION_1.transform, ...transform },
      display: { ...VERSION_1.display, ...display },
      data: await unpackData(data),
    });
    return { workspace, frame: Number.isInteger(frame) ? frame : null, isOwn: own === true };
  } catch (error) {
    if (error instanceof ApiError || error instanceof WorkspaceError) {
      throw new Error(t("link.refused", { reason: describeError(error) }));
    }
    throw error instanceof DamagedLink ? error : new DamagedLink();
  }
}

/**
 * @param {string} fragment
 * @param {"" | "?embed"} query
 */
export const addressOf = (fragment, query = "") => `${BASE.origin}${BASE.pathname}${query}#${fragment}`;
