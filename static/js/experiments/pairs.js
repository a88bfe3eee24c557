// Two errors of each trial, one against the other.
import { t } from "../i18n.js";
import { isWithin } from "../plot/frame.js";
import { Chart } from "../ui/chart.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { palette } from "../ui/palette.js";
import { Histogram, Mean } from "./histogram.js";
import { differences, spanOf } from "./statistics.js";

/**
 * @typedef {object} Side
 * @property {string} name short, as it goes into "B − A"
 * @property {string} axis
 * @property {string} look
 * @property {number[]} values one for each trial
 */

/** @param {{sides: Side[]}} props */
export function Scatter({ sides: [across, up] }) {
  const { from, reach } = spanOf([...across.values, ...up.values]);
  const range = [from - reach / 25, from + reach + reach / 25];
  const trials = [...across.values.keys()]
    .filter((trial) => isWithin([range, range], [across.values[trial], up.values[trial]]))
    .sort((a, b) => across.values[a] - across.values[b]);
  const { ink, accent } = palette.value;
  const heights = [null, ...trials.map((trial) => up.values[trial]), null];
  const diagonal = [range[0], ...trials.map(() => null), range[1]];
  const series = [
    { label: t("experiments.pairs.trial"), values: heights, color: accent, shape: "cloud" },
    { label: t("experiments.pairs.equal"), values: diagonal, color: ink, width: 1, dash: [6, 4] },
  ];
  const beyond = across.values.length - trials.length;
  return html`<div class="experiment-plot pairs">
    <${Chart} label=${t("experiments.pairs.scatter", { across: across.axis, up: up.axis })} testid="scatter" height=${280} series=${series}
      x=${[range[0], ...trials.map((trial) => across.values[trial]), range[1]]} xLabel=${across.axis} yLabel=${up.axis} xRange=${range} yRange=${range} />
    ${beyond > 0 && html`<p class="muted small">${t("experiments.repeat.beyond", { count: beyond })}</p>`}
  </div>`;
}

/** @param {{sides: Side[], step: number}} props `step` is as for a histogram */
export function Differences({ sides, step }) {
  const [first, second] = sides.map(({ name }) => name);
  const values = differences(sides[0].values, sides[1].values);
  const [higher, lower] = [1, -1].map((sign) => values.filter((gap) => Math.sign(gap) === sign).length);
  const tally = { first, second, higher, lower, equal: values.length - higher - lower };
  return html`<div class="figures-row">
      ${sides.map(({ name, look, values }, at) => html`<${Mean} name=${at ? "second" : "first"} look=${look} label=${t("experiments.meanOf", { name })} values=${values} />`)}
    </div>
    <${Histogram} name="difference" axis="${second} − ${first}" values=${values} step=${step} ...${spanOf(values)} />
    <p data-testid="tally">${withSubscripts(t("experiments.pairs.tally", tally))}</p>`;
}
