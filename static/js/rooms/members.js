// The students and their marks. Names are not in the document until the teacher asks for them.
import { useState } from "preact/hooks";
import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { askFirst } from "./confirm.js";
import { saveGrades } from "./files.js";
import { newSecret } from "./memberships.js";
import { plan, putActivity, write } from "./outbox.js";
import { Button, Field, NumberField, submitting, Tick, TimeField, useFetched } from "./parts.js";
import { ShownLink } from "./private-link.js";
import { fetchFromRoom, members, snapshot } from "./room.js";
import { Roster } from "./roster.js";
import { describeAnswer, describeMark, Text, titleOf } from "./wording.js";
import { challengeWorkspace } from "./workspaces.js";

/** @typedef {{mark: number | null, reason: string, late?: boolean, due?: string}} Mark */
/** @typedef {import("./room.js").Member & {joined: boolean, total: number, marks: Record<string, Mark>}} Marked */

/** @param {import("./room.js").Member} member */
export const nameOf = ({ name, member }) => name ?? t("rooms.unnamed", { member });

/** One student's answer to a challenge, with its test points. @type {(activity: Activity, member: number) => Promise<import("./teacher.js").Aside>} */
export async function fetchAnswer(activity, member) {
  const { answer, ...points } = await fetchFromRoom(`activities/${activity.id}/answers/${member}`);
  return { answer: challengeWorkspace({ ...activity, ...points }, answer) };
}

/** @param {TabProps & {activity: Activity, member: number, given: Mark}} props */
function MarkRow({ activity, member, given, run, onLook }) {
  const { mark, reason, late, due } = given;
  const [typed, setTyped] = useState(reason === "set" ? mark : null);
  /** @param {object} changes */
  const change = (changes) => run(() => write(`activities/${activity.id}/marks/${member}`, changes));
  const [said, setSaid] = useState("");
  async function inspect() {
    if (activity.kind === "challenge") return onLook(await fetchAnswer(activity, member));
    const { entries } = await fetchFromRoom(`activities/${activity.id}/results`);
    const entry = entries.find((/** @type {Entry} */ each) => each.member === member);
    setSaid(entry ? describeAnswer(activity, entry) : t("rooms.reason.no_answer"));
  }
  const hasAnswer = late || (reason !== "no_answer" && mark !== null);
  return html`<li class="room-row" data-testid="room-mark-${activity.id}">
    <div class="words"><span><${Text} text=${titleOf(activity)} /></span>
      <p class="muted">${withSubscripts(describeMark(given, activity.points))}${" "}
        ${hasAnswer && html`<${Button} name="inspect" class="link" onClick=${() => run(inspect)} />`}</p>
      ${said && html`<p data-testid="room-said"><${Text} text=${said} /></p>`}
    </div>
    <div class="tools room-line">
      <${NumberField} name="setMark" size="6" min=${0} max=${100} value=${typed} onInput=${setTyped}
        onChange=${(/** @type {any} */ event) => event.currentTarget.reportValidity() && change({ mark: typed })} />
      <${TimeField} name="moreTime" value=${due} onInput=${(/** @type {string | null} */ due) => change({ due })} />
      <${Tick} name="excuse" value=${reason === "excused"} onInput=${(/** @type {boolean} */ excused) => change({ excused })} />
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
    <ul class="room-list">${marked.map((activity) => html`<${MarkRow} key=${activity.id} ...${{ ...tab, activity, member }} given=${marks[activity.id]} />`)}</ul>`;
}

/** @param {{students: Marked[], onChoose: (member: number) => void}} props */
function Table({ students, onChoose }) {
  const [sought, setSought] = useState("");
  const wanted = sought.trim().toLowerCase();
  const rows = students
    .filter(({ name, student_id }) => `${name ?? ""} ${student_id ?? ""}`.toLowerCase().includes(wanted))
    .sort((a, b) => Number(a.joined) - Number(b.joined))
    .map(
      (student) => html`<tr key=${student.member} data-testid="room-member-${student.member}">
        <td><${Button} name="student" class="link" label=${html`<bdi>${nameOf(student)}</bdi>`} onClick=${() => onChoose(student.member)} /></td>
        <td><bdi>${student.student_id}</bdi></td>
        <td>${formatNumber(student.total, 6)}</td>
        <td class="muted">${!student.joined ? t("rooms.absent") : student.listed === false && t("rooms.unlisted")}</td>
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
  return html`<div class="room-buttons">
      <b class="grows" data-testid="room-attendance">${t("rooms.present", { count: members.value.length })}${absent.length > 0 && ` · ${t("rooms.notJoined", { count: absent.length })}`}</b>
      <${Tick} name="lock" value=${locked} onInput=${(/** @type {boolean} */ locked) => run(() => write("", { locked }))} />
      <${Button} name="names" aria-pressed=${hasNames} onClick=${() => setNames(!hasNames)} />
    </div>
    <${LateAnswers} ...${{ students, run }} />
    ${hasNames && html`<${Table} students=${students} onChoose=${setChosen} />`}
    <h3>${t("rooms.roster")}</h3>
    <${Roster} />
    <div class="room-buttons room-foot">
      ${["canvas", "moodle", ""].map((gradebook) => html`<${Button} name=${gradebook || "grades"} icon="download" onClick=${() => run(() => saveGrades(gradebook))} />`)}
    </div>`;
}
