// Classes under the names that the student gave them.
import { classLabel, className } from "../plot/marks.js";
import { labels } from "../state/store.js";

/** @param {number} slot */
export const nameOfClass = (slot) => className(labels.value, slot);

/** @param {{slot: number}} props */
export const ClassLabel = ({ slot }) => classLabel(labels.value, slot);
