// Compare: up to four pinned runs on the same points, on the plot, in a chart and in a table.

import { describeError, describeNote } from "../../api.js";
import { formatError } from "../../format.js";
import { language, t } from "../../i18n.js";
import { NeedsSlice } from "../../inputs/needs-plane.js";
import { pictureOf } from "../../math/picture.js";
import { highestDegree } from "../../math/terms.js";
import { paintOutline } from "../../plot/paint-model.js";
import {
  baseOf,
  freshLearner,
  isIterative,
  ownMeasure,
  withBaseOptions,
  withDefaults,
} from "../../state/learners.js";
import { isOffScale } from "../../state/points.js";
import { transformRequest } from "../../state/request.js";
import { onPlot } from "../../state/shown.js";
import { data, edit, inputs, learner, task, transform } from "../../state/store.js";
import { isSameJson } from "../../state/workspace.js";
import { Button, withSubscripts } from "../../ui/controls.js";
import { useOverlay } from "../../ui/hooks.js";
import { html } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { palette } from "../../ui/palette.js";
import { CompareCharts, finalValue, PIN_DASHES, quantity, SMALLEST_GAP } from "./compare-charts.js";
import { meanError, samplesOf } from "./curves.js";
import { Empty, nameOfQuantity } from "./parts.js";
import { PinButton, withWhatItsStartNeeds } from "./pin-button.js";
import { namesOf } from "./pin-names.js";
import { arePinsSettled, pinnedRuns, pins, transformOf, usePinnedRuns } from "./pins.js";
import { change } from "./settings.js";

/** @typedef {import("./pins.js").Pin} Pin */
/** @typedef {import("./pins.js").PinnedRun} PinnedRun */

/** Too small, about right and too large, for inputs in [−1, 1]. @type {Record<string, number[]>} */
const RATES = { gd: [0.1, 4, 50], "normalized-gd": [0.01, 0.1, 2], sgd: [0.005, 0.1, 2] };
/** The squared error is steeper: with a constant term, gradient descent diverges past η = 1. */
const SQUARED_RATES = { ...RATES, gd: [0.01, 0.3, 1.05], sgd: [0.002, 0.05, 0.9] };
const DESCENT = { model: "logistic", max_steps: 200 };
const BOWL_DESCENT = { model: "linear-regression", optimizer: "gd", max_steps: 50 };

/** The current learner if its rate matters, else plain gradient descent. */
function rateComparison() {
  const descends = withDefaults(baseOf(learner.value)).optimizer in RATES;
  const descent = descends ? learner.value : task.value === "regression" ? BOWL_DESCENT : DESCENT;
  /** @type {Record<string, number[]>} */
  const rates = ownMeasure(descent) === "squared" ? SQUARED_RATES : RATES;
  // A chosen rate is followed to the letter, so the inputs must be brought to the range that these suit.
  const scaled = isOffScale(data.value) && {
    transform: transformRequest({ ...transform.value, scale: true }),
  };
  return rates[withDefaults(baseOf(descent)).optimizer].map((eta) =>
    withWhatItsStartNeeds({ learner: withBaseOptions(descent, { eta }), ...scaled }),
  );
}

/** Too low, about right and too high. Many inputs have room only for the lowest few. */
function comparedDegrees() {
  if (inputs.value <= 2) return [1, 3, 9];
  return [0, 1, 2, 3]
    .filter((degree) => degree <= highestDegree(inputs.value, transform.value.mixed))
    .slice(-3);
}

/** The settings that each one-click comparison puts in place. @type {Record<string, () => Record<string, unknown>>} */
const COMPARISONS = {
  methods: () => ({
    pins: [{ model: "pla" }, { model: "regression-classifier" }, freshLearner("logistic")].map((learner) => ({
      learner,
    })),
    logX: true,
  }),
  rates: () => ({ pins: rateComparison(), logX: false, y: "gap" }),
  degrees: () => ({
    pins: comparedDegrees().map((degree) => ({
      learner: learner.value,
      transform: { degree, scale: transform.value.scale, mixed: transform.value.mixed },
    })),
  }),
};

/** Whether runs were just pinned. In a low window their table would appear out of sight. */
let isTableAwaited = false;

/** @param {Record<string, unknown>} settings */
function pinRuns(settings) {
  isTableAwaited = true;
  change(settings);
}

/** @param {Element | null} table */
function revealIfAwaited(table) {
  if (!table || !isTableAwaited || !arePinsSettled.peek()) return;
  isTableAwaited = false;
  table.scrollIntoView({ block: "nearest" });
}

function Actions() {
  const offered = task.value === "regression" ? ["degrees", "rates"] : ["methods", "rates"];
  return html`<div class="chips small">
    <${PinButton} onPin=${pinRuns} />
    ${offered.map(
      (name) => html`<${Button} words="training.compare.${name}" key=${name} data-testid="compare-${name}"
        onClick=${() => pinRuns({ y: "auto", ...COMPARISONS[name]() })} />`,
    )}
  </div>`;
}

/** @type {Painter} */
function paintPins(frame) {
  pinnedRuns.value.forEach(({ answer, setup: { data } }, index) => {
    const model = answer && onPlot(answer);
    if (!model) return;
    // The server draws no slice, and gives one input a curve, where classes are drawn as bands.
    const isDrawn = data.inputs === 2 || (data.inputs === 1 && data.task === "regression");
    const drawn = isDrawn ? answer : pictureOf(model, frame.view, Math.min(data.inputs, 2));
    paintOutline(frame, drawn, { color: palette.value.series[index], width: 2.5, dash: PIN_DASHES[index] });
  });
}

/** @param {Pin} pin */
function makeCurrent(pin) {
  const wanted = { ...transformOf(pin), typed: transform.value.typed };
  const isSame = isSameJson(transformRequest(wanted), transformRequest(transform.value));
  edit({ learner: structuredClone(pin.learner), ...(isSame ? {} : { transform: wanted }) });
}

/**
 * @param {PinnedRun} pinned
 * @param {import("./curves.js").Measure} measure
 * @param {string | null} extra the charted quantity, if it is another
 * @param {boolean} withSteps
 */
function figuresOf(pinned, measure, extra, withSteps) {
  const { answer } = pinned;
  if (!answer) return [];
  const run = { ...pinned, answer };
  const test = samplesOf(run).out;
  const eOut = answer.e_out?.[measure] ?? (test.y.length ? meanError(answer, test, measure) : null);
  const charted = extra ? finalValue(run, extra) : null;
  /** @param {number | null} error */
  const written = (error) => (error === null ? "—" : formatError(error));
  const isNegligible = extra === "gap" && charted !== null && charted < SMALLEST_GAP;
  const steps = isIterative(run.learner) ? answer.steps.toLocaleString(language.value) : "—";
  return [
    written(answer.e_in[measure]),
    written(eOut),
    ...(extra ? [isNegligible ? "≈ 0" : written(charted)] : []),
    ...(withSteps ? [steps] : []),
  ];
}

/** Marks a run whose η is too large. @param {{run: PinnedRun}} props */
function Unsteady({ run }) {
  const note = run.answer?.notes.find(({ code }) => code === "oscillating" || code === "diverged");
  if (!note) return null;
  return html`<span class="unsteady" data-testid="unsteady" title=${describeNote(note)}>${t(`training.pin.${note.code}`)}</span>`;
}

/** @param {{runs: PinnedRun[], names: string[]}} props */
function Table({ runs, names }) {
  const measure = task.value === "regression" ? "squared" : "zero_one";
  const extra = quantity.value === measure ? null : quantity.value;
  const withSteps = runs.some((run) => isIterative(run.learner));
  const headings = [
    withSubscripts("E_in"),
    withSubscripts("E_out"),
    ...(extra ? [extra === "gap" ? t("training.gap") : nameOfQuantity(extra)] : []),
    ...(withSteps ? [t("training.x.steps")] : []),
  ];
  /** @type {(run: PinnedRun, index: number) => unknown} */
  const row = (run, index) => html`<tr data-testid="pinned">
    <th scope="row"><button type="button" class="quiet pin-name" title=${t("training.pin.use")} disabled=${!run.answer} onClick=${() => makeCurrent(run.pin)}>
      <svg viewBox="0 0 22 4" aria-hidden="true" style=${{ color: palette.value.series[index] }}><path d="M0 2h22" stroke-dasharray=${PIN_DASHES[index]?.join(" ")} /></svg>
      <span>${withSubscripts(names[index])}</span></button><${Unsteady} run=${run} /></th>
    ${
      run.answer
        ? figuresOf(run, measure, extra, withSteps).map((figure) => html`<td>${figure}</td>`)
        : html`<td class="refused" colspan=${headings.length}>${describeError(run.error)}</td>`
    }
    <td><${IconButton} icon="close" label=${t("training.pin.remove")} data-testid="unpin"
      onClick=${() => change({ pins: pins.value.filter((pin) => pin !== run.pin) })} /></td>
  </tr>`;
  return html`<table class="figures pins" data-testid="compare-table" ref=${(/** @type {Element | null} */ table) => revealIfAwaited(table)}>
    <thead><tr><th>${t("training.compare.measure", { measure: nameOfQuantity(measure) })}</th>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}<td></td></tr></thead>
    <tbody>${runs.map(row)}</tbody>
  </table>`;
}

export default function Compare() {
  const runs = usePinnedRuns();
  useOverlay(paintPins);
  const names = namesOf(runs);
  const table = html`<${Table} runs=${runs} names=${names} />`;
  return html`<div class="stack" aria-busy=${!arePinsSettled.value}>
    <${Actions} />
    ${!pins.value.length && html`<p class="hint">${t("training.compare.hint")}</p>`}
    ${pins.value.length > 0 && !runs.length && arePinsSettled.value && html`<${Empty} />`}
    ${runs.length > 0 && html`<${CompareCharts} names=${names}>${table}<//>`}
    ${runs.length > 0 && task.value === "classification" && html`<${NeedsSlice} reason="lines" />`}
  </div>`;
}
