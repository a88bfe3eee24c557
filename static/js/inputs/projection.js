// What the plot shows of a workspace with more than two inputs.
import { computed } from "@preact/signals";
import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { announce } from "../state/interface.js";
import { source, trained, model as wholeModel } from "../state/shown.js";
import { adjust, changeViewSettings, views, data as wholeData, workspace } from "../state/store.js";
import { UNIT_VIEW } from "../state/workspace.js";
import {
  editedThrough,
  flattened,
  inputNames,
  scoreFlattening,
  sliced,
  sliceFlattening,
} from "./flattening.js";

const MOST_NAMED = 2;

const stored = computed(() => views.value.inputs ?? {});
export const names = computed(() => inputNames(wholeData.value));

/** The inputs across and up, by their index. The score takes the place of the first. */
export const axes = computed(() => {
  const [across, up] = [stored.value.across, stored.value.up].map((name) => names.value.indexOf(name));
  return across >= 0 && up >= 0 && across !== up ? [across, up] : [0, 1];
});

export const wantsSlice = computed(() => stored.value.show === "slice");
/** Without a model there is no score. */
export const isSlice = computed(() => wantsSlice.value || !wholeModel.value);

/** The value of each input on the slice: its mean, unless the student has set another. */
export const heldAt = computed(() => {
  const { X } = wholeData.value;
  return names.value.map((name, input) => {
    const chosen = stored.value.at?.[name];
    return Number.isFinite(chosen) ? Number(chosen) : X.reduce((sum, x) => sum + x[input] / X.length, 0);
  });
});
export const hiddenInputs = computed(() =>
  [...names.value.keys()].filter((input) => !axes.value.includes(input)),
);
export const isAtMeans = computed(() =>
  hiddenInputs.value.every((input) => !Number.isFinite(stored.value.at?.[names.value[input]])),
);

/** @param {object} changes */
const withSettings = (changes) => ({ ...views.peek(), inputs: { ...stored.peek(), ...changes } });

/** Other axes need other ranges. @param {{show?: string, across?: string, up?: string}} changes */
export const chooseAxes = (changes) => adjust({ views: withSettings(changes), view: { ...UNIT_VIEW } });

/** @param {Record<string, number> | null} values by the input's name; null goes back to the means */
export const holdAt = (values) =>
  changeViewSettings("inputs", { at: values && { ...stored.peek().at, ...values } });

export const slice = computed(() => ({ axes: axes.value, at: heldAt.value }));

/** @param {Model | null} whole */
const flatteningFor = (whole) =>
  whole && !wantsSlice.value
    ? scoreFlattening(whole, axes.value[1], names.value)
    : sliceFlattening(slice.value, names.value, whole);

const flattening = computed(() => flatteningFor(wholeModel.value));

/** The axis holds still during playback, so that the points are seen to move along it. */
const finished = computed(() =>
  source.value === "playback" ? (trained.value?.answer ?? null) : wholeModel.value,
);
const stillFlattening = computed(() => flatteningFor(wantsSlice.value ? null : finished.value));
const stillData = computed(() => flattened(wholeData.value, stillFlattening.value));
const ownView = computed(() => workspace.value.view);
/** The workspace's [−1, 1]² stands for the view that fits. Ranges that were set for a score suit no inputs. */
const isFitting = computed(
  () => String([ownView.value.x1, ownView.value.x2]) === "-1,1,-1,1" || isSlice.value !== wantsSlice.value,
);

export const data = computed(() =>
  isSlice.value || source.value !== "playback"
    ? stillData.value
    : flattened(wholeData.value, flattening.value),
);
export const view = computed(() =>
  isFitting.value ? stillFlattening.value.fit(stillData.value) : ownView.value,
);
export const model = computed(() => flattening.value.model);
export const picture = computed(() => flattening.value.draw(view.value));

/**
 * Any model as a function of the plot's inputs. The score axis belongs to one model, so there it is null.
 * @param {Model} whole
 */
export const flatten = (whole) => (isSlice.value ? sliced(whole, slice.value) : null);

/**
 * A small plot's scene. On the score axis, each model has an axis of its own.
 * @param {Data} points
 * @param {Model} whole
 * @param {number} size of the grid
 */
export function sceneOf(points, whole, size) {
  const own = flatteningFor(whole);
  const flat = flattened(points, own);
  const range = wantsSlice.value ? view.value : own.fit(flat);
  return { data: flat, view: range, model: own.model, picture: own.draw(range, size) };
}

/**
 * @param {Data} whole
 * @param {(flat: Data) => Data} change what the plot asks for
 * @returns {Data} `whole` itself if that cannot be done
 */
export function edited(whole, change) {
  const after = editedThrough(whole, flattening.peek(), change);
  if (!after) {
    const action = { label: t("inputs.showSlice"), run: () => chooseAxes({ show: "slice" }) };
    announce(t("inputs.noEditing", { count: whole.inputs }), "info", action);
  } else if (isSlice.peek() && isFitting.peek()) {
    // Neither the ranges nor the axes may change under the pointer.
    adjust({ view: { ...view.peek() }, views: withSettings({ show: "slice" }) });
  }
  return after ?? whole;
}

/** Where the slice is, in words. */
const where = computed(() => {
  const values = hiddenInputs.value.map(
    (input) => `${names.value[input]} = ${formatNumber(heldAt.value[input])}`,
  );
  const listed = [...values.slice(0, MOST_NAMED), ...(values.length > MOST_NAMED ? ["…"] : [])].join(", ");
  return isAtMeans.value ? t("inputs.means", { listed }) : listed;
});

/** What the pictures of `sceneOf` show. */
export const smallCaption = computed(() => {
  const [across, up] = axes.value.map((input) => names.value[input]);
  return wantsSlice.value
    ? t("inputs.small.slice", { across, up, where: where.value })
    : t("inputs.small.score");
});

/** In what sense the plot is true. */
export const caption = computed(() => {
  const [shown, count] = [wholeModel.value, names.value.length];
  if (!shown) return t("inputs.caption.points", { count });
  const { kind, weights } = shown.hypothesis;
  const sort = kind === "regression" ? "fit" : "classes";
  if (!isSlice.value)
    return t(`inputs.caption.score.${Array.isArray(weights[0]) ? "lead" : sort}`, { count });
  return t(`inputs.caption.slice.${sort}`, { count, where: where.value });
});
