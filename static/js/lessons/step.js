// What a step says and offers.
import { language, t } from "../i18n.js";
import { SampleControls } from "../panels/data-panel.js";
import { DegreeSlider } from "../panels/feature-panel.js";
import { ModelOption } from "../panels/model-options.js";
import { ModelChoice } from "../panels/model-panel.js";
import { TermTicks } from "../panels/terms.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { DisplayedFormula, Words } from "./markup.js";
import { watchQuestion } from "./phone-links.js";

/** @typedef {import("./measurement.js").Measurement} Measurement */

const BriefModelChoice = () => html`<${ModelChoice} isBrief />`;

/** @type {Record<string, import("preact").ComponentType<any>>} */
const CONTROLS = { sample: SampleControls, model: BriefModelChoice, degree: DegreeSlider, terms: TermTicks };

/** @param {{names: string[]}} props */
export function Controls({ names }) {
  const controls = names.map((name) =>
    CONTROLS[name]
      ? html`<${CONTROLS[name]} key=${name} />`
      : html`<${ModelOption} key=${name} name=${name} />`,
  );
  return names.length ? html`<div class="stack" data-testid="lesson-controls">${controls}</div>` : null;
}

/** @param {Measurement} measurement */
const changesIn = ({ changed }) =>
  new Intl.ListFormat(language.value).format(changed.map((change) => t(`lessons.change.${change}`)));

/**
 * Leaves out words that are withdrawn, and marks those that a change may have made false.
 * @param {{name: string, measurement: Measurement, children: Children}} props
 */
export function Claim({ name, measurement, children }) {
  if (measurement.withdrawn.includes(name)) return null;
  if (!measurement.unsure.includes(name)) return children;
  return html`<div class="lesson-unsure stack" data-testid="lesson-unsure">
    <p class="muted small">${t("lessons.unsure", { changes: changesIn(measurement) })}</p>${children}
  </div>`;
}

/**
 * A paragraph is shown only while it describes the screen. One note tells of any that are left out.
 * @param {{say: import("./catalog.js").Paragraph[], measurement: Measurement, onReset: () => unknown}} props
 */
export function Paragraphs({ say, measurement, onReset }) {
  const { values, holds, withdrawn, changed } = measurement;
  const reasons = new Set(withdrawn.includes("question") ? ["withdrawn"] : []);
  const paragraphs = say.map(({ text, otherwise, formula }, index) => {
    const [name, verdict] = [`say.${index}`, holds[index] ?? null];
    const words = verdict ? text : otherwise;
    if (withdrawn.includes(name)) reasons.add("withdrawn");
    else if (verdict === null) reasons.add("unmeasured");
    else if (!words) reasons.add("gone");
    else {
      return html`<${Claim} ...${{ name, measurement }}>
        <p data-holds=${String(verdict)}><${Words} text=${words} values=${values} /></p>
        ${formula && html`<${DisplayedFormula} key=${name} tex=${formula} />`}
      <//>`;
    }
    return null;
  });
  const reason = ["unmeasured", "withdrawn", "gone"].find((each) => reasons.has(each));
  // A student who has changed nothing is not told that their points are the cause.
  const note = reason && !changed.length ? "absent" : reason;
  return html`${paragraphs}
    ${
      note &&
      html`<p class=${note === "unmeasured" ? "note warning" : "note"} data-testid="lesson-${note}">
        ${t(`lessons.${note}`, { changes: changesIn(measurement) })}${" "}
        <${Button} words="lessons.reset" class="link" onClick=${onReset} /></p>`
    }`;
}

/** @param {{lesson: Lesson, choice: number | null, onChoose: (choice: number) => void}} props */
export function Question({ lesson, choice, onChoose }) {
  /** @type {(text: string, index: number) => unknown} */
  const button = (
    text,
    index,
  ) => html`<button type="button" data-testid="choice-${index}" aria-pressed=${index === choice}
    title=${t("lessons.choice.help", { key: index + 1 })} onClick=${() => onChoose(index)}>
    <span class="badge">${index + 1}</span><span><${Words} text=${text} /></span>
  </button>`;
  return html`<div class="lesson-question stack" role="group" aria-labelledby="lesson-question" ref=${watchQuestion}>
    <span class="eyebrow">${t("lessons.predict")}</span>
    <h3 id="lesson-question"><${Words} text=${lesson.question} /></h3>
    ${lesson.choices.map(button)}
  </div>`;
}

/** @param {{lesson: Lesson, choice: number | null, measurement: Measurement}} props */
export function Verdict({ lesson: { question, choices }, choice, measurement: { right } }) {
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
