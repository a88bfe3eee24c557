// The students and their marks. Names are not in the document until the teacher asks for them.
import { useState } from "preact/hooks";
import { t } from "../i18n.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { askFirst } from "./confirm.js";
import { saveGrades } from "./files.js";
import { newSecret } from "./memberships.js";
import { changeAll, plan, putActivity, takesAnswers, write } from "./outbox.js";
import { Button, Field, isToCome, NumberField, submitting, Tick, TimeField, useFetched } from "./parts.js";
import { ShownLink } from "./private-link.js";
import { fetchFromRoom, members, snapshot } from "./room.js";
import { Roster } from "./roster.js";
import { describeAnswer, describeMark, describeTotal, nameOf, Text, titleOf } from "./wording.js";
import { challengeWorkspace } from "./workspaces.js";

/** @typedef {{mark: number | null, reason: string, answered?: boolean, late?: boolean, due?: string}} Mark */
/** @typedef {import("./room.js").Member & {joined: boolean, total: number, marks: Record<string, Mark>}} Marked */

/** @param {Marked} student */
const hasMoreTime = ({ marks }) => Object.values(marks).some(({ due }) => isToCome(due));

/** One student's answer to a challenge, with its test points. @type {(activity: Activity, member: number) => Promise<import("./teacher.js").Aside>} */
export async function fetchAnswer(activity, member) {
  const { answer, ...points } = await fetchFromRoom(`activities/${activity.id}/answers/${member}`);
  return { answer: challengeWorkspace({ ...activity, ...points }, answer) };
}

/** More time and an excuse, for one activity or for all. @param {{given: Mark[], change: (changes: object) => unknown}} props */
function Allowances({ given, change }) {
  const [due, ...others] = new Set(given.map(({ due }) => due));
  return html`<${TimeField} name="moreTime" value=${others.length ? null : due} onInput=${(/** @type {string | null} */ due) => change({ due })} />
    <${Tick} name="excuse" value=${given.every(({ reason }) => reason === "excused")} onInput=${(/** @type {boolean} */ excused) => change({ excused })} />`;
}

/** @param {TabProps & {activity: Activity, member: number, given: Mark}} props */
function MarkRow({ activity, member, given, run, onLook }) {
  const ruled = given.reason === "set" ? given.mark : null;
  const [typed, setTyped] = useState(ruled);
  /** @param {object} changes */
  const change = (changes) => changeAll([activity], changes, `/marks/${member}`);
  /** @param {HTMLInputElement} box */
  async function setMark(box) {
    if (box.reportValidity() && !(await change({ mark: typed }))) box.value = String(ruled ?? "");
  }
  const [said, setSaid] = useState("");
  async function inspect() {
    if (activity.kind === "challenge") return onLook(await fetchAnswer(activity, member));
    const { entries } = await fetchFromRoom(`activities/${activity.id}/results`);
    const entry = entries.find((/** @type {Entry} */ each) => each.member === member);
    setSaid(describeAnswer(activity, entry));
  }
  return html`<li class="room-row" data-testid="room-mark-${activity.id}">
    <div class="words"><span><${Text} text=${titleOf(activity)} /></span>
      <p class="muted">${withSubscripts(describeMark(given, activity.points))}${" "}
        ${given.answered && html`<${Button} name="inspect" class="link" onClick=${() => run(inspect)} />`}</p>
      ${said && html`<p data-testid="room-said"><${Text} text=${said} /></p>`}
    </div>
    <div class="tools room-line">
      <${NumberField} name="setMark" size="6" min=${0} max=${100} value=${typed} onInput=${setTyped}
        onChange=${(/** @type {any} */ event) => run(() => setMark(event.currentTarget))} />
      <${Allowances} given=${[given]} change=${(/** @type {object} */ changes) => run(() => change(changes))} />
    </div>
  </li>`;
}

/** @param {TabProps & {student: Marked, onBack: () => void}} props */
function Member({ student, onBack, ...tab }) {
  const { member, marks, joined } = student;
  const [[name, setName], [id, setId]] = [useState(student.name ?? ""), useState(student.student_id ?? "")];
  const [secret, setSecret] = useState("");
  const marked = plan.value.filter(({ id }) => marks[id]);
  const path = `members/${member}`;
  /** @param {object} changes */
  const changeEach = (changes) => tab.run(() => changeAll(marked, changes, `/marks/${member}`));
  const correct = () => write(path, { name: name.trim() || null, student_id: id.trim() || null });
  async function renewLink() {
    const made = newSecret();
    if ((await askFirst(t("rooms.newLink.sure"))) && (await write(path, { secret: made }))) setSecret(made);
  }
  // With marks at stake, the server asks.
  const remove = async () =>
    (student.total > 0 || (await askFirst(t("rooms.removeMember.sure")))) && write(path);
  return html`<form class="room-line" onSubmit=${submitting(() => tab.run(correct))}>
      <${Button} name="everyone" icon="previous" onClick=${onBack} />
      <${Field} name="name" value=${name} onInput=${setName} maxlength="100" />
      <${Field} name="studentId" value=${id} onInput=${setId} maxlength="64" />
      <${Button} name="correct" type="submit" />
      <${Button} name="newLink" onClick=${() => tab.run(renewLink)} />
      <${Button} name="removeMember" disabled=${!joined} onClick=${() => tab.run(remove)} />
    </form>
    ${secret && html`<${ShownLink} secret=${secret} about=${t("rooms.newLink.about")} />`}
    ${marked.length > 1 && html`<div class="room-row" data-testid="room-all-marks"><b class="words">${t("rooms.allTasks")}</b><div class="tools room-line"><${Allowances} given=${Object.values(marks)} change=${changeEach} /></div></div>`}
    <ul class="room-list">${marked.map((activity) => html`<${MarkRow} key=${activity.id} ...${{ ...tab, activity, member }} given=${marks[activity.id]} />`)}</ul>`;
}

/** @param {{students: Marked[], onChoose: (member: number) => void}} props */
function Table({ students, onChoose }) {
  const [sought, setSought] = useState("");
  const wanted = sought.trim().toLowerCase();
  const rows = students
    .filter((each) => `${nameOf(each)} ${each.student_id ?? ""}`.toLowerCase().includes(wanted))
    .sort((a, b) => Number(a.joined) - Number(b.joined))
    .map(
      (student) => html`<tr key=${student.member} data-testid="room-member-${student.member}">
        <td><${Button} name="student" class="link" label=${html`<bdi>${nameOf(student)}</bdi>`} onClick=${() => onChoose(student.member)} /></td>
        <td><bdi>${student.student_id}</bdi></td>
        <td>${describeTotal(plan.value.map((task) => ({ ...task, ...student.marks[task.id] })))}</td>
        <td class="muted">${!student.joined ? t("rooms.absent") : student.listed === false && t("rooms.unlisted")} ${hasMoreTime(student) && t("rooms.moreTime.has")}</td>
      </tr>`,
    );
  return html`<${Field} name="find" type="search" value=${sought} onInput=${setSought} />
    <table class="room-roster">
      <thead><tr>${["name", "studentId", "total"].map((name) => html`<th>${t(`rooms.${name}`)}</th>`)}<td></td></tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
}

/** Answers that came after a reveal count only if the teacher says so. @param {Pick<TabProps, "run"> & {students: Marked[]}} props */
const LateAnswers = ({ students, run }) =>
  plan.value.map((activity) => {
    const { id, count_late: areCounted } = activity;
    const count = students.filter(({ marks }) => marks[id]?.late).length;
    if (!count && !areCounted) return null;
    return html`<p class="note" key=${id} data-testid="room-late-${id}"><b><${Text} text=${titleOf(activity)} /></b>${" "}
      ${t(count ? "rooms.lateAnswers" : "rooms.lateCounted", { count })}${" "}
      <${Button} name=${count ? "countLate" : "discountLate"} class="link" onClick=${() => run(() => putActivity(id, { count_late: count > 0 }))} /></p>`;
  });

/** @param {TabProps} props */
export function Members(props) {
  const { run } = props;
  const [hasNames, setNames] = useState(false);
  const [chosen, setChosen] = useState(/** @type {number | null} */ (null));
  /** @type {Marked[]} */
  const students = useFetched("marks")?.members ?? [];
  const student = students.find(({ member }) => member === chosen);
  if (student) return html`<${Member} student=${student} onBack=${() => setChosen(null)} ...${props} />`;
  const { locked, absent = [] } = snapshot.value ?? {};
  const leftOut = students.filter(({ student_id, listed }) => !student_id || listed === false).length;
  return html`<div class="room-buttons">
      <b class="grows" data-testid="room-attendance">${t("rooms.present", { count: members.value.length })}${absent.length > 0 && ` · ${t("rooms.notJoined", { count: absent.length })}`}</b>
      <${Tick} name="lock" value=${locked} onInput=${(/** @type {boolean} */ locked) => run(() => write("", { locked }))} />
      <${Button} name="names" aria-pressed=${hasNames} onClick=${() => setNames(!hasNames)} />
    </div>
    <${LateAnswers} ...${{ students, run }} />
    ${hasNames && html`<${Table} students=${students} onChoose=${setChosen} />`}
    <h3>${t("rooms.roster")}</h3>
    <${Roster} run=${run} />
    <div class="room-buttons room-foot">
      ${(students.some(hasMoreTime) || plan.value.some((task) => task.state === "open" && takesAnswers(task))) && html`<p class="note" data-testid="room-stillOpen">${t("rooms.stillOpen")}</p>`}
      ${leftOut > 0 && html`<p class="note warning" data-testid="room-leftOut">${t("rooms.leftOut", { count: leftOut })}</p>`}
      ${["canvas", "moodle", ""].map((gradebook) => html`<${Button} name=${gradebook || "grades"} icon="download" onClick=${() => run(() => saveGrades(gradebook))} />`)}
    </div>`;
}
