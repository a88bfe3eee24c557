// Who a student is, what they have to do, and their marks.
import { useState } from "preact/hooks";
import { formatTime, t } from "../i18n.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { newSecret, remember, seats } from "./memberships.js";
import { hasAnotherTry, takesAnswers, unsentAnswer, write } from "./outbox.js";
import { Button, Field, Problem, submitting, useAction } from "./parts.js";
import { seat, snapshot, takeSeat } from "./room.js";
import {
  describeActivity,
  describeMark,
  describeTotal,
  nameOf,
  Text,
  titleOf,
  useLessonTitles,
} from "./wording.js";

/** The secret is kept first, or a lost reply would leave the id held by nobody's. @param {{name?: string, student_id?: string}} me */
export function join(me) {
  const [mine, title] = [seat.peek(), snapshot.peek()?.title];
  if (mine) remember({ ...mine, role: "student", title, who: snapshot.peek()?.me?.student_id });
  return write("me", me);
}

/** @param {{isNeeded?: boolean, onDone?: () => void}} props */
export function Identity({ isNeeded, onDone }) {
  const { me, code = "", locked } = snapshot.value ?? {};
  const [name, setName] = useState(me?.name ?? "");
  const [id, setId] = useState(me?.student_id ?? "");
  const { run, error } = useAction();
  const save = () => join({ name, ...(!me?.id_fixed && { student_id: id }) }).then(onDone);
  const others = seats.value.filter(({ code, who }) => who && code === seat.value?.code && !me?.student_id);
  const noId = me && t("rooms.noIdFixed", { name: nameOf(me) });
  if (isNeeded && me?.id_fixed)
    return html`<p class="note" data-testid="room-no-id">${noId}</p>
      ${!locked && html`<${Button} name="startOver" onClick=${() => takeSeat({ code, secret: newSecret() })} />`}`;
  return html`${isNeeded && html`<p>${t("rooms.askId")}</p>`}<form class="stack" onSubmit=${submitting(() => run(save))}>
    <${Field} name="studentId" value=${id} onInput=${setId} maxlength="64" required=${isNeeded} disabled=${me?.id_fixed}
      autocapitalize="off" spellcheck=${false} />
    <${Field} name="name" value=${name} onInput=${setName} maxlength="100" />
    <p class="muted">${!me?.id_fixed ? t("rooms.whoSees") : me.student_id ? t("rooms.idFixed") : noId}</p>
    <${Problem} error=${error} />
    <div class="room-buttons"><${Button} name="save" type="submit" class="primary" />
      ${others.map((other) => html`<${Button} name="goBack" label=${t("rooms.goBack", { id: other.who })} onClick=${() => takeSeat(other)} />`)}</div>
  </form>`;
}

/** @param {Activity} task */
function standingIn(task) {
  if (!takesAnswers(task)) return "";
  if (unsentAnswer(task)) return t("rooms.status.sending");
  if (hasAnotherTry(task)) return t("rooms.status.again");
  if (task.reason && task.reason !== "waiting") return describeMark(task, task.points);
  return t(task.answer ? "rooms.handedIn" : task.state === "open" ? "rooms.toDo" : "rooms.state.closed");
}

/** @param {{tasks: Activity[], onChoose: (id: string) => void}} props */
export function TaskList({ tasks, onChoose }) {
  useLessonTitles(tasks);
  const [due, ...others] = new Set(tasks.filter(takesAnswers).map((task) => task.due));
  const facts = [
    due && !others.length && t("rooms.dueAt", { time: formatTime(due) }),
    tasks.some(({ state }) => state === "revealed") && t("rooms.total.is", { total: describeTotal(tasks) }),
  ].filter(Boolean);
  const cards = tasks.map((task) => {
    const { id, answer } = task;
    return html`<button type="button" key=${id} class="room-task ${answer && !hasAnotherTry(task) ? "done" : ""}" data-testid="room-task-${id}"
      title=${t("rooms.task.help")} onClick=${() => onChoose(id)}>
      <span class="words"><${Text} text=${titleOf(task)} /></span>
      <span class="muted">${describeActivity(others.length ? task : { ...task, due: null })}</span><b>${withSubscripts(standingIn(task))}</b>
    </button>`;
  });
  return html`${facts.map((fact) => html`<b data-testid="room-summary">${fact}</b>`)}${cards}`;
}
