// What the model makes of the place that the student points at.
import { formatNumber, formatVector } from "../format.js";
import { t } from "../i18n.js";
import { decide, NONE, rowOf, SEVERAL, scoresOf, softmax, tally, theta } from "../math/hypothesis.js";
import { pointDetail, pointed, probe } from "../state/interface.js";
import { baseOf } from "../state/learners.js";
import { model, trained } from "../state/shown.js";
import { data, view } from "../state/store.js";
import { html } from "../ui/html.js";
import { frameOf } from "./frame.js";
import { ClassLabel } from "./marks.js";

/** @typedef {import("../math/hypothesis.js").Hypothesis} Hypothesis */

/** @param {number} probability */
const formatProbability = (probability) => probability.toFixed(3);

/**
 * One line for each class.
 * @param {Hypothesis} hypothesis
 * @param {number[]} scores
 */
function classLines(hypothesis, scores) {
  if (hypothesis.kind === "ovo") {
    const { votes, sums } = tally(hypothesis, scores);
    return votes.map((count, index) => `${t("readout.votes", { count })}, Σs = ${formatNumber(sums[index])}`);
  }
  const isLogistic = trained.value && baseOf(trained.value.learner).model === "logistic";
  return scores.map((score, index) => {
    const text = `s = ${formatNumber(score)}`;
    if (hypothesis.kind === "multinomial") return `${text}, P = ${formatProbability(softmax(scores)[index])}`;
    return isLogistic ? `${text}, θ = ${formatProbability(theta(score))}` : text;
  });
}

/**
 * @param {Hypothesis} hypothesis
 * @param {number[]} scores
 */
function verdict(hypothesis, scores) {
  const { kind, classes } = hypothesis;
  if (!scores.every(Number.isFinite)) return html`<div>${t("region.undefined")}</div>`;
  if (kind === "regression") return html`<div>ŷ = ${formatNumber(scores[0], 4)}</div>`;
  const { winner, isTied } = decide(hypothesis, scores);
  const details =
    kind === "sign" || kind === "logistic"
      ? html`<div>s = ${formatNumber(scores[0])}</div>
          ${kind === "logistic" && html`<div>P(<${ClassLabel} slot=${classes[1]} />) = ${formatProbability(theta(scores[0]))}</div>`}`
      : classLines(hypothesis, scores).map(
          (line, index) => html`<div><${ClassLabel} slot=${classes[index]} /> ${line}</div>`,
        );
  const undecided = winner === NONE ? t("region.none") : winner === SEVERAL && t("region.several");
  return html`${details}
    <div class="verdict" data-winner=${classes[winner]}>
      ${undecided || html`${t(isTied ? "readout.tie" : "readout.predicts")} <${ClassLabel} slot=${classes[winner]} />`}
    </div>`;
}

export function Readout() {
  const place = probe.value;
  if (!place) return null;
  const { X, y, inputs, task } = data.value;
  const row = pointed.value !== null && pointed.value < y.length ? pointed.value : null;
  const x = place.slice(0, inputs);
  const [across, down] = frameOf(view.value, { width: 100, height: 100 }).toPixel(place);
  const style = {
    [across < 55 ? "left" : "right"]: `calc(${Math.max(across < 55 ? across : 100 - across, 0)}% + 1rem)`,
    [down < 45 ? "top" : "bottom"]: `calc(${Math.max(down < 45 ? down : 100 - down, 0)}% + 1rem)`,
  };
  return html`<div class="readout" data-testid="readout" style=${style}>
    <div class="muted">x = ${formatVector(x)}</div>
    ${row !== null && task === "regression" && html`<div>y = ${formatNumber(y[row], 4)}</div>`}
    ${model.value && verdict(model.value.hypothesis, rowOf(scoresOf(model.value, [x]), 0))}
    ${row !== null && pointDetail.value?.(X[row], y[row])}
  </div>`;
}
