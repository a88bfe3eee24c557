// Walking the plan: where Next and Back lead, and where something new goes.
import { newSecret } from "./memberships.js";
import { current, plan, putActivity, takesAnswers, write } from "./outbox.js";
import { isSelfPaced, snapshot } from "./room.js";

/** @typedef {{name: string, run: () => Promise<unknown>}} Move */

/** Random, so that two tabs never make the same one. Two tabs that add one lesson do mean the same. @param {Record<string, any>} body */
export const newId = ({ kind, lesson }) =>
  lesson ? `lesson-${lesson}`.slice(0, 60) : `${kind}-${newSecret().slice(0, 8)}`;

/** The row of the plan that the class is on, or was on last; −1 before the first. */
export const placeInPlan = () => plan.value.findIndex(({ id }) => id === snapshot.value?.place);

/** Takes the class to an activity. A draft opens, and any other stays as it is. @param {Activity} activity */
export const goToActivity = ({ id, state }) => putActivity(id, state === "draft" ? { state: "open" } : {});

/** A lesson's reveal is its first step after the question. @param {Activity} activity */
export const reveal = ({ id, lesson, step }) =>
  putActivity(id, { state: "revealed", ...(lesson && { step: step + 1 }) });

/** @type {(name: string, activity: Activity | undefined) => Move | null} */
const moveTo = (name, activity) => (activity ? { name, run: () => goToActivity(activity) } : null);

/** @returns {Move | null} null at the end of the plan */
export function nextMove() {
  const shown = current.value;
  const isAsking = takesAnswers(shown) && shown?.state !== "revealed";
  if (shown && (isAsking || shown.step < shown.last_step))
    return { name: isAsking ? "reveal" : "next", run: () => reveal(shown) };
  return moveTo(placeInPlan() < 0 ? "start" : "next", plan.value[placeInPlan() + 1]);
}

/** Going back hides no answer and reopens nothing. @returns {Move | null} */
export function previousMove() {
  const [shown, place] = [current.value, placeInPlan()];
  if (shown?.step) return { name: "previous", run: () => putActivity(shown.id, { step: shown.step - 1 }) };
  const last = shown === plan.value[place] ? place - 1 : place;
  const earlier = plan.value.findLast(({ state }, row) => row <= last && state !== "draft");
  return moveTo("previous", earlier);
}

/** @type {(id: string, row: number) => Promise<unknown>} */
export function moveToRow(id, row) {
  const others = plan.peek().flatMap((other) => (other.id === id ? [] : [other.id]));
  return write("", { order: others.toSpliced(row, 0, id) });
}

/** @type {(body: Record<string, any>, row: number, id?: string) => Promise<boolean>} */
export async function addAt(body, row, id = newId(body)) {
  const isStored = await putActivity(id, body);
  if (isStored) await moveToRow(id, row);
  return isStored;
}

/** Where the class is, so that Next then goes on with the plan. In a homework, the end. */
export const nextRow = () => (isSelfPaced.peek() ? plan.peek().length : placeInPlan() + 1);

/** It goes before a lesson that it interrupts, and Next returns to that. @param {Record<string, any>} body */
export function askNow(body, id = newId(body)) {
  const shown = current.peek();
  const isInterrupting = !isSelfPaced.peek() && shown && shown.step < shown.last_step && !body.lesson;
  return addAt({ ...body, state: "open" }, nextRow() - (isInterrupting ? 1 : 0), id);
}
