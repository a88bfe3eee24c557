// A room's files: its grades, and its activities to use again.
import { language, t } from "../i18n.js";
import { download } from "../ui/download.js";
import { newId } from "./navigation.js";
import { plan, putActivity } from "./outbox.js";
import { fetchFromRoom, snapshot } from "./room.js";

const NEWEST_VERSION = 2;

/** @type {(name: string, path: string) => Promise<void>} */
export const saveFile = async (name, path) => download(name, await fetchFromRoom(path));

/** @param {string} gradebook "" for the plain file */
export function saveGrades(gradebook) {
  const name = `grades-${snapshot.peek()?.code}${gradebook && `-${gradebook}`}.csv`;
  return saveFile(name, `grades.csv${gradebook && `?for=${gradebook}&lang=${language.peek()}`}`);
}

export async function saveActivities() {
  const text = JSON.stringify(await fetchFromRoom("activities"));
  download(`activities-${snapshot.peek()?.code}.json`, new Blob([text], { type: "application/json" }));
}

/**
 * Adds to the plan, and replaces nothing. A room has each lesson once.
 * @param {any} saved the content of a file of saved activities
 * @param {"draft" | "open"} state
 */
export async function addActivities(saved, state) {
  if (saved?.format !== "linear-lab-activities" || !Array.isArray(saved.activities))
    throw new Error(t("rooms.file.other"));
  if (saved.version > NEWEST_VERSION) throw new Error(t("rooms.file.newer"));
  for (const { id: written, ...activity } of saved.activities) {
    if (activity.lesson && plan.peek().some(({ lesson }) => lesson === activity.lesson)) continue;
    const isFree =
      /^[a-z0-9][\w-]{0,59}$/i.test(written ?? "") &&
      !snapshot.peek()?.activities.some(({ id }) => id === written);
    await putActivity(isFree ? written : newId(activity), { ...activity, state });
  }
}

/** @param {File} file */
export const loadActivities = async (file) =>
  addActivities(await new Response(file).json().catch(() => null), "draft");
