// The Classes tab: the parts of a model of many classes, and what they add up to.
import { isOnScoreAxis, NeedsSlice } from "../../inputs/needs-plane.js";
import { baseOf } from "../../state/learners.js";
import { model, trained } from "../../state/shown.js";
import { html } from "../../ui/html.js";
import { SubViews } from "../sub-views.js";
import { Outcome } from "./outcome.js";
import { Problems } from "./problems.js";
import { Sum } from "./sum.js";

export default function ClassesTab() {
  if (isOnScoreAxis()) return html`<${NeedsSlice} />`;
  const learner = trained.value?.learner;
  // That view sets these two models side by side, and no others.
  const hasSum =
    learner?.model === "multinomial" || (learner?.model === "ova" && baseOf(learner).model === "logistic");
  const views = { problems: Problems, outcome: Outcome, ...(hasSum ? { sum: Sum } : {}) };
  const isReady = Array.isArray(model.value?.hypothesis.weights[0]);
  return html`<${SubViews} tab="classes" views=${views} isReady=${isReady} />`;
}
