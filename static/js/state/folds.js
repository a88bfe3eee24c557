// Which parts of the page the student has unfolded. They stay so on the next visit.
import { signal } from "@preact/signals";
import { isEmbedded, isInLessons } from "./interface.js";
import { readStored, writeStored } from "./storage.js";

/** @typedef {"menu" | "data" | "model" | "features" | "tools" | "views"} Fold */

/** @type {Fold[]} */
const FOLDS = ["menu", "data", "model", "features", "tools", "views"];

const unfolded = signal(/** @type {Fold[]} */ ([]));

/** @param {Fold[]} folds */
function keep(folds) {
  unfolded.value = folds;
  if (!isEmbedded) writeStored("unfolded", folds);
}

const stored = readStored("unfolded");
// Whoever saved work on a page without folds knows every control, and would miss them.
const knowsAll = isEmbedded || (stored === null && readStored("workspace") !== null);
keep(FOLDS.filter((fold) => knowsAll || (Array.isArray(stored) && stored.includes(fold))));

/** A lesson chooses for itself what to show, through `hiddenParts`. @param {Fold} fold */
export const isUnfolded = (fold) => unfolded.value.includes(fold) || (isInLessons.value && fold !== "menu");

/** @type {(fold: Fold, isOpen: boolean) => void} */
export const setUnfolded = (fold, isOpen) =>
  keep(FOLDS.filter((each) => (each === fold ? isOpen : unfolded.peek().includes(each))));

/** A link may depend on any setting, so it shows them all. */
export const unfoldSettings = () =>
  keep(FOLDS.filter((fold) => fold !== "menu" || unfolded.peek().includes(fold)));
