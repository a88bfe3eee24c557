// Keeps the student's work across reloads, and sets it aside when something else takes its place.
import { batch, effect, signal } from "@preact/signals";
import { t } from "../i18n.js";
import { announce, announcement, isEmbedded } from "./interface.js";
import { readStored, writeStored } from "./storage.js";
import { edit, gesture, handWeights, leaveScratch, ownWorkspace, startWith, undo } from "./store.js";
import { setup } from "./trainer.js";

/** @typedef {import("./workspace.js").Workspace} Workspace */
/** @typedef {{time: number, workspace: any, tab?: unknown}} SetAside */

const SAVE_DELAY_MS = 250;
const MOST_SET_ASIDE = 12;
const THIS_TAB = Math.random().toString(36).slice(2);

/** The shared workspace as this tab last read or wrote it. Any other is another tab's work. */
let sharedText = "null";

/** @returns {SetAside[]} */
function readSetAside() {
  const stored = isEmbedded ? null : readStored("earlier");
  return Array.isArray(stored) ? stored.filter((entry) => Number.isFinite(entry?.time)) : [];
}

export const earlierWork = signal(readSetAside());

/**
 * @param {unknown} workspace
 * @param {unknown} [tab] another tab that it is from. Each has one entry, so that two cannot flood the list.
 */
function setAside(workspace, tab) {
  const text = JSON.stringify(workspace);
  const others = readSetAside().filter(
    (entry) => !(tab && entry.tab === tab) && JSON.stringify(entry.workspace) !== text,
  );
  const kept = [{ time: Date.now(), workspace, tab }, ...others].slice(0, MOST_SET_ASIDE);
  earlierWork.value = kept;
  if (!isEmbedded && !writeStored("earlier", kept)) announce(t("storage.full"), "error");
}

/** @param {Partial<Workspace>} work */
const hasPoints = (work) => Boolean(work.data?.y.length);

/**
 * Makes `incoming` the student's workspace. What they had is one undo away, and listed under "Earlier work".
 * @param {Workspace} incoming
 */
export function adopt(incoming) {
  const own = ownWorkspace.peek();
  if ([own, ...Object.values(own.shelf)].some(hasPoints)) setAside(own);
  batch(() => {
    leaveScratch();
    edit(incoming, null);
  });
}

/**
 * Offers to undo the edit just made. The next edit ends the offer, since Undo would then take back that one.
 * @param {string} text
 * @param {string} label
 */
export function offerUndo(text, label) {
  announce(text, "info", { label, run: undo });
  const [offer, made, weights] = [announcement.peek(), setup.peek(), handWeights.peek()];
  const stop = effect(() => {
    if (setup.value === made && handWeights.value === weights) return;
    if (announcement.peek() === offer) announcement.value = null;
    stop();
  });
}

/** @returns {Promise<boolean>} whether there was a workspace to restore */
export async function restoreSaved() {
  if (isEmbedded) return false;
  const own = /** @type {SetAside | null} */ (readStored("workspace", "sessionStorage"));
  const isOverwritten = own && (readStored("tab") ?? own.tab) !== own.tab;
  const stored = isOverwritten ? own.workspace : readStored("workspace");
  if (stored === null) return false;
  sharedText = JSON.stringify(stored);
  // Fetched here, as a first visit has nothing to read.
  const { readWorkspace } = await import("./read-workspace.js");
  try {
    startWith(readWorkspace(stored));
    return true;
  } catch (error) {
    setAside(stored);
    announce(t("storage.unreadable", { reason: /** @type {Error} */ (error).message }), "error");
    return false;
  }
}

/**
 * This tab's copy is for a reload, and the shared one for the next visit.
 * @param {Workspace} work
 * @returns {boolean} whether it was kept
 */
function keep(work) {
  const shared = readStored("workspace");
  if (shared !== null && JSON.stringify(shared) !== sharedText) setAside(shared, readStored("tab"));
  const own = { workspace: work, tab: THIS_TAB };
  if (!writeStored("workspace", own, "sessionStorage")) writeStored("workspace", null, "sessionStorage");
  if (!writeStored("workspace", work)) return false;
  writeStored("tab", THIS_TAB);
  sharedText = JSON.stringify(work);
  return true;
}

export function keepSaving() {
  if (isEmbedded) return;
  let saved = ownWorkspace.peek();
  let hasWarned = false;
  const save = () => {
    if (saved === ownWorkspace.peek()) return;
    saved = ownWorkspace.peek();
    const isKept = keep(saved);
    if (!isKept && !hasWarned) announce(t("storage.full"), "error");
    hasWarned = !isKept;
  };
  effect(() => {
    if (ownWorkspace.value === saved || gesture.value) return;
    const timer = setTimeout(save, SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}
