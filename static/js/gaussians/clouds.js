// The clouds of the Gaussian preset: one for each class, and perhaps one of outliers.
import { resample, USUAL_PARAMS, wantedPreset } from "../state/presets.js";

/** @typedef {{mean: number[], variance: number[]}} Gaussian */
/** @typedef {Gaussian & {n: number, label: number}} Outliers */
/** @typedef {Gaussian & {id: number | "outliers", slot: number}} Cloud a class's `id` is its slot */

export const paramsOf = () =>
  /** @type {{classes: Gaussian[], outliers?: Outliers}} */ ({
    ...USUAL_PARAMS.gaussians,
    ...wantedPreset.value?.params,
  });

/** The generator labels two classes by ±1, and more by their slots. @type {(slot: number, count: number) => number} */
export const labelOf = (slot, count) => (count === 2 ? 2 * slot - 1 : slot);

/** @returns {Cloud[]} */
export function clouds() {
  const { classes, outliers } = paramsOf();
  const own = classes.map((gaussian, slot) => ({ ...gaussian, id: slot, slot }));
  return outliers ? [...own, { ...outliers, id: "outliers", slot: Math.max(outliers.label, 0) }] : own;
}

/**
 * @param {Cloud["id"]} id
 * @param {Partial<Outliers>} changes
 * @param {boolean} keepsView as a drag needs
 */
export function changeCloud(id, changes, keepsView = false) {
  const params = paramsOf();
  const changed =
    id === "outliers"
      ? { outliers: { ...params.outliers, ...changes } }
      : { classes: params.classes.with(id, { ...params.classes[id], ...changes }) };
  resample({ params: { ...params, ...changed } }, keepsView);
}
