import { useEffect, useState } from "preact/hooks";
import { recordedFrame } from "../state/frames.js";
import { isEmbedded } from "../state/interface.js";
import { canUndo, workspace } from "../state/store.js";
import { toFragment } from "./link.js";

/** The link to what is on show. An embedded page saves nothing, so there it is all that holds the edits. */
export const makeFragment = () =>
  toFragment(workspace.peek(), recordedFrame.peek(), isEmbedded && canUndo.peek());

/**
 * Follows `makeFragment`.
 * @param {number} delay in milliseconds for which the workspace must rest before the link follows it
 * @returns {string | null | undefined} null if it is too large; undefined until the first is made
 */
export function useFragment(delay) {
  const [fragment, setFragment] = useState(/** @type {string | null | undefined} */ (undefined));
  const [shown, shownFrame] = [workspace.value, recordedFrame.value];
  useEffect(() => {
    let isCurrent = true;
    const make = () => makeFragment().then((made) => isCurrent && setFragment(made));
    const timer = setTimeout(make, fragment === undefined ? 0 : delay);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [shown, shownFrame]);
  return fragment;
}
