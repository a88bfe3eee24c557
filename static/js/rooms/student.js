// A student in a room: in a lecture the page follows the teacher, and in homework they choose.
import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { guide, readAddress } from "../lessons/address.js";
import { adopt } from "../state/autosave.js";
import { isInLessons, route } from "../state/interface.js";
import { readStored, writeStored } from "../state/storage.js";
import { mode, ownWorkspace, workspace } from "../state/store.js";
import { inMode } from "../state/workspace.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";
import { Challenge, HandIn } from "./challenge.js";
import { PrivateLink } from "./invitation.js";
import { Identity, TaskList } from "./task-list.js";
import { activityWith, current, delay, unsentAnswer, write } from "./outbox.js";
import { Button } from "./parts.js";
import { choiceIn, Poll, vote } from "./poll.js";
import { isSelfPaced, snapshot, takeSeat } from "./room.js";
import { goTo, Staged } from "./borrowed-playground.js";
import { differsFromAnswer } from "./workspaces.js";

/** @typedef {import("./room.js").Activity} Activity */

/** @param {Activity | null} activity */
function statusOf(activity) {
  if (!activity) return isSelfPaced.value ? "homework" : "waiting";
  if (activity.kind === "setup" || activity.options === 0) return "following";
  if (unsentAnswer(activity)) return delay.value ? "unsent" : "sending";
  if (activity.state === "revealed" && activity.kind !== "lesson") return "revealed";
  // The teacher may go back to a lesson's question, which then takes no more votes.
  if (activity.state === "revealed") return activity.step || isSelfPaced.value ? "following" : "closed";
  if (activity.kind === "challenge" && activity.state === "open" && differsFromAnswer(activity))
    return "changed";
  return activity.answer ? "stored" : activity.state;
}

/**
 * Takes the page to where `activity` is shown, and calls `onStray` if the student goes elsewhere.
 * @param {Activity | null} activity
 * @param {() => void} onStray
 */
function useAddressOf(activity, onStray) {
  const isThere = () => (activity?.lesson ? readAddress().id === activity.lesson : !isInLessons.value);
  useLayoutEffect(() => {
    if (!activity) return;
    if (!isThere()) goTo(activity.lesson ? `/lessons/${activity.lesson}` : "/");
    return route.subscribe(() => isThere() || onStray());
  }, [activity?.id, activity?.lesson]);
}

/** In a lecture the step is the teacher's. In homework only the prediction goes to the room. @param {Activity | null} activity */
function useGuide(activity) {
  const [choice, isLed] = [activity && choiceIn(activity), !isSelfPaced.value];
  useLayoutEffect(() => {
    if (!activity?.lesson) return;
    /** @param {number} chosen */
    const onChoose = (chosen) => activity.state === "open" && vote(activity, chosen);
    guide.value = (id) =>
      id === activity.lesson
        ? { choice: choice ?? null, onChoose, ...(isLed && { step: activity.step }) }
        : null;
    return () => {
      guide.value = null;
    };
  }, [activity, choice, isLed]);
}

/** @param {{onAway: () => void, canKeep: boolean, onClose: () => void}} props */
function Menu({ onAway, canKeep, onClose }) {
  const keep = () => adopt({ ...workspace.peek(), shelf: inMode(ownWorkspace.peek(), mode.peek()).shelf });
  /** @param {() => void} action */
  const closing = (action) => () => {
    action();
    onClose();
  };
  return html`<${Dialog} heading=${snapshot.value?.title} look="room-dialog" onClose=${onClose}>
    <div class="stack">
      <div class="room-buttons">
        <${Button} name="own" onClick=${closing(onAway)} />
        ${canKeep && html`<${Button} name="keep" onClick=${closing(keep)} />`}
        <${Button} name="leave" onClick=${() => takeSeat(null)} />
      </div>
      <${Identity} onDone=${onClose} />
      ${snapshot.value?.me && html`<${PrivateLink} />`}
    </div>
  <//>`;
}

export function Student() {
  const { code, me, title } = snapshot.value ?? {};
  const [isAway, setAway] = useState(false);
  const [hasMenu, setMenu] = useState(false);
  const chosen = useSignal(/** @type {string | null} */ (readStored(`task.${code}`, "sessionStorage")));
  useSignalEffect(() => void writeStored(`task.${code}`, chosen.value, "sessionStorage"));
  const isHomework = isSelfPaced.value;
  const needsId = isHomework && !me?.student_id;
  const wanted = needsId ? null : isHomework ? activityWith(chosen.value) : current.value;
  const activity = isAway ? null : wanted;

  // In homework they join with their id, so a visit from a second device leaves no empty row.
  useEffect(() => void (!me && !isHomework && write("me", {})), [!me, isHomework]);
  /** @param {string | null} id */
  const choose = (id) => {
    if (!id) goTo("/"); // First, since leaving a lesson counts as straying.
    chosen.value = id;
    setAway(false);
  };
  const stray = () => setAway(true);
  const goToOwnWork = () => {
    stray();
    goTo("/");
  };
  useAddressOf(activity, stray);
  useGuide(activity);
  const hasBoard = isHomework && !isAway && !activity;
  useLayoutEffect(() => {
    const before = route.peek();
    return hasBoard ? route.subscribe((path) => path !== before && stray()) : undefined;
  }, [hasBoard]);
  const hasResult = activity?.kind === "challenge" && activity.state === "revealed";
  useLayoutEffect(() => scrollTo(0, 0), [activity?.id, hasResult]);

  const isAsked = wanted?.state === "open" && wanted.kind !== "setup" && !wanted.answer;
  const status = isAway ? (isAsked ? "asked" : "away") : statusOf(activity);
  const shown = { key: activity?.id, activity, onDisplaced: stray };
  return html`<section class="room-bar student" aria-label=${t("rooms.bar")}>
      ${isHomework && (isAway || activity) && html`<${Button} name="tasks" icon="previous" onClick=${() => choose(null)} />`}
      <p role="status" data-testid="room-status" data-status=${status}>${t(`rooms.status.${status}`, { title })}</p>
      ${isAway && !isHomework && html`<${Button} name="back" class="primary" onClick=${() => setAway(false)} />`}
      ${activity?.kind === "challenge" && activity.state === "open" && html`<${HandIn} activity=${activity} />`}
      <${IconButton} icon="more" label=${t("rooms.menu")} data-testid="room-menu" onClick=${() => setMenu(true)} />
    </section>
    ${activity?.kind === "setup" && html`<${Staged} stored=${activity.workspace} onDisplaced=${stray} />`}
    ${activity?.kind === "poll" && html`<${Poll} ...${shown} />`}
    ${activity?.kind === "challenge" && html`<${Challenge} ...${shown} />`}
    ${
      hasBoard &&
      html`<div class="room-board" role="main" tabindex="0"><div class="room-homework stack">
        <h2 class="room-question">${title}</h2>
        ${needsId ? html`<p>${t("rooms.askId")}</p><${Identity} />` : html`<${TaskList} onChoose=${choose} /><${PrivateLink} />`}
      </div></div>`
    }
    ${hasMenu && html`<${Menu} onAway=${goToOwnWork} canKeep=${workspace.value !== ownWorkspace.value} onClose=${() => setMenu(false)} />`}`;
}
