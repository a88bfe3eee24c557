// The choice of learner.
import { computed } from "@preact/signals";
import { t } from "../i18n.js";
import { baseOf, freshLearner, isDecomposition, MODELS } from "../state/learners.js";
import { effectiveLearner } from "../state/request.js";
import { edit, learner, task } from "../state/store.js";
import { setup } from "../state/trainer.js";
import { Choice } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { ModelOption } from "./model-options.js";

/** @typedef {import("../state/workspace.js").Learner} Learner */

/** Whether a third class has put the chosen binary model inside OVA. */
export const isWrappedInOva = computed(() => effectiveLearner(setup.value).model !== learner.value.model);

/** Options last used with each model, so that trying another one costs nothing. @type {Map<string, Learner>} */
const lastUsed = new Map();

/** @param {string} model */
function chooseModel(model) {
  const current = learner.value;
  if (model === current.model) return;
  const base = baseOf(current);
  // Given weights belong to the terms of their day.
  const { init, ...options } = base;
  lastUsed.set(base.model, Array.isArray(init) ? options : base);
  const inherits = isDecomposition({ model }) && MODELS[base.model].isBinary;
  edit({ learner: inherits ? { model, base } : (lastUsed.get(model) ?? freshLearner(model)) });
}

export function ModelChoice() {
  const options = Object.keys(MODELS)
    .filter((model) => MODELS[model].task === task.value)
    .map((model) => ({
      value: model,
      label: t(`model.${model}`),
      help: t(`model.${model}.help`),
      look: `${MODELS[model].isBinary ? "" : "many"} ${model === "ova" && isWrappedInOva.value ? "in-use" : ""}`,
    }));
  return html`<${Choice} look="chips models" label=${t("model.name")} testid="model" options=${options} value=${learner.value.model} onChange=${chooseModel} />`;
}

/** @param {string[]} names */
const controlsFor = (names) => names.map((name) => html`<${ModelOption} key=${name} name=${name} />`);

export function ModelPanel() {
  const { model } = baseOf(learner.value);
  const isPerceptron = model === "pla" || model === "pocket";
  const usual = isPerceptron
    ? ["order", "max_steps"]
    : MODELS[model].isIterative
      ? ["optimizer", "eta", "max_steps"]
      : ["weight_decay"];
  const rare = ["order", "eta", "init", "weight_decay", "seed"].filter((name) => !usual.includes(name));
  return html`<section class="panel">
    <div class="panel-head"><h2>${t("model.name")}</h2></div>
    <${ModelChoice} />
    ${controlsFor(["base", "decision", ...usual])}
    <details>
      <summary data-testid="more-options" title=${t("option.more.help")}>${t("option.more")}</summary>
      ${controlsFor(rare)}
    </details>
  </section>`;
}
