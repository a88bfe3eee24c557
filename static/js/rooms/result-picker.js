import { post } from "../api.js";
import { t } from "../i18n.js";
import { isIterative } from "../state/learners.js";
import { effectiveLearner } from "../state/request.js";
import { trained } from "../state/shown.js";
import { task } from "../state/store.js";
import { useListener } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { Button } from "./parts.js";

/** room-class.css outlines the same elements. */
const RESULTS = ".score.in, .score.out, .formula .weight, .results [data-reason]";

export const resultsOnScreen = () =>
  trained.value ? resultsIn(trained.value.answer, effectiveLearner(trained.value.setup)) : [];

/** What a stored number could ask for. Only the names matter, so any points serve as the test. @type {(number: Activity, hasTest: boolean) => Promise<string[]>} */
export async function resultsOf({ X, y, transform, learner }, hasTest) {
  const { model, ...options } = learner;
  const body = { X, y, transform, ...options, ...(hasTest && { test: { X, y } }), view: null };
  return resultsIn(await post(`train/${model}`, body), learner);
}

/** @type {(answer: any, learner: Learner) => string[]} */
function resultsIn(answer, learner) {
  const errors = /** @type {const} */ (["e_in", "e_out"]).flatMap((side) =>
    Object.keys(answer[side] ?? {}).map((measure) => `${side}.${measure}`),
  );
  /** @type {string[]} */
  const weights = answer.hypothesis.weights.flatMap(
    (/** @type {number | number[]} */ entry, /** @type {number} */ row) =>
      Array.isArray(entry) ? entry.map((_, term) => `${row}.${term}`) : [row],
  );
  return [
    ...errors,
    ...(isIterative(learner) ? ["steps"] : []),
    ...weights.map((path) => `hypothesis.weights.${path}`),
  ];
}

/** @param {Element} element */
function askFor(element) {
  const results = resultsOnScreen();
  const side = element.matches(".in") ? "e_in" : "e_out";
  if (element.matches(".weight"))
    return results.filter((ask) => ask.includes("weights"))[
      [...document.querySelectorAll(".formula .weight")].indexOf(element)
    ];
  const ask = element.matches(".score")
    ? `${side}.${task.peek() === "regression" ? "squared" : "zero_one"}`
    : "steps";
  return results.find((each) => each === ask);
}

/** While it is rendered, a press on a result picks it. @param {{onPick: (ask: string | null) => void}} props */
export function ResultPicker({ onPick }) {
  /** @param {MouseEvent} event */
  function pick(event) {
    const element = /** @type {Element} */ (event.target).closest(RESULTS);
    const ask = element && askFor(element);
    if (!ask) return;
    event.stopPropagation();
    onPick(ask);
  }
  useListener(["click"], pick, true);
  return html`<div class="room-bar room-picking"><p role="status">${t("rooms.picking")}</p><${Button} name="no" onClick=${() => onPick(null)} /></div>`;
}
