// A poll, beside the workspace that it is about, or alone.
import { html } from "../ui/html.js";
import { unsentAnswer, write } from "./outbox.js";
import { Terms, useResults } from "./parts.js";
import { snapshot } from "./room.js";
import { Staged } from "./borrowed-playground.js";
import { Votes } from "./choices.js";

/** @typedef {import("./room.js").Activity} Activity */

/** @type {import("../state/interface.js").PagePart[]} */
const BESIDE_THE_POINT = ["caption", "formula", "notes", "views", "update"];

/** @type {(activity: Activity, choice: number) => void} */
export const vote = ({ id, round }, choice) => write(`activities/${id}/answer`, { choice, round });

/** @param {Activity} activity */
export function choiceIn(activity) {
  const unsent = unsentAnswer(activity);
  return unsent?.round === activity.round ? unsent.choice : activity.answer?.choice;
}

/** @param {{activity: Activity, hasBars?: boolean, onDisplaced: () => void}} props */
export function Poll({ activity, hasBars, onDisplaced }) {
  const { question, choices, state } = activity;
  const isRevealed = state === "revealed";
  const results = useResults(isRevealed || hasBars ? activity : null);
  const mayVote = snapshot.value?.role === "student" && state === "open";
  const votes = html`<${Votes} ...${{ question, choices }} rounds=${results?.rounds} right=${isRevealed ? activity.right : null}
      chosen=${choiceIn(activity)} onChoose=${mayVote && ((/** @type {number} */ choice) => vote(activity, choice))} />
    <${Terms} activity=${activity} />`;
  if (!activity.workspace) return html`<div class="room-board" role="main" tabindex="0">${votes}</div>`;
  return html`<${Staged} stored=${(isRevealed && results?.workspace) || activity.workspace} hidden=${BESIDE_THE_POINT}
    panel=${html`<div class="room-panel room-poll" tabindex="0">${votes}</div>`} onDisplaced=${onDisplaced} />`;
}
