// The terms of Φ that have a tick box, and the edits that tick them.
import { highestListedDegree, polynomialTerms } from "../math/terms.js";
import { activeTerms, edit, inputs, transform } from "./store.js";

/**
 * Every term with a tick box.
 * @param {Pick<Transform, "degree" | "typed" | "mixed">} transform
 * @param {string[]} active
 */
export const offeredTerms = ({ degree, typed, mixed }, active) => [
  ...new Set([...polynomialTerms(degree, inputs.value, mixed), ...typed, ...active]),
];

/**
 * @param {string[]} ticked
 * @param {Partial<Transform>} changes
 */
export function setTerms(ticked, changes) {
  const next = { ...transform.value, ...changes };
  const terms = offeredTerms(next, ticked).filter((term) => ticked.includes(term));
  const isWhole = terms.join() === polynomialTerms(next.degree, inputs.value, next.mixed).join();
  edit({ transform: { ...next, terms: isWhole ? null : terms } });
}

/** Ticks all of a polynomial, and keeps the typed terms. @param {{degree?: number, mixed?: boolean}} changes */
export function setPolynomial(changes) {
  const { degree, mixed } = { ...transform.value, ...changes };
  // Too many terms to tick. The server is asked for the whole degree, and says how many it makes.
  if (degree > highestListedDegree(inputs.value, mixed))
    return edit({ transform: { ...transform.value, ...changes, terms: null } });
  const ownTerms = activeTerms.value.filter((term) => transform.value.typed.includes(term));
  setTerms([...polynomialTerms(degree, inputs.value, mixed), ...ownTerms], changes);
}
