// Puts a step's figure on the stage, and hides the tools that the step does not need.
import { batch, signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { drawing, hiddenParts, isCodeOpen, onStage } from "../state/interface.js";
import { tab } from "../state/store.js";

/** @typedef {import("../state/interface.js").PagePart} PagePart */

/** The parts of the page behind each of a lesson file's `tools`. @type {Record<string, PagePart[]>} */
const TOOLS = {
  points: ["tools"],
  playback: ["playback", "update"],
  formula: ["formula"],
  tabs: ["tablist", "view-controls", "notes"],
};
/** Before the prediction there is no model for these to speak of. @type {PagePart[]} */
const ABOUT_THE_MODEL = ["scores", "formula", "notes", "playback", "legend"];

/** The student has asked for the hidden tools. */
export const showsAllTools = signal(false);

/**
 * @param {Lesson} lesson
 * @param {number} step
 * @returns {PagePart[]}
 */
function partsToHide(lesson, step) {
  const { figure, tools, scene } = lesson.steps[step];
  const hasViews = figure !== "plot" || (step > 0 && (scene.tab !== "none" || showsAllTools.value));
  const unneeded = Object.keys(TOOLS).filter((tool) => !showsAllTools.value && !tools.includes(tool));
  return [
    ...unneeded.flatMap((tool) => TOOLS[tool]),
    ...(step === 0 && !lesson.show_model ? ABOUT_THE_MODEL : []),
    ...(step === 0 ? TOOLS.tabs : []),
    ...(hasViews ? [] : /** @type {const} */ (["views"])),
    // The caption names the classes if they have names, and otherwise only invites a click.
    ...(lesson.point_sets[scene.points ?? -1]?.labels ? [] : /** @type {const} */ (["caption"])),
  ];
}

/**
 * @param {Lesson} lesson
 * @param {number} step the one whose scene is on show
 */
export function useArrangement(lesson, step) {
  useLayoutEffect(() => {
    const { figure, scene } = lesson.steps[step];
    batch(() => {
      drawing.value = figure === "plot" || figure === "tab" ? null : figure;
      onStage.value = drawing.value ? "drawings" : figure === "tab" ? scene.tab : "plot";
      isCodeOpen.value = false;
    });
  }, [step]);
  useLayoutEffect(() => {
    hiddenParts.value = partsToHide(lesson, step);
    if (hiddenParts.value.includes("playback")) isCodeOpen.value = false;
  }, [step, showsAllTools.value]);
}

/** @param {"plot" | "view"} figure the step's view is its drawing, or else its tab */
export function showFigure(figure) {
  onStage.value = figure === "plot" ? figure : drawing.value ? "drawings" : tab.value;
}

export function undoArrangement() {
  batch(() => {
    drawing.value = null;
    onStage.value = "plot";
    hiddenParts.value = [];
    isCodeOpen.value = false;
  });
}
