// A student in a room: in a lecture the page follows the teacher, and in homework they choose.
import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { goTo } from "../lessons/address.js";
import { adopt } from "../state/autosave.js";
import { route } from "../state/interface.js";
import { readStored, writeStored } from "../state/storage.js";
import { mode, ownWorkspace, workspace } from "../state/store.js";
import { inMode } from "../state/workspace.js";
import { withSubscripts } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";
import { StudentScreen } from "./activity.js";
import { HandIn } from "./challenge.js";
import { keyFor, newSecret } from "./memberships.js";
import { activityWith, current, delay, hasAnotherTry, plan, takesAnswers, unsentAnswer } from "./outbox.js";
import { Board, Button, report } from "./parts.js";
import { isLinkSaved, PrivateLink } from "./private-link.js";
import { isSelfPaced, seat, snapshot, takeSeat } from "./room.js";
import { Identity, join, TaskList } from "./task-list.js";
import { describeMark } from "./wording.js";
import { differsFromAnswer } from "./workspaces.js";

/** @param {Activity | null} activity */
function statusOf(activity) {
  if (!activity) return isSelfPaced.value ? "homework" : "waiting";
  if (!takesAnswers(activity)) return "following";
  if (unsentAnswer(activity)) return delay.value ? "unsent" : "sending";
  if (activity.state === "revealed" && activity.kind !== "lesson") return "revealed";
  // The teacher may go back to a lesson's question, which then takes no more votes.
  if (activity.state === "revealed") return activity.step || isSelfPaced.value ? "following" : "closed";
  if (activity.kind === "challenge" && activity.state === "open" && differsFromAnswer(activity))
    return "changed";
  if (hasAnotherTry(activity)) return "again";
  return activity.answer ? "stored" : activity.state;
}

function WorkingAs() {
  const { code = "", me } = snapshot.value ?? {};
  return html`<p class="muted">${t("rooms.workingAs", { id: me?.student_id })}${" · "}
    <${Button} name="notMe" class="link" onClick=${() => takeSeat({ code, secret: newSecret() })} /></p>`;
}

/** @param {{onAway: () => void, onChoose: (id: string) => void, canKeep: boolean, onClose: () => void}} props */
function Menu({ onAway, onChoose, canKeep, onClose }) {
  const keep = () => adopt({ ...workspace.peek(), shelf: inMode(ownWorkspace.peek(), mode.peek()).shelf });
  return html`<${Dialog} heading=${snapshot.value?.title} look="room-dialog" onClose=${onClose}>
    <div class="stack">
      <div class="room-buttons" onClick=${onClose}>
        <${Button} name="own" onClick=${onAway} />
        ${canKeep && html`<${Button} name="keep" onClick=${keep} />`}
        <${Button} name="leave" onClick=${() => takeSeat(null)} />
      </div>
      <${Identity} onDone=${onClose} />
      ${snapshot.value?.me?.student_id && !isSelfPaced.value && html`<${WorkingAs} />`}
      ${snapshot.value?.me && html`<${PrivateLink} />`}
      ${!isSelfPaced.value && html`<${TaskList} tasks=${plan.value.filter(takesAnswers)} onChoose=${onChoose} />`}
    </div>
  <//>`;
}

export function Student() {
  const { me, title, locked, has_roster: hasRoster } = snapshot.value ?? {};
  const [isAway, setAway] = useState(false);
  const [hasMenu, setMenu] = useState(false);
  const [isPastLink, setPastLink] = useState(isLinkSaved.peek());
  const taskKey = keyFor("task", seat.value);
  const chosen = useSignal(/** @type {string | null} */ (readStored(taskKey, "sessionStorage")));
  useSignalEffect(() => void writeStored(taskKey, chosen.value, "sessionStorage"));
  const isHomework = isSelfPaced.value;
  const needsId = (isHomework || hasRoster) && !me?.student_id;
  /** What stands between the student and the activities. */
  const step = locked && !me ? "locked" : needsId ? "id" : me?.student_id && !isPastLink ? "link" : null;
  const wanted = step ? null : (activityWith(chosen.value) ?? (isHomework ? null : current.value));
  const activity = isAway ? null : wanted;

  // Where an id is needed they join with it, so a second device leaves no empty row. Nobody rejoins on being removed.
  const mayJoin = !me && !needsId && !locked;
  useEffect(() => void (mayJoin && join({}).catch(report)), [isHomework, hasRoster, locked]);
  /** @param {string | null} id */
  const choose = (id) => {
    if (!id) goTo("/"); // First, since leaving a lesson counts as straying.
    chosen.value = id;
    setAway(false);
    setMenu(false);
  };
  // In a lecture they may open an earlier question, as with more time, until the class next moves.
  useLayoutEffect(() => {
    if (!isHomework) chosen.value = null;
  }, [current.value?.id, current.value?.round]);
  const stray = () => setAway(true);
  const goToOwnWork = () => {
    stray();
    goTo("/");
  };
  const hasBoard = (isHomework || step) && !isAway && !activity;
  useLayoutEffect(() => {
    const before = route.peek();
    return hasBoard ? route.subscribe((path) => path !== before && !chosen.peek() && stray()) : undefined;
  }, [hasBoard, step]);
  const hasResult = activity?.kind === "challenge" && activity.state === "revealed";
  useLayoutEffect(() => scrollTo(0, 0), [activity?.id, hasResult]);

  const boards = {
    locked: () => html`<p class="note warning" data-testid="room-shut-out">${t("error.room_locked")}</p>`,
    id: () => html`<${Identity} isNeeded />`,
    link: () => html`<${WorkingAs} /><h3>${t("rooms.linkStep")}</h3><p>${t("rooms.linkStep.student")}</p><${PrivateLink} />
      <${Button} name=${isLinkSaved.value ? "continue" : "notNow"} class=${isLinkSaved.value ? "primary" : "link"} onClick=${() => setPastLink(true)} />`,
    tasks: () =>
      html`<${WorkingAs} />${!plan.value.length && html`<p>${t("rooms.noTasks")}</p>`}<${TaskList} tasks=${plan.value} onChoose=${choose} />`,
  };
  const isAsked = wanted?.state === "open" && takesAnswers(wanted) && !wanted.answer;
  const status = isAway ? (isAsked ? "asked" : "away") : step ? "joining" : statusOf(activity);
  const hasMark = status === "revealed" && activity?.reason;
  return html`<section class="room-bar student" aria-label=${t("rooms.bar")}>
      ${isHomework && (isAway || activity) && html`<${Button} name="tasks" icon="previous" onClick=${() => choose(null)} />`}
      ${!isHomework && activity && activity !== current.value && html`<${IconButton} icon="previous" label=${t("rooms.back")} data-testid="room-back" onClick=${() => choose(null)} />`}
      <p role="status" data-testid="room-status" data-status=${status}>${hasMark ? withSubscripts(describeMark(activity, activity.points)) : t(`rooms.status.${status}`, { title })}</p>
      ${isAway && !isHomework && html`<${Button} name="back" class="primary" onClick=${() => choose(null)} />`}
      ${activity?.kind === "challenge" && activity.state === "open" && html`<${HandIn} activity=${activity} />`}
      <${IconButton} icon="more" label=${t("rooms.menu")} data-testid="room-menu" onClick=${() => setMenu(true)} />
    </section>
    ${activity && html`<${StudentScreen} activity=${activity} onDisplaced=${stray} onEnd=${() => choose(null)} />`}
    ${hasBoard && html`<${Board}><div class="room-homework stack"><h2 class="room-question">${title}</h2>${boards[step ?? "tasks"]()}</div><//>`}
    ${hasMenu && html`<${Menu} onAway=${goToOwnWork} onChoose=${choose} canKeep=${workspace.value !== ownWorkspace.value} onClose=${() => setMenu(false)} />`}`;
}
