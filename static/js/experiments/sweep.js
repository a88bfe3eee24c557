// What the sweeps share: joining batches, and the three errors of each candidate as a chart and a table.
import { formatError } from "../format.js";
import { t } from "../i18n.js";
import { projection, transform, validation } from "../state/store.js";
import { Chart } from "../ui/chart.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";
import { palette } from "../ui/palette.js";
import { NoTestPoints } from "./layout.js";
import { Figure, measureIn, Thumbnail } from "./parts.js";
import { joined, progressOf } from "./statistics.js";

/**
 * One column of the table, and one x of the chart.
 * @typedef {object} Candidate
 * @property {number} x
 * @property {string} label
 * @property {string} help
 * @property {string} testid
 * @property {boolean} isLoaded whether it is the playground's model
 * @property {() => void} load
 */

const USUAL = { folds: 10, shuffle: true };
const PICKER = { name: "validation", load: () => import("../validation/picker.js") };
const SCALED = {
  name: "remarks",
  load: async () => ({ default: (await import("../panels/remarks.js")).Scaled }),
};

/** A sweep cannot do without validation, so it has one even while the playground has none. */
export const sweepValidation = () => validation.value ?? USUAL;

export const ValidationPicker = () =>
  html`<${Lazy} part=${PICKER} testid="sweep-validation" value=${sweepValidation()} />`;

/**
 * @param {any[]} answers
 * @param {string[]} lists the sweep's own fields that have an entry for each candidate
 * @param {string} pick its field for the chosen candidate
 * @param {"first" | "last"} tiesTo
 */
export function mergeSweep(answers, lists, pick, tiesTo) {
  const names = [...lists, "e_in", "e_val", "e_out", "hypotheses"];
  /** @param {any} answer */
  const least = ({ e_val, measure }) => Math.min(...e_val[measure]);
  const best = (tiesTo === "first" ? answers : answers.toReversed()).reduce((best, answer) =>
    least(answer) < least(best) * (1 - 1e-9) - 1e-24 ? answer : best,
  );
  return {
    ...answers[answers.length - 1],
    ...joined(answers.map((answer) => Object.fromEntries(names.map((name) => [name, answer[name]])))),
    ...progressOf(answers),
    [pick]: best[pick],
    refit: best.refit,
  };
}

/** @param {any} result */
export const sweepColumns = ({ e_in, e_val, e_out }) => ({ e_in, e_val, e_out });

/** The course's name for the validation error. @param {any} result */
const validationName = ({ folds }) => (folds > 1 ? "E_cv" : "E_val");

/**
 * @param {{result: any, body: any, candidates: Candidate[], picked: number, measure: string,
 *   rows: [string, Children[]][]}} props
 */
function Table({ result, body, candidates, picked, measure, rows }) {
  const errors = [
    ["E_in", result.e_in],
    [validationName(result), result.e_val],
    ["E_out", result.e_out],
  ].flatMap(([name, lists]) => (lists ? [[name, lists[measure].map(formatError)]] : []));
  const head = candidates.map(
    ({ label, help, testid, isLoaded, load }, at) => html`<th scope="col" key=${testid}>
      <button type="button" class="thumbnail-button" data-testid=${testid} aria-pressed=${isLoaded} title=${help} onClick=${load}>
        <${Thumbnail} hypothesis=${result.hypotheses[at]} postfix=${result.postfix} points=${body} heldOut=${result.validation_rows} />${label}
      </button></th>`,
  );
  return html`<div class="prices"><table class="figures" data-testid="prices">
    <thead><tr><td></td>${head}</tr></thead>
    <tbody>${[...errors, ...rows].map(
      ([name, cells]) =>
        html`<tr><th scope="row">${withSubscripts(name)}</th>${cells.map(
          (/** @type {Children} */ cell, /** @type {number} */ at) =>
            html`<td class=${at === picked ? "picked" : ""}>${cell}</td>`,
        )}</tr>`,
    )}</tbody>
  </table></div>`;
}

/** The chosen candidate, trained again with the validation rows. @param {{result: any, body: any, measure: string}} props */
function Refit({ result: { refit, postfix }, body, measure }) {
  return html`<div class="refit score plain">
    <${Thumbnail} hypothesis=${refit.hypothesis} postfix=${postfix} points=${body} />
    <div>
      <div class="figure-name">${t("experiments.sweep.refit")}</div>
      ${["in", "out"].map(
        (side) =>
          refit[`e_${side}`] &&
          html`<div>${withSubscripts(`E_${side}`)} = <b data-testid="refit-e-${side}">${formatError(refit[`e_${side}`][measure])}</b></div>`,
      )}
    </div>
  </div>`;
}

/**
 * @param {{name: string, result: any, body: any, candidates: Candidate[], xLabel: string, picked: number,
 *   pickId: string, ties: string, simplest: number, marks?: {x: number, label: string, color: string}[],
 *   rows?: [string, Children[]][], aside?: Children, remark?: string}} props
 *   `picked` and `simplest` are positions among `candidates`. `ties` says how a tie is broken
 */
export function SweepFindings(props) {
  const { name, result, body, candidates, picked, marks = [], rows = [] } = props;
  const { eIn, eOut, series: colors } = palette.value;
  const measure = measureIn(result.e_in);
  const { folds, validation_rows: held } = result;
  const validated = held
    ? t("experiments.sweep.val", { count: held.length })
    : t("experiments.sweep.cv", { folds });
  const series = [
    { label: "E_in", values: result.e_in[measure], color: eIn, shape: "both" },
    { label: validated, values: result.e_val[measure], color: colors[0], shape: "both" },
    ...(result.e_out ? [{ label: "E_out", values: result.e_out[measure], color: eOut, shape: "both" }] : []),
  ];
  // Overfitting can raise an error a millionfold; the table has what runs off the top.
  const ceiling = 1.6 * Math.max(...series.map(({ values }) => values[props.simplest]));
  const isClipped =
    measure !== "zero_one" && ceiling > 0 && series.some(({ values }) => Math.max(...values) > ceiling);
  const x = candidates.map((candidate) => candidate.x);
  const pick = { x: x[picked], label: t("experiments.sweep.validation"), color: colors[0] };
  const why = t("experiments.sweep.picks", {
    name: validationName(result),
    measure: t(`measure.${result.measure}`),
  });
  const remarks = [
    t(held ? "experiments.sweep.ofSplit" : "experiments.sweep.ofFolds"),
    props.remark,
    projection.value?.smallCaption.value,
  ];
  return html`<div class="chart-and-aside">
      <${Chart} label=${t(`experiments.${name}`)} testid=${name} x=${x} series=${series} marks=${[pick, ...marks]}
        xLabel=${props.xLabel} yLabel=${t(`measure.${measure}`)} yRange=${[0, isClipped ? ceiling : null]}
        xRange=${[x[0] - 0.2, x[x.length - 1] + 0.2]} wholeX height=${200}
        onPick=${(/** @type {number} */ at) => candidates[x.indexOf(at)].load()} />
      <div class="stack">
        ${props.aside}
        <${Figure} label=${t("experiments.sweep.validation")} look="validation" testid=${props.pickId} value=${candidates[picked].label}>
          ${withSubscripts(`${why} ${props.ties}`)}<//>
        <${Refit} ...${{ result, body, measure }} />
      </div>
    </div>
    ${transform.value.autoScale === "on" && html`<${Lazy} part=${SCALED} />`}
    <${Table} ...${{ result, body, candidates, picked, measure, rows }} />
    <p class="muted small">${withSubscripts(remarks.filter(Boolean).join(" "))}</p>
    ${!result.e_out && html`<${NoTestPoints} />`}`;
}
