// What a step says and offers.
import { t } from "../i18n.js";
import { SampleControls } from "../panels/data-panel.js";
import { DegreeSlider, TermTicks } from "../panels/feature-panel.js";
import { ModelOption } from "../panels/model-options.js";
import { ModelChoice } from "../panels/model-panel.js";
import { html } from "../ui/html.js";
import { DisplayedFormula, Words } from "./words.js";

/** @typedef {import("./catalog.js").Lesson} Lesson */
/** @typedef {import("./measurement.js").Measurement} Measurement */

/** @type {Record<string, import("preact").ComponentType>} */
const CONTROLS = { sample: SampleControls, model: ModelChoice, degree: DegreeSlider, terms: TermTicks };

/** @param {{names: string[]}} props */
export function Controls({ names }) {
  const controls = names.map((name) =>
    CONTROLS[name]
      ? html`<${CONTROLS[name]} key=${name} />`
      : html`<${ModelOption} key=${name} name=${name} />`,
  );
  return names.length ? html`<div class="stack" data-testid="lesson-controls">${controls}</div>` : null;
}

/**
 * A claim is shown only while it holds. What cannot be measured is left out, and one note says so.
 * @param {{say: import("./catalog.js").Paragraph[], measurement: Measurement}} props
 */
export function Paragraphs({ say, measurement: { values, holds } }) {
  const paragraphs = say.map(({ text, otherwise, formula }, index) => {
    const verdict = holds[index] ?? null;
    if (verdict === null) return null;
    const words = verdict ? text : otherwise;
    if (!words) return html`<p class="muted" data-holds="false">${t("lessons.gone")}</p>`;
    return html`<p data-holds=${String(verdict)}><${Words} text=${words} values=${values} /></p>
      ${formula && html`<${DisplayedFormula} tex=${formula} />`}`;
  });
  return html`${paragraphs}
    ${paragraphs.includes(null) && html`<p class="note warning" data-testid="lesson-unmeasured">${t("lessons.unmeasured")}</p>`}`;
}

/** @param {{lesson: Lesson, choice: number | null, onChoose: (choice: number) => void}} props */
export function Question({ lesson, choice, onChoose }) {
  return html`<div class="lesson-question stack" role="group" aria-labelledby="lesson-question">
    <span class="eyebrow">${t("lessons.predict")}</span>
    <h3 id="lesson-question"><${Words} text=${lesson.question} /></h3>
    ${lesson.choices.map(
      (
        text,
        index,
      ) => html`<button type="button" data-testid="choice-${index}" aria-pressed=${index === choice}
        title=${t("lessons.choice.help", { key: index + 1 })} onClick=${() => onChoose(index)}>
        <span class="badge">${index + 1}</span><span><${Words} text=${text} /></span>
      </button>`,
    )}
  </div>`;
}

/** @param {{lesson: Lesson, choice: number | null, right: Measurement["right"]}} props */
export function Verdict({ lesson: { question, choices }, choice, right }) {
  const guess = choice === null ? undefined : choices[choice];
  const isRight = choice !== null && right[choice] === true;
  const answer = choices[isRight ? choice : right.indexOf(true)];
  const outcome = !answer ? "open" : !guess ? "told" : isRight ? "right" : "wrong";
  const isUnanswered = !answer && right.includes(false) && !right.includes(null);
  return html`<div class="lesson-verdict ${outcome}" data-testid="verdict" data-outcome=${outcome}>
    <p class="small"><${Words} text=${question} /></p>
    ${answer && html`<p class="answer"><${Words} text=${t("lessons.answer", { answer })} /></p>`}
    ${isUnanswered && html`<p>${t("lessons.noAnswer")}</p>`}
    ${guess && html`<p class="small guess">${isRight ? t("lessons.right") : html`<${Words} text=${t("lessons.guess", { guess })} />`}</p>`}
  </div>`;
}
