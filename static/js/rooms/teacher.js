// The teacher's bar, and what it puts on the projector. It shows counts, and never a name.
import { useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { enterFullScreen } from "../share/qr.js";
import { isInLessons, roomCall, route } from "../state/interface.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";
import ClassPicture from "./class-picture.js";
import { ChallengeForm, PollForm } from "./editor.js";
import { Door } from "./invitation.js";
import { useLessonTitles } from "./task-list.js";
import { isQuestion, lead, moveLesson, resumeScreen, shareScreen } from "./screen-sharing.js";
import { justMade } from "./room-list.js";
import { Manage } from "./manage.js";
import { activityWith, current, putActivity } from "./outbox.js";
import { Button } from "./parts.js";
import { Poll } from "./poll.js";
import { isSelfPaced, members, snapshot } from "./room.js";
import { goTo, Staged } from "./borrowed-playground.js";

/** @typedef {import("./room.js").Activity} Activity */

const LESSON_VOTES = { name: "rooms", load: () => import("./lesson-votes.js") };
const MOST_ROUNDS = 5;

/** @param {{activity: Activity, hasAnswers: boolean, onShow: (shows: boolean) => void}} props */
function Controls({ activity, hasAnswers, onShow }) {
  const { id, kind, state, round, lesson } = activity;
  const isRevealed = state === "revealed";
  const reveal = () => (lesson ? moveLesson(lesson, 1) : putActivity(id, { state: "revealed" }));
  function voteAgain() {
    onShow(false);
    putActivity(id, { round: round + 1, state: "open" });
  }
  return html`${
    (lesson || !isRevealed) &&
    html`<${Button} name=${kind === "challenge" ? "boundaries" : "bars"} aria-pressed=${hasAnswers} onClick=${() => onShow(!hasAnswers)} />`
  }
    ${
      !isRevealed &&
      html`${kind !== "challenge" && !isSelfPaced.value && html`<${Button} name="again" disabled=${!activity.answered || round === MOST_ROUNDS} onClick=${voteAgain} />`}
        <${Button} name="reveal" class="primary" onClick=${reveal} />`
    }`;
}

export default function Teacher() {
  const isHomework = isSelfPaced.value;
  const [dialog, setDialog] = useState(/** @type {"poll" | "challenge" | "manage" | null} */ (null));
  const [door, setDoor] = useState(/** @type {{ownsScreen: boolean} | null} */ (null));
  /** In homework, the activity that the teacher looks at. */
  const [viewed, setViewed] = useState(/** @type {string | null} */ (null));
  /** One student's answer, as a workspace. */
  const [inspected, setInspected] = useState(/** @type {object | null} */ (null));
  const [lastLesson, setLastLesson] = useState("");
  const activity = inspected ? null : isHomework ? activityWith(viewed) : current.value;
  const takesAnswers = activity && activity.kind !== "setup" && activity.options !== 0;
  /** The teacher's choice holds for one step of one activity. */
  const [showing, setShowing] = useState({ place: "", shows: false });
  const place = `${activity?.id} ${activity?.step}`;
  const hasAnswers = showing.place === place ? showing.shows : isHomework || activity?.kind === "challenge";

  useLessonTitles();
  useLayoutEffect(() => (isHomework || inspected ? undefined : lead()), [isHomework, !inspected]);
  useEffect(
    () => void (activity && !isQuestion(activity) && setLastLesson(activity.lesson ?? "")),
    [activity?.id],
  );
  // Full screen comes first: whatever enters the top layer later lies above.
  const openDoor = async () => setDoor({ ownsScreen: await enterFullScreen() });
  useSignalEffect(() => {
    const isNew = justMade.value === snapshot.peek()?.code;
    if (!isNew && roomCall.value !== "present") return;
    [justMade.value, roomCall.value] = ["", "open"];
    if (isNew && isSelfPaced.peek()) setDialog("manage");
    else openDoor();
  });
  useLayoutEffect(() => {
    if (!isInLessons.value) return;
    setInspected(null);
    setViewed(null);
  }, [route.value]);

  /** @param {() => void} share what the class then follows, unless there is a lesson to go back to */
  function finish(share) {
    if (inspected) setInspected(null);
    else if (isHomework) setViewed(null);
    else {
      if (activity?.state === "open") putActivity(activity.id, { state: "closed" });
      if (lastLesson) goTo(`/lessons/${lastLesson}`);
      else share();
    }
  }
  const displace = () => finish(shareScreen);
  const close = () => setDialog(null);
  /** @param {Activity} chosen */
  function show({ id, state }) {
    close();
    setInspected(null);
    if (!isHomework) return putActivity(id, state === "draft" ? { state: "open" } : {});
    goTo("/");
    setViewed(id);
  }
  /** @param {object} answer */
  function inspect(answer) {
    close();
    setInspected(answer);
  }
  // Once the lead has stopped, or leaving a lesson would share the screen.
  useLayoutEffect(() => void (inspected && goTo("/")), [inspected]);

  const count = members.value.length;
  const standing = inspected
    ? t("rooms.inspecting")
    : takesAnswers
      ? t(activity.round > 1 ? "rooms.answered.again" : "rooms.answered", { ...activity, count })
      : t("rooms.present", { count });
  const board =
    takesAnswers && (activity.kind === "challenge" || (activity.lesson && (hasAnswers || isHomework)));
  const isLookingAtOne = inspected || isQuestion(activity) || (isHomework && activity);
  return html`<section class="room-bar teacher" aria-label=${t("rooms.bar")}>
      <button type="button" class="room-code" data-testid="room-door" title=${t("rooms.door.help")} onClick=${openDoor}>${snapshot.value?.code}</button>
      <p role="status" class="room-count" data-testid="room-count">${standing}</p>
      ${takesAnswers && html`<${Controls} ...${{ activity, hasAnswers }} onShow=${(/** @type {boolean} */ shows) => setShowing({ place, shows })} />`}
      ${
        isLookingAtOne
          ? html`<${Button} name="done" onClick=${() => finish(resumeScreen)} />`
          : html`<${Button} name="poll" icon="add" onClick=${() => setDialog("poll")} />
            <${Button} name="challenge" icon="add" onClick=${() => setDialog("challenge")} />`
      }
      <${Button} name="manage" onClick=${() => setDialog("manage")} />
    </section>
    ${inspected && html`<${Staged} stored=${inspected} onDisplaced=${displace} />`}
    ${activity?.kind === "poll" && html`<${Poll} key=${activity.id} activity=${activity} hasBars=${hasAnswers} onDisplaced=${displace} />`}
    ${
      board &&
      !(isInLessons.value && !activity.lesson) &&
      html`<div class="room-board" role="main" tabindex="0" key=${activity.id}>
        ${activity.lesson ? html`<${Lazy} part=${LESSON_VOTES} activity=${activity} />` : html`<${ClassPicture} ...${{ activity, hasAnswers }} />`}
      </div>`
    }
    ${dialog === "poll" && html`<${PollForm} onClose=${close} />`}
    ${dialog === "challenge" && html`<${ChallengeForm} onClose=${close} />`}
    ${dialog === "manage" && html`<${Manage} onShow=${show} onInspect=${inspect} onClose=${close} />`}
    ${door && html`<${Door} ownsScreen=${door.ownsScreen} onClose=${() => setDoor(null)} />`}`;
}
