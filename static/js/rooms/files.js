// A room's files: its grades, and its activities to use again.
import { t } from "../i18n.js";
import { download } from "../ui/download.js";
import { activityWith, putActivity } from "./outbox.js";
import { fetchFromRoom, snapshot } from "./room.js";

export const saveGrades = async () =>
  download(`grades-${snapshot.peek()?.code}.csv`, await fetchFromRoom("grades.csv"));

export async function saveActivities() {
  const text = JSON.stringify(await fetchFromRoom("activities"));
  download(`activities-${snapshot.peek()?.code}.json`, new Blob([text], { type: "application/json" }));
}

/** They come as drafts. One whose id is taken gets another, so nothing in the room is replaced. @param {File} file */
export async function loadActivities(file) {
  const saved = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  if (saved?.format === "linear-lab-activities" && saved.version > 1) throw new Error(t("rooms.file.newer"));
  if (saved?.format !== "linear-lab-activities" || !Array.isArray(saved.activities))
    throw new Error(t("rooms.file.other"));
  for (const { id: written, ...activity } of saved.activities) {
    const stem = String(written).replace(/[^\w-]/g, "");
    let id = stem;
    for (let copy = 2; activityWith(id); copy++) id = `${stem.slice(0, 55)}-${copy}`;
    await new Promise((resolve, reject) =>
      putActivity(id, { ...activity, state: "draft" }, (error) => (error ? reject(error) : resolve(null))),
    );
  }
}
