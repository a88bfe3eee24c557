// One question: it asks, reports an answer, and shows a verdict. It fetches nothing and keeps no progress.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError, describeError } from "../api.js";
import { formatNumber, formatVector, parseNumber } from "../format.js";
import { hasString, t } from "../i18n.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Figure } from "./figure.js";
import { Given } from "./given.js";
import { hasKeypad, Keypad } from "./keypad.js";

/** @typedef {{name: string, label: string | string[], kind: "number" | "choice" | "point" | "rows", choices: number[]}} Part */
/**
 * @typedef {{name: string, lecture: number, lessons: string[], given: Record<string, any>, parts: Part[],
 *   tolerance: number, plotted: string[] | null, terms: string[], reach: number, learner: string | null,
 *   postfix: import("../math/terms.js").Postfix[]}} Shown as `GET exercises/{name}` gives it
 */
/** @typedef {Record<string, any>} Answer */
/**
 * @typedef {{right: boolean, slip?: string | null, read?: Answer, solution?: Answer, working?: string[],
 *   weights?: import("./figure.js").Lines}} Verdict as `check` gives it. Whatever is left out is not shown
 */
/**
 * @typedef {object} Props
 * @property {Shown} question
 * @property {(answer: Answer) => unknown} onAnswer if it throws or rejects, the question says why
 * @property {Verdict | null} [verdict]
 * @property {Answer} [answer] to start from
 * @property {string[][] | null} [draft] what was typed since that answer
 * @property {(draft: string[][] | null) => unknown} [onDraft]
 * @property {boolean} [disabled]
 * @property {string} [action] the words on the button
 * @property {Children} [next] right under the verdict
 * @property {Children} [children] after the form and the figure
 */

const DOUBLE_TAP_MS = 500;

/** Words whose formulas are not broken at a sign or inside short brackets. @param {string} text */
export const prose = (text) =>
  withSubscripts(text.replace(/ [=←−+/>≠] |\([^()]{1,20}\)/g, (piece) => piece.replaceAll(" ", "\u00a0")));

/** @type {(slip: string, exercise?: string) => string} */
const hintOf = (slip, exercise) =>
  t(hasString(`hint.${slip}.${exercise}`) ? `hint.${slip}.${exercise}` : `hint.${slip}`);

/** @param {unknown} error */
function reasonFor(error) {
  const { type, ctx } = error instanceof ApiError ? error.detail[0] : {};
  const key = `practice.unreadable.${ctx?.reason}`;
  return type === "unreadable_answer" && hasString(key) ? t(key, ctx) : describeError(error);
}

/** @param {{question: Shown, verdict: Verdict}} props */
function Feedback({ question: { name, parts }, verdict: { right, slip, solution, working } }) {
  const lines = working ?? (solution && parts.map((part) => formatVector([solution[part.name]].flat())));
  return html`<div class="feedback stack ${right ? "right" : "wrong"}" data-testid="exercise-verdict" data-right=${String(right)} data-slip=${slip}>
    <b>${right ? t("practice.right") : slip ? t(`slip.${slip}`) : t("practice.wrong")}</b>
    ${!right && html`<p>${prose(slip ? hintOf(slip, name) : t("practice.no-slip"))}</p>`}
    ${
      lines &&
      html`<details data-testid="exercise-solution" title=${t("practice.solution.help")}>
        <summary>${t("practice.solution")}</summary><p>${prose(t(`exercise.${name}.how`))}</p>
        <div class="working">${lines.map((line) => html`<div>${withSubscripts(line.replace(/(,| ←) (?! )/g, (piece) => piece.replaceAll(" ", "\u00a0")))}</div>`)}</div>
      </details>`
    }
  </div>`;
}

/** @param {Props} props */
function QuestionForm(props) {
  const { question, onAnswer, verdict, answer, draft, onDraft, disabled, action, next, children } = props;
  const { name, given, parts, tolerance } = question;
  const [{ kind }] = parts;
  /** @type {(part: Part) => string[]} */
  const blank = (part) => (part.kind === "rows" ? [] : [part.label].flat().map(() => ""));
  const [typed, setTyped] = useState(
    () => draft ?? parts.map((part) => [answer?.[part.name] ?? blank(part)].flat().map(String)),
  );
  const [box, setBox] = useState(/** @type {HTMLInputElement | null} */ (null));
  const [fault, setFault] = useState(/** @type {unknown} */ (null));
  const [isEdited, setEdited] = useState(Boolean(draft));
  const [sent, setSent] = useState(0);
  const [isSettling, setSettling] = useState(false);
  const isSending = useRef(false);
  const outcome = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => void onDraft?.(isEdited ? typed : null), [typed, isEdited]);
  // Never on an edit, which would move the plot under a finger.
  useEffect(
    () =>
      outcome.current?.[next ? "lastElementChild" : "firstElementChild"]?.scrollIntoView({
        block: "nearest",
      }),
    [sent, verdict?.right],
  );

  /** @type {(index: number, values: (string | number)[]) => void} */
  function set(index, values) {
    const texts = values.map((value) => (typeof value === "number" ? formatNumber(value) : value));
    setTyped((all) => all.map((old, at) => (at === index ? texts : old)));
    setEdited(true);
    setFault(null);
  }
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (isSending.current) return;
    isSending.current = true;
    // The verdict moves other controls under the finger, so the second tap of two must miss them.
    setSettling(true);
    setTimeout(setSettling, DOUBLE_TAP_MS, false);
    const isList = parts.map((part) => part.kind === "rows" || Array.isArray(part.label));
    try {
      await onAnswer(
        Object.fromEntries(parts.map((part, at) => [part.name, isList[at] ? typed[at] : typed[at][0]])),
      );
      setEdited(false);
      setFault(null);
      setBox(null);
    } catch (error) {
      setFault(error);
    }
    isSending.current = false;
    setSent(sent + 1);
  }

  const judged = isEdited ? null : verdict;
  const rows = kind === "rows" ? typed[0].map((row) => Number(row) - 1) : [];
  const addRow = (/** @type {number} */ row) => rows.length < 20 && set(0, [...typed[0], row + 1]);
  // Each tap is an update of PLA, so the line moves as the student goes.
  const updated = rows.reduce(
    (w, row) => [1, ...given.X[row]].map((x, i) => w[i] + given.y[row] * x),
    given.w,
  );

  /** @type {(part: Part, index: number) => boolean} */
  function isOff({ name, kind }, index) {
    if (fault instanceof ApiError)
      return [name, `${name},${index}`].includes(String(fault.detail[0].loc?.slice(2)));
    if (!judged?.read || !judged.solution || judged.right || kind === "point") return false;
    const [yours, right] = [judged.read, judged.solution].map((whole) => [whole[name]].flat()[index]);
    return !(Math.abs(yours - right) <= tolerance + 1e-9);
  }
  /** @type {(part: Part, at: number) => unknown} */
  function control(part, at) {
    if (part.kind === "rows")
      return html`<div class="stack" title=${t("practice.by.rows")}>
        <div class="chips">
          ${[...given.X.keys()].map((row) => html`<button type="button" data-testid="row-${row + 1}" onClick=${() => addRow(row)}>${row + 1}</button>`)}
          <button type="button" data-testid="take-back" disabled=${!rows.length} onClick=${() => set(0, typed[0].slice(0, -1))}>${t("practice.take-back")}</button>
        </div>
        <p class="taps" aria-live="polite">
          ${typed[0].map((row, index) => html`<b class=${isOff(part, index) ? "off" : ""}>${row}</b>`)}
          <span>${rows.length > 0 && "⇒ "}w = ${formatVector(updated)}</span>
        </p></div>`;
    if (part.kind === "choice")
      return html`<div class="chips choice" role="group" title=${t("practice.by.choice")}><span>${part.label} =</span>
        ${part.choices.map((choice) => html`<button type="button" data-testid="${part.name}-${choice}" class=${isOff(part, 0) ? "off" : ""} aria-pressed=${parseNumber(typed[at][0]) === choice} onClick=${() => set(at, [choice])}>${formatNumber(choice)}</button>`)}</div>`;
    return [part.label].flat().map(
      (label, index) => html`<label title=${t("practice.box.help")}><span>${withSubscripts(label)}</span>
        <input data-testid="answer-${part.name}-${index}" value=${typed[at][index]} maxlength="200" autocomplete="off" autocapitalize="off"
          inputmode=${hasKeypad ? "none" : "text"} aria-invalid=${isOff(part, index)} onFocus=${(/** @type {any} */ event) => setBox(event.target)}
          onInput=${(/** @type {any} */ event) => set(at, typed[at].with(index, event.target.value))} /></label>`,
    );
  }

  const places = kind === "point" ? typed.map((texts) => texts.map(parseNumber)) : [];
  const exactness = kind !== "number" ? `by.${kind}` : tolerance ? "rounded" : "exact";
  const { yours, right } = judged?.weights ?? {};
  return html`<div class="exercise ${isSettling ? "settling" : ""}" data-testid="exercise" data-name=${name} data-kind=${kind}><div>
    <div class="stack asked"><p>${prose(t(`exercise.${name}.ask`))}</p><${Given} given=${given} /></div>
    ${
      question.plotted &&
      html`<${Figure} question=${question} weights=${kind === "rows" ? updated : judged && (given.W ?? (right && given.w))}
        lines=${{ yours: judged?.right || kind === "rows" ? null : yours, right }}
        places=${places.map((place) => (place.every(Number.isFinite) ? place : null))}
        onPlace=${!disabled && kind === "point" ? set : null} onRow=${!disabled && kind === "rows" ? addRow : null} />`
    }
    <form class="stack" onSubmit=${submit}>
      <p class="muted exactness">${t(`practice.${exactness}`, { tolerance })}</p>
      <fieldset class="boxes" disabled=${disabled}>${parts.map(control)}</fieldset>
      ${hasKeypad && box && !disabled && html`<${Keypad} box=${box} />`}
      ${!disabled && html`<button class="primary" data-testid="exercise-check" title=${t("practice.check.help")}>${action ?? t("practice.check")}</button>`}
      <div class="stack ${isEdited ? "edited" : ""}" ref=${outcome} aria-live="polite">
        ${fault && html`<p class="note warning" data-testid="exercise-fault">${reasonFor(fault)}</p>`}
        ${verdict && html`<${Feedback} question=${question} verdict=${verdict} />`}${next}
      </div>
    </form>
    <div class="stack after">${children}</div>
  </div></div>`;
}

/** Other numbers start with empty boxes. @param {Props} props */
export default function Question(props) {
  return html`<${QuestionForm} key=${JSON.stringify([props.question.name, props.question.given])} ...${props} />`;
}
