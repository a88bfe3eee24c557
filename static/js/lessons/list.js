// All the lessons, by lecture.
import katex from "katex";
import { useEffect, useMemo } from "preact/hooks";
import { ApiError, describeError } from "../api.js";
import { hasString, t } from "../i18n.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { CardPicture, loadCards } from "./card.js";
import { linkTo, numberOf } from "./catalog.js";
import { Lectures } from "./lectures.js";
import { Words } from "./markup.js";
import { forgetProgress, progressOf } from "./progress.js";

/** @typedef {import("./catalog.js").Fault} Fault */
/** @typedef {import("./catalog.js").Formula} Formula */

/** @param {{card: Lesson}} props */
function Entry({ card: lesson }) {
  const { step, done } = progressOf(lesson.id);
  const state = done ? "done" : step ? "begun" : "new";
  return html`<li><a href=${linkTo(lesson)} class=${state} data-testid="lesson-${lesson.id}" data-progress=${state}>
    <${CardPicture} id=${lesson.id} />
    <span class="badge">${done ? html`<${Icon} name="check" />` : numberOf(lesson)}</span>
    <b><${Words} text=${lesson.title} /></b>
    <span class="muted"><${Words} text=${lesson.question} /></span>
    ${state !== "new" && html`<span class="unseen">${t(`lessons.${state}`)}</span>`}
  </a></li>`;
}

/**
 * The playground's words for most errors speak of its controls, and would mislead about a file.
 * @param {import("../api.js").Refusal} refusal
 */
function reasonFor(refusal) {
  const { type, ctx, msg } = refusal;
  if (/^(lesson|term)_/.test(type)) return describeError(new ApiError(422, [refusal]));
  return hasString(`lessons.cause.${type}`) ? t(`lessons.cause.${type}`, ctx) : msg;
}

/** @param {Fault} fault */
function describeFault({ file, field, left_out: isLeftOut, ...refusal }) {
  const key = !isLeftOut ? "lessons.flaw" : field ? "lessons.fault" : "lessons.fault.file";
  return t(key, { file, field, reason: reasonFor(refusal) });
}

/** @param {Formula} formula @returns {Fault[]} */
function latexFaults({ file, field, tex }) {
  try {
    katex.renderToString(tex, { strict: false });
    return [];
  } catch (error) {
    const reason = error instanceof katex.ParseError ? error.rawMessage : String(error);
    return [{ file, field, left_out: false, type: "lesson_latex", msg: reason, ctx: { tex, reason } }];
  }
}

/**
 * @param {{lessons: Lesson[], faults: Fault[], formulas: Formula[], missing: string}} props
 *   `missing` is an id that led nowhere
 */
export function LessonList({ lessons, faults, formulas, missing }) {
  useEffect(loadCards, []);
  const refused = useMemo(() => formulas.flatMap(latexFaults), [formulas]);
  const done = lessons.filter(({ id }) => progressOf(id).done).length;
  const hasBegun = done > 0 || lessons.some(({ id }) => progressOf(id).step > 0);
  const next = lessons.find(({ id }) => !progressOf(id).done);

  const forget = () => confirm(t("lessons.forget.confirm")) && forgetProgress();
  return html`<div class="lesson-list" data-testid="lesson-list">
    <div class="lesson-list-head">
      <div><h2>${t("lessons.name")}</h2><p class="muted">${t("lessons.about")}</p></div>
      <span class="muted" data-testid="lessons-done">${t("lessons.count", { done, count: lessons.length })}</span>
      ${hasBegun && html`<${Button} words="lessons.forget" class="link" data-testid="lessons-forget" onClick=${forget} />`}
      ${next && html`<a class="start" data-testid="lessons-start" href=${linkTo(next)}>${t(hasBegun ? "lessons.continue" : "lessons.start")}</a>`}
    </div>
    ${missing && html`<p class="note warning" role="alert" data-testid="lesson-missing">${t("error.lesson_unknown", { id: missing })}</p>`}
    ${[...faults, ...refused].map((fault) => html`<p class="note warning" data-testid="lesson-fault">${describeFault(fault)}</p>`)}
    <${Lectures} cards=${lessons} Entry=${Entry} />
  </div>`;
}
