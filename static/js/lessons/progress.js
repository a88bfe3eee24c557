// How far the student has come in each lesson, kept in the browser.
import { isWhole } from "../math/numbers.js";
import { progressStore } from "../state/progress-store.js";

/** @typedef {{step: number, choice: number | null, done: boolean}} Progress */

const { all, newest, keep } = progressStore("lessons", "lessons");

/**
 * @param {string} id
 * @returns {Progress}
 */
export function progressOf(id) {
  const { step, choice, done } = all.value[id] ?? {};
  return { step: isWhole(step) ? step : 0, choice: isWhole(choice) ? choice : null, done: done === true };
}

/**
 * @param {string} id
 * @param {Partial<Progress>} changes
 */
export const record = (id, changes) => keep({ ...newest(), [id]: { ...progressOf(id), ...changes } });

export const forgetProgress = () => keep({});
