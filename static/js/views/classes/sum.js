// OVA's θ values add up to anything; multinomial's probabilities add up to 1.
import { describeError } from "../../api.js";
import { formatVector } from "../../format.js";
import { t } from "../../i18n.js";
import { scoresAt, softmax, theta } from "../../math/hypothesis.js";
import { sum } from "../../math/numbers.js";
import { centreOf } from "../../plot/frame.js";
import { paintPoints } from "../../plot/paint-points.js";
import { probe } from "../../state/interface.js";
import { baseOf } from "../../state/learners.js";
import { extent } from "../../state/points.js";
import { trainRequest } from "../../state/request.js";
import { model, onPlot, plottedModel, trained, trainingRows } from "../../state/shown.js";
import { plotted, view } from "../../state/store.js";
import { useAnswer } from "../../ui/hooks.js";
import { html } from "../../ui/html.js";
import { palette } from "../../ui/palette.js";
import { paintField, SmallPlot, scoresOverView } from "./small-plot.js";

const STRONGEST_OPACITY = 0.65;

/** @type {(shown: Model, scores: number[]) => number[]} */
const chancesOf = ({ hypothesis }, scores) =>
  hypothesis.kind === "multinomial" ? softmax(scores) : scores.map(theta);

const pointedPlace = () => probe.value ?? centreOf(view.value);

/** The other of the two models, on the same points and with the same options. */
function rivalRequest() {
  if (!trained.value) return null;
  const { setup, learner } = trained.value;
  // Given starting weights have another shape there.
  const options = { ...baseOf(learner), init: undefined };
  const rival =
    learner.model === "multinomial"
      ? { model: "ova", base: { ...options, model: "logistic" } }
      : { ...options, model: "multinomial" };
  const { route, body } = trainRequest({ ...setup, learner: rival });
  return { route, body: { ...body, test: undefined, view: null } };
}

/** The classes' values at the pointed place, end to end, on a scale with 1 in the middle. @param {{name: string, shown: Model}} props */
function Stack({ name, shown }) {
  const chances = chancesOf(shown, scoresAt(shown, pointedPlace()));
  const total = sum(chances);
  return html`<div class="classes-stack">
      <div class="classes-bar">
        ${shown.hypothesis.classes.map(
          (slot, index) =>
            html`<i class="class-${slot}" style=${{ width: `${50 * (chances[index] || 0)}%` }}></i>`,
        )}
      </div>
      <span>1</span>
    </div>
    <div class="classes-say">${name === "ova" ? "Σθ" : "ΣP"} = <b data-testid="sum-${name}">${Number.isFinite(total) ? total.toFixed(3) : "—"}</b></div>`;
}

/** @param {{name: string, shown: Model | null}} props */
function Side({ name, shown }) {
  const sums = shown ? scoresOverView(shown).map((scores) => sum(chancesOf(shown, scores))) : [];
  const known = sums.filter(Number.isFinite);
  const [low, high] = extent(known).map((value) => value.toFixed(2));
  /** @type {Painter} */
  function paint(frame) {
    const { series } = palette.value;
    const shades = sums.map((total) => STRONGEST_OPACITY * Math.min(total - 1, 1));
    paintField(frame, shades, [series[1], series[0]]);
    paintPoints(frame, plotted.value, { rows: trainingRows.value, radius: 2.5 });
  }
  return html`<figure class="classes-card">
    <figcaption>
      <span>${t(`model.${name}`)}</span>
      <span class="muted" title=${t("classes.sum.range")} data-testid="range-${name}">${known.length > 0 && `${low} – ${high}`}</span>
    </figcaption>
    <${SmallPlot} paint=${paint} label=${t("classes.sum.map", { model: t(`model.${name}`) })} testid="map-${name}" />
    ${shown && html`<${Stack} name=${name} shown=${shown} />`}
  </figure>`;
}

function Where() {
  return t("classes.sum.where", { place: formatVector(pointedPlace().slice(0, plotted.value.inputs)) });
}

export function Sum() {
  const { answer, error, isCurrent } = useAnswer(rivalRequest, [trained.value?.setup]);
  const own = model.value?.hypothesis.kind === "multinomial" ? "multinomial" : "ova";
  // An answer from before a change of model or of inputs is no rival.
  const isRival =
    answer &&
    !answer.hypothesis.kind.startsWith(own) &&
    String(answer.hypothesis.terms) === String(model.value?.hypothesis.terms);
  const rival = isRival ? onPlot(answer) : null;
  return html`<div class="classes-cards in-pairs wide" aria-busy=${!isCurrent}>
      ${["ova", "multinomial"].map((name) => html`<${Side} key=${name} name=${name} shown=${name === own ? plottedModel.value : rival} />`)}
    </div>
    ${error && html`<p class="note warning">${describeError(error)}</p>`}
    <div class="keys">
      <span class="key">${t("classes.sum.key")} 0 <i class="swatch classes-scale"></i> ≥ 2</span>
      <span class="key"><${Where} /></span>
    </div>
    <p class="small muted">${t("classes.sum.about")}</p>`;
}
