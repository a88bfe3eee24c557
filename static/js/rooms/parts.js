// Small pieces that the teacher's and the student's screens share.
import { useEffect, useMemo, useState } from "preact/hooks";
import { describeError, newestOnly } from "../api.js";
import { formatNumber } from "../format.js";
import { language, t } from "../i18n.js";
import { catalog } from "../lessons/catalog.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { fetchFromRoom, snapshot, trouble } from "./room.js";

/** @typedef {import("./room.js").Activity} Activity */

/** Its words are rooms.<name> and rooms.<name>.help. @param {{name: string, icon?: string, [attribute: string]: unknown}} props */
export function Button({ name, icon, ...attributes }) {
  return html`<button type="button" data-testid="room-${name}" title=${t(`rooms.${name}.help`)} ...${attributes}>
    ${icon && html`<${Icon} name=${icon} />`}${t(`rooms.${name}`)}
  </button>`;
}

/** @param {{name: string, value: string, onInput: (text: string) => void, [attribute: string]: unknown}} props */
export function TextField({ name, onInput, ...attributes }) {
  return html`<label class="room-field" title=${t(`rooms.${name}.help`)}>
    <span>${withSubscripts(t(`rooms.${name}`))}</span>
    <input type="text" autocomplete="off" data-testid="room-${name}" ...${attributes}
      onInput=${(/** @type {any} */ event) => onInput(event.currentTarget.value)} />
  </label>`;
}

/** @param {{error: unknown}} props */
export const Problem = ({ error }) =>
  error
    ? html`<p class="note warning" role="alert" data-testid="room-problem">${describeError(error)}</p>`
    : null;

/** @type {(action: (event: SubmitEvent) => unknown) => (event: SubmitEvent) => void} */
export const submitting = (action) => (event) => {
  event.preventDefault();
  action(event);
};

/** @param {string} time */
export const formatTime = (time) =>
  new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });

/** @param {Activity} activity */
export const titleOf = ({ question, lesson }) =>
  question ?? catalog.value?.lessons.find(({ id }) => id === lesson)?.title ?? lesson;

/** The goal and the due time. @param {{activity: Activity}} props */
export function Terms({ activity: { goal, due } }) {
  const parts = [
    goal?.e_out && t("rooms.goal.error", { error: formatNumber(goal.e_out, 6) }),
    goal?.max_terms && t("rooms.goal.terms", { count: goal.max_terms }),
  ].filter(Boolean);
  const wanted = new Intl.ListFormat(language.value).format(parts);
  return html`${wanted && html`<p class="room-goal" data-testid="room-goal">${withSubscripts(t("rooms.goal", { wanted }))}</p>`}
    ${due && html`<p class="muted">${t("rooms.dueAt", { time: formatTime(due) })}</p>`}`;
}

/**
 * An activity's results, fetched again when the room changes.
 * @param {Activity | null} activity null asks for nothing
 * @returns {any} null until they have come
 */
export function useResults(activity) {
  const [fetched, setFetched] = useState(/** @type {{id: string, results: unknown} | null} */ (null));
  const ask = useMemo(
    () =>
      newestOnly(async (/** @type {string} */ id) => {
        // The bar tells of a lost connection, and its return asks again.
        const results = await fetchFromRoom(`activities/${id}/results`).catch(() => null);
        if (results) setFetched({ id, results });
      }),
    [],
  );
  useEffect(() => void (activity && ask(activity.id)), [activity?.id, snapshot.value, !trouble.value]);
  return activity && fetched?.id === activity.id ? fetched.results : null;
}
