// An exercise in a room: the student's own numbers, and on the projector the class's slips.
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";
import { RightAndWrong } from "./bars.js";
import { sendAnswer } from "./outbox.js";
import { Button, useFetched, useResults } from "./parts.js";
import { Question } from "./question.js";
import { isSelfPaced } from "./room.js";
import { slipLabel } from "./wording.js";

const PRACTICE = { name: "practice", load: () => import("../practice/question.js") };

/** @param {{activity: Activity}} props */
function Attempt({ activity }) {
  const { answer, state, round, tries, done, solution } = activity;
  // A wrong answer brings new numbers at once, but its hint stays until the student has read it.
  const [readTry, setReadTry] = useState(0);
  useLayoutEffect(
    () => document.querySelector("#room-question")?.scrollIntoView({ block: "center" }),
    [readTry],
  );
  const isOpen = state === "open" && !done;
  const isEarlier = answer && answer.try !== activity.try;
  const shown = isEarlier && isOpen && readTry === answer.try ? null : answer;
  const verdict = shown && "right" in shown ? shown : null;
  /** @param {object} typed */
  const send = (typed) => sendAnswer(activity, { answer: typed, try: activity.try, round });
  return html`${isSelfPaced.value && html`<p class="muted" data-testid="room-try">${t("rooms.try", { try: shown?.try ?? activity.try, tries: Math.max(tries, answer?.try ?? 0) })}</p>`}
    ${solution && !shown && html`<p class="room-goal">${t("rooms.solutionShown")}</p>`}
    <${Lazy} key=${Boolean(solution && !shown)} part=${PRACTICE} question=${{ ...activity, given: shown?.given ?? activity.given }} answer=${shown?.answer ?? solution}
      verdict=${verdict} disabled=${!isOpen || Boolean(shown && isEarlier)} onAnswer=${send} action=${isSelfPaced.value ? undefined : t("rooms.send")}
      next=${isOpen && shown && isEarlier && html`<${Button} name="nextTry" class="primary" onClick=${() => setReadTry(answer.try)} />`} />`;
}

/** @param {{activity: Activity}} props */
function Example({ activity }) {
  const question = useFetched(`activities/${activity.id}/preview`);
  return html`<p class="room-goal">${t("rooms.example")}</p>
    <div class="room-example">${question && html`<${Lazy} part=${PRACTICE} question=${question} disabled />`}</div>`;
}

/** @param {ScreenProps} props */
export function Exercise({ activity, hasBars, onDisplaced }) {
  const isProjector = hasBars !== undefined;
  const results = useResults(isProjector && (hasBars || activity.state === "revealed") ? activity : null);
  const slips = Object.entries(results?.slips ?? {}).map(([slip, count]) => [slipLabel(slip), count]);
  // A phone has the student's own numbers worked out.
  const explanation = activity.explanation || (isProjector && t(`exercise.${activity.exercise}.how`));
  return html`<${Question} activity=${{ ...activity, learner: null, explanation }} onDisplaced=${onDisplaced}>
    ${results ? html`<${RightAndWrong} results=${results} wrong=${slips} />` : html`<${isProjector ? Example : Attempt} activity=${activity} />`}
  <//>`;
}
