// All the exercises, by lecture, on cards like the lessons'.

import { hasString, t } from "../i18n.js";
import { Lectures } from "../lessons/lectures.js";
import { html } from "../ui/html.js";
import { SmallScene } from "../ui/small-scene.js";
import { sceneOf } from "./figure.js";
import { forgetProgress, MASTERY, streakOf } from "./progress.js";
import { prose } from "./question.js";

/** @typedef {import("./question.js").Shown & {weights: number[] | null}} Card */

/** @param {{name: string, testid?: string | null}} props */
export function Streak({ name, testid = "streak" }) {
  const count = streakOf(name) ?? 0;
  const words = count === MASTERY ? t("practice.mastered") : t("practice.streak", { count });
  return html`<span class="streak" role="img" aria-label=${words} title=${words} data-testid=${testid} data-count=${count}>
    ${Array.from({ length: MASTERY }, (_, index) => html`<i class=${index < count ? "reached" : ""}></i>`)}
    ${count === MASTERY && words}
  </span>`;
}

/** @param {{card: Card}} props */
function Entry({ card }) {
  const key = `exercise.${card.name}`;
  const scene = () => sceneOf(card, card.weights ?? card.given.W);
  return html`<li><a href="#/practice/${card.name}" data-testid="exercise-${card.name}">
    ${hasString(`${key}.tile`) ? html`<span class="card-picture tile" aria-hidden="true">${t(`${key}.tile`)}</span>` : html`<${SmallScene} class="card-picture" sceneOf=${scene} />`}
    <b>${t(key)}</b><span class="muted">${prose(t(`${key}.about`))}</span>
    <span class="card-foot"><${Streak} name=${card.name} />${["point", "rows"].includes(card.parts[0].kind) && t("practice.on-plot")}</span>
  </a></li>`;
}

/** @param {{cards: Card[]}} props */
export function ExerciseList({ cards }) {
  const streaks = cards.map(({ name }) => streakOf(name));
  const done = streaks.filter((streak) => streak === MASTERY).length;
  const forget = () => confirm(t("practice.forget.help")) && forgetProgress();
  return html`<div class="lesson-list" data-testid="exercise-list">
    <div class="lesson-list-head">
      <div><h2>${t("nav.practice")}</h2><p class="muted">${t("practice.about")}</p></div>
      <span class="muted" data-testid="mastered">${t("practice.count", { done, count: cards.length })}</span>
      ${streaks.some((streak) => streak !== null) && html`<button type="button" class="link" data-testid="practice-forget" title=${t("practice.forget.help")} onClick=${forget}>${t("practice.forget")}</button>`}
      <a class="start" data-testid="review" href="#/practice/review" title=${t("practice.review.help")}>${t("practice.review")}</a>
    </div>
    <${Lectures} cards=${cards} Entry=${Entry} />
  </div>`;
}
