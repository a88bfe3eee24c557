// The degree sweep: the three errors against Q, or against the number of chosen terms, and what each costs.
import { formatNumber, formatTerm } from "../format.js";
import { t } from "../i18n.js";
import { highestDegree } from "../math/terms.js";
import { isBinary, isIterative, withBaseOptions } from "../state/learners.js";
import { activeTerms, edit, inputs, learner, transform } from "../state/store.js";
import { Checkbox, evenStops, Select, Slider, withSubscripts, worded } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { ExperimentLayout } from "./layout.js";
import { Figure, MeasurePicker, NumberField } from "./parts.js";
import { NEEDS_POINTS, pointsBody, termsObstacle } from "./requests.js";
import { useRun } from "./run.js";
import { readSettings, settingSetter } from "./settings.js";
import { mergeSweep, SweepFindings, sweepColumns, sweepValidation, ValidationPicker } from "./sweep.js";

const LISTS = ["degrees", "term_counts", "vc_dimensions", "vc_bounds", "e_cv"];
const HIGHEST_DEGREE = 20;

/** @param {any[]} answers */
const merge = (answers) => ({
  ...mergeSweep(answers, LISTS, "validation_degree", "first"),
  linear_first_degree:
    answers.find((answer) => answer.linear_first_degree !== null)?.linear_first_degree ?? null,
});

const highestSwept = () => Math.min(highestDegree(inputs.value, transform.value.mixed) || 1, HIGHEST_DEGREE);

/** @param {string[]} terms */
const keyOf = (terms) => `${inputs.value} ${terms}`;

/** The chosen terms. Loading the first few of them does not shorten the sweep. */
function sweptTerms() {
  const { loaded, loadedFrom } = readSettings();
  return loaded === keyOf(activeTerms.value) ? loadedFrom : activeTerms.value;
}

/**
 * Makes a candidate's terms the playground's. A warm start comes along where the model can take it.
 * @param {number} at
 * @param {any} result
 * @param {any} body
 */
function load(at, { degrees, hypotheses }, body) {
  if (body.terms) {
    settingSetter("loadedFrom")(body.terms);
    settingSetter("loaded")(keyOf(hypotheses[at].terms));
  }
  const space = body.terms ? { terms: hypotheses[at].terms } : { degree: degrees[at], terms: null };
  const changes = { transform: { ...transform.peek(), ...space } };
  if (!body.warm_start || !at || !isBinary(body.learner.model)) return edit(changes);
  const init = hypotheses[at].weights.map(
    (/** @type {number} */ _, /** @type {number} */ term) => hypotheses[at - 1].weights[term] ?? 0,
  );
  edit({ ...changes, learner: withBaseOptions(learner.peek(), { init }) });
}

/** The term that a column adds, as a button that moves it forward. @param {{terms: string[], at: number}} props */
function AddedTerm({ terms, at }) {
  if (!at) return formatTerm(terms[0]);
  const swapped = terms.with(at - 1, terms[at]).with(at, terms[at - 1]);
  return html`<button type="button" class="link" data-testid="earlier-${terms[at]}" title=${t("experiments.sweep.earlier")}
    onClick=${() => edit({ transform: { ...transform.peek(), terms: swapped } })}>← ${formatTerm(terms[at])}</button>`;
}

/** @param {{result: any}} props */
function LinearFirst({ result: { linear_first_degree: first, good_enough } }) {
  const enough = formatNumber(good_enough);
  return html`<${Figure} label=${t("experiments.sweep.linearFirst")} testid="linear-first" value=${first === null ? "—" : `Q = ${first}`}>
    ${withSubscripts(t(first === null ? "experiments.sweep.never" : "experiments.sweep.stops", { enough }))}<//>`;
}

/** @type {(result: any, body: any) => import("./sweep.js").Candidate[]} */
const candidatesOf = (result, body) =>
  result.degrees.map((/** @type {number} */ degree, /** @type {number} */ at) => {
    const count = result.term_counts[at];
    return {
      x: body.terms ? count : degree,
      label: body.terms ? `k = ${count}` : `Q = ${degree}`,
      help: t(body.terms ? "experiments.sweep.loadTerms" : "experiments.sweep.load", { degree, count }),
      testid: body.terms ? `load-terms-${count}` : `load-degree-${degree}`,
      isLoaded: activeTerms.value.join() === result.hypotheses[at].terms.join(),
      load: () => load(at, result, body),
    };
  });

/** @param {{result: any, body: any}} props */
function Findings({ result, body }) {
  /** @type {{degrees: number[], vc_bounds: number[], linear_first_degree: number | null}} */
  const { degrees, vc_bounds: bounds, linear_first_degree: first } = result;
  const { terms } = body;
  const hasTwoClasses = result.hypotheses[0].classes?.length === 2;
  const rows = [
    terms
      ? [t("experiments.sweep.adds"), degrees.map((at) => html`<${AddedTerm} ...${{ terms, at }} />`)]
      : [t("experiments.sweep.terms"), result.term_counts],
  ];
  if (hasTwoClasses) {
    rows.push(["d_VC ≤", result.vc_dimensions]);
    rows.push([t("experiments.sweep.bound"), bounds.map((bound) => bound.toFixed(2))]);
  }
  const isVacuous = !terms && bounds.slice(1).every((bound) => bound >= 1);
  const remark = t(`experiments.sweep.${hasTwoClasses ? (isVacuous ? "vacuous" : "promise") : "noBound"}`);
  const mark = { x: first, label: t("experiments.sweep.linearFirst"), color: palette.value.muted };
  const own = terms
    ? { xLabel: t("experiments.sweep.count"), remark }
    : {
        xLabel: t("experiments.sweep.degree"),
        remark: `${t("experiments.sweep.termCount")} ${remark}`,
        marks: first === null ? [] : [mark],
        aside: html`<${LinearFirst} result=${result} />`,
      };
  return html`<${SweepFindings} name="degree-sweep" ...${{ result, body, rows, ...own }} candidates=${candidatesOf(result, body)}
    picked=${degrees.indexOf(result.validation_degree)} pickId="validation-degree" simplest=${0} ties=${t("experiments.sweep.ties")} />`;
}

/** @param {{result: any, body: any, canStartWarm: boolean}} props */
function Controls({ result, body, canStartWarm }) {
  const { over, warmStart, goodEnough } = readSettings();
  const enough = goodEnough ?? Number((result?.good_enough ?? 0.15).toPrecision(3));
  const ways = ["degree", "terms"].map((value) => ({ value, label: t(`experiments.over.${value}`) }));
  const range = body.terms
    ? html`<${NumberField} name="fewestTerms" value=${body.fewest_terms} min=${1} max=${body.terms.length} isWhole />`
    : html`<${Slider} ...${worded("experiments.maxDegree")} testid="max-degree"
        stops=${evenStops(1, highestSwept())} isWhole value=${body.max_degree} onChange=${settingSetter("maxDegree")} />
      <${NumberField} name="goodEnough" value=${enough} />`;
  return html`
    <${Select} ...${worded("experiments.over")} testid="sweep-over" options=${ways}
      value=${over} onChange=${settingSetter("over")} />
    ${range}
    <${ValidationPicker} />
    ${
      canStartWarm &&
      html`<${Checkbox} label=${t(body.terms ? "experiments.warmStart.terms" : "experiments.warmStart")}
        help=${t("experiments.warmStart.help")} testid="warm-start" checked=${warmStart} onChange=${settingSetter("warmStart")} />`
    }
    <${MeasurePicker} errors=${result?.e_in} />`;
}

/** The request's fields that say what is swept, and how to ask for a part of that. */
function rangeOf() {
  const { over, maxDegree, fewestTerms } = readSettings();
  if (over === "degree") {
    const highest = Math.min(maxDegree, highestSwept());
    /** @type {(first: number, count: number) => object} */
    const fields = (first, count) => ({ first_degree: first, max_degree: first + count - 1 });
    return { whole: { max_degree: highest }, total: highest + 1, fields };
  }
  const terms = sweptTerms();
  const fewest = Math.min(fewestTerms, terms.length);
  /** @type {(first: number, count: number) => object} */
  const fields = (first, count) => ({
    fewest_terms: fewest + first,
    terms: terms.slice(0, fewest + first + count - 1),
  });
  return { whole: { terms, fewest_terms: fewest }, total: terms.length - fewest + 1, fields };
}

export default function DegreeSweep() {
  const { over, warmStart, goodEnough } = readSettings();
  const points = pointsBody();
  const obstacle = points ? (over === "terms" ? termsObstacle() : null) : NEEDS_POINTS;
  const canStartWarm = !!points && isIterative(points.learner);
  const { whole, total, fields } = rangeOf();
  const body = {
    ...points,
    ...whole,
    scale: transform.value.scale,
    mixed: transform.value.mixed !== false,
    validation: sweepValidation(),
    warm_start: warmStart && canStartWarm,
    ...(goodEnough === null ? {} : { good_enough: goodEnough }),
  };
  // A warm start is one chain, which cannot be asked for in pieces.
  const pieces = body.warm_start ? {} : { merge, batches: { total, opening: 3, fields } };
  const run = useRun(obstacle ? null : { route: "experiments/degree-sweep", body, ...pieces });
  const { result } = run;
  const csv = () => ({
    degree: body.terms ? null : result.degrees,
    terms: result.term_counts,
    vc_dimension: result.vc_dimensions,
    vc_bound: result.vc_bounds,
    ...sweepColumns(result),
  });
  return html`<${ExperimentLayout} name="degree-sweep" runs=${[run]} ...${{ obstacle, csv }}
    controls=${html`<${Controls} ...${{ result, body, canStartWarm }} />`}>
    ${result && html`<${Findings} result=${result} body=${run.answered} />`}
  <//>`;
}
