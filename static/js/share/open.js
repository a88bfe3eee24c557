// Opening a link, without harm to the visitor's own work.
import { batch, effect } from "@preact/signals";
import { t } from "../i18n.js";
import { adopt } from "../state/autosave.js";
import { textOfWork } from "../state/earlier-work.js";
import { showFrame } from "../state/frames.js";
import { announce, announcement, isEmbedded, route } from "../state/interface.js";
import { loadPreset, OPENING_PRESETS } from "../state/presets.js";
import { readStored, writeStored } from "../state/storage.js";
import { canUndo, leaveScratch, ownWorkspace, startWith, workspace } from "../state/store.js";
import { isSettled } from "../state/trainer.js";
import { hasPoints, modesOf } from "../state/workspace.js";
import { checksum, DamagedLink } from "./fragment-codec.js";
import { fromFragment } from "./link.js";

const fingerprint = () => checksum(textOfWork(ownWorkspace.peek()));

const isBlankPage = () => !modesOf(ownWorkspace.peek()).some(hasPoints) && !canUndo.peek();

/** @param {{workspace: Workspace, isOwn: boolean}} link */
function openWorkspace({ workspace: incoming, isOwn }) {
  if (announcement.peek()?.text === t("link.damaged")) announcement.value = null;
  if (isEmbedded || isBlankPage()) {
    leaveScratch();
    startWith(incoming);
  } else {
    // A link that was never edited is not kept as earlier work: many of them would push real work off that list.
    adopt(incoming, { message: t("link.opened"), isSpare: readStored("opened-link") === fingerprint() });
  }
  if (!isEmbedded) writeStored("opened-link", isOwn ? null : fingerprint());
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
      openWorkspace(opened);
      if (opened.frame !== null) showFrameOnceTrained(opened.frame);
      dropFromAddress();
    }
    route.value = "";
  });
}
