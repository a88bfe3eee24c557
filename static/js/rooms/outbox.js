// Writes to the room, one at a time, each repeated until the server has answered it.
import { computed, effect, signal, untracked } from "@preact/signals";
import { describeError } from "../api.js";
import { announce } from "../state/interface.js";
import { readStored, writeStored } from "../state/storage.js";
import { refresh, seat, snapshot } from "./room.js";
import { isPassing, request } from "./memberships.js";

/** @typedef {import("./room.js").Activity} Activity */
/** @typedef {import("./memberships.js").Seat} Seat */
/** @typedef {{method: string, path: string, body?: Record<string, any>, sequence: number}} Write */

const RETRY_MS = 1500;

export const outbox = signal(/** @type {Write[]} */ ([]));
/** Why the first write is still waiting. */
export const delay = signal(/** @type {unknown} */ (null));

/** @type {WeakMap<Write, (error: unknown) => void>} */
const listeners = new WeakMap();
let lastSequence = 0;

/** @param {unknown} error */
export const report = (error) => announce(describeError(error), "error");

/** Unsent answers outlast a reload or a closed tab. @param {Seat} mine */
const storageKey = (mine) => `outbox.${mine.code}.${mine.secret.slice(0, 6)}`;
/** @param {Write} write */
const isAnswer = ({ path }) => path.endsWith("/answer");

/** @type {(mine: Seat | null) => Write[]} */
function storedWrites(mine) {
  const stored = mine && readStored(storageKey(mine));
  return Array.isArray(stored) ? stored : [];
}

/** @param {Write[]} writes */
function keep(writes) {
  const [mine, ownPaths] = [seat.peek(), [...outbox.peek(), ...writes].map(({ path }) => path)];
  outbox.value = writes;
  if (!mine || snapshot.peek()?.role === "teacher") return;
  const ofOtherTabs = storedWrites(mine).filter(({ path }) => !ownPaths.includes(path));
  writeStored(storageKey(mine), [...ofOtherTabs, ...writes.filter(isAnswer)]);
}

/** @type {Seat | null} */
let sendingFor = null;

/** @param {Seat} mine */
async function sendAll(mine) {
  if (sendingFor === mine) return;
  sendingFor = mine;
  while (seat.peek() === mine && outbox.peek().length) {
    const [write] = outbox.peek();
    const error = await request(mine, `${write.path}?sequence=${write.sequence}`, write).then(
      () => null,
      (refusal) => refusal,
    );
    delay.value = isPassing(error) ? error : null;
    if (isPassing(error)) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (0.5 + Math.random())));
      continue;
    }
    // It leaves the outbox only once the snapshot has it, or the page would flick back for a moment.
    await refresh();
    if (seat.peek() !== mine) break;
    keep(outbox.peek().filter((other) => other !== write));
    const listener = listeners.get(write);
    if (listener) listener(error);
    else if (error && !wasStoredAfterAll(write)) report(error);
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

/**
 * @param {string} path below the room
 * @param {Write["body"]} [body] without one, it is deleted
 * @param {(error: unknown) => void} [onDone] gets null or the refusal, which is otherwise announced
 */
export function write(path, body, onDone) {
  // By the clock, so that the later of two devices wins; by the count, if that clock is behind.
  lastSequence = Math.max(Date.now(), lastSequence + 1, (snapshot.peek()?.sequence ?? 0) + 1);
  const entry = { method: body ? "PUT" : "DELETE", path, body, sequence: lastSequence };
  if (onDone) listeners.set(entry, onDone);
  const isWhole = isAnswer(entry) || body?.kind === "setup";
  keep([...outbox.peek().filter((other) => !(isWhole && other.path === path)), entry]);
  sendAll(/** @type {Seat} */ (seat.peek()));
}

/** @type {(id: string, changes: Record<string, any>, onDone?: (error: unknown) => void) => void} */
export const putActivity = (id, changes, onDone) => write(`activities/${id}`, changes, onDone);

/** @type {(activity: Activity) => Write["body"]} */
export const unsentAnswer = ({ id }) =>
  outbox.value.find(({ path }) => path === `activities/${id}/answer`)?.body;

/** The snapshot's activities, moved on by the teacher's own writes that are still on their way. */
export const activities = computed(() =>
  (snapshot.value?.activities ?? []).map((activity) => {
    const moves = outbox.value.filter(
      ({ path, body }) => path === `activities/${activity.id}` && !body?.kind,
    );
    return /** @type {Activity} */ (
      moves.length ? Object.assign({}, activity, ...moves.map(({ body }) => body)) : activity
    );
  }),
);

/** @param {string | null | undefined} id */
export const activityWith = (id) => activities.value.find((activity) => activity.id === id) ?? null;

/** What the class is on. */
export const current = computed(() => activityWith(snapshot.value?.current));
/** The activities that take answers. */
export const tasks = computed(() => activities.value.filter(({ kind }) => kind !== "setup"));
