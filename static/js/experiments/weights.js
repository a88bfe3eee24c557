// Repeat's weights: where each lands from one sample to the next.
import { formatTerm, subscript } from "../format.js";
import { numbered, Select, worded } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { readSettings, settingSetter } from "./settings.js";

/**
 * Each weight's name and its value in every trial, row after row. None if there are too many to be sent.
 * @param {any} result
 * @returns {{name: string, column: string, term: string, values: () => number[]}[]}
 */
export function weightsOf({ per_trial: { weights }, terms }) {
  if (!weights) return [];
  const hasRows = Array.isArray(weights[0][0]);
  return (hasRows ? weights[0] : [weights[0]]).flatMap(
    (/** @type {unknown} */ _, /** @type {number} */ row) =>
      terms.map((/** @type {string} */ term, /** @type {number} */ at) => ({
        name: hasRows ? `W[${row}, ${at}]` : `w${subscript(at)}`,
        column: hasRows ? `w_${row}_${at}` : `w_${at}`,
        term,
        values: () => weights.map((/** @type {any} */ trial) => (hasRows ? trial[row] : trial)[at]),
      })),
  );
}

/** @param {ReturnType<typeof weightsOf>} weights */
export const chosenWeight = (weights) => weights[readSettings().weight] ?? weights[0];

/** @param {{weights: ReturnType<typeof weightsOf>}} props */
export function WeightPicker({ weights }) {
  const options = numbered(weights.map(({ name, term }) => `${name} · ${formatTerm(term)}`));
  return html`<${Select} ...${worded("experiments.weight")} testid="experiment-weight" options=${options}
    value=${weights.indexOf(chosenWeight(weights))} onChange=${settingSetter("weight")} />`;
}
