// Learning curves: mean E_in and E_out against N, beside the theory.
import { formatMean } from "../format.js";
import { t } from "../i18n.js";
import { activeTerms } from "../state/store.js";
import { Chart } from "../ui/chart.js";
import { logStops, withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { ExperimentLayout } from "./layout.js";
import { MeasurePicker, measureIn, TrialControls } from "./parts.js";
import { mostRows, trialBatches, trialsBody, trialsObstacle } from "./requests.js";
import { useRun } from "./run.js";
import { readSettings, settingSetter, sizesFrom } from "./settings.js";
import { estimate, joined, mapValues, progressOf } from "./statistics.js";

/** @typedef {{mean: number[], stderr: number[], median: number[]}} Estimates */

const USUAL_SIZES = [5, 6, 8, 10, 15, 20, 30, 40, 60, 80, 100];

/** @param {number[][]} trials one row for each */
function estimates(trials) {
  const each = trials[0].map((_, size) => estimate(trials.map((row) => row[size])));
  return joined(each.map((figures) => mapValues(figures, (figure) => [figure])));
}

/** @param {any[]} answers */
function merge(answers) {
  const [{ sizes, theory }] = answers;
  const each = joined(answers.map(({ per_trial }) => per_trial));
  return {
    ...progressOf(answers),
    sizes,
    theory,
    ...mapValues(each, (errors) => mapValues(errors, estimates)),
  };
}

/**
 * @param {string} label
 * @param {Estimates} estimates
 * @param {string} color
 * @returns {Series}
 */
function banded(label, { mean, stderr }, color) {
  /** @param {number} errors */
  const edge = (errors) => mean.map((value, size) => Math.max(value + errors * stderr[size], 0));
  return { label, values: mean, color, shape: "both", band: [edge(-2), edge(2)] };
}

/**
 * @param {any} result
 * @param {string} measure
 * @returns {Series[]}
 */
function seriesOf({ sizes, theory, e_in, e_out, e_out_same_inputs }, measure) {
  const { eIn, eOut, series, ink, muted } = palette.value;
  const inSample = banded("E_in", e_in[measure], eIn);
  const median = {
    label: t("experiments.curve.median"),
    values: e_out[measure].median,
    color: eOut,
    width: 1.25,
    dash: [2, 3],
  };
  if (!theory)
    return [inSample, banded("E_out", e_out[measure], eOut), ...(measure === "zero_one" ? [] : [median])];
  const formula = { color: theory.applies ? ink : muted, width: 1.25, dash: [6, 4] };
  return [
    inSample,
    banded(t("experiments.curve.fresh"), e_out[measure], eOut),
    median,
    banded(t("experiments.curve.same"), e_out_same_inputs[measure], series[0]),
    {
      ...formula,
      label: t(theory.applies ? "experiments.curve.theory" : "experiments.curve.noTheory"),
      values: theory.e_in,
    },
    { ...formula, label: "", values: theory.e_out },
    { label: "σ²", values: sizes.map(() => theory.noise_variance), color: muted, width: 1 },
  ];
}

/**
 * The top of the chart, if wild means would otherwise flatten the rest.
 * @param {any} result
 * @param {string} measure
 */
function ceilingOf({ e_out, e_out_same_inputs }, measure) {
  /** @type {Estimates} */
  const { mean, stderr, median } = e_out[measure];
  const tame = e_out_same_inputs ? [...e_out_same_inputs[measure].mean, median[median.length - 1]] : median;
  const ceiling = 2 * Math.max(...tame);
  const isNeeded =
    measure !== "zero_one" && ceiling > 0 && mean.some((value, size) => value + 2 * stderr[size] > ceiling);
  return isNeeded ? ceiling : null;
}

/** @param {{result: any, measure: string}} props */
function Table({ result, measure }) {
  const { e_in, e_out, e_out_same_inputs: same } = result;
  /** @type {[string, number[]][]} */
  const columns = [["E_in", e_in[measure].mean]];
  if (same) columns.push([t("experiments.curve.same"), same[measure].mean]);
  columns.push([same ? t("experiments.curve.fresh") : "E_out", e_out[measure].mean]);
  return html`<table class="figures" data-testid="curve-table">
    <thead><tr><th scope="col">N</th>${columns.map(([name]) => html`<th scope="col">${withSubscripts(name)}</th>`)}</tr></thead>
    <tbody>${result.sizes.map(
      (/** @type {number} */ size, /** @type {number} */ row) =>
        html`<tr><th scope="row">${size}</th>${columns.map(([, values]) => html`<td>${formatMean(values[row])}</td>`)}</tr>`,
    )}</tbody>
  </table>`;
}

/** @param {{result: any}} props */
function Findings({ result }) {
  const measure = measureIn(result.e_in);
  /** @type {number[]} */
  const sizes = result.sizes;
  const ceiling = ceilingOf(result, measure);
  const above = sizes.filter((_, size) => ceiling && result.e_out[measure].mean[size] > ceiling);
  const isLog = sizes[sizes.length - 1] > 50 * sizes[0];
  return html`<div class="chart-and-aside">
      <${Chart} label=${t("experiments.learning-curve")} testid="learning-curve" x=${sizes} series=${seriesOf(result, measure)}
        xLabel=${t("experiments.curve.size")} yLabel=${t("experiments.meanOf", { name: t(`measure.${measure}`) })}
        xRange=${[isLog ? null : 0, null]} yRange=${[0, ceiling]} logX=${isLog} wholeX height=${350} />
      <${Table} result=${result} measure=${measure} />
    </div>
    <p class="muted small" data-testid="curve-summary">
      ${t("experiments.curve.summary", { count: result.trials_done })}${" "}
      ${mostRows() && t("experiments.curve.rows")}${" "}
      ${result.theory?.applies && withSubscripts(t("experiments.curve.formulas", { rank: result.theory.rank }))}${" "}
      ${above.length > 0 && withSubscripts(t("experiments.curve.above", { sizes: above.join(", ") }))}
    </p>`;
}

/** On a table, each size must leave a row to test on. With hardly more rows than terms, E_out would dwarf the rest. */
function sizesToTry() {
  const most = mostRows() ?? Infinity;
  const usual =
    most > 200 && most < Infinity
      ? logStops(1, 4).filter((size) => size > 2 * activeTerms.value.length)
      : USUAL_SIZES;
  const fitting = [readSettings().sizes ?? [], usual, USUAL_SIZES, [1, 2, 3, 4]].map((sizes) =>
    sizes.filter((size) => size <= most),
  );
  return fitting.find((sizes) => sizes.length) ?? [];
}

function SizesField() {
  const sizes = sizesToTry();
  /** @param {Event & {currentTarget: HTMLInputElement}} event */
  function commit({ currentTarget }) {
    const typed = sizesFrom(currentTarget.value.split(/[\s,，、;]+/).map(Number)) ?? sizes;
    settingSetter("sizes")(typed);
    currentTarget.value = sizesToTry().join(" ");
  }
  return html`<label class="field long" title=${t("experiments.sizes.help")}>
    <span>N</span>
    <input data-testid="experiment-sizes" autocomplete="off" key=${sizes.join()} defaultValue=${sizes.join(" ")} onChange=${commit} />
  </label>`;
}

/** @param {any} result */
function columnsOf({ sizes, trials_done, e_in, e_out, e_out_same_inputs, theory }) {
  const formulas = theory && { e_in: theory.e_in, e_out_same_inputs: theory.e_out };
  return { n: sizes, trials: sizes.map(() => trials_done), e_in, e_out, e_out_same_inputs, theory: formulas };
}

export default function LearningCurve() {
  const obstacle = trialsObstacle();
  const trials = obstacle ? null : trialsBody(200);
  const body = trials && {
    ...trials,
    dataset: { ...trials.dataset, n: undefined },
    sizes: sizesToTry(),
  };
  const run = useRun(
    body && { route: "experiments/learning-curve", body, merge, batches: trialBatches(body.trials, 10) },
  );
  const { result } = run;
  const controls = html`<${TrialControls} trials=${body?.trials} /><${SizesField} /><${MeasurePicker} errors=${result?.e_in} />`;
  return html`<${ExperimentLayout} name="learning-curve" runs=${[run]} csv=${() => columnsOf(result)} ...${{ obstacle, controls }}>
    ${result && html`<${Findings} result=${result} />`}
  <//>`;
}
