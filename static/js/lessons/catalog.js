// The lessons, in the page's language.
import { signal } from "@preact/signals";
import { get } from "../api.js";
import { language } from "../i18n.js";

/**
 * @typedef {Pick<Workspace, "learner" | "seed" | "weights" | "view" | "tab" | "views"> & {
 *   task: "classification" | "regression", display: Partial<Workspace["display"]>,
 *   transform: {degree?: number, terms?: string[], scale?: boolean},
 *   dataset?: PresetRequest, points?: number, add: Points | null,
 *   squares: boolean}} Scene
 */
/** @typedef {Points & {labels: string[] | null, inputs: string[] | null, images: string[] | null, credit: string | null}} PointSet */
/** @typedef {{text: string, otherwise: string | null, formula: string | null}} Paragraph */
/**
 * @typedef {{scene: Scene, figure: string, tools: string[], say: Paragraph[], controls: string[],
 *   try_next: string | null}} Step
 */
/**
 * @typedef {object} Lesson
 * @property {string} id
 * @property {number} lecture
 * @property {string} title
 * @property {string} question
 * @property {string[]} choices
 * @property {boolean} show_model
 * @property {PointSet[]} point_sets
 * @property {Step[]} steps the first is the question
 */
/** @typedef {import("../api.js").Refusal & {file: string, field: string, left_out: boolean}} Fault */
/** @typedef {{file: string, field: string, tex: string}} Formula LaTeX in a teacher's file */

export const catalog = signal(
  /** @type {{lessons: Lesson[], faults: Fault[], formulas: Formula[], language: string} | null} */ (null),
);
export const catalogError = signal(/** @type {unknown} */ (null));

export async function loadCatalog() {
  const wanted = language.peek();
  catalogError.value = null;
  try {
    const loaded = await get(`lessons/catalog?lang=${wanted}&colors=true`);
    if (wanted === language.peek()) catalog.value = { ...loaded, language: wanted };
  } catch (error) {
    catalogError.value = error;
  }
}

/** @param {Lesson} lesson */
export const linkTo = (lesson) => `#/lessons/${lesson.id}`;

/** Its place in the list, from 1. @param {Lesson} lesson */
export const numberOf = (lesson) => (catalog.value?.lessons.indexOf(lesson) ?? 0) + 1;

/** @param {Lesson} lesson */
export const lessonAfter = (lesson) => catalog.value?.lessons[numberOf(lesson)] ?? null;
