import { columnsToCsv } from "../export/csv.js";
import { formatError, formatTerm } from "../format.js";
import { t } from "../i18n.js";
import { withoutGivenStart } from "../state/learners.js";
import { data, projection, transform } from "../state/store.js";
import { Chart } from "../ui/chart.js";
import { withSubscripts } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { ExperimentLayout, NoTestPoints, Suggestions } from "./layout.js";
import { Figure, NumberField, plusMinus, Thumbnail, TrialControls } from "./parts.js";
import { NEEDS_POINTS, pointsBody, trialBatches, trialsBody } from "./requests.js";
import { useRun } from "./run.js";
import { readSettings } from "./settings.js";
import { differences, estimate, joined, mapValues, progressOf, reachOf } from "./statistics.js";

const SIDES = ["fixed", "snooped"];

/** @param {any[]} answers */
function merge(answers) {
  const each = joined(answers.map(({ per_trial }) => per_trial));
  const means = mapValues(each, (side) => mapValues(side, (errors) => mapValues(errors, estimate)));
  return { ...answers[0], ...progressOf(answers), ...means, per_trial: each };
}

/** @param {{side: string, result: any, body: any}} props */
function ChosenTerms({ side, result, body }) {
  const { hypothesis, postfix, e_in, e_out } = result[side];
  const name = t(`experiments.snoop.${side}.title`, { count: result.subsets.length });
  return html`<section class="contender">
    <${Thumbnail} hypothesis=${hypothesis} postfix=${postfix} points=${body} label=${name} />
    <div class="stack">
      <div><h3>${withSubscripts(name)}</h3><p data-testid="${side}-terms">Φ = (${hypothesis.terms.map(formatTerm).join(", ")})</p></div>
      <div class="figures-row">
        <${Figure} label="E_in" look="in" testid="${side}-e-in" value=${formatError(e_in[result.measure])} />
        <${Figure} label="E_out" look="out" testid="${side}-e-out" value=${e_out ? formatError(e_out[result.measure]) : "—"} />
      </div>
    </div>
  </section>`;
}

/** @param {{result: any}} props */
function Ranking({ result }) {
  const { eIn, eOut, muted } = palette.value;
  const { measure, e_in, e_out } = result;
  const order = [...result.subsets.keys()].sort((a, b) => e_in[measure][a] - e_in[measure][b]);
  /** @param {Record<string, number[]>} errors */
  const ranked = (errors) => order.map((subset) => errors[measure][subset]);
  const series = [
    { label: "E_in", values: ranked(e_in), color: eIn, shape: "dots" },
    ...(e_out ? [{ label: "E_out", values: ranked(e_out), color: eOut, shape: "dots" }] : []),
  ];
  const marks = SIDES.map((side) => ({
    x: order.indexOf(result[side].index) + 1,
    label: t(`experiments.snoop.${side}`),
    color: muted,
  }));
  const top = 1.3 * Math.max(...series.map(({ values }) => reachOf(values))) || 1;
  return html`<${Chart} label=${t("experiments.snoop.ranking")} testid="subsets" x=${order.map((_, rank) => rank + 1)}
    series=${series} marks=${marks} xLabel=${t("experiments.snoop.ranking")} yLabel=${t(`measure.${measure}`)}
    xRange=${[0, order.length + 1]} yRange=${[0, top]} wholeX height=${250} />`;
}

/** @param {{repeated: any}} props */
function Averages({ repeated }) {
  const { measure } = repeated;
  /** @param {string} side */
  function errorsOf(side) {
    const { e_in, e_out } = repeated.per_trial[side];
    return [e_in[measure], e_out[measure], differences(e_in[measure], e_out[measure])].map((values) =>
      plusMinus(estimate(values)),
    );
  }
  const columns = SIDES.map(errorsOf);
  const { fixed, snooped } = repeated.per_trial;
  const trial = [...Array(repeated.trials_done).keys()];
  const save = () => download("snooping-repeat.csv", columnsToCsv({ trial, fixed, snooped }));
  return html`<table class="figures" data-testid="snooping-means">
    <caption>${t("experiments.snoop.means", { count: repeated.trials_done })}${" "}
      <button type="button" class="link" data-testid="trials-csv" title=${t("experiments.csv.help")} onClick=${save}>CSV</button></caption>
    <thead><tr><td></td>${SIDES.map((side) => html`<th scope="col">${t(`experiments.snoop.${side}`)}</th>`)}</tr></thead>
    <tbody>${["E_in", "E_out", t("experiments.snoop.gap")].map(
      (name, row) =>
        html`<tr><th scope="row">${withSubscripts(name)}</th>${columns.map((cells) => html`<td>${cells[row]}</td>`)}</tr>`,
    )}</tbody>
  </table>`;
}

/** @param {{result: any, body: any}} props */
function Findings({ result, body }) {
  return html`<div class="contenders">${SIDES.map((side) => html`<${ChosenTerms} key=${side} ...${{ side, result, body }} />`)}</div>
    <div class="chart-and-aside">
      <${Ranking} result=${result} />
      <div class="stack">
        ${result.repeated && html`<${Averages} repeated=${result.repeated} />`}
        <p class="muted small">${withSubscripts(t("experiments.snoop.moral"))} ${projection.value?.smallCaption.value}</p>
        ${!result.e_out && html`<${NoTestPoints} />`}
        <${Suggestions} names=${["coin"]} />
      </div>
    </div>`;
}

/** @param {any} result */
function columnsOf(result) {
  /** @type {{subsets: number[][], terms: string[]}} */
  const { subsets, terms } = result;
  return {
    terms: subsets.map((subset) => subset.map((term) => terms[term]).join(" ")),
    role: subsets.map((_, index) => SIDES.filter((side) => result[side].index === index).join(" ")),
    e_in: result.e_in,
    e_out: result.e_out,
  };
}

export default function Snooping() {
  const { poolDegree, subsetSize } = readSettings();
  const points = pointsBody();
  const search = { transform: { degree: poolDegree, scale: transform.value.scale }, subset_size: subsetSize };
  const trials = points && data.value.preset && trialsBody(100);
  const once = useRun(points && { route: "experiments/snooping", body: { ...points, ...search } });
  const often = useRun(
    trials && {
      route: "experiments/snooping-repeat",
      body: { ...trials, ...search, learner: withoutGivenStart(trials.learner) },
      merge,
      batches: trialBatches(trials.trials, 2),
    },
  );
  const result = once.result && { ...once.result, repeated: often.result };
  const controls = html`
    <${NumberField} name="subsetSize" value=${subsetSize} min=${1} max=${5} isWhole />
    <${NumberField} name="poolDegree" value=${poolDegree} min=${1} max=${10} isWhole />
    ${trials && html`<${TrialControls} trials=${trials.trials} />`}`;
  return html`<${ExperimentLayout} name="snooping" runs=${[once, often]} obstacle=${points ? null : { ...NEEDS_POINTS, setups: ["coin"] }}
    csv=${() => columnsOf(result)} ...${{ result, controls }}>
    ${result && html`<${Findings} result=${result} body=${once.answered} />`}
  <//>`;
}
