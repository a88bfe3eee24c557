// What the teacher changes inside a lesson's step, put on the phones and on the teacher's other devices.
import { useEffect } from "preact/hooks";
import { shownStep } from "../lessons/scenes.js";
import { generate } from "../state/presets.js";
import { readWorkspace } from "../state/read-workspace.js";
import { enterScratch, workspace } from "../state/store.js";
import { unsent } from "./outbox.js";
import { report } from "./parts.js";
import { snapshot } from "./room.js";

let received = /** @type {Workspace | null} */ (null);

/** Such a workspace is not sent back. @param {Workspace} work */
export const isTeachersChange = (work) => work === received;

/** The shared points and settings, with the lesson's own target, test points and names. @param {any} shared */
async function completed({ data: { X, y, preset }, views, ...settings }) {
  const own = workspace.peek();
  const sample = preset ? await generate(preset, own.data.task) : own.data;
  // A lesson knows the points that it added by their identity.
  const ownRows = new Map(own.data.X.map((row) => [String(row), row]));
  const rows = X.map((/** @type {number[]} */ row) => ownRows.get(String(row)) ?? row);
  const data = { ...sample, X: rows, y, preset: preset ?? own.data.preset };
  return readWorkspace({ ...own, ...settings, views: { ...own.views, ...views }, data });
}

/** @param {string | undefined} id of the activity on show */
export function useLessonChanges(id) {
  // From the snapshot, where the step and its workspace change together.
  const stored = snapshot.value?.activities.find((each) => each.id === id);
  const [lesson, step, shared] = [stored?.lesson, stored?.step, stored?.workspace];
  const isReady = Boolean(lesson) && shownStep.value?.id === lesson && shownStep.value?.step === step;
  useEffect(() => {
    if (!isReady || !shared || unsent(`activities/${id}`)?.workspace) return;
    let isWanted = true;
    completed(shared).then((work) => {
      received = work;
      if (isWanted && shownStep.peek()?.id === lesson) enterScratch(work);
    }, report);
    return () => {
      isWanted = false;
    };
  }, [isReady && JSON.stringify(shared)]);
}
