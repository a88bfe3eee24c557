// An activity in words: its title, a teacher's text with its formulas, a method, a result, a mark.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { formatNumber, formatTerm, subscript } from "../format.js";
import { formatTime, hasString, language, t, tOr } from "../i18n.js";
import { catalog, loadCatalog } from "../lessons/catalog.js";
import { sum } from "../math/numbers.js";
import { nameOfModel } from "../state/learners.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { loadStylesheet } from "../ui/lazy.js";
import { takesAnswers } from "./outbox.js";

/** No space just inside the dollars and no digit after them, so "$5 or $6" is money. */
export const FORMULA = /\$([^\s$](?:[^$]*[^\s$])?)\$(?!\d)/;

/** KaTeX is large, so it is fetched for the first formula. */
export const markup = signal(/** @type {typeof import("../lessons/markup.js") | null} */ (null));

async function loadMarkup() {
  [markup.value] = await Promise.all([import("../lessons/markup.js"), loadStylesheet("vendor/katex.css")]);
}

/** A teacher's text. Only $LaTeX$ is markup. @param {{text: string}} props */
export function Text({ text }) {
  const parts = text.split(FORMULA);
  useEffect(() => void (parts.length > 1 && loadMarkup()), [parts.length > 1]);
  const Tex = markup.value?.Tex;
  return parts.map((part, index) =>
    index % 2 ? (Tex ? html`<${Tex} tex=${part} />` : part) : withSubscripts(part),
  );
}

/** @param {Activity[]} listed */
export function useLessonTitles(listed) {
  const hasLessons = listed.some(({ lesson }) => lesson);
  useEffect(() => void (hasLessons && loadCatalog()), [hasLessons, language.value]);
}

/** @param {Activity} activity */
export const titleOf = ({ title, question, lesson, exercise, kind }) =>
  title ||
  question ||
  (exercise && t(`exercise.${exercise}`)) ||
  (catalog.value?.lessons.find(({ id }) => id === lesson)?.title ?? t(`rooms.kind.${kind}`));

/** @param {Activity} activity */
export function describeActivity(activity) {
  const { kind, points, answered, round, due } = activity;
  const facts = [
    t(`rooms.kind.${kind}`),
    takesAnswers(activity) && t("rooms.worth", { count: points }),
    answered && t(round > 1 ? "rooms.answers.again" : "rooms.answers", { count: answered, round }),
    due && t("rooms.dueAt", { time: formatTime(due) }),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** @param {import("./room.js").Member} member */
export const nameOf = ({ name, member }) => name ?? t("rooms.unnamed", { member });

/** Out of what has been marked. @param {Record<string, any>[]} tasks */
export function describeTotal(tasks) {
  const marked = tasks.filter(({ mark }) => typeof mark === "number");
  const [total, possible] = ["mark", "points"].map((name) =>
    formatNumber(sum(marked.map((task) => task[name])), 6),
  );
  return t("rooms.total.of", { total, possible });
}

/** The error that a challenge is marked by. @param {Record<string, number>} errors */
export const errorOf = (errors) => errors.zero_one ?? errors.squared ?? Infinity;

/** @param {string} slip */
export const slipLabel = (slip) => t(`slip.${slip}`);

/** One student's answer, or what many wrong ones have in common. @type {(activity: Activity, entry: Entry) => string} */
export function describeAnswer({ choices, lesson }, entry) {
  const { choice, value, expected, answer, solution, slip, reason } = entry;
  if (choice !== undefined)
    return (choices ?? catalog.value?.lessons.find(({ id }) => id === lesson)?.choices)?.[choice] ?? "";
  /** @param {any} numbers */
  const written = (numbers) =>
    Object.values(numbers)
      .flat(2)
      .map((each) => (typeof each === "number" ? formatNumber(each, 6) : each))
      .join(", ");
  const [given, right] = [written(answer ?? [value ?? []]), written(solution ?? [expected ?? []])];
  const facts = [given, slip && slipLabel(slip), right && t("rooms.rightIs", { value: right })];
  return facts.filter(Boolean).join(" · ") || t(`rooms.reason.${reason ?? "wrong"}`);
}

/** Such as "Logistic · Newton · Max steps: 5". @type {(learner: Record<string, any>) => string} */
export function describeMethod({ model, optimizer, base, ...options }) {
  const settings = Object.entries(options)
    .filter(([, value]) => value !== null)
    .map(([name, value]) =>
      `${tOr(`option.${name}`, name)}: ${tOr(`${name}.${value}`, value)}`.replace("<:", "<"),
    );
  const names = [nameOfModel(model), optimizer && tOr(`optimizer.${optimizer}`, optimizer)];
  return [...names, ...settings, base && describeMethod(base)].filter(Boolean).join(" · ");
}

/** @param {{degree?: number, terms?: string[], scale?: boolean}} transform */
const describeTransform = ({ degree = 1, terms, scale }) =>
  (terms ? `Φ = (${terms.map(formatTerm).join(", ")})` : t("rooms.degree", { degree })) +
  (scale ? `, ${t("rooms.scaled")}` : "");

/** A number's method includes its Φ. @param {Record<string, any>} activity */
export const describeWholeMethod = ({ learner, transform = {}, ask }) =>
  t("rooms.methodIs", {
    method: describeMethod(learner) + (ask ? ` · ${describeTransform(transform)}` : ""),
  });

/** @param {string} ask a path into the answer of `train` */
export function describeResult(ask) {
  const [part, measure, ...indices] = ask.split(".");
  if (part === "steps") return t("rooms.result.steps");
  if (measure === "weights") return `w${subscript(indices.join(","))}`;
  return hasString(`measure.${measure}`) ? `${part.replace("e", "E")} (${t(`measure.${measure}`)})` : ask;
}

/** @type {(given: {mark?: number | null, reason?: string}, points: number) => string} */
export function describeMark({ mark, reason = "waiting" }, points) {
  const why = t(`rooms.reason.${reason}`);
  return typeof mark === "number" && points
    ? `${t("rooms.mark", { mark: formatNumber(mark, 6), points })} · ${why}`
    : why;
}
