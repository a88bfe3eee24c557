// In a lecture, what the teacher's page shows is what the class follows.
import { effect, untracked } from "@preact/signals";
import { guide, openPlace, readAddress } from "../lessons/address.js";
import { isInLessons } from "../state/interface.js";
import { gesture, ownWorkspace } from "../state/store.js";
import { activityWith, current, putActivity } from "./outbox.js";
import { goTo } from "./borrowed-playground.js";

/** @typedef {import("./room.js").Activity} Activity */

const REST_MS = 400;

/** @param {string} lesson */
export const lessonActivityId = (lesson) => `lesson-${lesson}`.slice(0, 60);

/** @param {Activity | null} activity */
export const isQuestion = (activity) => activity?.kind === "poll" || activity?.kind === "challenge";

/** The server strips it too. This only spares the upload. */
export function shareScreen() {
  const { data, ...settings } = ownWorkspace.peek();
  const { test, generated, ...points } = data;
  putActivity("screen", {
    kind: "setup",
    state: "open",
    workspace: { ...settings, shelf: {}, data: points },
  });
}

/** The screen that was last shared. A phone that serves as a remote control must not share its own. */
export const resumeScreen = () => (activityWith("screen") ? putActivity("screen", {}) : shareScreen());

/** Any step past the question is its reveal. @type {(lesson: string, step: number) => void} */
export function moveLesson(lesson, step) {
  putActivity(lessonActivityId(lesson), step ? { step, state: "revealed" } : { step });
}

/** @param {string} lesson */
function beginLesson(lesson) {
  const id = lessonActivityId(lesson);
  const known = activityWith(id);
  if (!known || known.state === "draft") putActivity(id, { kind: "lesson", lesson, step: 0, state: "open" });
  else if (current.value?.id !== id) putActivity(id, {});
}

/**
 * Runs `action` when `read` gives something new, though not for what it gives at first.
 * @template Value
 * @param {() => Value} read
 * @param {(value: Value) => void} action
 */
function onChange(read, action) {
  let last = untracked(read);
  return effect(() => {
    const value = read();
    if (value === last) return;
    last = value;
    untracked(() => action(value));
  });
}

/**
 * Only what the teacher does on this device is sent. Their other devices follow, and stay quiet.
 * @returns {() => void} stops it
 */
export function lead() {
  let timer = 0;
  let isFollowing = false;
  function follow() {
    const lesson = current.peek()?.lesson;
    if (!current.peek() || (lesson ? readAddress().id === lesson : !isInLessons.peek())) return;
    isFollowing = !lesson;
    goTo(lesson ? `/lessons/${lesson}` : "/");
  }
  const mayShare = () => !isInLessons.peek() && !isQuestion(current.peek());
  let shared = ownWorkspace.peek();
  function shareEdits() {
    shared = ownWorkspace.peek();
    if (mayShare()) shareScreen();
  }

  // The step is the room's, never the one that the teacher reached while preparing.
  guide.value = (lesson) => ({
    step: activityWith(lessonActivityId(lesson))?.step ?? 0,
    choice: null,
    onStep: (step) => moveLesson(lesson, step),
  });
  const stops = [
    onChange(() => current.value?.id, follow),
    onChange(
      () => openPlace.value?.id,
      (lesson) => lesson && beginLesson(lesson),
    ),
    onChange(
      () => isInLessons.value,
      () => {
        if (!isFollowing && mayShare()) shareScreen();
        isFollowing = false;
      },
    ),
    onChange(
      () => gesture.value ?? ownWorkspace.value,
      () => {
        clearTimeout(timer);
        if (mayShare() && !gesture.peek() && ownWorkspace.peek() !== shared)
          timer = setTimeout(shareEdits, REST_MS);
      },
    ),
  ];

  const open = openPlace.peek();
  if (current.peek()) follow();
  else if (open) beginLesson(open.id);
  else if (mayShare()) shareScreen();
  return () => {
    clearTimeout(timer);
    for (const stop of stops) stop();
    guide.value = null;
  };
}
