// On a phone, ways to what the window has no room for: the question, and the step's other figure.
import { signal } from "@preact/signals";
import { t } from "../i18n.js";
import { hiddenParts, onStage } from "../state/interface.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { showFigure } from "./step-layout.js";

/** The window, less the stepper that lies over its foot. */
const CLEAR_OF_STEPPER = { threshold: 0.99, rootMargin: "0px 0px -44px" };

/** The question, while some of it is out of sight. */
const cutOff = signal(/** @type {Element | null} */ (null));

/** A `ref` for the question. @param {Element} question */
export function watchQuestion(question) {
  const observer = new IntersectionObserver((changes) => {
    for (const { intersectionRatio } of changes)
      cutOff.value = intersectionRatio < CLEAR_OF_STEPPER.threshold ? question : null;
  }, CLEAR_OF_STEPPER);
  observer.observe(question);
  return () => {
    observer.disconnect();
    cutOff.value = null;
  };
}

function ToQuestion() {
  const question = cutOff.value;
  return (
    question &&
    html`<button type="button" class="lesson-shortcut to-question" data-testid="lesson-predict"
      title=${t("lessons.predict.help")} onClick=${() => question.scrollIntoView({ block: "end" })}>
      ${t("lessons.predict")} ↓</button>`
  );
}

function SwapFigures() {
  const other = onStage.value === "plot" ? "view" : "plot";
  return (
    !hiddenParts.value.includes("views") &&
    html`<button type="button" class="lesson-shortcut" data-testid="lesson-swap" title=${t("lessons.swap.help")}
      onClick=${() => showFigure(other)}><${Icon} name="swap" />${t(`lessons.swap.${other}`)}</button>`
  );
}

/** @param {{step: number}} props */
export const Shortcut = ({ step }) => (step === 0 ? html`<${ToQuestion} />` : html`<${SwapFigures} />`);
