// On a phone, ways to what the window has no room for: the question, and the step's other figure.
import { t } from "../i18n.js";
import { drawing, hiddenParts, onStage } from "../state/interface.js";
import { tab } from "../state/store.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";

function ToQuestion() {
  const scroll = () => document.querySelector(".lesson-question")?.scrollIntoView({ block: "end" });
  return html`<button type="button" class="lesson-shortcut to-question" data-testid="lesson-predict"
    title=${t("lessons.predict.help")} onClick=${scroll}>${t("lessons.predict")} ↓</button>`;
}

function SwapFigures() {
  function swap() {
    const view = drawing.value ? "drawings" : tab.value;
    onStage.value = onStage.value === "plot" ? view : "plot";
  }
  return (
    !hiddenParts.value.includes("views") &&
    html`<${IconButton} icon="swap" class="icon-button lesson-shortcut" label=${t("lessons.swap")} data-testid="lesson-swap" onClick=${swap} />`
  );
}

/** @param {{step: number}} props */
export const Shortcut = ({ step }) => (step === 0 ? html`<${ToQuestion} />` : html`<${SwapFigures} />`);
