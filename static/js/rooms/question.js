// What every question has around it, and the plainest of them: a poll.
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatNumber } from "../format.js";
import { formatTime, language, t } from "../i18n.js";
import { isProjecting } from "../state/interface.js";
import { withSubscripts } from "../ui/controls.js";
import { useListener } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { Bars } from "./bars.js";
import { Staged } from "./borrowed-playground.js";
import { hasAnotherTry, sendAnswer, unsentAnswer } from "./outbox.js";
import { Board, report, useResults } from "./parts.js";
import { isTeacher } from "./room.js";
import { describeMark, describeWholeMethod, markup, Text, titleOf } from "./wording.js";

/**
 * @typedef {{activity: Activity, hasBars?: boolean, onDisplaced: () => void}} ScreenProps
 *   Only the projector has `hasBars`, true or false. A student's screen leaves it out.
 */

/** @type {import("../state/interface.js").PagePart[]} */
const BESIDE_THE_POINT = ["caption", "formula", "notes", "views", "update"];
const SMALLEST_PERCENT = 45;
/** A longer question than this starts in smaller type. */
const SHORT_QUESTION = 110;

/** Nobody scrolls a projector, so much text gets smaller type. @param {{children: unknown}} props */
export function Fitted({ children }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  function fit() {
    for (let percent = 100; box.current && isTeacher.peek() && percent >= SMALLEST_PERCENT; percent -= 5) {
      box.current.style.setProperty("--fit", `${percent / 100}`);
      if (box.current.getBoundingClientRect().bottom < innerHeight - 4) return;
    }
  }
  useListener(["resize"], fit);
  useLayoutEffect(fit, [children, markup.value, isProjecting.value]);
  return html`<div ref=${box} class="room-fitted">${children}</div>`;
}

/** The question, with its method, goal and due time. @param {{activity: Activity}} props */
export function Heading({ activity }) {
  const { question, goal, due, learner } = activity;
  const text = question || titleOf(activity);
  const goals = [
    goal?.e_out && t("rooms.goal.error", { error: formatNumber(goal.e_out, 6) }),
    goal?.max_terms && t("rooms.goal.terms", { count: goal.max_terms }),
  ];
  const wanted = new Intl.ListFormat(language.value).format(goals.filter(Boolean));
  return html`<h2 id="room-question" class="room-question" style=${{ "--brevity": Math.min(1, (SHORT_QUESTION / text.length) ** 0.35) }}><${Text} text=${text} /></h2>
    ${learner && html`<p class="muted" data-testid="room-method">${describeWholeMethod(activity)}</p>`}
    ${wanted && html`<p class="room-goal" data-testid="room-goal">${withSubscripts(t("rooms.goal", { wanted }))}</p>`}
    ${due && html`<p class="muted">${t("rooms.dueAt", { time: formatTime(due) })}</p>`}`;
}

/** A student's mark with its reason, and the teacher's explanation. @param {{activity: Activity}} props */
export function Outcome({ activity }) {
  const { state, late, reason = "waiting", explanation, points } = activity;
  return html`${late && state === "open" && !isTeacher.value && html`<p class="note warning" data-testid="room-late">${t("rooms.late")}</p>`}
    ${reason !== "waiting" && !(reason === "wrong" && hasAnotherTry(activity)) && !isTeacher.value && html`<p class="note room-mark ${activity.mark === 0 && points ? "warning" : ""}" data-testid="room-mark">${withSubscripts(describeMark(activity, points))}</p>`}
    ${state === "revealed" && explanation && html`<p class="room-explanation" data-testid="room-why"><${Text} text=${explanation} /></p>`}`;
}

/**
 * A question beside the workspace that it is about, or alone.
 * @param {ScreenProps & {results?: any, children: unknown}} props
 */
export function Question({ activity, results, onDisplaced, children }) {
  const content = html`<${Fitted}><${Heading} activity=${activity} />${children}<${Outcome} activity=${activity} /><//>`;
  if (!activity.workspace) return html`<${Board}>${content}<//>`;
  const isRevealed = activity.state === "revealed";
  return html`<${Staged} stored=${(isRevealed && results?.workspace) || activity.workspace} hidden=${BESIDE_THE_POINT} testHint=${isRevealed ? "" : t("rooms.sealed.score")}
    panel=${html`<div class="room-panel room-poll" tabindex="0">${content}</div>`} onDisplaced=${onDisplaced} />`;
}

/** @type {(activity: Activity, choice: number) => unknown} */
export const vote = (activity, choice) =>
  sendAnswer(activity, { choice, round: activity.round }).catch(report);

/** @param {Activity} activity */
export function choiceIn(activity) {
  const unsent = unsentAnswer(activity);
  return unsent?.round === activity.round ? unsent.choice : activity.answer?.choice;
}

/** @param {ScreenProps} props */
export function Poll({ activity, hasBars, onDisplaced }) {
  const isRevealed = activity.state === "revealed";
  const results = useResults(isRevealed || hasBars ? activity : null);
  const mayVote = hasBars === undefined && activity.state === "open";
  const rows = activity.choices.map((/** @type {string} */ text, /** @type {number} */ choice) => ({
    label: html`<${Text} text=${text} />`,
    isRight: isRevealed && choice === activity.right,
  }));
  return html`<${Question} ...${{ activity, results, onDisplaced }}>
    <${Bars} rows=${rows} rounds=${results?.rounds} isNumbered chosen=${choiceIn(activity)}
      onChoose=${mayVote && ((/** @type {number} */ choice) => vote(activity, choice))} />
  <//>`;
}
