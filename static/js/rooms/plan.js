// The plan: every activity of the room, in the order in which Next takes them.
import { get } from "../api.js";
import { language, t } from "../i18n.js";
import { Picker, worded } from "../ui/controls.js";
import { FileButton } from "../ui/file-button.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";
import { askFirst } from "./confirm.js";
import { addActivities, loadActivities, saveActivities } from "./files.js";
import { addAt, moveToRow, placeInPlan } from "./navigation.js";
import { changeAll, plan, putActivity, takesAnswers, write } from "./outbox.js";
import { Button, isToCome, TimeField, useListed } from "./parts.js";
import { fetchFromRoom, isSelfPaced } from "./room.js";
import { describeActivity, Text, titleOf } from "./wording.js";

const STATES = ["draft", "open", "closed", "revealed"];

/** A lecture's activities wait for Next. A homework's can be answered at once. @param {Pick<TabProps, "run"> & {isNew?: boolean}} props */
export function ShippedPlans({ run, isNew }) {
  const shipped = useListed(`plans?lang=${language.value}`);
  /** @param {string} name */
  async function load(name) {
    const saved = await get(`plans/${name}?lang=${language.peek()}`);
    if (isNew) await write("", { title: saved.title });
    await addActivities(saved, isSelfPaced.peek() ? "open" : "draft");
  }
  const offered = shipped.filter((each) => each.self_paced === isSelfPaced.value);
  return html`<div class="room-shipped">
    ${offered.map(({ name, title }) => html`<${Button} name="shipped" label=${title} data-testid="room-shipped-${name}" onClick=${() => run(() => load(name))} />`)}
  </div>`;
}

/** After a reveal, as in a rehearsal, new answers would not count. @param {{activity: Activity}} props */
export const CountAgain = ({ activity: { id, late, state } }) =>
  late &&
  (state === "open" || state === "draft") &&
  html`<${Button} name="countAgain" class="urgent" onClick=${() => putActivity(id, { count_late: true })} />`;

/** @param {TabProps & {activity: Activity, row: number}} props */
function Row({ activity, row, run, onOpen, onShow, onLook }) {
  const { id, kind, state, due, answered, points } = activity;
  const body = () => fetchFromRoom(`activities/${id}`);
  /** @param {string} state */
  async function move(state) {
    const isOverdue = state === "open" && due && !isToCome(due);
    if ((await putActivity(id, { state })) && isOverdue) throw new Error(t("rooms.overdue"));
  }
  const copy = async () => addAt(await body(), row + 1);
  // Once it has answers, the server asks, with the number of marks.
  const remove = async () =>
    ((answered && state !== "draft") || (await askFirst(t("rooms.removeTask.sure")))) &&
    write(`activities/${id}`);
  /** @type {(name: string, to: number) => unknown} */
  const mover = (name, to) =>
    html`<${IconButton} icon=${name === "up" ? "previous" : "next"} label=${t(`rooms.${name}`)} data-testid="room-${name}"
      disabled=${!plan.value[to]} onClick=${() => run(() => moveToRow(id, to))} />`;
  return html`<li class="room-row" data-testid="room-task-${id}" aria-current=${!isSelfPaced.value && row === placeInPlan()}>
    <span class="badge">${row + 1}</span>
    <div class="words">
      <${Button} name="show" class="link" label=${html`<${Text} text=${titleOf(activity)} />`} onClick=${() => onShow(activity)} />
      <p class="muted">${describeActivity(activity)}</p>
    </div>
    <div class="tools">
      <${CountAgain} activity=${activity} />
      <${Picker} ...${worded("rooms.state")} testid="room-state" value=${state} onChange=${(/** @type {string} */ state) => run(() => move(state))}
        options=${STATES.map((value) => ({ value, label: t(`rooms.state.${value}`) }))} />
      <${Button} name="preview" class="quiet" onClick=${() => onLook({ preview: id })} />
      <${Button} name="edit" class="quiet" onClick=${() => run(async () => onOpen({ tab: "plan", editing: { id, body: { ...(await body()), due, ...(kind !== "setup" && { points }) } } }))} />
      <${Button} name="duplicate" class="quiet" disabled=${kind === "lesson"} onClick=${() => run(copy)} />
      <span class="movers">${mover("up", row - 1)}${mover("down", row + 1)}</span>
      <${IconButton} icon="clear" label=${t("rooms.removeTask")} data-testid="room-remove-task" onClick=${() => run(remove)} />
    </div>
  </li>`;
}

/** @param {TabProps} props */
function WholeHomework({ run, onInvite }) {
  const questions = plan.value.filter(takesAnswers);
  const [due, ...others] = new Set(questions.map((activity) => activity.due));
  const drafts = plan.value.filter(({ state }) => state === "draft");
  const given = questions.filter(({ state }) => state === "open" || state === "closed");
  return html`<div class="room-line">
    <${TimeField} name="allDue" value=${others.length ? null : due} onInput=${(/** @type {string | null} */ due) => run(() => changeAll(questions, { due }))} />
    <${Button} name="invite" class="primary" onClick=${onInvite} />
    <${Button} name="openAll" disabled=${!drafts.length} onClick=${() => run(() => changeAll(drafts, { state: "open" }))} />
    <${Button} name="revealAll" disabled=${!given.length} onClick=${() => run(() => changeAll(given, { state: "revealed" }))} />
  </div>`;
}

/** @param {TabProps} props */
export function Plan(props) {
  const { run, onOpen } = props;
  const isEmpty = !plan.value.length;
  return html`${isEmpty && html`<p class="muted">${t("rooms.noActivities")}</p><${ShippedPlans} run=${run} />`}
    ${!isEmpty && isSelfPaced.value && html`<${WholeHomework} ...${props} />`}
    <ol class="room-list">${plan.value.map((activity, row) => html`<${Row} key=${activity.id} ...${{ activity, row, ...props }} />`)}</ol>
    <div class="room-buttons room-foot">
      <${Button} name="addToPlan" icon="add" class="primary" onClick=${() => onOpen({ tab: "plan", editing: {} })} />
      <${Button} name="saveTasks" icon="download" disabled=${isEmpty} onClick=${() => run(saveActivities)} />
      <${FileButton} words="rooms.loadTasks" testid="room-loadTasks-file" accept=".json" onFiles=${(/** @type {File[]} */ [file]) => run(() => loadActivities(file))} />
    </div>`;
}
