// The experiment on screen, for a lesson to read.
import { signal } from "@preact/signals";

/**
 * @typedef {object} Experiment
 * @property {string} name
 * @property {boolean} isFinished complete, and for the current set-up
 * @property {any} result the REST answer's fields over all batches; null before the first
 */
export const experiment = signal(/** @type {Experiment | null} */ (null));
