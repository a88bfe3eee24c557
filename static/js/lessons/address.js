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

/** Goes to one of the page's routes, leaving the present one out of the history. @param {string} path */
export function goTo(path) {
  history.replaceState(null, "", `${location.pathname}${location.search}#${path}`);
  route.value = path;
}
