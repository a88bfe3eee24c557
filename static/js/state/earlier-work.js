// The list of work that was set aside, which all of the browser's tabs share.
import { signal } from "@preact/signals";
import { t } from "../i18n.js";
import { announce, isEmbedded } from "./interface.js";
import { readStored, writeStored } from "./storage.js";

/** @typedef {{time: number, workspace: any, tab?: unknown}} Entry its workspace may be one that cannot be read */

const MOST_ENTRIES = 30;

export const earlierWork = signal(/** @type {Entry[]} */ ([]));

/** An embedded page keeps a list of its own, in memory. @returns {Entry[]} */
function readEntries() {
  const stored = isEmbedded ? earlierWork.peek() : readStored("earlier");
  return Array.isArray(stored) ? stored.filter((entry) => Number.isFinite(entry?.time)) : [];
}

/** @param {Entry[]} entries */
function writeEntries(entries) {
  earlierWork.value = entries;
  const isKept = isEmbedded || writeStored("earlier", entries);
  if (!isKept) announce(t("storage.full"), "error");
  return isKept;
}

function refresh() {
  earlierWork.value = readEntries();
}
refresh();
addEventListener("storage", ({ key }) => (key ?? "earlier").endsWith("earlier") && refresh());

/** The same for two workspaces that differ only in how they are looked at. @param {any} workspace */
export const textOfWork = (workspace) =>
  JSON.stringify({ ...workspace, view: undefined, display: undefined, tab: undefined });

/** Whether a preset could draw all of its points again. @param {Entry} entry */
const isOnlySamples = ({ workspace }) =>
  [workspace, ...Object.values(workspace?.shelf ?? {})].every(
    (work) => work?.data?.preset?.edited === false && !work.data.test?.y?.length,
  );

/**
 * @param {unknown} workspace
 * @param {unknown} [tab] another tab that is still working on it. Its next version takes this one's place,
 *   so that two tabs cannot flood the list.
 * @returns {boolean} whether it was kept
 */
export function setAside(workspace, tab) {
  const [entries, text] = [readEntries(), textOfWork(workspace)];
  const twin = entries.find((entry) => textOfWork(entry.workspace) === text);
  const others = entries.filter((entry) => entry !== twin && !(tab && entry.tab === tab));
  // What was also set aside for another reason must outlast that tab's next version.
  const kept = [{ time: Date.now(), workspace, tab: twin && twin.tab !== tab ? undefined : tab }, ...others];
  // With no mere sample to drop, the index is −1: the oldest.
  if (kept.length > MOST_ENTRIES) kept.splice(kept.findLastIndex(isOnlySamples), 1);
  return writeEntries(kept);
}

/** @param {Entry} entry */
export function deleteEntry(entry) {
  const text = JSON.stringify(entry);
  writeEntries(readEntries().filter((other) => JSON.stringify(other) !== text));
}
