// One control for each option of a learner.
import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import {
  baseOf,
  freshLearner,
  isDecomposition,
  MODELS,
  withBaseOptions,
  withDefaults,
} from "../state/learners.js";
import { model } from "../state/shown.js";
import { edit, learner, seed } from "../state/store.js";
import { logStops, NumberBox, parseNumber, Select, Slider } from "../ui/controls.js";
import { html } from "../ui/html.js";

/** @typedef {import("../state/workspace.js").Learner} Learner */

/** @type {Record<string, {stops: number[], min?: number, max: number, isWhole?: boolean}>} */
const SLIDERS = {
  eta: { stops: logStops(-2, 2, [1, 2, 4, 6]), min: 1e-9, max: 1e6 },
  max_steps: { stops: logStops(0, 5), max: 1e6, isWhole: true },
  weight_decay: { stops: [0, ...logStops(-4, 3, [1, 3])], max: 1e9 },
};

/** @param {Record<string, unknown>} options */
const setOptions = (options) => edit({ learner: withBaseOptions(learner.value, options) });

/** @param {string} name */
const labelled = (name) => ({ label: t(`option.${name}`), help: t(`option.${name}.help`), testid: name });

/**
 * @param {string} name
 * @param {string[]} values
 */
const optionsOf = (name, values) => values.map((value) => ({ value, label: t(`${name}.${value}`) }));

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
  const text = (Array.isArray(weights[0]) ? weights : [weights])
    .map((/** @type {number[]} */ row) => row.map((weight) => formatNumber(weight, 6)).join(", "))
    .join("; ");
  return html`<label class="field" title=${t("option.weights.help")}>
    <span>${t("option.weights")}</span><input key=${text} data-testid="init-weights" defaultValue=${text} onChange=${commit} />
  </label>`;
}

/** @param {{init: unknown}} props */
function Start({ init }) {
  const isGiven = Array.isArray(init);
  /** @param {string} value */
  const choose = (value) =>
    setOptions({ init: value === "given" ? (model.value?.hypothesis.terms.map(() => 0) ?? [0]) : value });
  return html`<${Select} ...${labelled("init")} options=${optionsOf("init", ["zero", "regression", "given"])}
      value=${isGiven ? "given" : init} onChange=${choose} />
    ${isGiven && html`<${GivenWeights} weights=${init} />`}`;
}

/**
 * The control for one option of the current learner; nothing if the option does not apply to it.
 * @param {{name: "base" | "decision" | "optimizer" | "eta" | "max_steps" | "order" | "init" | "weight_decay" | "seed"}} props
 */
export function ModelOption({ name }) {
  const outer = withDefaults(learner.value);
  const base = withDefaults(baseOf(outer));
  if (name === "seed") {
    return html`<label class="field" title=${t("option.seed.help")}><span>${t("option.seed")}</span>
      <${NumberBox} data-testid="seed" min=${0} max=${2 ** 31 - 1} isWhole value=${seed.value} onChange=${(/** @type {number} */ seed) => edit({ seed })} /></label>`;
  }
  if (name === "base") {
    const binary = Object.keys(MODELS).filter((model) => MODELS[model].isBinary);
    return (
      isDecomposition(outer) &&
      html`<${Select} ...${labelled(name)} options=${optionsOf("model", binary)} value=${base.model}
      onChange=${(/** @type {string} */ model) => edit({ learner: { ...learner.value, base: freshLearner(model) } })} />`
    );
  }
  if (name === "decision") {
    return (
      outer.model === "ova" &&
      html`<${Select} ...${labelled(name)} options=${optionsOf(name, ["soft", "hard"])} value=${outer.decision}
      onChange=${(/** @type {string} */ decision) => edit({ learner: { ...learner.value, decision } })} />`
    );
  }
  if (!(name in base)) return null;
  if (name === "init") return html`<${Start} init=${base.init} />`;
  if (name === "optimizer") {
    // Each method has its own sensible η, and only SGD has an order.
    return html`<${Select} ...${labelled(name)} options=${optionsOf(name, ["gd", "normalized-gd", "sgd", "newton"])} value=${base.optimizer}
      onChange=${(/** @type {string} */ optimizer) => setOptions({ optimizer, eta: undefined, order: undefined })} />`;
  }
  /** @param {unknown} value */
  const onChange = (value) => setOptions({ [name]: value });
  if (name === "order") {
    const orders = base.optimizer === "sgd" ? ["random", "cycle", "shuffle"] : ["cycle", "random"];
    return html`<${Select} ...${labelled(name)} options=${optionsOf(name, orders)} value=${base.order} onChange=${onChange} />`;
  }
  return html`<${Slider} ...${labelled(name)} ...${SLIDERS[name]} value=${base[name]} onChange=${onChange} />`;
}
