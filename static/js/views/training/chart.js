// The errors of the current run, step by step, tied to playback both ways.
import { computed } from "@preact/signals";
import { formatError } from "../../format.js";
import { t } from "../../i18n.js";
import { sidesOf } from "../../math/hypothesis.js";
import { goTo } from "../../playback/player.js";
import { frameAt, recordedFrame } from "../../state/frames.js";
import { isDecomposition, isIterative, ownMeasure } from "../../state/learners.js";
import { fullyTrained } from "../../state/shown.js";
import { Chart } from "../../ui/chart.js";
import { html } from "../../ui/html.js";
import { Lazy } from "../../ui/lazy.js";
import { palette } from "../../ui/palette.js";
import { clockOf, errorsAlong, measuresOf, normsAlong } from "./curves.js";
import { AxisControls, alongAxis, Empty, nameOfQuantity, nameOfRow, rangeFromZero } from "./parts.js";
import { chosen, xAxis } from "./settings.js";

const POINT_ERRORS = { name: "training", load: () => import("./point-errors.js") };
const DASHES = [undefined, [6, 3], [2, 3], [8, 3, 2, 3], [1, 5]];

/**
 * @param {Run} run
 * @returns {Series[]}
 */
function subproblemSeries(run) {
  const { hypothesis, trace } = run.answer;
  const { steps } = clockOf(run);
  return (trace?.classifiers ?? []).map((part, row) => {
    // A pair has the colour of its later class, and the earlier one's own dashes.
    const [positive, negative = 0] = sidesOf(hypothesis, row);
    return {
      label: nameOfRow(hypothesis, row),
      values: steps.map((step) => (part.pocket_e_in ?? part.e_in)[frameAt(part, step)]),
      color: palette.value.classes[positive],
      dash: DASHES[negative],
    };
  });
}

/**
 * A plain E_in or E_out is the one in the results, so any other measure is named.
 * @param {string} name
 * @param {Run} run
 * @param {string} measure
 */
function nameOfError(name, { setup }, measure) {
  const plain = setup.data.task === "regression" ? "squared" : "zero_one";
  return measure === plain ? name : t("training.measuredBy", { name, measure: nameOfQuantity(measure) });
}

/**
 * @param {Run} run
 * @param {string} quantity
 * @returns {Series[]}
 */
function seriesOf(run, quantity) {
  if (quantity === "parts") return subproblemSeries(run);
  const { eIn, eOut, muted } = palette.value;
  const measure = /** @type {import("./curves.js").Measure} */ (quantity);
  const name = quantity === "norm" ? "‖w‖" : nameOfError("E_in", run, measure);
  const shape = quantity === "zero_one" ? "steps" : "line";
  /** @param {import("./curves.js").Which} which */
  const inSample = (which) =>
    quantity === "norm" ? normsAlong(run, which) : errorsAlong(run, measure, "in", which);
  const isPocket = !!run.answer.trace?.pocket_weights;
  const lines = [
    {
      label: t("training.running", { name }),
      values: isPocket && inSample("running"),
      color: muted,
      width: 0.75,
    },
    { label: isPocket ? t("training.pocketed", { name }) : name, values: inSample("kept"), color: eIn },
    {
      label: quantity !== "norm" && nameOfError("E_out", run, measure),
      values: quantity !== "norm" && errorsAlong(run, measure, "out"),
      color: eOut,
      dash: [6, 3],
    },
  ];
  const drawn = lines
    .filter(({ values }) => values)
    .map((line) => ({ ...line, shape: run.answer.steps ? shape : "dots" }));
  return /** @type {Series[]} */ (drawn);
}

/** All that does not change during playback. A drag is followed at each pause, to spare the server. */
const drawing = computed(() => {
  const run = fullyTrained.value;
  if (!run?.answer.trace) return null;
  const quantities = [...measuresOf(run), ...(isDecomposition(run.learner) ? ["parts"] : []), "norm"];
  const quantity = chosen("y", quantities);
  const [x, series] = [clockOf(run)[xAxis.value], seriesOf(run, quantity)];
  const yLabel = nameOfQuantity(quantity === "parts" ? ownMeasure(run.learner) : quantity);
  const yRange = rangeFromZero(series.flatMap(({ values }) => values));
  return { quantities, quantity, x, series, chart: { ...alongAxis(x, series), yLabel, yRange } };
});

/** @param {{shown: NonNullable<typeof drawing.value>}} props */
function Curves({ shown: { x, series, chart } }) {
  const index = recordedFrame.value ?? x.length - 1;
  const withValues = chart.series.map((line, at) => {
    const value = series[at].values[index] ?? null;
    return { ...line, label: value === null ? line.label : `${line.label} ${formatError(value)}` };
  });
  const marks = recordedFrame.value === null ? [] : [{ x: x[index], color: palette.value.ink }];
  /** @param {number} at */
  function pick(at) {
    goTo(null); // out of a close-up, whose frames are not the chart's
    goTo(x.indexOf(at));
  }
  return html`<${Chart} testid="training-chart" label=${t("training.chart")} ...${chart} series=${withValues}
    marks=${marks} onPick=${pick} />`;
}

export function TrainingChart() {
  const [run, shown] = [fullyTrained.value, drawing.value];
  if (run && !isIterative(run.learner)) return html`<${Lazy} part=${POINT_ERRORS} />`;
  if (!run || !shown) return html`<${Empty} />`;
  return html`<${Curves} shown=${shown} />
    <${AxisControls} quantities=${shown.quantities} quantity=${shown.quantity} />
    <p class="hint">${t(run.answer.steps ? "training.chart.hint" : "training.chart.noSteps")}</p>`;
}
