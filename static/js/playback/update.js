// The update behind the frame on show, written out with its numbers.
import { formatError, formatNumber, formatVector, subscript } from "../format.js";
import { t } from "../i18n.js";
import { featuresOf, theta } from "../math/hypothesis.js";
import { frame, frameAt, frameSteps, traces } from "../state/frames.js";
import { baseOf, withDefaults } from "../state/learners.js";
import { trained } from "../state/shown.js";
import { isSurface } from "../state/store.js";
import { Key, withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { problemsOf } from "./problems.js";

const MOST_ENTRIES = 4;

const PERCEPTRON = "w ← w + η y z";
const DESCENT = { gd: "w ← w − η ∇E", "normalized-gd": "w ← w − η ∇E / ‖∇E‖", newton: "w ← w − η H⁻¹ ∇E" };
const SQUARED_SGD = "w ← w + 2η (y − w·z) z";
/** @type {Record<string, string>} */
const SGD = {
  logistic: "w ← w + η θ(−y w·z) y z",
  multinomial: "wₖ ← wₖ + η (⟦y = k⟧ − Pₖ) z",
  "linear-regression": SQUARED_SGD,
  "regression-classifier": SQUARED_SGD,
};

/**
 * The update as the slides write it. For any other learner the page shows only how the weights changed.
 * @param {Learner} learner with its defaults
 * @returns {string | undefined}
 */
function ruleOf({ model, optimizer, weight_decay }) {
  if (model === "pla" || model === "pocket") return PERCEPTRON;
  const sgd = SGD[model];
  if (!sgd) return undefined;
  /** @type {Record<string, string>} */
  const rules = { ...DESCENT, sgd: weight_decay ? `${sgd} − 2ηλw / N` : sgd };
  return rules[optimizer];
}

/** @param {number[]} values */
const vector = (values) =>
  values.length > MOST_ENTRIES
    ? formatVector(values.slice(0, MOST_ENTRIES)).replace(")", ", …)")
    : formatVector(values);

/** @param {number} step */
const w = (step) => `w${subscript(step)}`;

/**
 * The change of one binary problem's weights that led to its frame `at`, as the rule spells it.
 * @param {Run} run
 * @param {Trace} trace
 * @param {number} at
 * @param {number} positive the class that counts as +1
 * @returns {{cause: string, change: string} | null} null if the rule cannot be read off two frames
 */
function spellOut(run, trace, at, positive) {
  const learner = withDefaults(baseOf(run.learner));
  const { model, optimizer, weight_decay } = learner;
  // Each sub-problem may have a rate of its own, and the answer has only the first.
  const eta = learner.eta ?? (trace === traces.value[0] && run.answer.eta);
  const [before, after] = [trace.weights[at - 1], trace.weights[at]];
  const row = trace.point[at];
  if (!ruleOf(learner) || !eta || run.answer.scaled_steps || trace.step[at] - trace.step[at - 1] > 1)
    return null;
  if (optimizer === "gd" || optimizer === "normalized-gd") {
    const direction = before.map(
      (/** @type {number} */ weight, /** @type {number} */ term) => (weight - after[term]) / eta,
    );
    return { cause: "", change: `− ${formatNumber(eta)} · ${vector(direction)}` };
  }
  if (row === null || model === "multinomial" || weight_decay) return null;

  const { X, y: labels } = run.setup.data;
  const z = featuresOf(run.answer, X).map((column) => column[row]);
  const isValue = model === "linear-regression";
  const y = isValue ? labels[row] : labels[row] === positive ? 1 : -1;
  const score = z.reduce((sum, entry, term) => sum + entry * before[term], 0);
  const label = isValue ? formatNumber(y) : y > 0 ? "+1" : "−1";
  const softness = optimizer === "sgd" ? ` · ${formatNumber(theta(-y * score))}` : "";
  const factors =
    SGD[model] === SQUARED_SGD
      ? `2 · ${formatNumber(eta)} · (${formatNumber(y - score)})`
      : `${formatNumber(eta)}${softness} · (${label})`;
  return {
    cause: t(optimizer ? "update.visited" : "update.mistake", {
      row: row + 1,
      label,
      score: formatNumber(score),
    }),
    change: `+ ${factors} · ${vector(z)}`,
  };
}

/** @param {{run: Run, trace: Trace, step: number, positive: number, name?: string}} props */
function Working({ run, trace, step, positive, name }) {
  const at = frameAt(trace, step);
  const heading = name && html`<b>${name}: </b>`;
  const reached = `${w(trace.step[at])} = `;
  if (at === 0 || trace.step[at] < step) {
    const rested = trace.step.length - 1 === at && step > 0 ? ` ${t("update.finished")}` : "";
    return html`<div>${heading}${reached}${vector(trace.weights[at])}${rested}</div>`;
  }
  const [before, after] = [trace.weights[at - 1], trace.weights[at]];
  const difference = after.map(
    (/** @type {number} */ weight, /** @type {number} */ term) => weight - before[term],
  );
  const { cause, change } = spellOut(run, trace, at, positive) ?? {
    cause: "",
    change: `+ ${vector(difference)}`,
  };
  return html`${cause && html`<div>${heading}${cause}</div>`}
    <div class="sum">${!cause && heading} <span>${reached}${vector(before)}</span> <span>${change}</span> <b>= ${vector(after)}</b></div>`;
}

/** @param {{trace: Trace, at: number}} props */
function PocketVerdict({ trace: { e_in, pocket_e_in }, at }) {
  if (!pocket_e_in || at === 0) return null;
  const key = pocket_e_in[at] < pocket_e_in[at - 1] ? "update.pocketed" : "update.kept";
  return html`<div data-testid="pocket">${withSubscripts(t(key, { running: formatError(e_in[at]), kept: formatError(pocket_e_in[at]) }))}</div>`;
}

export default function Update() {
  const [run, index] = [trained.value, frame.value];
  if (!run || index === null) return null;
  const [step, earlier] = [frameSteps.value[index], frameSteps.value[index - 1]];
  const plain = ruleOf(withDefaults(baseOf(run.learner)));
  const rule =
    plain && run.answer.scaled_steps ? t("update.scaled", { rule: plain.replaceAll("w", "v") }) : plain;
  const title =
    index === 0
      ? t("update.start")
      : t(step - earlier > 1 ? "update.steps" : "update.step", { step, first: earlier + 1 });
  const isPocket = Boolean(traces.value[0].pocket_weights);
  const keys = [
    ...(isSurface.value ? [] : ["ghost"]),
    ...(isPocket ? ["running", "kept"] : []),
    ...(traces.value[0].point.at(-1) === null ? [] : ["cause"]),
  ];
  return html`<div class="note update" data-testid="update">
    <div><b>${title}</b> ${rule}</div>
    <div class="working" tabindex="0">${problemsOf(run).map((problem) => html`<${Working} run=${run} step=${step} ...${problem} />`)}</div>
    ${isPocket && traces.value.length === 1 && html`<${PocketVerdict} trace=${traces.value[0]} at=${index} />`}
    <div class="keys">${keys.map((name) => html`<${Key} look="${name} ${name === "cause" ? "" : "series"}">${t(`update.key.${name}`)}<//>`)}</div>
  </div>`;
}
