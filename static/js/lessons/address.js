// The lessons' addresses: #/lessons, #/lessons/<id>, and #/lessons/<id>/<step> in a shared link.
import { signal } from "@preact/signals";
import { route } from "../state/interface.js";

/** The lesson on show and its step, for Share. */
export const openPlace = signal(/** @type {{id: string, step: number} | null} */ (null));

/**
 * What a room decides of a lesson. With a `step` but no `onStep`, the student only follows.
 * @typedef {{choice: number | null, onChoose?: (choice: number) => void, step?: number,
 *   onStep?: (step: number) => void, onEnd?: () => void}} Guidance
 */
export const guide = signal(/** @type {((id: string) => Guidance | null) | null} */ (null));

export function readAddress() {
  const [, , id = "", step = ""] = route.value.split("/");
  return { id, step: /^\d+$/.test(step) ? Number(step) : null };
}

/** With the step still in the address, a reload would undo the student's progress. @param {string} id */
export function dropStepFromAddress(id) {
  history.replaceState(null, "", `${location.pathname}${location.search}#/lessons/${id}`);
  route.value = `/lessons/${id}`;
}
