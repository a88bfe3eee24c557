// The name of the curve w·Φ(x) = 0, when Φ has degree two.
import { polynomialTerms } from "./terms.js";

/** @typedef {"circle" | "ellipse" | "hyperbola" | "parabola" | "lines" | "line" | "point" | "empty"} Conic */

const QUADRATIC_TERMS = polynomialTerms(2, 2);

/**
 * Whether a sum is zero but for rounding, judged against the size of its parts.
 * @param {number[]} parts
 * @returns {number} the sign of the sum
 */
function signOfSum(...parts) {
  const sum = parts.reduce((a, b) => a + b);
  return Math.abs(sum) <= 1e-9 * Math.max(...parts.map(Math.abs)) ? 0 : Math.sign(sum);
}

/**
 * @param {import("./hypothesis.js").Hypothesis} hypothesis
 * @returns {Conic | null} null unless there is one boundary, on terms of Φ₂ with a square or a product among them
 */
export function conicOf({ kind, terms, weights, scaling }) {
  const slots = terms.map((term) =>
    QUADRATIC_TERMS.indexOf(term.replace(/\s/g, "").replace("x2*x1", "x1*x2")),
  );
  if ((kind !== "sign" && kind !== "logistic") || slots.includes(-1) || Math.max(...slots) < 3) return null;
  const [f, d, e, a, b, c] = QUADRATIC_TERMS.map((_, slot) =>
    slots.reduce((sum, used, term) => (used === slot ? sum + weights[term] : sum), 0),
  );
  if (a === 0 && b === 0 && c === 0) return d === 0 && e === 0 ? "empty" : "line";

  const discriminant = signOfSum(b * b, -4 * a * c);
  const determinant = signOfSum(4 * a * c * f, b * d * e, -a * e * e, -c * d * d, -f * b * b);
  if (discriminant > 0) return determinant === 0 ? "lines" : "hyperbola";
  if (discriminant === 0) {
    if (determinant !== 0) return "parabola";
    return /** @type {const} */ (["empty", "line", "lines"])[signOfSum(d * d, e * e, -4 * (a + c) * f) + 1];
  }
  if (determinant === 0) return "point";
  if (determinant === Math.sign(a)) return "empty";
  // Scaling stretches the axes unequally, and the name is for the student's units.
  const [across, up] = scaling?.half_range ?? [1, 1];
  return b === 0 && signOfSum(a / across ** 2, -c / up ** 2) === 0 ? "circle" : "ellipse";
}
