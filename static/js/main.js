// Starts the page.
import { effect } from "@preact/signals";
import { render } from "preact";
import { language, showLanguage, t } from "./i18n.js";
import { App } from "./panels/app.js";
import { isTypingIn, listenForTables } from "./panels/dialogs.js";
import { SHARE } from "./panels/parts.js";
import { announce, route } from "./state/interface.js";
import { keepSaving, restoreSaved } from "./state/keeping.js";
import { generate, OPENING_PRESETS } from "./state/presets.js";
import { loadContouring } from "./state/shown.js";
import { redo, startWith, undo } from "./state/store.js";
import { keepTraining } from "./state/trainer.js";
import { emptyWorkspace } from "./state/workspace.js";
import { html } from "./ui/html.js";
import { loadPart } from "./ui/lazy.js";

/** @param {KeyboardEvent} event */
function undoOrRedo(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTypingIn(event.target) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

async function openExample() {
  const data = await generate(OPENING_PRESETS.classify, "classification").catch(() => null);
  if (data) startWith({ ...emptyWorkspace(), data, evaluation: "generator" });
}

const reportMissingPart = () => announce(t("part.failed"), "error");

/** A fragment that is not one of the page's own "/…" routes is a shared link. */
const isLink = () => route.value !== "" && !route.value.startsWith("/");

await showLanguage(language.value);
keepSaving();
if (!restoreSaved() && !isLink()) await openExample();
keepTraining();
render(html`<${App} />`, document.body);
addEventListener("keydown", undoOrRedo);
listenForTables();
effect(() => {
  const fragment = route.value;
  if (isLink()) loadPart(SHARE).then(({ openLink }) => openLink(fragment), reportMissingPart);
});
loadContouring().catch(reportMissingPart);
