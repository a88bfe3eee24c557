// The teacher's desk: the activities, the students, the files, and the room itself.
import { useEffect, useRef, useState } from "preact/hooks";
import { language, t } from "../i18n.js";
import { catalog, loadCatalog } from "../lessons/catalog.js";
import { Checkbox, withSubscripts } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";
import { PrivateLink } from "./invitation.js";
import { lessonActivityId } from "./screen-sharing.js";
import { activityWith, putActivity, tasks, write } from "./outbox.js";
import { Button, formatTime, Problem, TextField, titleOf } from "./parts.js";
import { isSelfPaced, members, seat, snapshot, takeSeat } from "./room.js";
import { Roster } from "./members.js";
import { loadActivities, saveActivities, saveGrades } from "./files.js";
import { forget, isRefusal, request } from "./memberships.js";

/** @typedef {import("./room.js").Activity} Activity */
/** @typedef {(error: unknown) => void} OnDone */

const STATES = ["draft", "open", "closed", "revealed"];

/** As a datetime-local box holds it. @param {string} time */
function localTime(time) {
  const date = new Date(time);
  return new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16);
}

/** @param {{task: Activity, onShow: (task: Activity) => void, onDone: OnDone}} props */
function Task({ task, onShow, onDone }) {
  const { id, kind, state, due, answered } = task;
  const isLate = due !== null && new Date(due) <= new Date();
  /** Opening it again after its due time lifts that time. @param {{currentTarget: HTMLSelectElement}} event */
  const move = ({ currentTarget: { value } }) =>
    putActivity(id, value === "open" && isLate ? { state: value, due: null } : { state: value }, onDone);
  /** Not on every key: half a year, typed, is a time long past. @param {{currentTarget: HTMLInputElement}} event */
  function moveDue({ currentTarget: { value, validity } }) {
    if (!validity.valid) onDone(new Error(t("rooms.due.partial")));
    else if (value !== (due ? localTime(due) : ""))
      putActivity(id, { due: value ? new Date(value).toISOString() : null }, onDone);
  }
  const remove = () =>
    (!answered || confirm(t("rooms.removeTask.sure"))) && write(`activities/${id}`, undefined, onDone);
  return html`<li class="room-line" data-testid="room-task-${id}">
    <div class="words">
      <button type="button" class="link" data-testid="room-show" title=${t("rooms.show.help")} onClick=${() => onShow(task)}>${withSubscripts(titleOf(task))}</button>
      <p class="muted">${t(`rooms.kind.${kind}`)} · ${t("rooms.answered", { answered, count: members.value.length })}</p>
    </div>
    ${
      isSelfPaced.value &&
      html`<input type="datetime-local" key=${due} data-testid="room-task-due" aria-label=${t("rooms.due")} title=${t("rooms.due.help")}
        max="9999-12-31T00:00" defaultValue=${due ? localTime(due) : ""} onBlur=${moveDue} />`
    }
    <select data-testid="room-state" aria-label=${t("rooms.state")} title=${t("rooms.state.help")} value=${state} onChange=${move}>
      ${STATES.map((each) => html`<option value=${each}>${t(`rooms.state.${each}`)}</option>`)}
    </select>
    <${IconButton} icon="clear" label=${t("rooms.removeTask")} data-testid="room-remove-task" onClick=${remove} />
  </li>`;
}

/** @param {{onDone: OnDone}} props */
function AddLesson({ onDone }) {
  useEffect(() => void loadCatalog(), [language.value]);
  const lessons = catalog.value?.lessons.filter(
    ({ id, choices }) => choices.length && !activityWith(lessonActivityId(id)),
  );
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const add = ({ currentTarget: { value: lesson } }) =>
    putActivity(
      lessonActivityId(lesson),
      { kind: "lesson", lesson, state: isSelfPaced.value ? "open" : "draft" },
      onDone,
    );
  return html`<select data-testid="room-add-lesson" aria-label=${t("rooms.addLesson")} title=${t("rooms.addLesson.help")} value="" onChange=${add}>
    <option value="" disabled>${t("rooms.addLesson")}</option>
    ${lessons?.map(({ id, title }) => html`<option key=${id} value=${id}>${title}</option>`)}
  </select>`;
}

async function removeRoom() {
  const mine = seat.peek();
  if (!mine || !confirm(t("rooms.remove.sure"))) return;
  await request(mine, "", { method: "DELETE" }).catch((error) => {
    if (!isRefusal(error, "room_unknown")) throw error;
  });
  forget(mine);
  takeSeat(null);
}

/** @param {{onShow: (task: Activity) => void, onInspect: (workspace: object) => void, onClose: () => void}} props */
export function Manage({ onShow, onInspect, onClose }) {
  const room = /** @type {import("./room.js").Snapshot} */ (snapshot.value);
  const [title, setTitle] = useState(room?.title);
  const [hasNames, setNames] = useState(false);
  const [error, onDone] = useState(/** @type {unknown} */ (null));
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  if (!room) return null;
  /** @param {() => Promise<unknown>} action */
  const trying = (action) => () => action().then(() => onDone(null), onDone);
  /** @param {{currentTarget: HTMLInputElement}} event */
  function load({ currentTarget }) {
    const [file] = currentTarget.files ?? [];
    if (file) trying(() => loadActivities(file))();
    currentTarget.value = "";
  }
  return html`<${Dialog} heading=${t("rooms.manage")} look="room-dialog wide" onClose=${onClose}>
    <div class="stack">
      <div class="room-line">
        <${TextField} name="title" value=${title} maxlength="200" onInput=${setTitle} onChange=${() => write("", { title }, onDone)} />
        <${Checkbox} label=${t("rooms.selfPaced")} help=${t("rooms.selfPaced.help")} testid="room-self-paced" checked=${room.self_paced}
          onChange=${(/** @type {boolean} */ isOn) => write("", { self_paced: isOn }, onDone)} />
      </div>
      <${Problem} error=${error} />
      <h3>${t("rooms.activities")}</h3>
      ${!tasks.value.length && html`<p class="muted">${t("rooms.noActivities")}</p>`}
      <ul class="room-list">${tasks.value.map((task) => html`<${Task} key=${task.id} ...${{ task, onShow, onDone }} />`)}</ul>
      <div class="room-buttons">
        <${AddLesson} onDone=${onDone} />
        <${Button} name="saveTasks" icon="download" disabled=${!tasks.value.length} onClick=${trying(saveActivities)} />
        <${Button} name="loadTasks" icon="upload" onClick=${() => picker.current?.click()} />
        <input ref=${picker} type="file" accept=".json" hidden data-testid="room-file" onChange=${load} />
      </div>
      <h3>${t("rooms.present", { count: members.value.length })}</h3>
      <div class="room-buttons">
        <${Button} name="names" aria-pressed=${hasNames} onClick=${() => setNames(!hasNames)} />
        <${Button} name="grades" icon="download" onClick=${trying(saveGrades)} />
      </div>
      ${hasNames && html`<${Roster} onInspect=${onInspect} />`}
      <h3>${t("rooms.thisRoom")}</h3>
      <p class="muted">${t("rooms.expires", { time: formatTime(room.expires ?? "") })}</p>
      <div class="room-buttons">
        <${PrivateLink} />
        <${Button} name="leave" onClick=${() => takeSeat(null)} />
        <${Button} name="remove" onClick=${trying(removeRoom)} />
      </div>
    </div>
  <//>`;
}
