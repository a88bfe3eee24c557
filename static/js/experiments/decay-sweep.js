// The λ sweep: the three errors against the weight decay, a power of ten at a time.
import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { baseOf, recordOf, withBaseOptions } from "../state/learners.js";
import { transformRequest } from "../state/request.js";
import { edit, learner, transform } from "../state/store.js";
import { evenStops } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { ExperimentLayout } from "./layout.js";
import { MeasurePicker, NumberField } from "./parts.js";
import { NEEDS_POINTS, pointsBody, termsObstacle } from "./requests.js";
import { useRun } from "./run.js";
import { DECAY_POWERS, readSettings } from "./settings.js";
import { mergeSweep, SweepFindings, sweepColumns, sweepValidation, ValidationPicker } from "./sweep.js";

const NEEDS_DECAY = { reason: "experiments.needs.decay", setups: ["ridge"] };

/** @param {any[]} answers */
const merge = (answers) => mergeSweep(answers, ["decays"], "best_decay", "last");

/** @param {{result: any, body: any}} props */
function Findings({ result, body }) {
  /** @type {number[]} */
  const decays = result.decays;
  const candidates = decays.map((decay) => {
    const [x, label] = [Math.round(Math.log10(decay)), `λ = ${formatNumber(decay)}`];
    return {
      x,
      label,
      help: t("experiments.decay.load", { label }),
      testid: `load-decay-${x}`,
      isLoaded: baseOf(learner.value).weight_decay === decay,
      load: () => edit({ learner: withBaseOptions(learner.peek(), { weight_decay: decay }) }),
    };
  });
  return html`<${SweepFindings} name="decay-sweep" ...${{ result, body, candidates }} xLabel="log₁₀ λ" pickId="best-decay"
    picked=${decays.indexOf(result.best_decay)} simplest=${decays.length - 1} ties=${t("experiments.decay.ties")} />`;
}

export default function DecaySweep() {
  const { lowestPower, highestPower } = readSettings();
  const [low, high] = [lowestPower, highestPower].sort((a, b) => a - b);
  const decays = evenStops(low, high).map((power) => Number(`1e${power}`));
  const points = pointsBody();
  const hasDecay = "weight_decay" in recordOf(baseOf(learner.value).model).defaults;
  const obstacle = points ? (hasDecay ? termsObstacle() : NEEDS_DECAY) : NEEDS_POINTS;
  const body = points &&
    !obstacle && {
      ...points,
      // Loading a λ then leaves the request as it is.
      learner: withBaseOptions(points.learner, { weight_decay: undefined }),
      transform: transformRequest(transform.value),
      validation: sweepValidation(),
      decays,
    };
  /** @type {(first: number, count: number) => object} */
  const fields = (first, count) => ({ decays: decays.slice(first, first + count) });
  const batches = { total: decays.length, opening: 3, fields };
  const run = useRun(body ? { route: "experiments/decay-sweep", body, merge, batches } : null);
  const { result } = run;
  const csv = () => ({ decay: result.decays, ...sweepColumns(result) });
  const controls = html`
    <${NumberField} name="lowestPower" value=${lowestPower} isWhole ...${DECAY_POWERS} />
    <${NumberField} name="highestPower" value=${highestPower} isWhole ...${DECAY_POWERS} />
    <${ValidationPicker} />
    <${MeasurePicker} errors=${result?.e_in} />`;
  return html`<${ExperimentLayout} name="decay-sweep" runs=${[run]} ...${{ obstacle, csv, controls }}>
    ${result && html`<${Findings} result=${result} body=${run.answered} />`}
  <//>`;
}
