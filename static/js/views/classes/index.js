// The Classes tab: the parts of a model of many classes, and what they add up to.
import { baseOf } from "../../state/learners.js";
import { model, trained } from "../../state/shown.js";
import { html } from "../../ui/html.js";
import { SubViews } from "../sub-views.js";
import { Outcome } from "./outcome.js";
import { Problems } from "./problems.js";
import { Sum } from "./sum.js";

export default function ClassesTab() {
  const learner = trained.value?.learner;
  const hasProbabilities =
    learner && learner.model !== "ovo" && ["logistic", "multinomial"].includes(baseOf(learner).model);
  const views = { problems: Problems, outcome: Outcome, ...(hasProbabilities ? { sum: Sum } : {}) };
  const isReady = Array.isArray(model.value?.hypothesis.weights[0]);
  return html`<${SubViews} tab="classes" views=${views} isReady=${isReady} />`;
}
