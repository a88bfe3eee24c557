// Who a student is, and what they have to do.
import { useEffect, useState } from "preact/hooks";
import { language, t } from "../i18n.js";
import { loadCatalog } from "../lessons/catalog.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { tasks, unsentAnswer, write } from "./outbox.js";
import { Button, formatTime, Problem, submitting, TextField, titleOf } from "./parts.js";
import { isSelfPaced, snapshot, takeSeat } from "./room.js";
import { newSecret } from "./memberships.js";

/** @param {{onDone?: () => void}} props */
export function Identity({ onDone }) {
  const me = snapshot.value?.me;
  const [name, setName] = useState(me?.name ?? "");
  const [id, setId] = useState(me?.student_id ?? "");
  const [error, setError] = useState(/** @type {unknown} */ (null));
  function save() {
    const movesAnswers = me?.student_id && id !== me.student_id && tasks.value.some(({ answer }) => answer);
    if (movesAnswers && !confirm(t("rooms.changeId.sure", { id: me.student_id }))) return;
    write("me", { name, student_id: id }, (refusal) => (refusal || !onDone ? setError(refusal) : onDone()));
  }
  return html`<form class="stack" onSubmit=${submitting(save)}>
    <${TextField} name="studentId" value=${id} onInput=${setId} maxlength="64" required=${isSelfPaced.value}
      autocapitalize="off" spellcheck=${false} />
    <${TextField} name="name" value=${name} onInput=${setName} maxlength="100" />
    <p class="muted">${t("rooms.whoSees")}</p>
    <${Problem} error=${error} />
    <div class="room-buttons"><${Button} name="save" type="submit" class="primary" /></div>
  </form>`;
}

/** @param {import("./room.js").Activity} task */
function standingIn(task) {
  if (unsentAnswer(task)) return t("rooms.status.sending");
  if (task.answer?.mark !== undefined) return t("rooms.mark", { mark: task.answer.mark });
  return t(task.answer ? "rooms.handedIn" : task.state === "open" ? "rooms.toDo" : "rooms.state.closed");
}

/** A lesson's title is in the catalog. */
export function useLessonTitles() {
  const hasLessons = tasks.value.some(({ lesson }) => lesson);
  useEffect(() => void (hasLessons && loadCatalog()), [hasLessons, language.value]);
}

/** @param {{onChoose: (id: string) => void}} props */
export function TaskList({ onChoose }) {
  useLessonTitles();
  const { code = "", me } = snapshot.value ?? {};
  return html`<p class="muted">${t("rooms.workingAs", { id: me?.student_id })}${" · "}
      <${Button} name="notMe" class="link" onClick=${() => takeSeat({ code, secret: newSecret() })} /></p>
    ${!tasks.value.length && html`<p>${t("rooms.noTasks")}</p>`}
    ${tasks.value.map(
      (
        task,
      ) => html`<button type="button" class="room-task ${task.answer ? "done" : ""}" data-testid="room-task-${task.id}"
        title=${t("rooms.task.help")} onClick=${() => onChoose(task.id)}>
        <span class="words">${withSubscripts(titleOf(task))}</span><b>${standingIn(task)}</b>
        <span class="muted">${t(`rooms.kind.${task.kind}`)}${task.due && ` · ${t("rooms.dueAt", { time: formatTime(task.due) })}`}</span>
      </button>`,
    )}`;
}
