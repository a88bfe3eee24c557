// What training came to.
import { computed } from "@preact/signals";
import { describeError, describeNote } from "../api.js";
import { hasString, language, t } from "../i18n.js";
import { isUnfolded } from "../state/folds.js";
import { nameOfModel } from "../state/learners.js";
import { model, source, trained } from "../state/shown.js";
import { learner, transform, validation } from "../state/store.js";
import { prompt, refusal } from "../state/trainer.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Lazy, LazyDetails } from "../ui/lazy.js";
import { Formula } from "./formula.js";
import { isWrappedInOva } from "./model-panel.js";
import { TestSource } from "./scores.js";

const CONFUSION = { name: "confusion", load: () => import("./confusion.js") };
const VALIDATION = { name: "validation", load: () => import("../validation/index.js") };
const REMARKS = { name: "remarks", load: () => import("./remarks.js") };

const classifies = computed(() => model.value && model.value.hypothesis.kind !== "regression");

function Notes() {
  const answer = source.value === "hand" ? null : trained.value?.answer;
  if (!answer) return null;
  const { stopped, steps, hypothesis, notes } = answer;
  const count = steps.toLocaleString(language.value);
  // OVA and OVO add up their sub-problems' updates, which playback shows side by side.
  const problems = /^ov/.test(hypothesis.kind) ? hypothesis.weights.length : 1;
  /** @param {string} key */
  const ofMany = (key) =>
    problems > 1 && hasString(`${key}.summed`) && t(`${key}.summed`, { count, problems });
  const key = `stopped.${answer.epochs && stopped === "converged" ? "epoch" : stopped}`;
  const reason = ofMany(key) || t(key, { count });
  return html`<p class="muted small ${source.value === "playback" ? "not-yet" : ""}" data-testid="stopped" data-reason=${stopped}>${reason}</p>
    ${notes.map((note) => html`<p class="note" data-testid="note" data-code=${note.code}>${withSubscripts(ofMany(`note.${note.code}`) || describeNote(note))}</p>`)}`;
}

export function Results() {
  const hasDetails = isUnfolded("views");
  const answer = trained.value?.answer;
  const hasRemarks = transform.value.autoScale === "on" || Boolean(answer?.epochs || answer?.scaled_steps);
  return html`<section class="results" aria-label=${t("results.name")}>
    ${hasDetails && html`<${TestSource} />`}
    ${(hasDetails || validation.value) && html`<${Lazy} part=${VALIDATION} />`}
    <${Formula} />
    ${refusal.value && !prompt.value && html`<p class="note warning" role="alert" data-testid="refusal">${describeError(refusal.value)}</p>`}
    ${isWrappedInOva.value && html`<p class="note" data-testid="ova-notice">${t("model.wrapped", { model: nameOfModel(learner.value.model) })}</p>`}
    <${Notes} />
    ${hasRemarks && html`<${Lazy} part=${REMARKS} />`}
    ${hasDetails && classifies.value && html`<${LazyDetails} words="confusion" part=${CONFUSION} />`}
  </section>`;
}
