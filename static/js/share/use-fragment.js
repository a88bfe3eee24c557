import { pause } from "../api.js";
import { recordedFrame } from "../state/frames.js";
import { isEmbedded } from "../state/interface.js";
import { canUndo, workspace } from "../state/store.js";
import { useLoaded } from "../ui/use-loaded.js";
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
  /** @type {(outdated: AbortSignal) => Promise<string | null>} */
  async function make(outdated) {
    await pause(fragment === undefined ? 0 : delay);
    return outdated.aborted ? null : makeFragment();
  }
  const { value: fragment } = useLoaded(make, [workspace.value, recordedFrame.value]);
  return fragment;
}
