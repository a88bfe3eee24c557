// The teacher's bar, and what it puts on the projector. It shows counts, and never a name.
import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { goTo } from "../lessons/address.js";
import { enterFullScreen } from "../share/qr.js";
import { roomCall, route } from "../state/interface.js";
import { useListener } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";
import { Lazy, loadStylesheet } from "../ui/lazy.js";
import { SCREENS, StudentScreen } from "./activity.js";
import { isInPlayground, Staged } from "./borrowed-playground.js";
import { ClassDialog, GettingReady } from "./class-dialog.js";
import { ClassPicture } from "./class-picture.js";
import { Editor } from "./editor.js";
import { Invitation } from "./invitation.js";
import { useLessonChanges } from "./lesson-changes.js";
import { goToActivity, nextMove, placeInPlan, previousMove, reveal } from "./navigation.js";
import { activityWith, current, plan, putActivity, takesAnswers } from "./outbox.js";
import { Board, Button, report, useFetched } from "./parts.js";
import { CountAgain } from "./plan.js";
import { isLinkSaved } from "./private-link.js";
import { isSelfPaced, members, snapshot } from "./room.js";
import { justMade } from "./room-list.js";
import { arePointsHeld, followed, lead, resumeScreen, shareScreen } from "./screen-sharing.js";
import { useLessonTitles } from "./wording.js";

await loadStylesheet("css/room-class.css");

/**
 * What only this page looks at, while the class stays where it is.
 * @typedef {{results?: string, preview?: string, state?: string, answer?: object}} Aside
 *   `results` and `preview` are activities' ids, and `answer` is one student's, as a workspace
 */
/** @typedef {{tab?: string, editing?: import("./editor.js").Editing, isNew?: boolean}} OpenDialog */

const LESSON_VOTES = { name: "rooms", load: () => import("./lesson-votes.js") };
const MOST_ROUNDS = 5;
const DOUBLE_PRESS_MS = 500;
const BOXES = "input, textarea, select";
/** A clicker sends PageDown and PageUp. @type {Record<string, typeof nextMove>} */
const KEYS = { PageDown: nextMove, "]": nextMove, PageUp: previousMove, "[": previousMove };

/** @param {{onEnd: () => void}} props */
function Stepper({ onEnd }) {
  const lastPress = useRef(-Infinity);
  useListener(["keydown"], (/** @type {KeyboardEvent} */ event) => {
    const isText = event.key?.length === 1 && /** @type {Element} */ (event.target).closest?.(BOXES);
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!KEYS[event.key] || isText || isShortcut || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    // Quick presses may skip steps, but stop at a reveal, which ends the answering.
    const [move, isQuick] = [KEYS[event.key](), event.timeStamp - lastPress.current < DOUBLE_PRESS_MS];
    lastPress.current = event.timeStamp;
    if (!event.repeat && !(isQuick && move?.name === "reveal")) move?.run().catch(report);
  });
  const [previous, next] = [previousMove(), nextMove()];
  return html`<div class="room-stepper">
    <${IconButton} icon="previous" label=${t("rooms.previous")} data-testid="room-previous" disabled=${!previous} onClick=${() => previous?.run().catch(report)} />
    <span class="muted" data-testid="room-place">${placeInPlan() + 1}/${plan.value.length}</span>
    <${Button} name=${next?.name ?? "tab.debrief"} class="primary" onClick=${next?.run ?? onEnd} />
  </div>`;
}

/** @param {{activity: Activity, hasBars: boolean}} props */
function Controls({ activity, hasBars }) {
  const { id, kind, state, round, lesson, answered } = activity;
  const isAsking = state !== "revealed";
  /** @param {object} changes */
  const change = (changes) => () => putActivity(id, changes);
  const mayRepeat = isAsking && !isSelfPaced.value && kind !== "challenge";
  return html`${(lesson || isAsking) && html`<${Button} name=${kind === "challenge" ? "boundaries" : "bars"} aria-pressed=${hasBars} onClick=${change({ bars: !hasBars })} />`}
    ${isAsking && isSelfPaced.value && html`<${Button} name="reveal" onClick=${() => reveal(activity)} />`}
    ${mayRepeat && html`<${Button} name="again" disabled=${!answered || round === MOST_ROUNDS} onClick=${change({ round: round + 1, state: "open" })} />`}`;
}

/** @param {ScreenProps} props */
function Projected({ activity, hasBars, onDisplaced }) {
  const { id, kind, lesson } = activity;
  useLessonChanges(id);
  if (kind === "setup") {
    const stored = isSelfPaced.value ? activity.workspace : followed.value;
    const displaced = isSelfPaced.value ? onDisplaced : stopFollowing;
    return stored && html`<${Staged} stored=${stored} onDisplaced=${displaced} />`;
  }
  const hasVotes = hasBars || isSelfPaced.value;
  if (lesson)
    return hasVotes && html`<${Board} key=${id}><${Lazy} part=${LESSON_VOTES} activity=${activity} /><//>`;
  if (!isInPlayground()) return null;
  if (kind === "challenge")
    return html`<${Board} key=${id}><${ClassPicture} ...${{ activity, hasBars }} /><//>`;
  return html`<${SCREENS[kind]} key=${id} ...${{ activity, hasBars, onDisplaced }} />`;
}

/** @param {{aside: Aside, onEnd: () => void}} props */
function Preview({ aside: { preview, state }, onEnd }) {
  const activity = useFetched(`activities/${preview}/preview${state ? `?state=${state}` : ""}`);
  return activity && html`<${StudentScreen} activity=${activity} onDisplaced=${onEnd} onEnd=${onEnd} />`;
}

function stopFollowing() {
  followed.value = null;
  shareScreen();
}

function sendPoints() {
  arePointsHeld.value = false;
  shareScreen();
}

export default function Teacher() {
  const isHomework = isSelfPaced.value;
  const [dialog, setDialog] = useState(/** @type {OpenDialog} */ ({}));
  const [invitation, setInvitation] = useState(/** @type {{ownsScreen: boolean} | null} */ (null));
  const [aside, setAside] = useState(/** @type {Aside | null} */ (null));
  const isLeading = !isHomework && !aside;
  const activity = isLeading ? current.value : activityWith(aside?.results);
  const hasBars = activity?.bars ?? (isHomework || activity?.kind === "challenge");
  const isClosing = !aside && activity?.state === "open" && takesAnswers(activity);

  useLessonTitles(plan.value);
  useLayoutEffect(() => (isLeading ? lead() : undefined), [isLeading]);
  // Full screen comes first: whatever enters the top layer later lies above.
  const invite = async () => setInvitation({ ownsScreen: await enterFullScreen() });
  useSignalEffect(() => {
    const isNew = justMade.value === snapshot.peek()?.code;
    if (!isNew && roomCall.value !== "present") return;
    [justMade.value, roomCall.value] = ["", "open"];
    if (isNew) setDialog({ isNew });
    else invite();
  });
  // Once the lead has stopped, or leaving a lesson would move the class.
  useLayoutEffect(() => void (aside && !aside.preview && goTo("/")), [aside]);
  useLayoutEffect(() => void (!isInPlayground() && !aside?.preview && setAside(null)), [route.value]);

  /** @param {Aside} wanted */
  function lookAt(wanted) {
    setDialog({});
    setAside(wanted);
  }
  /** @param {Activity} chosen */
  function show(chosen) {
    if (isHomework) return lookAt({ results: chosen.id });
    setDialog({});
    setAside(null);
    goToActivity(chosen).catch(report);
  }
  /** @param {() => unknown} share what the class then follows */
  function finish(share) {
    if (aside) {
      setAside(null);
      return goTo("/");
    }
    if (isClosing) putActivity(activity.id, { state: "closed" }).catch(report);
    share();
  }
  function done() {
    if (aside?.preview) setDialog({ tab: "plan" });
    finish(resumeScreen);
  }
  function begin() {
    setDialog(isHomework ? { tab: "plan" } : {});
    if (!isHomework) invite();
  }

  const count = members.value.length;
  const standing = aside?.preview
    ? t("rooms.previewing")
    : aside?.answer
      ? t("rooms.inspecting")
      : activity && takesAnswers(activity)
        ? t(activity.round > 1 ? "rooms.answered.again" : "rooms.answered", { ...activity, count })
        : t("rooms.present", { count });
  const isOnPlayground = isLeading && activity?.kind === "setup";
  const displace = () => finish(shareScreen);
  const close = () => setDialog({ tab: dialog.editing && dialog.tab });
  return html`<section class="room-bar teacher" aria-label=${t("rooms.bar")}>
      <button type="button" class="room-code" data-testid="room-door" title=${t("rooms.door.help")} onClick=${invite}>${snapshot.value?.code}</button>
      <p role="status" class="room-count" data-testid="room-count">${standing}</p>
      ${!isLinkSaved.value && html`<${Button} name="unsaved" class="urgent" onClick=${() => setDialog({ tab: "room" })} />`}
      ${isOnPlayground && followed.value && html`<${Button} name="ownScreen" onClick=${stopFollowing} />`}
      ${isOnPlayground && !followed.value && arePointsHeld.value && html`<${Button} name="sendPoints" class="urgent" onClick=${sendPoints} />`}
      ${aside?.preview && html`<${Button} name="asRevealed" aria-pressed=${Boolean(aside.state)} onClick=${() => setAside({ ...aside, state: aside.state ? "" : "revealed" })} />`}
      ${activity && takesAnswers(activity) && html`<${CountAgain} activity=${activity} /><${Controls} ...${{ activity, hasBars }} />`}
      ${(aside || (activity && !activity.lesson && !isOnPlayground)) && html`<${Button} name=${isClosing ? "closeOnly" : "done"} data-testid="room-done" onClick=${done} />`}
      ${!aside && html`<${Button} name="add" icon="add" onClick=${() => setDialog({ editing: {} })} />`}
      <${Button} name="manage" onClick=${() => setDialog({ tab: "plan" })} />
      ${isLeading && plan.value.length > 0 && html`<${Stepper} onEnd=${() => setDialog({ tab: "debrief" })} />`}
    </section>
    ${activity && html`<${Projected} ...${{ activity, hasBars }} onDisplaced=${displace} />`}
    ${aside?.answer && html`<${Staged} stored=${aside.answer} onDisplaced=${displace} />`}
    ${aside?.preview && html`<${Preview} aside=${aside} onEnd=${() => setAside(null)} />`}
    ${dialog.isNew && html`<${GettingReady} onDone=${begin} />`}
    ${
      dialog.editing
        ? html`<${Editor} editing=${dialog.editing} isPlanning=${Boolean(dialog.tab)} onClose=${close} />`
        : dialog.tab &&
          html`<${ClassDialog} tab=${dialog.tab} onOpen=${setDialog} onShow=${show} onLook=${lookAt} onInvite=${invite} onClose=${close} />`
    }
    ${invitation && html`<${Invitation} ownsScreen=${invitation.ownsScreen} onClose=${() => setInvitation(null)} />`}`;
}
