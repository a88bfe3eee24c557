// Lends the playground to the room. The visitor's own workspace is parked behind it, as in a lesson.
import { batch, effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { goTo, readAddress } from "../lessons/address.js";
import { setAside } from "../state/earlier-work.js";
import {
  arePointsLocked,
  hiddenParts,
  isInLessons,
  isPractising,
  onStage,
  roomPanel,
  roomTestHint,
} from "../state/interface.js";
import { readWorkspace } from "../state/read-workspace.js";
import { enterScratch, leaveScratch, ownWorkspace, workspace } from "../state/store.js";
import { report } from "./parts.js";

export const isInPlayground = () => !isInLessons.value && !isPractising.value;

/** Whether the page is where this activity is shown. @param {{lesson?: string, id: string}} activity */
export const isAtActivity = ({ lesson }) => (lesson ? readAddress().id === lesson : isInPlayground());

/** @param {{lesson?: string, id: string}} activity */
export function showAddressOf(activity) {
  if (!isAtActivity(activity)) goTo(activity.lesson ? `/lessons/${activity.lesson}` : "/");
}

/** @param {Workspace} staged */
function keepEdits(staged) {
  const left = workspace.peek();
  const isEdited = left !== ownWorkspace.peek() && left.data.X !== staged.data.X;
  // As one tab's work, each such entry replaces the last, and so cannot crowd out the others.
  if (isEdited) setAside(left, "room");
}

/**
 * Shows `stored` for as long as it is rendered, and again whenever its content changes.
 * @param {{stored: object, panel?: unknown, hidden?: import("../state/interface.js").PagePart[],
 *   isLocked?: boolean, testHint?: string, onDisplaced: () => void}} props `panel` takes the place of the set-up's controls;
 *   `onDisplaced` is called if a file or a link takes the playground
 */
export function Staged({ stored, panel = null, hidden = [], isLocked = false, testHint = "", onDisplaced }) {
  const displaced = useRef(onDisplaced);
  displaced.current = onDisplaced;
  const isFree = isInPlayground();

  useLayoutEffect(() => {
    if (!isFree) return;
    /** @type {Workspace} */
    let staged;
    try {
      staged = readWorkspace(stored);
    } catch (error) {
      report(error);
      return;
    }
    enterScratch(staged);
    if (panel) onStage.value = "plot";
    const stopWatching = effect(() => {
      if (workspace.value === ownWorkspace.value) displaced.current();
    });
    const keep = () => keepEdits(staged);
    addEventListener("pagehide", keep);
    return () => {
      stopWatching();
      removeEventListener("pagehide", keep);
      keep();
      leaveScratch();
    };
  }, [JSON.stringify(stored), isFree]);

  useLayoutEffect(() => {
    if (!isFree) return;
    batch(() => {
      [roomPanel.value, hiddenParts.value, arePointsLocked.value] = [panel, hidden, isLocked];
      roomTestHint.value = testHint;
    });
    return () =>
      batch(() => {
        [roomPanel.value, arePointsLocked.value, roomTestHint.value] = [null, false, ""];
        // A lesson may have arranged the page for itself already.
        if (hiddenParts.peek() === hidden) hiddenParts.value = [];
      });
  });
  return null;
}
