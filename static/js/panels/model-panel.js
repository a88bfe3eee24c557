// The choice of learner.
import { computed } from "@preact/signals";
import { hasString, t } from "../i18n.js";
import {
  baseOf,
  isBinary,
  isDecomposition,
  modelsFor,
  nameOfModel,
  recall,
  recordOf,
  remember,
} from "../state/learners.js";
import { effectiveLearner } from "../state/request.js";
import { edit, learner, task } from "../state/store.js";
import { setup } from "../state/trainer.js";
import { Choice } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { ModelOption } from "./model-options.js";

/** Whether a third class has put the chosen binary model inside OVA. */
export const isWrappedInOva = computed(() => effectiveLearner(setup.value).model !== learner.value.model);

/** @param {string} model */
function chooseModel(model) {
  const current = learner.value;
  if (model === current.model) return;
  remember(current);
  const base = baseOf(current);
  const inherits = isDecomposition({ model }) && isBinary(base.model);
  edit({ learner: inherits ? { ...recall(model), base } : recall(model) });
}

export function ModelChoice() {
  const options = modelsFor(task.value).map((model) => ({
    value: model,
    label: nameOfModel(model),
    help: hasString(`model.${model}.help`) ? t(`model.${model}.help`) : nameOfModel(model),
    look: `${isBinary(model) ? "" : "many"} ${model === "ova" && isWrappedInOva.value ? "in-use" : ""}`,
  }));
  return html`<${Choice} look="chips models" label=${t("model.name")} testid="model" options=${options} value=${learner.value.model} onChange=${chooseModel} />`;
}

/** @param {string[]} names */
const controlsFor = (names) => names.map((name) => html`<${ModelOption} key=${name} name=${name} />`);

/** The order of the folded options; any others follow. */
const FOLDED_FIRST = ["order", "eta", "init", "weight_decay"];

/** Every option that a model can have. @param {string} model */
function optionsOf(model) {
  const { defaults, variants } = recordOf(model);
  return [defaults, ...Object.values(variants).flatMap(Object.values)].flatMap(Object.keys);
}

export function ModelPanel() {
  const models = new Set([learner.value.model, baseOf(learner.value).model]);
  const usual = [...models].flatMap((model) => recordOf(model).main_options);
  const rare = [...new Set([...FOLDED_FIRST, ...[...models].flatMap(optionsOf), "seed"])].filter(
    (name) => !usual.includes(name),
  );
  return html`<section class="panel">
    <div class="panel-head"><h2>${t("model.name")}</h2></div>
    <${ModelChoice} />
    ${controlsFor(usual)}
    <details>
      <summary data-testid="more-options" title=${t("option.more.help")}>${t("option.more")}</summary>
      ${controlsFor(rare)}
    </details>
  </section>`;
}
