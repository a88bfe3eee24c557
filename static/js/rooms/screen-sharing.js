// In a lecture, the class follows the teacher's page, and the teacher's devices follow each other.
import { effect, signal, untracked } from "@preact/signals";
import { guide, openPlace } from "../lessons/address.js";
import { shownStep } from "../lessons/scenes.js";
import { isInLessons } from "../state/interface.js";
import { readWorkspace } from "../state/read-workspace.js";
import { canUndo, gesture, ownWorkspace, workspace } from "../state/store.js";
import { emptyWorkspace } from "../state/workspace.js";
import { showAddressOf } from "./borrowed-playground.js";
import { isTeachersChange } from "./lesson-changes.js";
import { askNow, goToActivity } from "./navigation.js";
import { activityWith, current, outbox, plan, putActivity, SCREEN, unsent } from "./outbox.js";
import { report } from "./parts.js";
import { fetchFromRoom } from "./room.js";

const REST_MS = 400;
/** @type {(keyof Workspace)[]} */
const SETTINGS = ["learner", "transform", "validation", "seed", "weights", "view", "display", "tab"];

/** A set-up from the plan, or from the teacher's other device, which this page shows in place of its own. */
export const followed = signal(/** @type {object | null} */ (null));
/** Whether the teacher's points are kept from the phones. A table may hold a test set, or private data. */
export const arePointsHeld = signal(false);

/** Points that a generator drew, or that are placed by hand, may go. Any that come many at once wait for a press. */
let rowsSeen = /** @type {number[][]} */ ([]);
effect(() => {
  const { X, preset } = ownWorkspace.value.data;
  if (preset || !X.length) arePointsHeld.value = false;
  else if (X !== rowsSeen && !gesture.peek()) {
    const seen = new Set(rowsSeen);
    if (X.filter((row) => !seen.has(row)).length > 1) arePointsHeld.value = true;
  }
  rowsSeen = X;
});

/** The server strips the test points too. This only spares the upload. @param {Workspace} work */
const withoutTest = ({ data: { test, generated, ...data }, ...settings }) => ({
  ...settings,
  shelf: {},
  data,
});

/** Whether the class has `work`, less any rows that it holds out. @type {(shared: object, work: Workspace) => boolean} */
function isShared(shared, work) {
  const theirs = readWorkspace(shared);
  const [sent, own] = [theirs, work].map(({ data }) => data.X.map((x, row) => `${x} ${data.y[row]}`));
  const rows = new Set(own);
  return (
    SETTINGS.every((name) => JSON.stringify(theirs[name]) === JSON.stringify(work[name])) &&
    (sent.length === own.length || (work.evaluation === "holdout" && sent.length > 0)) &&
    sent.every((row) => rows.has(row))
  );
}

export function shareScreen() {
  const own = arePointsHeld.peek() ? emptyWorkspace() : ownWorkspace.peek();
  const work = followed.peek() ? workspace.peek() : own;
  putActivity(SCREEN, { kind: "setup", state: "open", workspace: withoutTest(work) }).catch(report);
}

/** The screen that was last shared. A phone that serves as a remote control must not share its own. */
export const resumeScreen = () =>
  activityWith(SCREEN) ? putActivity(SCREEN, {}).catch(report) : shareScreen();

/** Shows the class's set-up, unless it came from here. One from the plan has its test points too. */
function followSetup() {
  const { id, kind } = current.peek() ?? {};
  const shared = kind === "setup" && current.peek()?.workspace;
  if (shared && unsent(`activities/${SCREEN}`)?.kind) return;
  // An edit that was made here has come back, without the test points that this page still shows.
  if (id === SCREEN && followed.peek() && isShared(shared, workspace.peek())) return;
  const isOwn = shared && isShared(shared, ownWorkspace.peek());
  if (isOwn) arePointsHeld.value = false;
  const isStandIn = shared && arePointsHeld.peek() && !shared.data.y.length;
  followed.value = shared && !isOwn && !isStandIn ? shared : null;
  if (!followed.peek() || id === SCREEN) return;
  fetchFromRoom(`activities/${id}`).then((whole) => {
    if (followed.peek() === shared) followed.value = whole.workspace;
  }, report);
}

/** @param {string} id */
const activityFor = (id) =>
  current.value?.lesson === id ? current.value : plan.value.find(({ lesson }) => lesson === id);

/** @param {string} lesson */
function beginLesson(lesson) {
  const known = activityFor(lesson);
  if (known !== current.peek())
    (known ? goToActivity(known) : askNow({ kind: "lesson", lesson })).catch(report);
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
  let [timer, editedLesson] = [0, ""];
  function followAddress() {
    const shown = current.peek();
    if (shown) showAddressOf(shown);
  }
  function shareLesson() {
    const [shown, scene, work] = [current.peek(), shownStep.peek(), workspace.peek()];
    if (!shown || scene?.id !== shown.lesson || scene?.step !== shown.step || isTeachersChange(work)) return;
    if (canUndo.peek()) editedLesson = shown.id;
    // Edits outlast their step, so from the first one on, every step is sent.
    if (editedLesson === shown.id || shown.workspace)
      putActivity(shown.id, { workspace: withoutTest(work) }).catch(report);
  }
  function shareEdits() {
    const shown = current.peek();
    if (isInLessons.peek()) return shareLesson();
    if (shown && shown.kind !== "setup") return;
    // Sent behind a move that is still on its way, the screen would take the class back.
    if (outbox.peek().some(({ path }) => path !== `activities/${SCREEN}`))
      timer = setTimeout(shareEdits, REST_MS);
    else if (!(shown && followed.peek() && isShared(shown.workspace, workspace.peek()))) shareScreen();
  }

  // The step is the room's, never the one that the teacher reached while preparing. The bar's Next moves it.
  guide.value = (lesson) => ({ step: activityFor(lesson)?.step ?? 0, choice: null });
  followSetup();
  const stops = [
    onChange(() => `${current.value?.id} ${current.value?.step} ${current.value?.state}`, followAddress),
    onChange(
      () => current.value?.kind === "setup" && current.value.id + JSON.stringify(current.value.workspace),
      followSetup,
    ),
    onChange(
      () => openPlace.value?.id,
      (lesson) => lesson && beginLesson(lesson),
    ),
    onChange(
      () => isInLessons.value,
      (isIn) => !isIn && current.peek()?.lesson && resumeScreen(),
    ),
    onChange(
      () => gesture.value ?? (followed.value || isInLessons.value ? workspace.value : ownWorkspace.value),
      () => {
        clearTimeout(timer);
        if (!gesture.peek()) timer = setTimeout(shareEdits, REST_MS);
      },
    ),
  ];

  const open = openPlace.peek();
  if (current.peek()) followAddress();
  else if (!isInLessons.peek()) shareScreen();
  else if (open) beginLesson(open.id);
  return () => {
    clearTimeout(timer);
    for (const stop of stops) stop();
    guide.value = followed.value = null;
  };
}
