// One lesson: a question, then its steps.
import { useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { PointCount } from "../panels/data-panel.js";
import { isTypingIn } from "../panels/dialogs.js";
import { ownWorkspace, workspace } from "../state/store.js";
import { Button, flipperOf } from "../ui/controls.js";
import { useListener, useOverlay } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { goTo, guide, openPlace } from "./address.js";
import { lessonAfter, linkTo, numberOf } from "./catalog.js";
import { useImages } from "./digit.js";
import { Words } from "./markup.js";
import { useMeasurement } from "./measurement.js";
import { Shortcut } from "./phone-links.js";
import { progressOf, record } from "./progress.js";
import { Problem } from "./retry.js";
import {
  drawNewSample,
  isPreparing,
  keepAsOwn,
  preparationFailure,
  renameAxes,
  shownStep,
  showStep,
} from "./scenes.js";
import { paintSquares } from "./squares.js";
import { Claim, Controls, Paragraphs, Question, Verdict } from "./step.js";
import { showsAllTools, useArrangement } from "./step-layout.js";

/** @param {Record<string, () => void>} actions by key; a presenter's clicker sends PageDown and PageUp */
function useKeys(actions) {
  useListener(["keydown"], (/** @type {KeyboardEvent} */ event) => {
    const { key, target } = event;
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    const isText = key?.length === 1 && (isTypingIn(target) || target instanceof HTMLSelectElement);
    if (!actions[key] || isTaken || isText || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat) actions[key]();
  });
}

/**
 * Unless a link names a step, an unfinished lesson goes on where it was left, and a finished one asks again.
 * @param {Lesson} lesson
 * @param {number | null} linkedStep
 */
function openingPlace({ id, steps }, linkedStep) {
  const { step, choice } = progressOf(id);
  const own = step < steps.length - 1 ? { step, choice } : { step: 0, choice: null };
  return { ...own, step: linkedStep ?? own.step };
}

/** @type {Overlay} */
const paintSquaresIfWanted = (...given) => shownStep.value?.scene.squares && paintSquares(...given);

/** @param {{lesson: Lesson, step: number}} props */
function Tools({ lesson, step }) {
  const isReady = shownStep.value?.id === lesson.id;
  /** @type {(name: string, icon: string, onClick: () => unknown, testid?: string) => unknown} */
  const button = (name, icon, onClick, testid = `lesson-${name}`) =>
    html`<${Button} words="lessons.${name}" icon=${icon} class="quiet" data-testid=${testid}
      disabled=${!isReady && name !== "reset"} onClick=${onClick} />`;
  return html`<div class="lesson-tools">
    ${lesson.steps[step].scene.dataset && button("resample", "refresh", () => drawNewSample(lesson), "new-sample")}
    ${button("reset", "undo", () => showStep(lesson, step, { afresh: true }))}
    <${Button} words="lessons.tools" class="quiet" data-testid="lesson-tools" aria-pressed=${showsAllTools.value}
      onClick=${flipperOf(showsAllTools)} />
    ${button("carry", "upload", keepAsOwn)}
  </div>`;
}

/** @param {{lesson: Lesson, step: number, onBack: () => void, onNext: () => void}} props */
function Stepper({ lesson, step, onBack, onNext }) {
  const count = lesson.steps.length;
  const atEnd = lessonAfter(lesson) && !guide.value?.(lesson.id) ? "nextLesson" : "finish";
  const next = step === 0 ? "reveal" : step < count - 1 ? "next" : atEnd;
  return html`<div class="lesson-stepper">
    <button type="button" data-testid="lesson-back" aria-label=${t("lessons.back")} title=${t("lessons.back.help")} disabled=${step === 0} onClick=${onBack}>
      <${Icon} name="previous" /><span>${t("lessons.back")}</span>
    </button>
    <${Shortcut} step=${step} />
    <span class="dots" role="img" aria-label=${t("lessons.step", { step: step + 1, count })}>
      ${lesson.steps.map((_, index) => html`<i class=${index <= step ? "reached" : ""}></i>`)}
    </span>
    <button type="button" class="primary" data-testid="lesson-next" title=${t("lessons.next.help")} onClick=${onNext}>
      ${t(`lessons.${next}`)}<${Icon} name="next" />
    </button>
  </div>`;
}

/** @param {{lesson: Lesson, linkedStep: number | null}} props */
export function Player({ lesson, linkedStep }) {
  const [place, setPlace] = useState(() => openingPlace(lesson, linkedStep));
  const last = lesson.steps.length - 1;
  const led = guide.value?.(lesson.id);
  const [step, choice] = [Math.min(led?.step ?? place.step, last), led ? led.choice : place.choice];
  const moveTo =
    led?.step === undefined ? (/** @type {number} */ to) => setPlace({ choice, step: to }) : led.onStep;
  const { scene, say, controls, try_next: tryNext } = lesson.steps[step];
  const points = lesson.point_sets[scene.points ?? -1];
  const isShown = shownStep.value?.id === lesson.id && shownStep.value.step === step;
  const { measurement, error, isCurrent, retry } = useMeasurement(lesson.id, isShown ? step : null);
  const problem = preparationFailure.value ?? (error ? { error, retry } : null);
  const body = useRef(/** @type {HTMLElement | null} */ (null));

  useLayoutEffect(() => {
    showStep(lesson, step);
    // A phone's page scrolls, and starting below the header leaves its room to the words.
    scrollTo(0, document.querySelector(".header")?.clientHeight ?? 0);
    for (const scrolled of [body.current, body.current?.closest("main")]) scrolled?.scrollTo(0, 0);
    openPlace.value = { id: lesson.id, step };
    return () => {
      openPlace.value = null;
    };
  }, [step]);
  useLayoutEffect(() => {
    if (linkedStep === null) return;
    setPlace({ choice, step: linkedStep });
    goTo(`/lessons/${lesson.id}`); // With the step still in the address, a reload would undo the student's progress.
  }, [linkedStep]);
  useEffect(
    () => record(lesson.id, { step, choice, ...(step === last ? { done: true } : {}) }),
    [step, choice],
  );
  useEffect(() => void (isShown && points && renameAxes(points)), [points, isShown]);
  useArrangement(lesson, shownStep.value?.id === lesson.id ? shownStep.value.step : step);
  useImages(points);
  useOverlay(paintSquaresIfWanted);
  // Keeping the lesson's work, or opening a file, ends the scratch workspace, and the lesson with it.
  useSignalEffect(() => {
    if (shownStep.value && workspace.value === ownWorkspace.value) location.hash = "/";
  });

  const onBack = () => moveTo?.(Math.max(step - 1, 0));
  function onNext() {
    const following = lessonAfter(lesson);
    if (step < last) moveTo?.(step + 1);
    else if (led?.onEnd) led.onEnd();
    else if (moveTo) location.hash = following ? linkTo(following) : "/lessons";
  }
  /** @param {number} chosen */
  const choose = (chosen) =>
    step === 0 && (led ? led.onChoose?.(chosen) : setPlace({ step, choice: chosen }));
  useKeys({
    ...{ PageDown: onNext, "]": onNext, PageUp: onBack, "[": onBack },
    ...Object.fromEntries(lesson.choices.map((_, index) => [index + 1, () => choose(index)])),
  });

  const isBusy = isPreparing.value || (!isCurrent && !preparationFailure.value);
  const onReset = () => showStep(lesson, step, { afresh: true });
  /** @type {(name: string, words: unknown) => unknown} */
  const claim = (name, words) => measurement && html`<${Claim} ...${{ name, measurement }}>${words}<//>`;
  return html`<article class="lesson" data-testid="lesson" data-id=${lesson.id} data-step=${step}>
    <div class="lesson-body" ref=${body} tabindex="0" role="region" aria-labelledby="lesson-title">
      <div class="lesson-place">
        <a href="#/lessons" data-testid="lesson-all">${t("lessons.all")}</a>
        <span>${t("lessons.place", { lecture: lesson.lecture, number: numberOf(lesson) })}</span><${PointCount} />
      </div>
      <h2 id="lesson-title"><${Words} text=${lesson.title} /></h2>
      <div class="lesson-words stack" data-testid="lesson-words" aria-live="polite" aria-busy=${isBusy}>
        ${step === 1 && claim("question", html`<${Verdict} ...${{ lesson, choice, measurement }} />`)}
        ${measurement && !error && html`<${Paragraphs} key=${step} ...${{ say, measurement, onReset }} />`}
        ${!measurement && !problem && html`<p class="muted waiting">${t("lessons.measuring")}</p>`}
        ${problem && html`<${Problem} ...${problem} />`}
      </div>
      ${step === 0 && claim("question", html`<${Question} lesson=${lesson} choice=${choice} onChoose=${choose} />`)}
      ${tryNext && claim("try", html`<p class="lesson-try" data-testid="lesson-try"><span class="eyebrow">${t("lessons.try")}</span><${Words} text=${tryNext} /></p>`)}
      ${measurement && html`<${Controls} names=${controls} />`}
      ${step === last && !led && html`<a class="lesson-try" href="#/practice/after/${lesson.id}" data-testid="lesson-exercise">${t("lessons.exercise")}</a>`}
      ${points?.credit && html`<small class="muted" data-testid="lesson-credit">${points.credit}</small>`}
    </div>
    <${Tools} lesson=${lesson} step=${step} />
    ${moveTo ? html`<${Stepper} ...${{ lesson, step, onBack, onNext }} />` : html`<div class="lesson-stepper led"><${Shortcut} step=${step} /></div>`}
  </article>`;
}
