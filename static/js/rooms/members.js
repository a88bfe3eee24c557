// The students by name, which are not in the document until the teacher asks for them.
import { useState } from "preact/hooks";
import { formatError } from "../format.js";
import { t } from "../i18n.js";
import { Select, withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { errorOf } from "./class-errors.js";
import { activityWith, report, tasks, write } from "./outbox.js";
import { Button, titleOf, useResults } from "./parts.js";
import { fetchFromRoom, members } from "./room.js";
import { challengeWorkspace } from "./workspaces.js";

/** @param {import("./room.js").Entry} entry */
function summaryOf({ choice, terms, e_out }) {
  if (choice !== undefined) return t("rooms.choice", { number: choice + 1 });
  return `${t("rooms.terms", { count: terms })} · E_out = ${formatError(errorOf(e_out))}`;
}

/** @param {{onInspect: (workspace: object) => void}} props */
export function Roster({ onInspect }) {
  const [id, setId] = useState(tasks.value[0]?.id);
  const activity = activityWith(id);
  /** @type {import("./room.js").Entry[]} */
  const entries = useResults(activity)?.entries ?? [];
  /** @param {number} member */
  const open = (member) =>
    fetchFromRoom(`activities/${id}/answers/${member}`)
      .then(({ answer, ...points }) => onInspect(challengeWorkspace({ ...activity, ...points }, answer)))
      .catch(report);
  const rows = members.value.map(({ member, name, student_id: free }) => {
    const entry = entries.find((each) => each.member === member);
    const release = () => confirm(t("rooms.free.sure", { id: free })) && write(`members/${member}`, { free });
    return html`<tr key=${member} data-testid="room-member-${member}">
      <td><bdi>${name ?? t("rooms.unnamed", { member })}</bdi></td>
      <td><bdi>${free}</bdi> ${free && html`<${Button} name="free" class="link" onClick=${release} />`}</td>
      <td>${entry && withSubscripts(summaryOf(entry))} ${entry?.hypothesis && html`<${Button} name="inspect" class="link" onClick=${() => open(member)} />`}</td>
      <td>${entry?.mark}</td>
    </tr>`;
  });
  const options = tasks.value.map((task) => ({ value: task.id, label: titleOf(task) }));
  return html`${activity && html`<${Select} label=${t("rooms.answersTo")} help=${t("rooms.answersTo.help")} testid="room-answers-to" options=${options} value=${id} onChange=${setId} />`}
    <table class="room-roster">
      <thead><tr>${["name", "studentId", "answer", "markHead"].map((name) => html`<th>${t(`rooms.${name}`)}</th>`)}</tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
}
