// How many in a row the student has right of each exercise, kept in the browser.
import { isWhole } from "../math/numbers.js";
import { progressStore } from "../state/progress-store.js";

export const MASTERY = 3;

/** Each entry is `{streak, seeds}`. The `seeds` were answered last, and count no more. */
const { all, newest, keep } = progressStore("practice", "exercises");

/** Null until the first answer. @param {string} name */
export function streakOf(name) {
  const streak = all.value[name]?.streak;
  return isWhole(streak) ? Math.min(streak, MASTERY) : null;
}

/**
 * Only the first answer to the same numbers counts, since the verdict shows the solution.
 * @type {(name: string, seed: number, isRight: boolean) => boolean} whether it counted
 */
export function record(name, seed, isRight) {
  all.value = newest();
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
