// Shattering: which labellings of a few points the current Φ can realise.
import { t } from "../i18n.js";
import { sum } from "../math/numbers.js";
import { paintPoints } from "../plot/paint-points.js";
import { transformRequest } from "../state/request.js";
import { data, edit, plotted, task, transform, view } from "../state/store.js";
import { classesOf } from "../state/workspace.js";
import { Chart } from "../ui/chart.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { ViewCanvas } from "../ui/small-scene.js";
import { ExperimentLayout, Suggestions } from "./layout.js";
import { Figure, OwnPlot } from "./parts.js";
import { termsObstacle } from "./requests.js";
import { useRun } from "./run.js";

const MOST_POINTS = 10;
const MOST_SHOWN = 4;
const SETUPS = ["six", "seven", "circle"];

/**
 * The class slots of labelling k: point n is ○ if bit n is set.
 * @param {number} k
 * @param {unknown[]} X
 */
const slotsOf = (k, X) => X.map((_, n) => (k >> n) & 1);

/** @param {{k: number, X: number[][]}} props */
function Labelling({ k, X }) {
  const y = slotsOf(k, X);
  /** @type {Painter} */
  const paint = (frame) => {
    const shown = plotted.value;
    if (shown.y.length === y.length) paintPoints(frame, { ...shown, y }, { radius: 4 });
  };
  function apply() {
    const current = data.peek();
    if (current.X.length === y.length)
      edit({ data: { ...current, y, preset: current.preset && { ...current.preset, edited: true } } });
  }
  const name = y.map((slot) => "×○"[slot]).join("");
  return html`<button type="button" class="thumbnail-button" data-testid="impossible" aria-label=${name}
    aria-pressed=${String(y) === String(data.value.y)} title=${t("experiments.shatter.apply")} onClick=${apply}>
    <${ViewCanvas} class="thumbnail" view=${view.value} paint=${paint} />
  </button>`;
}

/** Whether the labels on the plot can be realised, if they are one of the labellings. @param {string[]} outcomes */
function ownOutcome(outcomes) {
  const { y } = data.value;
  const classes = classesOf(y);
  if (classes.length !== 2 || outcomes.length !== 2 ** y.length) return null;
  return outcomes[sum(y.map((slot, n) => Number(slot === classes[1]) << n))];
}

/** @param {{result: any, X: number[][]}} props */
function Findings({ result, X }) {
  /** @type {{outcomes: string[], realised: number, labellings: number, undecided: number, terms: string[]}} */
  const { outcomes, realised, labellings, undecided, terms } = result;
  const N = X.length;
  const { accent, muted } = palette.value;
  const positives = Array.from({ length: N + 1 }, (_, count) => count);
  const [all, possible] = [positives.map(() => 0), positives.map(() => 0)];
  for (const [k, outcome] of outcomes.entries()) {
    all[sum(slotsOf(k, X))]++;
    possible[sum(slotsOf(k, X))] += Number(outcome === "yes");
  }
  const series = [
    { label: t("experiments.shatter.realised"), values: possible, color: accent, shape: "bars" },
    { label: t("experiments.shatter.all"), values: all, color: muted, shape: "dots" },
  ];
  const impossible = [...outcomes.keys()].filter((k) => outcomes[k] === "no");
  const verdict = result.shattered ? "yes" : N > terms.length ? "tooMany" : "special";
  const own = ownOutcome(outcomes);
  return html`<div class="figures-row">
      <${Figure} label=${t("experiments.shatter.count")} look="in" testid="realised" value="${realised} / ${labellings}">
        ${t("experiments.shatter.points", { count: N })}<//>
      <${Figure} label=${t("experiments.sweep.terms")} testid="shatter-terms" value=${terms.length}>
        ${withSubscripts(`d_VC ≤ ${terms.length}`)}<//>
    </div>
    <p data-testid="shatter-verdict">${withSubscripts(t(`experiments.shatter.${verdict}`, { count: N, terms: terms.length }))}${" "}
      ${own && t(`experiments.shatter.own.${own}`)}</p>
    ${undecided > 0 && html`<p class="note">${t("experiments.shatter.undecided", { count: undecided })}</p>`}
    <${Chart} label=${t("experiments.shatter.count")} testid="labellings" x=${positives} series=${series} wholeX wholeY height=${170}
      xLabel=${t("experiments.shatter.positives")} yLabel=${t("experiments.shatter.labellings")} xRange=${[-0.5, N + 0.5]} yRange=${[0, null]} />
    ${
      impossible.length > 0 &&
      html`<p class="muted small">${t("experiments.shatter.impossible", { count: impossible.length })}</p>
      <div class="labellings">${impossible.slice(0, MOST_SHOWN).map((k) => html`<${Labelling} key=${k} k=${k} X=${X} />`)}</div>`
    }`;
}

function obstacleOf() {
  const { length } = data.value.y;
  if (task.value !== "classification") return { reason: "experiments.needs.classes", setups: SETUPS };
  if (length > MOST_POINTS) return { reason: "experiments.needs.few", setups: SETUPS };
  return length ? termsObstacle() : { reason: "experiments.needs.point", setups: SETUPS };
}

export default function Shattering() {
  const obstacle = obstacleOf();
  const body = { X: data.value.X, transform: transformRequest(transform.value) };
  const run = useRun(obstacle ? null : { route: "experiments/shattering", body });
  const { result } = run;
  /** @type {number[][]} */
  const X = run.answered?.X;
  /** @param {number} n */
  const signsOf = (n) => [...result.outcomes.keys()].map((k) => 2 * slotsOf(k, X)[n] - 1);
  const csv = () => ({
    ...Object.fromEntries(X.map((_, n) => [`y${n + 1}`, signsOf(n)])),
    realised: result.outcomes,
  });
  const plot = task.value === "classification" && html`<${OwnPlot} />`;
  return html`<${ExperimentLayout} name="shattering" runs=${[run]} ...${{ obstacle, csv, plot }}>
    ${!obstacle && html`<${Suggestions} names=${SETUPS} />`}
    ${result && html`<${Findings} result=${result} X=${X} />`}
  <//>`;
}
