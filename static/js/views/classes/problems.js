// One small plot for each binary sub-problem, or for each class's probability.
import { formatNumber, formatVector } from "../../format.js";
import { t } from "../../i18n.js";
import { decide, scoresAt, softmax, tally, UNDECIDED } from "../../math/hypothesis.js";
import { pictureOf } from "../../math/picture.js";
import { faded } from "../../plot/colors.js";
import { classStamps, stamp } from "../../plot/marks.js";
import { markRadius } from "../../plot/paint-points.js";
import { fillRings, strokeLines } from "../../plot/paths.js";
import { probe } from "../../state/interface.js";
import { placeOf } from "../../state/points.js";
import { inSample, plottedModel, trainingRows } from "../../state/shown.js";
import { plotted } from "../../state/store.js";
import { ClassLabel, nameOfClass } from "../../ui/classes.js";
import { html } from "../../ui/html.js";
import { palette } from "../../ui/palette.js";
import { paintField, SmallPlot, scoresOverView } from "./small-plot.js";

/** @typedef {{shown: Model, index: number, positive: number, negative?: number}} Problem with no `negative`, it is all the rest */

const CONTOUR_SIZE = 32;

/**
 * @param {Model} shown
 * @returns {Problem[]}
 */
function problemsOf(shown) {
  const { pairs, classes } = shown.hypothesis;
  const sides = pairs ?? classes.map((label) => [label]);
  return sides.map(([positive, negative], index) => ({ shown, index, positive, negative }));
}

/** A class's label in a sub-problem, or 0 if it sits out. @type {(problem: Problem, slot: number) => number} */
const relabel = ({ positive, negative }, slot) =>
  slot === positive ? 1 : (negative ?? slot) === slot ? -1 : 0;

/** Of the negative side, then of the positive. @param {Problem} problem */
function colorsOf({ positive, negative }) {
  const { classes, muted } = palette.value;
  return [negative === undefined ? muted : classes[negative], classes[positive]];
}

/** @type {(frame: Frame, problem: Problem) => void} */
function paintAnswer(frame, problem) {
  const { shown, index, negative } = problem;
  const colors = colorsOf(problem);
  if (shown.hypothesis.kind === "multinomial") {
    const shades = scoresOverView(shown).map((scores) => 0.5 * softmax(scores)[index]);
    paintField(frame, shades, [colors[1]]);
    return;
  }
  const weights = shown.hypothesis.weights[index];
  /** @type {Model} */
  const alone = { ...shown, hypothesis: { ...shown.hypothesis, kind: "sign", classes: [0, 1], weights } };
  const { regions, boundary } = pictureOf(alone, frame.view, plotted.value.inputs, CONTOUR_SIZE);
  for (const { label, rings } of regions ?? []) {
    if (label !== 1 && (label !== 0 || negative === undefined)) continue;
    fillRings(frame, rings, faded(colors[label], 0.2));
  }
  strokeLines(frame, boundary ?? [], { width: 1.25 });
}

/** @type {(frame: Frame, problem: Problem) => void} */
function paintRelabelled(frame, problem) {
  const [points, rows] = [plotted.value, trainingRows.value];
  const radius = Math.max(markRadius(frame, rows.length), 2.5);
  const faint = faded(palette.value.muted, 0.35);
  /** @param {number} sign */
  const rowsWith = (sign) => rows.filter((row) => relabel(problem, points.y[row]) === sign);
  /** @param {number} row */
  const pixelOf = (row) => frame.toPixel(placeOf(points, points, row));
  rowsWith(0)
    .map(pixelOf)
    .forEach(stamp(frame, { radius: 1, stroke: faint, fill: faint }));
  // A point keeps its class's shape, which the heading names. Its colour tells its side.
  for (const sign of [-1, 1]) {
    const marks = classStamps(frame, { radius, stroke: colorsOf(problem)[Number(sign > 0)] });
    for (const row of rowsWith(sign)) marks[points.y[row]](pixelOf(row));
  }
}

/** What one sub-problem says at the place pointed at. @param {{problem: Problem}} props */
function ProblemAnswer({ problem: { shown, index, positive, negative } }) {
  const scores = probe.value && scoresAt(shown, probe.value);
  if (!scores) return "\u00a0"; // It keeps the line's height, so that pointing moves nothing.
  if (!scores.every(Number.isFinite)) return html`<span class="muted">—</span>`;
  if (shown.hypothesis.kind === "multinomial") return `P = ${softmax(scores)[index].toFixed(3)}`;
  const isYes = scores[index] > 0;
  const vote =
    negative === undefined
      ? t(isYes ? "classes.yes" : "classes.no")
      : html`<${ClassLabel} slot=${isYes ? positive : negative} />`;
  return html`s = ${formatNumber(scores[index])} → <b>${vote}</b>`;
}

/** @param {{problem: Problem}} props */
function Card({ problem }) {
  const { shown, index, positive, negative } = problem;
  const [negatives, positives] = [-1, 1].map(
    (sign) => inSample.value.y.filter((slot) => relabel(problem, slot) === sign).length,
  );
  const [against, colour] = colorsOf(problem);
  /** @type {Painter} */
  function paint(frame) {
    paintAnswer(frame, problem);
    paintRelabelled(frame, problem);
  }
  const rival = negative === undefined ? t("classes.rest") : html`<${ClassLabel} slot=${negative} />`;
  const name = html`<${ClassLabel} slot=${positive} />`;
  const label = t("classes.problem", {
    positive: nameOfClass(positive),
    negative: negative === undefined ? t("classes.rest") : nameOfClass(negative),
  });
  return html`<figure class="classes-card" title=${label}>
    <figcaption>
      <span>${shown.hypothesis.kind === "multinomial" ? html`P(${name} | x)` : html`${name} ${t("classes.versus")} ${rival}`}</span>
      <span class="muted" title=${t("classes.balance")} data-testid="balance-${index}">${positives} : ${negatives}</span>
    </figcaption>
    <div class="classes-bar thin">
      <i style=${{ flexGrow: positives, color: colour }}></i><i style=${{ flexGrow: negatives, color: against }}></i>
    </div>
    <${SmallPlot} paint=${paint} label=${label} testid="problem-${index}" />
    <div class="classes-say" data-testid="say-${index}"><${ProblemAnswer} problem=${problem} /></div>
  </figure>`;
}

/** @param {{shown: Model}} props */
function Verdict({ shown }) {
  if (!probe.value) return html`<span class="muted">${t("classes.point")}</span>`;
  const { hypothesis } = shown;
  const scores = scoresAt(shown, probe.value);
  const { winner, isTied } = decide(hypothesis, scores);
  const undecided = UNDECIDED[winner];
  const votes = hypothesis.kind === "ovo" && !undecided ? tally(hypothesis, scores).votes : [];
  const where = votes.length
    ? t("classes.votes")
    : `x = ${formatVector(probe.value.slice(0, plotted.value.inputs))}`;
  return html`<span class="muted">${where}</span>
    ${votes.map((count, index) => html`<span data-testid="votes-${index}"><${ClassLabel} slot=${hypothesis.classes[index]} /> ${count}</span>`)}
    <b data-testid="classes-winner">${
      undecided
        ? t(`region.${undecided}`)
        : html`${t(isTied ? "readout.tie" : "readout.predicts")} <${ClassLabel} slot=${hypothesis.classes[winner]} />`
    }</b>`;
}

export function Problems() {
  const shown = plottedModel.value;
  if (!shown) return null;
  const problems = problemsOf(shown);
  const family = shown.hypothesis.kind.split("-")[0];
  return html`<p class="classes-verdict small ${problems.length > 6 ? "tall" : ""}"><${Verdict} shown=${shown} /></p>
    <div class="classes-cards ${problems.length % 3 && problems.length < 5 ? "in-pairs" : ""}">
      ${problems.map((problem) => html`<${Card} key=${problem.index} problem=${problem} />`)}
    </div>
    <p class="small muted">${t(`classes.about.${family}`, { count: problems.length })}</p>`;
}
