// What the class got wrong, hardest question first.
import { useState } from "preact/hooks";
import { formatPercent } from "../format.js";
import { t } from "../i18n.js";
import { html } from "../ui/html.js";
import { Bar } from "./bars.js";
import { fetchAnswer } from "./members.js";
import { addAt, nextRow } from "./navigation.js";
import { activityWith } from "./outbox.js";
import { Button, useFetched } from "./parts.js";
import { isSelfPaced } from "./room.js";
import { describeAnswer, nameOf, Text, titleOf } from "./wording.js";

/** @typedef {{choice?: number, value?: number, slip?: string, reason?: string, count: number, member?: number}} Wrong */
/** @typedef {{id: string, answered: number, share_right: number | null, wrong?: Wrong, rounds?: number[], voters?: number[], first_try?: number}} Finding */

/** @param {number} share */
const percent = (share) => formatPercent(Math.round(100 * share) / 100);

/** @param {TabProps & {finding: Finding, activity: Activity}} props */
function Row({ finding, activity, run, onOpen, onShow, onLook }) {
  const { answered, share_right: share, wrong, rounds = [], voters = [], first_try: firstTry } = finding;
  const { id, kind, exercise, tries, points } = activity;
  /** The same exercise with new numbers, as a draft. */
  async function followUp() {
    const title = t("rooms.followUpOf", { title: t(`exercise.${exercise}`) });
    await addAt({ kind, exercise, tries, points, title }, nextRow());
    onOpen({ tab: "plan" });
  }
  const votes = rounds.map((part, at) =>
    t("rooms.total.of", { total: Math.round(part * voters[at]), possible: voters[at] }),
  );
  const facts = [
    t(`rooms.kind.${kind}`),
    t("rooms.answers", { count: answered }),
    votes.length > 1 && share !== null && t("rooms.byVote", { shares: votes.join(" → ") }),
    isSelfPaced.value && typeof firstTry === "number" && t("rooms.firstTry", { share: percent(firstTry) }),
  ];
  const member = kind === "challenge" && wrong?.member;
  return html`<li class="room-row" data-testid="room-finding-${id}">
    <div class="words">
      <${Button} name="show" class="link" label=${html`<${Text} text=${titleOf(activity)} />`} onClick=${() => onShow(activity)} />
      <p class="muted">${facts.filter(Boolean).join(" · ")}</p>
      ${wrong && wrong.reason !== "wrong" && html`<p data-testid="room-commonest">${t("rooms.commonest", { count: wrong.count })} <b><${Text} text=${describeAnswer(activity, wrong)} /></b></p>`}
    </div>
    <div class="room-share">
      ${share !== null && html`<${Bar} share=${share} label=${t("rooms.right")} look=${share < 0.5 ? "low" : ""} testid="room-share-right" />`}
      ${member && html`<${Button} name="plotWrong" class="link" onClick=${() => run(() => fetchAnswer(activity, member).then(onLook))} />`}
      ${exercise && wrong && html`<${Button} name="followUp" class="link" onClick=${() => run(followUp)} />`}
    </div>
  </li>`;
}

/** @param {any} student */
const behind = (student) =>
  html`<p data-testid="room-behind-${student.member}"><bdi>${nameOf(student)}</bdi> <bdi>${student.student_id}</bdi>
    <span class="muted"> · ${t("rooms.behind.marks", student)}</span></p>`;

/** @param {TabProps} props */
export function Debrief(props) {
  const [hasNames, setNames] = useState(false);
  const [report, named] = [useFetched("report"), useFetched(hasNames ? "report?names=true" : null)];
  if (!report) return html`<div class="loading" aria-busy="true"></div>`;
  const rows = report.activities.flatMap((/** @type {Finding} */ finding) => {
    const activity = activityWith(finding.id);
    if (!activity || !finding.answered) return [];
    return html`<${Row} key=${finding.id} ...${{ ...props, finding, activity }} />`;
  });
  if (!rows.length) return html`<p class="muted">${t("rooms.noAnswers")}</p>`;
  return html`<ol class="room-list">${rows}</ol>
    <div class="room-buttons">
      <b data-testid="room-behind">${t("rooms.behind", { count: report.behind_count })}</b>
      ${report.behind_count > 0 && html`<${Button} name="names" aria-pressed=${hasNames} onClick=${() => setNames(!hasNames)} />`}
    </div>
    ${named?.behind.map(behind)}`;
}
