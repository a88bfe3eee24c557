// The choice of learner.
import { computed } from "@preact/signals";
import { t, tOr } from "../i18n.js";
import { isUnfolded } from "../state/folds.js";
import {
  aboutModel,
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
import { Lazy } from "../ui/lazy.js";
import { Panel } from "./fold.js";

const OPTIONS = { name: "panels", load: () => import("./model-options.js") };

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

/** @param {{isBrief?: boolean}} props `isBrief` leaves out the models for many classes until one is in use */
export function ModelChoice({ isBrief }) {
  /** @param {string} model */
  const isForMany = (model) => recordOf(model).task === "multiclass";
  const offersMany = !isBrief || isWrappedInOva.value || isForMany(learner.value.model);
  const models = modelsFor(task.value).filter((model) => offersMany || !isForMany(model));
  const options = models.map((model) => ({
    value: model,
    label: tOr(`model.${model}.full`, nameOfModel(model)),
    help: aboutModel(model),
    look: `${isForMany(model) ? "many" : ""} ${model === "ova" && isWrappedInOva.value ? "in-use" : ""}`,
  }));
  return html`<${Choice} look="chips models" label=${t("model.name")} testid="model" options=${options} value=${learner.value.model} onChange=${chooseModel} />`;
}

export function ModelPanel() {
  const isBrief = !isUnfolded("model");
  return html`<${Panel} name="model" folded=${html`<${Lazy} part=${OPTIONS} />`}>
    <${ModelChoice} isBrief=${isBrief} />
    ${isBrief && html`<p class="about">${aboutModel(learner.value.model)}</p>`}
  <//>`;
}
