// How far the student has come in each lesson, kept in the browser.
import { signal } from "@preact/signals";
import { readStored, writeStored } from "../state/storage.js";

/** @typedef {{step: number, choice: number | null, done: boolean}} Progress */

const KEY = "lessons";
const VERSION = 1;

/** @returns {any} */
const stored = () => readStored(KEY);

/** @returns {Record<string, any>} */
const readAll = () => (stored()?.version === VERSION ? { ...stored().lessons } : {});

const all = signal(readAll());

/** @param {unknown} value */
const isIndex = (value) => Number.isInteger(value) && Number(value) >= 0;

/**
 * @param {string} id
 * @returns {Progress}
 */
export function progressOf(id) {
  const { step, choice, done } = all.value[id] ?? {};
  return { step: isIndex(step) ? step : 0, choice: isIndex(choice) ? choice : null, done: done === true };
}

/** @param {Record<string, Progress>} lessons */
function keep(lessons) {
  all.value = lessons;
  // What a newer version wrote is not ours to replace.
  if (!(stored()?.version > VERSION)) writeStored(KEY, { version: VERSION, lessons });
}

/**
 * @param {string} id
 * @param {Partial<Progress>} changes
 */
export function record(id, changes) {
  // Another tab may have finished other lessons meanwhile.
  keep({ ...all.peek(), ...readAll(), [id]: { ...progressOf(id), ...changes } });
}

export const forgetProgress = () => keep({});
