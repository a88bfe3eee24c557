// Repeat: training many times, on fresh samples or on random rows of a table.
import { useMemo } from "preact/hooks";
import { formatError, formatVector } from "../format.js";
import { t } from "../i18n.js";
import { isOnScoreAxis, NeedsSlice } from "../inputs/needs-plane.js";
import { sum } from "../math/numbers.js";
import { boundaryOf, pictureOf } from "../math/picture.js";
import { faded } from "../plot/colors.js";
import { paintOutline } from "../plot/paint-model.js";
import { strokeLines } from "../plot/paths.js";
import { isInLessons } from "../state/interface.js";
import { isIterative } from "../state/learners.js";
import { onPlot } from "../state/shown.js";
import { inputs, mode, plotted, projection, view } from "../state/store.js";
import { Key, Picker, withSubscripts, worded } from "../ui/controls.js";
import { useOverlay } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { PinButton } from "../views/training/pin-button.js";
import { pins } from "../views/training/pins.js";
import { Histogram } from "./histogram.js";
import { ExperimentLayout } from "./layout.js";
import { Differences, Scatter } from "./pairs.js";
import { Figure, MeasurePicker, measureIn, NumberField, OwnPlot, TrialControls } from "./parts.js";
import { PairPicker, pairedPlan, pinnedColumns, pinnedSides } from "./pinned.js";
import { mostRows, trialBatches, trialsBody, trialsObstacle } from "./requests.js";
import { useRun } from "./run.js";
import { REPEAT_VIEWS, readSettings, settingSetter } from "./settings.js";
import { estimate, joined, mapValues, progressOf, reachOf, spanOf } from "./statistics.js";
import { chosenWeight, WeightPicker, weightsOf } from "./weights.js";

const FITS_DRAWN = 30;
const TEST_POINTS = 1000;

/**
 * The mean over all trials of something that each batch has averaged.
 * @param {any[]} answers
 * @param {(answer: any) => number} read
 */
const pooled = (answers, read) =>
  sum(answers.map((answer) => answer.trials_done * read(answer))) /
  sum(answers.map((answer) => answer.trials_done));

/** The variance of all fits is that within the batches plus that between them. @param {any[]} answers */
function biasAndVariance(answers) {
  if (!answers.every(({ mean_fit }) => mean_fit)) return { bias: null, variance: null, mean_fit: null };
  /** @type {{X: number[][], share: number[], target: number[]}} */
  const { X, share, target } = answers[0].mean_fit;
  const mean = X.map((_, node) => pooled(answers, ({ mean_fit }) => mean_fit.mean[node]));
  const variance = X.map((_, node) =>
    pooled(answers, ({ mean_fit }) => mean_fit.variance[node] + (mean_fit.mean[node] - mean[node]) ** 2),
  );
  return {
    bias: sum(share.map((part, node) => part * (mean[node] - target[node]) ** 2)),
    variance: sum(share.map((part, node) => part * variance[node])),
    mean_fit: { X, share, target, mean, variance },
  };
}

/** @param {any[]} answers */
function merge(answers) {
  const [{ terms, postfix, noise_variance }] = answers;
  const each = joined(answers.map(({ per_trial }) => per_trial));
  return {
    ...progressOf(answers),
    ...biasAndVariance(answers),
    terms,
    postfix,
    noise_variance,
    e_in: mapValues(each.e_in, estimate),
    e_out: mapValues(each.e_out, estimate),
    steps: estimate(each.steps),
    unfinished: sum(answers.map(({ stops }) => (stops.step_limit ?? 0) + (stops.diverged ?? 0))),
    fits: answers.flatMap(({ fits }) => fits),
    per_trial: each,
  };
}

/**
 * @param {Frame} frame
 * @param {{X: number[][], mean: number[], variance: number[]}} meanFit
 */
function paintMeanCurve(frame, { X, mean, variance }) {
  /** @param {number} deviations */
  const curve = (deviations) =>
    X.map(([x], node) => [x, mean[node] + deviations * Math.sqrt(variance[node])]);
  const color = palette.value.series[3];
  strokeLines(frame, [curve(-1), curve(1)], { color, width: 1.25, dash: [2, 3] });
  strokeLines(frame, [curve(0)], { color, width: 3 });
}

/** @param {{result: any}} props */
function Spread({ result }) {
  const { series, ink, accent } = palette.value;
  const isCurve = mode.value === "curve";
  /** @type {Painter} */
  const painter = useMemo(() => {
    const pictures = (result?.fits ?? []).map((/** @type {any} */ hypothesis) => {
      const model = onPlot({ hypothesis, postfix: result.postfix });
      if (!model) return {};
      return isCurve ? pictureOf(model, view.value, 1) : { boundary: boundaryOf(model, view.value, 48) };
    });
    return (frame) => {
      const style = { color: faded(palette.value.series[0], 0.4), width: 1 };
      for (const picture of pictures) paintOutline(frame, picture, style);
      if (result?.mean_fit && inputs.value === 1) paintMeanCurve(frame, result.mean_fit);
    };
  }, [result, view.value, projection.value?.slice.value]);
  useOverlay(painter);
  if (isOnScoreAxis()) return html`<${OwnPlot} isEditable=${false}><${NeedsSlice} reason="lines" /><//>`;
  const fits = t(mode.value === "surface" ? "experiments.repeat.levels" : "experiments.repeat.fits", {
    count: result?.fits.length ?? FITS_DRAWN,
  });
  return html`<${OwnPlot} isEditable=${false}>
    <div class="keys">
      <${Key} look="series" color=${series[0]}>${fits}<//>
      ${isCurve && html`<${Key} look="series" color=${series[3]}>${t("experiments.repeat.meanCurve")}<//>`}
      ${mode.value !== "surface" && html`<${Key} look="series" color=${isCurve ? accent : ink}>${t("experiments.repeat.own")}<//>`}
      ${mode.value !== "surface" && plotted.value.generated?.target && html`<${Key} look="series dashed" color=${ink}>${t("legend.target")}<//>`}
    </div>
  <//>`;
}

/** @param {{result: any, isScaled?: boolean}} props */
function Weight({ result, isScaled }) {
  const weights = weightsOf(result);
  if (!weights.length) return html`<p class="muted small">${t("experiments.repeat.manyWeights")}</p>`;
  const { name, values: read } = chosenWeight(weights);
  const values = read();
  return html`<${WeightPicker} weights=${weights} />
    <${Histogram} name="w" axis=${name} values=${values} ...${spanOf(values)} />
    ${isScaled && html`<p class="muted small">${t("experiments.repeat.scaledWeights")}</p>`}`;
}

/** @param {{result: any}} props */
function Decomposition({ result: { bias, variance, noise_variance } }) {
  const total = formatError(bias + variance + noise_variance);
  return html`<div class="figures-row">
      <${Figure} label=${t("experiments.bias")} testid="bias" value=${formatError(bias)}>${t("experiments.bias.detail")}<//>
      <${Figure} label=${t("experiments.variance")} testid="variance" value=${formatError(variance)}>${t("experiments.variance.detail")}<//>
      <${Figure} label=${t("experiments.noise")} testid="noise-variance" value=${formatError(noise_variance)}>${t("experiments.noise.detail")}<//>
    </div>
    <p class="muted small">${withSubscripts(t("experiments.repeat.sum", { total }))}</p>`;
}

/** @type {(name: string, measure: string) => string} */
const axisOf = (name, measure) => `${name} (${t(`measure.${measure}`)})`;

/** How many points each trial trains on, and tests on. @param {any} body */
const sizesOf = ({ dataset: { n, y, params } }) => ({
  n: n + (params?.outliers?.n ?? 0),
  tested: y ? y.length - n : TEST_POINTS,
});

/** The 0/1 error moves by one point's share. @type {(side: string, result: any, body: any) => number} */
const stepOf = (side, { e_in }, body) =>
  measureIn(e_in) === "zero_one" ? 1 / sizesOf(body)[side === "in" ? "n" : "tested"] : 0;

/** @param {{result: any, body: any}} props */
function Findings({ result, body }) {
  const measure = measureIn(result.e_in);
  const { steps, epochs, e_in, e_out } = result.per_trial;
  // One axis for both shows the gap, unless it would squeeze E_in into a single bar.
  const ownReach = reachOf(e_in[measure]);
  const reach = Math.max(ownReach, reachOf(e_out[measure])) || 1;
  // On many points, the errors are so alike that an axis from 0 would leave them two or three bars.
  const least = Math.min(...e_in[measure], ...e_out[measure]);
  const from = least > 0.75 * reach && least < reach ? least : 0;
  return html`
    <${Histogram} name="in" label=${t("experiments.meanOf", { name: "E_in" })} axis=${axisOf("E_in", measure)} values=${e_in[measure]}
      reach=${ownReach > 0 && reach > 8 * ownReach ? ownReach : reach - from} from=${from} step=${stepOf("in", result, body)} />
    <${Histogram} name="out" label=${t("experiments.meanOf", { name: "E_out" })} axis=${axisOf("E_out", measure)} values=${e_out[measure]}
      reach=${reach - from} from=${from} step=${stepOf("out", result, body)} />
    ${
      isIterative(body.learner) &&
      html`<${Histogram} name="steps" label=${t("experiments.repeat.meanSteps")} axis=${t("experiments.repeat.steps")}
        values=${steps} reach=${reachOf(steps) || 1} step=${1} />`
    }
    ${
      epochs &&
      html`<${Histogram} name="epochs" label=${t("experiments.repeat.meanEpochs")} axis=${t("experiments.repeat.epochs")}
        values=${epochs} reach=${reachOf(epochs) || 1} step=${epochs.every(Number.isInteger) ? 1 : 0} />`
    }
    <${Weight} result=${result} isScaled=${body.transform.scale} />
    ${result.mean_fit && html`<${Decomposition} result=${result} />`}
    ${projection.value && mode.value === "surface" && !body.dataset.X && html`<p class="muted small">${t("inputs.noBias")}</p>`}`;
}

/** @param {{result: any, body: any}} props */
function Summary({ result, body }) {
  const first = result.per_trial?.weights?.[0];
  const hasShortWeights = first?.length <= 6 && !Array.isArray(first[0]) && !body.transform.scale;
  return html`<p class="muted small" data-testid="repeat-summary">
      ${t(`experiments.repeat.${body.dataset.X ? "rows" : "summary"}`, { count: result.trials_done, ...sizesOf(body) })}${" "}
      ${result.unfinished > 0 && t("experiments.repeat.unfinished", { count: result.unfinished })}${" "}
      ${hasShortWeights && t("experiments.repeat.weights", { weights: formatVector(weightsOf(result).map(({ values }) => estimate(values()).mean)) })}
    </p>`;
}

/**
 * @param {any} result
 * @returns {import("./pairs.js").Side[]}
 */
function ownSides({ per_trial }) {
  const measure = measureIn(per_trial.e_in);
  return ["in", "out"].map((look) => {
    const name = `E_${look}`;
    return { name, look, axis: axisOf(name, measure), values: per_trial[`e_${look}`][measure] };
  });
}

/** @param {any} result */
function ownColumns(result) {
  const { e_in, e_out, steps, epochs } = result.per_trial;
  const weights = weightsOf(result).map(({ column, values }) => [column, values()]);
  return { e_in, e_out, steps, epochs, ...Object.fromEntries(weights) };
}

/** @param {{body: any, errors?: object}} props */
function Controls({ body, errors }) {
  const [{ view }, most] = [readSettings(), mostRows()];
  const views = REPEAT_VIEWS.map((value) => ({ value, label: t(`experiments.view.${value}`) }));
  return html`<${TrialControls} trials=${body.trials} />
    ${most && html`<${NumberField} name="trainingRows" value=${body.dataset.n} min=${1} max=${most} isWhole />`}
    <${MeasurePicker} errors=${errors} />
    ${!isInLessons.value && html`<${Picker} ...${worded("experiments.view")} testid="repeat-view" options=${views} value=${view} onChange=${settingSetter("view")} />`}
    ${view === "pins" && html`<${PinButton} />`}`;
}

export default function Repeat() {
  const { view } = readSettings();
  const obstacle = trialsObstacle();
  const body = trialsBody(200);
  const fits = (/** @type {number} */ first) => ({
    fits: view === "pins" ? 0 : Math.max(FITS_DRAWN - first, 0),
  });
  const own = { route: "experiments/repeat", body, merge, batches: trialBatches(body.trials, 20, fits) };
  const run = useRun(obstacle ? null : view === "pins" ? pairedPlan(own) : own);
  // The last result stays on show while the next is on its way, but only in a view that can draw it.
  const result = Boolean(run.result?.runs) === (view === "pins") ? run.result : null;
  const sides = result && view !== "spread" && (view === "pins" ? pinnedSides : ownSides)(result);
  const csv = () => ({
    trial: [...Array(result.trials_done).keys()],
    ...(result.runs ? pinnedColumns : ownColumns)(result),
  });
  const controls = html`<${Controls} body=${body} errors=${result?.e_in} />`;
  const plot =
    view === "spread"
      ? !obstacle && html`<${Spread} result=${result} />`
      : sides && html`<${Scatter} sides=${sides} />`;
  return html`<${ExperimentLayout} name="repeat" runs=${[run]} ...${{ obstacle, csv, result, controls, plot }}>
    ${view === "pins" && !obstacle && (run.plan ? html`<${PairPicker} />` : html`<p class="obstacle" data-testid="needs-pins">${t(`experiments.pairs.pin${pins.value.length ? "Second" : "First"}`)}</p>`)}
    ${result && (sides ? html`<${Differences} sides=${sides} step=${result.runs ? stepOf(readSettings().error, result, run.answered) : 0} />` : html`<${Findings} result=${result} body=${run.answered} />`)}
    ${result && html`<${Summary} result=${result} body=${run.answered} />`}
  <//>`;
}
