// The room that this tab is in. It polls one whole snapshot, so a reload or a sleep loses nothing.
import { batch, computed, effect, signal } from "@preact/signals";
import { writeStored } from "../state/storage.js";
import { isPassing, remember, request } from "./memberships.js";

/**
 * An answer as the server stored it. docs/rooms.md has the fields.
 * @typedef {{member?: number, choice?: number, mark?: number, [field: string]: any}} Entry
 */
/**
 * @typedef {{id: string, kind: "poll" | "lesson" | "exercise" | "number" | "challenge" | "setup",
 *   state: "draft" | "open" | "closed" | "revealed", round: number, step: number, due: string | null,
 *   points: number, mark?: number, reason?: string, right?: number,
 *   answered?: number, answer?: Entry, [field: string]: any}} Activity
 */
/** @typedef {{member: number, name: string | null, student_id: string | null, listed?: boolean}} Member */
/**
 * @typedef {{code: string, title: string, role: "teacher" | "student", self_paced: boolean, locked: boolean,
 *   has_roster: boolean, poll_seconds: number, sequence: number, current: string | null,
 *   activities: Activity[], me?: Member & {id_fixed?: boolean}, members?: Member[],
 *   absent?: Member[], place?: string, expires?: string}} Snapshot
 */

export const seat = signal(/** @type {Seat | null} */ (null));
export const snapshot = signal(/** @type {Snapshot | null} */ (null));
/** Why the last poll failed. */
export const trouble = signal(/** @type {unknown} */ (null));

export const isSelfPaced = computed(() => snapshot.value?.self_paced ?? false);
export const isTeacher = computed(() => snapshot.value?.role === "teacher");
export const members = computed(() => snapshot.value?.members ?? []);

/** @param {Seat | null} taken */
export function takeSeat(taken) {
  writeStored("room", taken, "sessionStorage");
  batch(() => {
    seat.value = taken;
    snapshot.value = trouble.value = null;
  });
}

let [asked, applied, tag] = [0, 0, ""];

/** Polls may overlap, since one that hangs must not hold up the next. Only the newest counts. */
export async function refresh() {
  const [mine, number, known] = [seat.peek(), ++asked, snapshot.peek()];
  if (!mine) return;
  const outcome = await request(mine, "", { tag: known ? tag : "" }).then(
    (reply) => ({ ...reply, error: null }),
    (error) => ({ content: null, tag, error }),
  );
  if (mine !== seat.peek() || number < applied) return;
  applied = number;
  const { role, title, me } = outcome.content ?? {};
  const isNews = title !== known?.title || me?.student_id !== known?.me?.student_id;
  if (isNews && (me || role === "teacher")) remember({ ...mine, role, title, who: me?.student_id });
  batch(() => {
    trouble.value = outcome.error;
    if (outcome.error && !isPassing(outcome.error)) snapshot.value = null;
    if (outcome.content) [snapshot.value, tag] = [outcome.content, outcome.tag];
  });
}

/** The teacher watches the count rise, while homework seldom changes. */
function millisecondsToNextPoll() {
  const { poll_seconds: seconds = 2, role, self_paced: isHomework } = snapshot.peek() ?? {};
  // A little off the beat, or a class that scanned together would always ask together.
  return 1000 * seconds * (isHomework ? 3 : role === "teacher" ? 0.5 : 1) * (0.85 + 0.15 * Math.random());
}

effect(() => {
  if (!seat.value) return;
  const left = new AbortController();
  let timer = 0;
  async function poll() {
    clearTimeout(timer);
    if (document.hidden && snapshot.peek()) return;
    await refresh();
    clearTimeout(timer);
    if (!left.signal.aborted) timer = setTimeout(poll, millisecondsToNextPoll());
  }
  for (const type of ["visibilitychange", "online", "pageshow"])
    addEventListener(type, poll, { signal: left.signal });
  poll();
  return () => {
    left.abort();
    clearTimeout(timer);
  };
});

/** Something of this room that is not in its snapshot. @type {(path: string, options?: object) => Promise<any>} */
export const fetchFromRoom = async (path, options) =>
  (await request(/** @type {Seat} */ (seat.peek()), path, options)).content;
