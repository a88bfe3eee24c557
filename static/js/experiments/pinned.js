// Repeat on two of the runs that are pinned in Compare. One seed gives both the same samples.
import { post } from "../api.js";
import { t } from "../i18n.js";
import { numbered, Select, withPick, worded } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { namesOf } from "../views/training/pin-names.js";
import { pins, transformOf } from "../views/training/pins.js";
import { measureIn } from "./parts.js";
import { trialModel } from "./requests.js";
import { readSettings, settingSetter } from "./settings.js";
import { differences, joined, mapValues, progressOf } from "./statistics.js";

const LETTERS = ["A", "B"];

function pinnedModels() {
  const setups = pins.value.map((pin) => ({ learner: pin.learner, transform: transformOf(pin) }));
  const models = setups.map(trialModel);
  const names = namesOf(models.map(({ learner }, at) => ({ learner, setup: setups[at] })));
  return models.map((model, at) => ({ model, name: names[at] }));
}

/** The places of A and B among the pins. */
function chosenPair() {
  const { pair } = readSettings();
  return pair.every((at) => at < pins.value.length) ? pair : [0, 1];
}

/**
 * A batch for both runs, as far as both got.
 * @param {object[]} models
 * @returns {import("./run.js").Plan["ask"]}
 */
const askBoth = (models) => async (route, body, cancel) => {
  const answers = await Promise.all(models.map((model) => post(route, { ...body, ...model }, cancel)));
  const done = Math.min(...answers.map(({ trials_done }) => trials_done));
  /** @param {Record<string, number[]>} errors */
  const cut = (errors) => mapValues(errors, (values) => values.slice(0, done));
  return {
    trials_done: done,
    work: Math.max(...answers.map(({ work }) => work)),
    notes: answers.flatMap(({ notes }) => notes),
    runs: answers.map(({ per_trial }) => ({ e_in: cut(per_trial.e_in), e_out: cut(per_trial.e_out) })),
  };
};

/**
 * Turns a plan for the current run into one for the chosen pair; null until two runs are pinned.
 * @param {import("./run.js").Plan} plan
 */
export function pairedPlan(plan) {
  if (pins.value.length < 2) return null;
  const all = pinnedModels();
  const models = chosenPair().map((at) => all[at].model);
  /** @param {any[]} answers */
  function merge(answers) {
    const runs = models.map((_, at) => joined(answers.map(({ runs }) => runs[at])));
    const shared = Object.entries(runs[0].e_in).filter(([measure]) => measure in runs[1].e_in);
    return { ...progressOf(answers), runs, e_in: Object.fromEntries(shared) };
  }
  return { ...plan, body: { ...plan.body, ...models[0] }, rival: models[1], ask: askBoth(models), merge };
}

/**
 * @param {any} result
 * @returns {import("./pairs.js").Side[]}
 */
export function pinnedSides({ runs, e_in }) {
  const [{ error }, measure] = [readSettings(), measureIn(e_in)];
  return LETTERS.map((name, at) => ({
    name,
    axis: `${name}: E_${error} (${t(`measure.${measure}`)})`,
    look: error,
    values: runs[at][`e_${error}`][measure],
  }));
}

/** @param {any} result */
export function pinnedColumns(result) {
  const [a, b] = pinnedSides(result);
  const [all, trials] = [pinnedModels(), differences(a.values, b.values)];
  const [first, second] = chosenPair().map((pin, at) => ({
    run: trials.map(() => all[pin].name),
    ...result.runs[at],
  }));
  return { a: first, b: second, [`b_minus_a_e_${readSettings().error}_${measureIn(result.e_in)}`]: trials };
}

export function PairPicker() {
  const [pair, options] = [chosenPair(), numbered(pinnedModels().map(({ name }) => name))];

  const errors = ["out", "in"].map((value) => ({ value, label: t(`experiments.pairs.${value}`) }));
  const pickers = LETTERS.map(
    (
      letter,
      side,
    ) => html`<${Select} label=${letter} help=${t("experiments.pairs.run.help")} testid="pair-${side}"
      options=${options} value=${pair[side]} onChange=${(/** @type {number} */ pin) => settingSetter("pair")(withPick(pair, side, pin))} />`,
  );
  return html`<div class="pair-picker">
    ${pickers}
    <${Select} ...${worded("experiments.pairs.error")} testid="pair-error" options=${errors} value=${readSettings().error} onChange=${settingSetter("error")} />
  </div>`;
}
