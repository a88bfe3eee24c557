// Keeps the student's work across reloads, and sets it aside when something else takes its place.
import { batch, effect } from "@preact/signals";
import { t } from "../i18n.js";
import { setAside } from "./earlier-work.js";
import { setUnfolded } from "./folds.js";
import { announce, announcement, isEmbedded } from "./interface.js";
import { readStored, writeStored } from "./storage.js";
import { edit, gesture, leaveScratch, ownWorkspace, startWith, undo, workspace } from "./store.js";
import { hasPoints, modesOf } from "./workspace.js";

const SAVE_DELAY_MS = 250;
const THIS_TAB = Math.random().toString(36).slice(2);

/** The shared workspace as this tab last read or wrote it. Any other is another tab's work. */
let sharedText = "null";

/** The workspace that this page started from, which another tab or visit saved. @type {Workspace | null} */
let inherited = null;

/** The points that no preset could draw again, each as text. @param {Workspace} workspace */
const ownPoints = (workspace) =>
  modesOf(workspace)
    .flatMap(({ data }) => (data.preset?.edited === false ? [data.test] : [data, data.test]))
    .flatMap(({ X, y }) => X.map((x, row) => `${x} ${y[row]}`));

/** @type {(before: Workspace, after: Workspace) => boolean} */
function losesPoints(before, after) {
  const remaining = new Set(ownPoints(after));
  return ownPoints(before).some((point) => !remaining.has(point));
}

/** Sets the inherited workspace aside once `work` lacks any of its points. @param {Workspace} work */
function guardInherited(work) {
  if (!inherited || !losesPoints(inherited, work)) return;
  setAside(inherited);
  inherited = null;
}

/**
 * Lists work that was just replaced under "Earlier work".
 * @param {Workspace} own
 * @param {string} [message] announced, with a way back
 */
function keepReplaced(own, message) {
  // Said first, so that a full storage has the last word.
  if (message) announce(message, "info", { label: t("earlier.back"), run: () => adopt(own) });
  guardInherited(own);
  inherited = null;
  setAside(own);
}

/**
 * An edit that puts other points in place of the current ones. Any that were the student's own are kept.
 * @param {Partial<Workspace>} changes
 * @param {{partOf?: symbol | null, message?: string}} [options] `message` is announced if any were
 */
export function replacePoints(changes, { partOf, message } = {}) {
  const own = ownWorkspace.peek();
  edit(changes, partOf);
  if (losesPoints(own, ownWorkspace.peek())) keepReplaced(own, message);
}

/**
 * Makes `incoming` the student's workspace. What they had is one undo away, and listed under "Earlier work".
 * @param {Workspace} incoming
 * @param {{message?: string, isSpare?: boolean}} [options] `isSpare` if what they had is not worth listing
 */
export function adopt(incoming, { message, isSpare } = {}) {
  const own = ownWorkspace.peek();
  if (isSpare && inherited && !losesPoints(inherited, own)) inherited = null;
  if (!isSpare && modesOf(own).some(hasPoints)) keepReplaced(own, message);
  batch(() => {
    leaveScratch();
    edit(incoming, null);
    if (incoming.tab !== "training") setUnfolded("views", true);
  });
}

/**
 * Offers to undo the edit just made. The next edit ends the offer, since Undo would then take back that one.
 * @param {string} text
 * @param {string} label
 */
export function offerUndo(text, label) {
  announce(text, "info", { label, run: undo });
  const offer = announcement.peek();
  const { view, display, tab, views, ...made } = workspace.peek();
  const stop = effect(() => {
    const current = new Map(Object.entries(workspace.value));
    if (Object.entries(made).every(([name, part]) => current.get(name) === part)) return;
    if (announcement.peek() === offer) announcement.value = null;
    stop();
  });
}

/** @returns {Promise<boolean>} whether there was a workspace to restore */
export async function restoreSaved() {
  if (isEmbedded) return false;
  const own = /** @type {{workspace: unknown, tab: unknown} | null} */ (
    readStored("workspace", "sessionStorage")
  );
  const isOverwritten = own && (readStored("tab") ?? own.tab) !== own.tab;
  const stored = isOverwritten ? own.workspace : readStored("workspace");
  if (stored === null) return false;
  sharedText = JSON.stringify(stored);
  // Fetched here, as a first visit has nothing to read.
  const { readWorkspace } = await import("./read-workspace.js");
  try {
    inherited = readWorkspace(stored);
    startWith(inherited);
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
  const own = { workspace: work, tab: THIS_TAB };
  if (!writeStored("workspace", own, "sessionStorage")) writeStored("workspace", null, "sessionStorage");
  guardInherited(work);
  const shared = readStored("workspace");
  const isAnothers = shared !== null && JSON.stringify(shared) !== sharedText;
  // That tab may be closed, so its work is overwritten only once it is safe.
  if (isAnothers && !setAside(shared, readStored("tab"))) return false;
  if (!writeStored("workspace", work)) return false;
  writeStored("tab", THIS_TAB);
  sharedText = JSON.stringify(work);
  return true;
}

export function startAutosave() {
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
