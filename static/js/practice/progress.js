// How many in a row the student has right of each exercise, kept in the browser.
import { signal } from "@preact/signals";
import { readStored, writeStored } from "../state/storage.js";

const KEY = "practice";
const VERSION = 1;
export const MASTERY = 3;

/** @returns {any} */
const stored = () => readStored(KEY);

/** @returns {Record<string, {streak: number, seeds: number[]}>} `seeds` were answered last, and count no more */
const readAll = () => (stored()?.version === VERSION ? { ...stored().exercises } : {});

const all = signal(readAll());

/** Null until the first answer. @param {string} name */
export function streakOf(name) {
  const streak = all.value[name]?.streak;
  return Number.isInteger(streak) && streak >= 0 ? Math.min(streak, MASTERY) : null;
}

/** @param {ReturnType<typeof readAll>} exercises */
function keep(exercises) {
  all.value = exercises;
  // What a newer version wrote is not ours to replace.
  if (!(stored()?.version > VERSION)) writeStored(KEY, { version: VERSION, exercises });
}

/**
 * Only the first answer to the same numbers counts, since the verdict shows the solution.
 * @type {(name: string, seed: number, isRight: boolean) => boolean} whether it counted
 */
export function record(name, seed, isRight) {
  all.value = { ...all.peek(), ...readAll() }; // Another tab may have been at work.
  const seeds = [all.peek()[name]?.seeds ?? []].flat().slice(-20);
  const streak = isRight ? (streakOf(name) ?? 0) + 1 : 0;
  if (!seeds.includes(seed)) keep({ ...all.peek(), [name]: { streak, seeds: [...seeds, seed] } });
  return !seeds.includes(seed);
}

export const forgetProgress = () => keep({});

/** Any of them, but one that just went wrong is ten times as likely as one that is mastered. @param {string[]} names */
export function pickForReview(names) {
  const tickets = names.flatMap((name) => Array([10, 6, 4, 1][streakOf(name) ?? 2]).fill(name));
  return tickets[Math.floor(Math.random() * tickets.length)];
}
