// What the model makes of the place that the user points at. It stands above the plot, to hide no point.
import { formatNumber, formatVector } from "../format.js";
import { decide, scoresAt, softmax, tally, theta, UNDECIDED } from "../math/hypothesis.js";
import { html } from "../ui/html.js";
import { classLabel } from "./marks.js";

/** @typedef {Pick<import("./plot.js").PlotProps, "scene" | "words" | "detail">} Props */

/** @param {number} probability */
const formatProbability = (probability) => probability.toFixed(3);

/**
 * One line for each class.
 * @param {Hypothesis} hypothesis
 * @param {number[]} scores
 * @param {Props} props
 */
function classLines(hypothesis, scores, { scene, words }) {
  /** @param {string} text */
  const workingOut = (text) => html`<span class="working-out">${text}</span>`;
  if (hypothesis.kind === "ovo") {
    const { votes, sums } = tally(hypothesis, scores);
    return votes.map((count, at) => [
      words("readout.votes", { count }),
      workingOut(`, Σs = ${formatNumber(sums[at])}`),
    ]);
  }
  return scores.map((score, at) => {
    const text = `s = ${formatNumber(score)}`;
    if (hypothesis.kind === "multinomial")
      return [workingOut(`${text}, `), `P = ${formatProbability(softmax(scores)[at])}`];
    return scene.scoresAreLogits ? [workingOut(`${text}, `), `θ = ${formatProbability(theta(score))}`] : text;
  });
}

/**
 * @param {Hypothesis} hypothesis
 * @param {number[]} scores
 * @param {Props} props
 */
function verdict(hypothesis, scores, { scene, words }) {
  const { kind, classes } = hypothesis;
  /** @param {number} index */
  const label = (index) => classLabel(scene.data.labels, classes[index]);
  if (!scores.every(Number.isFinite)) return html`<div>${words("region.undefined")}</div>`;
  if (kind === "regression") return html`<div>ŷ = ${formatNumber(scores[0], 4)}</div>`;
  const { winner, isTied } = decide(hypothesis, scores);
  const details =
    kind === "sign" || kind === "logistic"
      ? html`<div>s = ${formatNumber(scores[0])}</div>
          ${kind === "logistic" && html`<div>P(${label(1)}) = ${formatProbability(theta(scores[0]))}</div>`}`
      : classLines(hypothesis, scores, { scene, words }).map(
          (line, index) => html`<div>${label(index)} ${line}</div>`,
        );
  const undecided = UNDECIDED[winner] && words(`region.${UNDECIDED[winner]}`);
  return html`${details}
    <div class="verdict" data-winner=${classes[winner]}>
      ${undecided || html`${words(isTied ? "readout.tie" : "readout.predicts")} ${label(winner)}`}
    </div>`;
}

/** @param {Props & {pointing: import("./editor.js").Pointing}} props */
export function Readout({ scene, words, detail, pointing: { probe, pointed } }) {
  const place = probe.value;
  if (!place) return null;
  const { data, whole } = scene;
  const { X, y, inputs, task } = data;
  const row = pointed.value !== null && pointed.value < y.length ? pointed.value : null;
  const x = place.slice(0, inputs);
  const [model, asked] = whole && row !== null ? [whole.model, whole.X[row]] : [scene.model, x];
  return html`<div class="readout" data-testid="readout">
    <div class="muted">x = ${formatVector(x)}</div>
    ${row !== null && task === "regression" && html`<div>y = ${formatNumber(y[row], 4)}</div>`}
    ${model && verdict(model.hypothesis, scoresAt(model, asked), { scene, words })}
    ${row !== null && detail?.(X[row], y[row])}
  </div>`;
}
