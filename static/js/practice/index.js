// Practice: the list at #/practice, and a question at #/practice/<name>/<seed>, with /review in a mixed review.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { describeError, get, post } from "../api.js";
import { loadStrings, t } from "../i18n.js";
import { route } from "../state/interface.js";
import { html } from "../ui/html.js";
import { loadStylesheet } from "../ui/lazy.js";
import { useLoaded } from "../ui/use-loaded.js";
import { ExerciseList, Streak } from "./list.js";
import { MASTERY, pickForReview, record, streakOf } from "./progress.js";
import Question, { prose } from "./question.js";
import { openInPlayground } from "./to-playground.js";

await Promise.all([
  loadStrings("lessons"),
  loadStylesheet("css/practice-page.css"),
  loadStylesheet("css/lesson-list.css"),
]);

/**
 * What the server has at `path`, and what to show until it is there.
 * @param {string} path
 * @returns {[any, unknown]}
 */
function useFetched(path) {
  const { value: found, error } = useLoaded(() => get(path), []);
  const failure = html`<p class="note warning" role="alert">${describeError(error)} <a href="#/practice">${t("practice.all")}</a></p>`;
  return [found, error ? failure : html`<div class="loading" aria-busy="true"></div>`];
}

/** What is typed and not yet checked, by question. Safari limits how often the history may be written. */
const drafts = new Map();

/** @param {{name: string, seed: number, isReview: boolean, next?: string}} props `next` is an exercise still to master */
function Round({ name, seed, isReview, next }) {
  const [path, key] = [`exercises/${encodeURIComponent(name)}`, `${name}/${seed}`];
  const [question, standIn] = useFetched(`${path}?seed=${seed}`);
  // The history entry keeps the last answer, so that it is still there after Back or a reload.
  const [{ answer, verdict, isCounted }, setLast] = useState(history.state?.[key] ?? {});
  // The button that had the focus is gone, and Enter should go on.
  useEffect(
    () => void (verdict?.right && document.getElementById("next-question")?.focus({ preventScroll: true })),
    [verdict],
  );
  if (!question) return standIn;

  /** @param {import("./question.js").Answer} answer */
  async function check(answer) {
    const verdict = await post(`${path}/check`, { seed, answer });
    const last = { answer, verdict, isCounted: record(name, seed, verdict.right) };
    history.replaceState({ [key]: last }, "");
    setLast(last);
  }
  const isMastered = streakOf(name) === MASTERY;
  return html`<article class="round">
    <div class="round-head">
      <a href="#/practice" data-testid="practice-all">${t("practice.all")}</a>
      <span class="muted">${isReview ? t("practice.review") : t("lessons.lecture", { lecture: question.lecture })}</span>
      <${Streak} name=${name} />
      <h2>${t(`exercise.${name}`)}</h2>
    </div>
    <${Question} question=${question} answer=${answer} verdict=${verdict} onAnswer=${check} disabled=${verdict?.right}
      draft=${verdict?.right ? null : drafts.get(key)} onDraft=${drafts.set.bind(drafts, key)}>
      ${verdict?.right && html`<p class="earned" data-testid="earned"><${Streak} name=${name} testid=${null} /> ${isCounted ? !isMastered && t("practice.streak", { count: streakOf(name) }) : t("practice.uncounted")}</p>`}
      ${!verdict?.right && html`<details title=${t("practice.remind.help")}><summary>${t("practice.remind")}</summary><p>${prose(t(`exercise.${name}.how`))}</p></details>`}
      <a id="next-question" class=${verdict?.right ? "onward ready" : "onward"} data-testid="next-question" href="#/practice/${isReview ? "review" : name}">${t(isReview ? "practice.next" : "practice.again")}</a>
      ${verdict?.right && isMastered && next && !isReview && html`<a class="onward" data-testid="next-exercise" href="#/practice/${next}">${t("practice.go-on")}: ${t(`exercise.${next}`)}</a>`}
      <div class="ways">
        <a href="#/lessons/${question.lessons[0]}" data-testid="to-lesson">${t("practice.lesson")}</a>
        ${verdict && question.plotted && !question.given.W && html`<button type="button" class="link" data-testid="to-playground" title=${t("practice.playground.help")} onClick=${() => openInPlayground(question)}>${t("practice.playground")}</button>`}
      </div>
    <//>
  </article>`;
}

let lastAsked = "";

/** @type {(cards: import("./list.js").Card[], name: string, detail: string) => string} */
function addressFor(cards, name, detail) {
  const seed = Math.floor(Math.random() * 1e6);
  if (name === "review")
    return `/${pickForReview(cards.map((card) => card.name).filter((other) => other !== lastAsked))}/${seed}/review`;
  const chosen = name === "after" ? cards.findLast((card) => card.lessons.includes(detail))?.name : name;
  return chosen ? `/${chosen}/${seed}` : "";
}

export default function Practice() {
  const [cards, standIn] = useFetched("exercises");
  const [, , name = "", detail = "", mode] = route.value.split("/");
  const hasSeed = /^\d{1,15}$/.test(detail) && name !== "after";
  useLayoutEffect(() => {
    for (const scrolled of [window, document.querySelector(".practice-page")]) scrolled?.scrollTo(0, 0);
    if (hasSeed) lastAsked = name;
    // With the seed in the address, a reload or a link asks the same question.
    else if (name && cards) location.replace(`#/practice${addressFor(cards, name, detail)}`);
  }, [route.value, cards]);
  const names = (cards ?? []).map((/** @type {import("./list.js").Card} */ card) => card.name);
  const next = [...names.slice(names.indexOf(name)), ...names].find((each) => streakOf(each) !== MASTERY);
  if (hasSeed)
    return html`<${Round} key=${route.value} next=${next} name=${name} seed=${Number(detail)} isReview=${mode === "review"} />`;
  return cards && !name ? html`<${ExerciseList} cards=${cards} />` : standIn;
}
