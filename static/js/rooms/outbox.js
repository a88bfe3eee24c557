// Writes to the room, one at a time, each repeated until the server has answered it.
import { computed, effect, signal, untracked } from "@preact/signals";
import { pause } from "../api.js";
import { t } from "../i18n.js";
import { announce } from "../state/interface.js";
import { readStored, writeStored } from "../state/storage.js";
import { askFirst } from "./confirm.js";
import { isPassing, isRefusal, keyFor, refusalOf, request } from "./memberships.js";
import { report } from "./parts.js";
import { isTeacher, refresh, seat, snapshot } from "./room.js";

/** @typedef {{method: string, path: string, body?: Record<string, any>, sequence: number, careful?: boolean}} Write */

const RETRY_MS = 1500;
/** The id of the teacher's own screen, which is no part of the plan. */
export const SCREEN = "screen";

export const outbox = signal(/** @type {Write[]} */ ([]));
/** Why the first write is still waiting. */
export const delay = signal(/** @type {unknown} */ (null));

/** @type {WeakMap<Write, (error: unknown) => void>} */
const listeners = new WeakMap();
let lastSequence = 0;

/** @param {Write} write */
const isAnswer = ({ path }) => path.endsWith("/answer");

/** Unsent answers outlast a reload or a closed tab. @type {(mine: Seat | null) => Write[]} */
function storedWrites(mine) {
  const stored = mine && readStored(keyFor("outbox", mine));
  return Array.isArray(stored) ? stored : [];
}

/** @param {Write[]} writes */
function keep(writes) {
  const [mine, ownPaths] = [seat.peek(), [...outbox.peek(), ...writes].map(({ path }) => path)];
  outbox.value = writes;
  if (!mine || isTeacher.peek()) return;
  const ofOtherTabs = storedWrites(mine).filter(({ path }) => !ownPaths.includes(path));
  writeStored(keyFor("outbox", mine), [...ofOtherTabs, ...writes.filter(isAnswer)]);
}

/** @type {Seat | null} */
let sendingFor = null;

/** @param {Seat} mine */
async function sendAll(mine) {
  if (sendingFor === mine) return;
  sendingFor = mine;
  while (seat.peek() === mine && outbox.peek().length) {
    const [write] = outbox.peek();
    const query = `?sequence=${write.sequence}${write.careful ? "&careful=true" : ""}`;
    const error = await refusalOf(request(mine, write.path + query, write));
    // A server that has started on the wrong database knows no room, until someone puts that right.
    const mustWait = isPassing(error) || (isAnswer(write) && isRefusal(error, "room_unknown"));
    delay.value = mustWait ? error : null;
    if (mustWait) {
      await pause(RETRY_MS * (0.5 + Math.random()));
      continue;
    }
    // It leaves the outbox only once the snapshot has it, or the page would flick back for a moment.
    await refresh();
    if (seat.peek() !== mine) break;
    keep(outbox.peek().filter((other) => other !== write));
    const listener = listeners.get(write);
    const refusal = wasStoredAfterAll(write) ? null : error;
    if (listener) listener(refusal);
    else if (refusal) report(refusal);
  }
  if (sendingFor === mine) sendingFor = null;
}

/** A repeat is refused after the close, though the first try arrived and only its reply was lost. @param {Write} write */
function wasStoredAfterAll({ path, sequence }) {
  const activity = snapshot.peek()?.activities.find(({ id }) => path === `activities/${id}/answer`);
  return activity?.answer?.sequence === sequence;
}

effect(() => {
  const mine = seat.value;
  untracked(() => {
    outbox.value = storedWrites(mine);
    delay.value = null;
    if (mine) sendAll(mine);
  });
});

/** @type {(path: string, body: Write["body"], careful: boolean) => Promise<any>} null, or the refusal */
function enqueue(path, body, careful) {
  // By the clock, so that the later of two devices wins; by the count, if that clock is behind.
  lastSequence = Math.max(Date.now(), lastSequence + 1, (snapshot.peek()?.sequence ?? 0) + 1);
  const entry = { method: body ? "PUT" : "DELETE", path, body, sequence: lastSequence, careful };
  const isWhole = isAnswer(entry) || (path === `activities/${SCREEN}` && body?.kind);
  return new Promise((resolve) => {
    listeners.set(entry, resolve);
    keep([...outbox.peek().filter((other) => !(isWhole && other.path === path)), entry]);
    sendAll(/** @type {Seat} */ (seat.peek()));
  });
}

/**
 * If a teacher's write would change marks, the server holds it back and says how many, and the page asks.
 * @param {string} path below the room
 * @param {Write["body"]} [body] without one, it is deleted
 * @param {Set<string>} [agreed] shared by the writes of one press, so that it asks once about a due time
 * @returns {Promise<boolean>} false if the teacher thought better of it; a refusal is thrown
 */
export async function write(path, body, agreed = new Set()) {
  let refusal = await enqueue(path, body, isTeacher.peek());
  if (isRefusal(refusal, "confirm_needed")) {
    /** @type {{count: number, reasons: string[]}} */
    const { count, reasons } = refusal.detail[0].ctx;
    const isNews = reasons.some((reason) => reason === "marks" || !agreed.has(reason));
    if (isNews && !(await askFirst(...reasons.map((reason) => t(`rooms.sure.${reason}`, { count })))))
      return false;
    for (const reason of reasons) agreed.add(reason);
    refusal = await enqueue(path, body, false);
  }
  if (refusal) throw refusal;
  return true;
}

/** Stops at the first that the teacher does not confirm. @type {(listed: Activity[], changes: object, below?: string) => Promise<boolean>} */
export async function changeAll(listed, changes, below = "") {
  const agreed = new Set();
  for (const { id } of listed) if (!(await write(`activities/${id}${below}`, changes, agreed))) return false;
  return true;
}

/** @type {(id: string, changes: Record<string, any>) => Promise<boolean>} */
export const putActivity = (id, changes) => write(`activities/${id}`, changes);

/** In a teacher's preview, nothing is sent. @type {(activity: Activity, answer: object) => Promise<unknown>} */
export const sendAnswer = async ({ id }, answer) =>
  isTeacher.peek() ? announce(t("rooms.preview.unsent")) : write(`activities/${id}/answer`, answer);

/** @param {string} path */
export const unsent = (path) => outbox.value.find((each) => each.path === path)?.body;
/** @param {Activity} activity */
export const unsentAnswer = ({ id }) => unsent(`activities/${id}/answer`);

/** A move as the server will apply it. @type {(activity: Activity, move: Write["body"]) => Activity} */
function moved(activity, { state, round, step, bars } = {}) {
  // Until the server has the reveal it counts answers, so the projector must not show the right one.
  if (state === "revealed" && activity.state !== "revealed") return activity;
  const changes = Object.entries({ state, round, step }).filter(([, value]) => value !== undefined);
  return {
    ...activity,
    ...Object.fromEntries(changes),
    bars: bars ?? (changes.length ? null : activity.bars),
    answered: round > activity.round ? 0 : activity.answered,
  };
}

/** The snapshot's activities, moved on by the teacher's own writes that are still on their way. */
export const activities = computed(() =>
  (snapshot.value?.activities ?? []).map((activity) =>
    outbox.value
      .filter(({ path }) => path === `activities/${activity.id}`)
      .reduce((before, { body }) => moved(before, body), activity),
  ),
);

/** @param {string | null | undefined} id */
export const activityWith = (id) => activities.value.find((activity) => activity.id === id) ?? null;

/** What the class is on. */
export const current = computed(() => activityWith(snapshot.value?.current));
export const plan = computed(() => activities.value.filter(({ id }) => id !== SCREEN));

/** A lesson may have no question. @param {Activity | null} activity */
export const takesAnswers = (activity) =>
  Boolean(activity && activity.kind !== "setup" && activity.options !== 0);

/** @param {Activity} task */
export const hasAnotherTry = ({ state, answer, done }) =>
  state === "open" && answer?.right === false && !done;
