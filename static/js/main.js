// Starts the page.
import { effect } from "@preact/signals";
import { render } from "preact";
import { describeError, pause } from "./api.js";
import { language, showLanguage, t } from "./i18n.js";
import { App } from "./panels/app.js";
import { isTypingIn, listenForTables, SHARE } from "./panels/dialogs.js";
import { restoreSaved, startAutosave } from "./state/autosave.js";
import { unfoldSettings } from "./state/folds.js";
import { announce, isInLessons, isOpeningLink, onStage, route, wantsRooms } from "./state/interface.js";
import { playOpening } from "./state/opening-replay.js";
import { openingExample } from "./state/presets.js";
import { scaleWhenNeeded } from "./state/scaling.js";
import { loadContouring } from "./state/shown.js";
import { redo, startWith, undo, workspace } from "./state/store.js";
import { hasStarted, keepTraining } from "./state/trainer.js";
import { dropTyping } from "./ui/controls.js";
import { html } from "./ui/html.js";
import { loadPart } from "./ui/lazy.js";

const EXAMPLE_WAIT_MS = 5000;

/** @param {KeyboardEvent} event */
function undoOrRedo(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  const box = /** @type {HTMLInputElement} */ (event.target);
  const isNumberBox = isTypingIn(box) && box.matches(".number");
  if (isTypingIn(box) && !isNumberBox) return;
  event.preventDefault();
  if (isNumberBox && (dropTyping(box) || box.closest("dialog"))) return;
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

async function openExample() {
  const empty = workspace.peek();
  const opened = openingExample().then(
    (example) => {
      if (workspace.peek() !== empty) return;
      startWith(example);
      if (!isInLessons.peek() && !wantsRooms.peek()) playOpening();
    },
    (error) => announce(describeError(error), "error"),
  );
  // Waiting avoids a flash of the empty plot, but a silent server must not leave a blank page.
  await Promise.race([opened, pause(EXAMPLE_WAIT_MS)]);
}

const reportMissingPart = () => announce(t("part.failed"), "error");

if (document.getElementById("old-browser")) throw new Error("This browser is too old for Linear Lab.");
await showLanguage(language.value);
startAutosave();
if (!(await restoreSaved()) && !isOpeningLink.value) await openExample();
keepTraining();
scaleWhenNeeded();
render(html`<${App} />`, document.body);
addEventListener("keydown", undoOrRedo);
listenForTables();
effect(() => {
  const fragment = route.value;
  if (!isOpeningLink.value) return;
  unfoldSettings();
  onStage.value = "plot";
  loadPart(SHARE).then(({ openLink }) => openLink(fragment), reportMissingPart);
});
effect(() => {
  if (!hasStarted.value) return;
  Promise.all([loadContouring(), import("./state/stale.js"), import("./state/plot-animation.js")]).catch(
    reportMissingPart,
  );
});
