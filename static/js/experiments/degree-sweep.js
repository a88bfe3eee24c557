// The degree sweep: the three errors against Q, and what each Q costs.
import { formatError, formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { isBinary, isIterative, withBaseOptions } from "../state/learners.js";
import { edit, learner, transform } from "../state/store.js";
import { Chart } from "../ui/chart.js";
import { Checkbox, evenStops, Slider, withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { errorColumns, Figure, MeasurePicker, measureIn, NumberField, rowsFrom, Thumbnail } from "./parts.js";
import { NEEDS_POINTS, pointsBody } from "./requests.js";
import { useRun } from "./run.js";
import { readSettings, setterOf } from "./settings.js";
import { NoTestPoints, Shell } from "./shell.js";
import { joined, progressOf } from "./statistics.js";

const LISTS = ["degrees", "term_counts", "vc_dimensions", "vc_bounds", "e_in", "e_out", "e_cv", "hypotheses"];

/** @param {any[]} answers */
function merge(answers) {
  const lists = joined(
    answers.map((answer) => Object.fromEntries(LISTS.map((name) => [name, answer[name]]))),
  );
  const last = answers[answers.length - 1];
  /** @param {number} degree */
  const errorAt = (degree) => lists.e_cv[last.measure][degree];
  return {
    ...last,
    ...lists,
    ...progressOf(answers),
    linear_first_degree:
      answers.find((answer) => answer.linear_first_degree !== null)?.linear_first_degree ?? null,
    validation_degree: answers
      .map((answer) => answer.validation_degree)
      .reduce((best, degree) => (errorAt(degree) < errorAt(best) * (1 - 1e-9) - 1e-24 ? degree : best)),
  };
}

/**
 * Makes Q the playground's degree. A warm start comes along where the model can take it.
 * @param {number} degree
 * @param {any} result
 * @param {any} body
 */
function load(degree, { hypotheses }, body) {
  const changes = { transform: { ...transform.peek(), degree, terms: null } };
  if (!body.warm_start || !degree || !isBinary(body.learner.model)) return edit(changes);
  const init = hypotheses[degree].weights.map(
    (/** @type {number} */ _, /** @type {number} */ term) => hypotheses[degree - 1].weights[term] ?? 0,
  );
  edit({ ...changes, learner: withBaseOptions(learner.peek(), { init }) });
}

/** @param {{result: any, body: any, measure: string}} props */
function Prices({ result, body, measure }) {
  /** @type {number[]} */
  const degrees = result.degrees;
  const { terms, degree: loaded } = transform.value;
  const hasTwoClasses = result.hypotheses[0].classes?.length === 2;
  /** @type {[string, string[]][]} */
  const rows = ["e_in", "e_cv", "e_out"]
    .filter((name) => result[name])
    .map((name) => [`E${name.slice(1)}`, result[name][measure].map(formatError)]);
  rows.push([t("experiments.sweep.terms"), result.term_counts]);
  if (hasTwoClasses) {
    rows.push(["d_VC ≤", result.vc_dimensions]);
    rows.push([
      t("experiments.sweep.bound"),
      result.vc_bounds.map((/** @type {number} */ bound) => bound.toFixed(2)),
    ]);
  }
  const head = degrees.map(
    (degree) => html`<th scope="col" key=${degree}>
      <button type="button" class="thumbnail-button" data-testid="load-degree-${degree}" aria-pressed=${!terms && degree === loaded}
        title=${t("experiments.sweep.load", { degree })} onClick=${() => load(degree, result, body)}>
        <${Thumbnail} hypothesis=${result.hypotheses[degree]} postfix=${result.postfix} points=${body} />Q = ${degree}
      </button></th>`,
  );
  const isVacuous = result.vc_bounds.slice(1).every((/** @type {number} */ bound) => bound >= 1);
  const remark = hasTwoClasses ? (isVacuous ? "vacuous" : "promise") : "noBound";
  return html`<div class="prices"><table class="figures" data-testid="prices">
      <thead><tr><td></td>${head}</tr></thead>
      <tbody>${rows.map(
        ([name, cells]) =>
          html`<tr><th scope="row">${withSubscripts(name)}</th>${cells.map(
            (cell, degree) =>
              html`<td class=${degree === result.validation_degree ? "picked" : ""}>${cell}</td>`,
          )}</tr>`,
      )}</tbody>
    </table></div>
    <p class="muted small">${withSubscripts(t(`experiments.sweep.${remark}`))}</p>
    ${!result.e_out && html`<${NoTestPoints} />`}`;
}

/** @param {{result: any, body: any}} props */
function Findings({ result, body }) {
  const { eIn, eOut, series: colors, muted } = palette.value;
  const measure = measureIn(result.e_in);
  const { degrees, validation_degree: validated, linear_first_degree: first } = result;
  const series = [
    { label: "E_in", values: result.e_in[measure], color: eIn, shape: "both" },
    {
      label: t("experiments.sweep.cv", { folds: result.folds }),
      values: result.e_cv[measure],
      color: colors[0],
      shape: "both",
    },
    ...(result.e_out ? [{ label: "E_out", values: result.e_out[measure], color: eOut, shape: "both" }] : []),
  ];
  // Overfitting can raise an error a millionfold; the table has what runs off the top.
  const ceiling = 1.6 * Math.max(...series.map(({ values }) => values[0]));
  const isClipped =
    measure !== "zero_one" && ceiling > 0 && series.some(({ values }) => Math.max(...values) > ceiling);
  const marks = [
    { x: validated, label: t("experiments.sweep.validation"), color: colors[0] },
    ...(first === null ? [] : [{ x: first, label: t("experiments.sweep.linearFirst"), color: muted }]),
  ];
  const enough = formatNumber(result.good_enough);
  return html`<div class="chart-and-aside">
      <${Chart} label=${t("experiments.degree-sweep")} testid="degree-sweep" x=${degrees} series=${series} marks=${marks}
        xLabel=${t("experiments.sweep.degree")} yLabel=${t(`measure.${measure}`)} yRange=${[0, isClipped ? ceiling : null]}
        xRange=${[-0.2, degrees.length - 0.8]} wholeX height=${200} onPick=${(/** @type {number} */ degree) => load(degree, result, body)} />
      <div class="stack">
        <${Figure} label=${t("experiments.sweep.linearFirst")} testid="linear-first" value=${first === null ? "—" : `Q = ${first}`}>
          ${withSubscripts(t(first === null ? "experiments.sweep.never" : "experiments.sweep.stops", { enough }))}<//>
        <${Figure} label=${t("experiments.sweep.validation")} look="validation" testid="validation-degree" value="Q = ${validated}">
          ${withSubscripts(t("experiments.sweep.picks", { measure: t(`measure.${result.measure}`) }))}<//>
      </div>
    </div>
    <${Prices} result=${result} body=${body} measure=${measure} />`;
}

/** @param {{result: any, canStartWarm: boolean}} props */
function Controls({ result, canStartWarm }) {
  const { maxDegree, warmStart, goodEnough } = readSettings();
  const enough = goodEnough ?? Number((result?.good_enough ?? 0.15).toPrecision(3));
  return html`
    <${Slider} label=${t("experiments.maxDegree")} help=${t("experiments.maxDegree.help")} testid="max-degree"
      stops=${evenStops(1, 20)} isWhole value=${maxDegree} onChange=${setterOf("maxDegree")} />
    <${NumberField} name="goodEnough" value=${enough} />
    ${
      canStartWarm &&
      html`<${Checkbox} label=${t("experiments.warmStart")} help=${t("experiments.warmStart.help")} testid="warm-start"
        checked=${warmStart} onChange=${setterOf("warmStart")} />`
    }
    <${MeasurePicker} errors=${result?.e_in} />`;
}

export default function DegreeSweep() {
  const { maxDegree, warmStart, goodEnough } = readSettings();
  const points = pointsBody();
  const canStartWarm = !!points && isIterative(points.learner);
  const body = points && {
    ...points,
    max_degree: maxDegree,
    scale: transform.value.scale,
    warm_start: warmStart && canStartWarm,
    ...(goodEnough === null ? {} : { good_enough: goodEnough }),
  };
  /** @type {(first: number, count: number) => object} */
  const fields = (first, count) => ({ first_degree: first, max_degree: first + count - 1 });
  // A warm start is one chain, which cannot be asked for in pieces.
  const pieces = body?.warm_start ? {} : { merge, batches: { total: maxDegree + 1, opening: 3, fields } };
  const run = useRun(body && { route: "experiments/degree-sweep", body, ...pieces });
  const { result } = run;
  const rows = () =>
    rowsFrom([
      ["degree", result.degrees],
      ["terms", result.term_counts],
      ["vc_dimension", result.vc_dimensions],
      ["vc_bound", result.vc_bounds],
      ...errorColumns(result, ["e_in", "e_cv", "e_out"]),
    ]);
  return html`<${Shell} name="degree-sweep" runs=${[run]} obstacle=${body ? null : NEEDS_POINTS} rows=${rows}
    controls=${html`<${Controls} ...${{ result, canStartWarm }} />`}>
    ${result && html`<${Findings} result=${result} body=${run.answered} />`}
  <//>`;
}
