// One control for each option of a learner.
import { formatNumber, parseNumber } from "../format.js";
import { t, tOr } from "../i18n.js";
import { rowsOf } from "../math/hypothesis.js";
import {
  BINARY_MODELS,
  baseOf,
  defaultsOf,
  isDecomposition,
  isIterative,
  nameOfModel,
  recall,
  recordOf,
  remember,
  withBaseOptions,
  withDefaults,
  withOption,
} from "../state/learners.js";
import { activeTerms, edit, learner, seed } from "../state/store.js";
import { run } from "../state/trainer.js";
import { Checkbox, LabelledNumber, logStops, Select, Slider } from "../ui/controls.js";
import { html } from "../ui/html.js";

/** @type {Record<string, {stops: number[], min?: number, max: number, isWhole?: boolean}>} */
const SLIDERS = {
  eta: { stops: logStops(-2, 2, [1, 2, 4, 6]), min: 1e-9, max: 1e6 },
  max_steps: { stops: logStops(0, 5), max: 1e6, isWhole: true },
  weight_decay: { stops: [0, ...logStops(-4, 3, [1, 3])], max: 1e9 },
};

/** @param {Record<string, unknown>} options */
const setOptions = (options) => edit({ learner: withBaseOptions(learner.value, options) });

/** An option that the page has no words for goes by its name in the API. @param {string} name */
const labelled = (name) => ({
  label: tOr(`option.${name}`, name),
  help: tOr(`option.${name}.help`, name),
  testid: name,
});

/**
 * @param {string} name
 * @param {string[]} values
 */
const optionsOf = (name, values) => values.map((value) => ({ value, label: tOr(`${name}.${value}`, value) }));

/** @param {{weights: any}} props */
function GivenWeights({ weights }) {
  /** @param {Event & {currentTarget: HTMLInputElement}} event */
  function commit({ currentTarget }) {
    const rows = currentTarget.value.split(";").map((row) =>
      row
        .split(/[\s,，]+/)
        .filter(Boolean)
        .map(parseNumber),
    );
    const isNumbers = rows.every((row) => row.length && row.every(Number.isFinite));
    currentTarget.setCustomValidity(isNumbers ? "" : t("option.weights.invalid"));
    if (currentTarget.reportValidity()) setOptions({ init: rows.length > 1 ? rows : rows[0] });
  }
  const text = rowsOf(weights)
    .map((row) => row.map((weight) => formatNumber(weight, 6)).join(", "))
    .join("; ");
  return html`<label class="field" title=${t("option.weights.help")}>
    <span>${t("option.weights")}</span><input key=${text} data-testid="init-weights" defaultValue=${text} onChange=${commit} />
  </label>`;
}

/** @param {{init: unknown}} props */
function Start({ init }) {
  const isGiven = Array.isArray(init);
  /** @param {string} value */
  const choose = (value) => setOptions({ init: value === "given" ? activeTerms.value.map(() => 0) : value });
  return html`<${Select} ...${labelled("init")} options=${optionsOf("init", ["zero", "regression", "given"])}
      value=${isGiven ? "given" : init} onChange=${choose} />
    ${isGiven && html`<${GivenWeights} weights=${init} />`}`;
}

/** A rate that depends on the points comes with the answer. @type {(base: Learner) => number} */
export const rateOf = (base) =>
  withDefaults(base).eta ?? Number((run.value?.answer.eta ?? 0.1).toPrecision(3));

function AutomaticRate() {
  const base = baseOf(learner.value);
  if (!("optimizer" in defaultsOf(base) && isIterative(base))) return null;
  return html`<${Checkbox} ...${labelled("automatic")} checked=${!base.eta}
    onChange=${(/** @type {boolean} */ isOn) => setOptions({ eta: isOn ? undefined : rateOf(base) })} />`;
}

/**
 * The control for one option of the current learner; nothing if the option does not apply to it.
 * @param {{name: string}} props
 */
export function ModelOption({ name }) {
  if (name === "seed") {
    return html`<${LabelledNumber} ...${labelled(name)} min=${0} max=${2 ** 31 - 1} isWhole
      value=${seed.value} onChange=${(/** @type {number} */ seed) => edit({ seed })} />`;
  }
  const isOuter = isDecomposition(learner.value) && name in withDefaults(learner.value);
  const owner = isOuter ? learner.value : baseOf(learner.value);
  if (!(name in defaultsOf(owner))) return null;
  const { choices } = recordOf(owner.model);
  const value = name === "eta" ? rateOf(owner) : withDefaults(owner)[name];
  /** @param {unknown} chosen */
  function onChange(chosen) {
    const changed = withOption(owner, name, chosen);
    edit({ learner: owner === learner.value ? changed : { ...learner.value, base: changed } });
  }
  if (name === "base") {
    const options = BINARY_MODELS.map((model) => ({ value: model, label: nameOfModel(model) }));
    /** @param {string} model */
    const chooseBase = (model) => {
      remember(value);
      onChange(recall(model));
    };
    return html`<${Select} ...${labelled(name)} options=${options} value=${value.model} onChange=${chooseBase} />`;
  }
  if (name === "init") return html`<${Start} init=${value} />`;
  const props = { ...labelled(name), value, onChange };
  if (name in choices) return html`<${Select} ...${props} options=${optionsOf(name, choices[name])} />`;
  if (name in SLIDERS) return html`<${Slider} ...${props} ...${SLIDERS[name]} />`;
  if (typeof value === "boolean") return html`<${Checkbox} ...${props} checked=${value} />`;
  // The server knows the range of any other number, and refuses one outside it.
  return typeof value === "number" && html`<${LabelledNumber} ...${props} />`;
}

/** @param {string[]} names */
const controlsFor = (names) => names.map((name) => html`<${ModelOption} key=${name} name=${name} />`);

/** The order of the folded options; any others follow. */
const FOLDED_FIRST = ["order", "eta", "init", "weight_decay"];

/** Every option that a model can have. @param {string} model */
function optionNamesOf(model) {
  const { defaults, variants } = recordOf(model);
  return [defaults, ...Object.values(variants).flatMap(Object.values)].flatMap(Object.keys);
}

export default function ModelOptions() {
  const models = new Set([learner.value.model, baseOf(learner.value).model]);
  const usual = [...models].flatMap((model) => recordOf(model).main_options);
  const rare = [...new Set([...FOLDED_FIRST, ...[...models].flatMap(optionNamesOf), "seed"])].filter(
    (name) => !usual.includes(name),
  );
  return html`${controlsFor(usual)}
    <details>
      <summary data-testid="more-options" title=${t("option.more.help")}>${t("option.more")}</summary>
      <${AutomaticRate} />${controlsFor(rare)}
    </details>`;
}
