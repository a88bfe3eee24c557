// Opening a link, without harm to the visitor's own work.
import { batch, effect } from "@preact/signals";
import { t } from "../i18n.js";
import { showFrame } from "../state/frames.js";
import { announce, announcement, isEmbedded, route } from "../state/interface.js";
import { adopt } from "../state/keeping.js";
import { loadPreset, OPENING_PRESETS } from "../state/presets.js";
import { readStored, writeStored } from "../state/storage.js";
import { canUndo, edit, leaveScratch, ownWorkspace, startWith, workspace } from "../state/store.js";
import { isSettled } from "../state/trainer.js";
import { checksum, DamagedLink } from "./envelope.js";
import { fromFragment } from "./link.js";

/** @typedef {import("../state/workspace.js").Workspace} Workspace */

/** Looking around is no work: the fingerprint leaves out how things are viewed. @param {Workspace} work */
const fingerprintOf = ({ view, display, tab, ...work }) => checksum(JSON.stringify(work));

/** @param {Workspace} work */
const hasPoints = ({ data, shelf }) =>
  [data, ...Object.values(shelf).map((shelved) => shelved.data)].some((points) => points?.y.length);

const isBlankPage = () => !hasPoints(ownWorkspace.peek()) && !canUndo.peek();

/** @param {Workspace} incoming */
function takeIn(incoming) {
  const own = ownWorkspace.peek();
  if (announcement.peek()?.text === t("link.damaged")) announcement.value = null;
  if (isEmbedded || isBlankPage()) {
    leaveScratch();
    startWith(incoming);
  } else if (readStored("opened-link") === fingerprintOf(own)) {
    // Were untouched links set aside too, a term's worth of them would push real work off the list.
    leaveScratch();
    edit(incoming, null);
  } else {
    // Said first, so that `adopt` has the last word if storage is full.
    if (hasPoints(own)) announce(t("link.opened"), "info", { label: t("link.back"), run: () => adopt(own) });
    adopt(incoming);
  }
  if (!isEmbedded) writeStored("opened-link", fingerprintOf(ownWorkspace.peek()));
}

/** @param {number} frame */
function showFrameOnceTrained(frame) {
  const { data } = workspace.peek();
  let isDone = false;
  const stop = effect(() => {
    if (isDone || !isSettled.value) return;
    isDone = true;
    if (workspace.peek().data === data) showFrame(frame);
    queueMicrotask(() => stop());
  });
}

/** With the link still in the address, a reload would open it again over later edits. */
function dropFromAddress() {
  // An embedded page saves nothing, so there a reload should start from the link.
  if (!isEmbedded) history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} fragment */
export async function openLink(fragment) {
  const opened = await fromFragment(fragment).catch((/** @type {Error} */ error) => error);
  if (route.peek() !== fragment) return;
  batch(() => {
    if (opened instanceof Error) {
      announce(opened.message, "error");
      // A sound link that this server refused stays in the address, to be tried again.
      if (opened instanceof DamagedLink) dropFromAddress();
      if (isBlankPage()) loadPreset(OPENING_PRESETS.classify);
    } else {
      takeIn(opened.workspace);
      if (opened.frame !== null) showFrameOnceTrained(opened.frame);
      dropFromAddress();
    }
    route.value = "";
  });
}
