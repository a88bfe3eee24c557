// The name of the curve w·Φ(x) = 0, when Φ has degree two.
import { polynomialTerms } from "./terms.js";

/** @typedef {"circle" | "ellipse" | "hyperbola" | "parabola" | "lines" | "line" | "point" | "empty"} Conic */

/** @typedef {number[]} Quadratic the coefficients of Φ₂'s terms; NaN among them if there is no such form */

const QUADRATIC_TERMS = polynomialTerms(2, 2);

/** @type {(term: string | number, size?: number) => Quadratic} */
const multipleOf = (term, size = 1) => QUADRATIC_TERMS.map((other) => (other === term ? size : 0));
const NO_QUADRATIC = multipleOf("1", Number.NaN);

/** @param {Quadratic} p */
const degreeOf = (p) => [0, 1, 1, 2, 2, 2][p.findLastIndex((size) => size !== 0)] ?? 0;

/** @type {(p: Quadratic, q: Quadratic) => Quadratic} */
function times(p, q) {
  if (degreeOf(p) + degreeOf(q) > 2) return NO_QUADRATIC;
  const ofLinearParts = [0, 0, 0, p[1] * q[1], p[1] * q[2] + p[2] * q[1], p[2] * q[2]];
  return ofLinearParts.map((size, slot) => (slot ? size + p[0] * q[slot] + p[slot] * q[0] : p[0] * q[0]));
}

/** @type {Record<string, (p: Quadratic, q: Quadratic) => Quadratic>} */
const OPERATIONS = {
  "+": (p, q) => p.map((size, slot) => size + q[slot]),
  "-": (p, q) => p.map((size, slot) => size - q[slot]),
  "*": times,
  "/": (p, q) => (degreeOf(q) ? NO_QUADRATIC : p.map((size) => size / q[0])),
  "^": (p, q) => (!degreeOf(q) && [multipleOf("1"), p, times(p, p)][q[0]]) || NO_QUADRATIC,
};

/**
 * Multiplies a term out, so that x1*x1 and (x1-0.5)^2 count however they are written.
 * @param {import("./terms.js").Postfix} postfix
 */
function expand(postfix) {
  /** @type {Quadratic[]} */
  const stack = [];
  for (const token of postfix) {
    if (typeof token === "number" || token === "pi")
      stack.push(multipleOf("1", token === "pi" ? Math.PI : token));
    else if (QUADRATIC_TERMS.includes(token)) stack.push(multipleOf(token));
    else if (token === "neg") stack.push(times(stack.splice(-1)[0], multipleOf("1", -1)));
    else if (token in OPERATIONS) {
      const [left, right] = stack.splice(-2);
      stack.push(OPERATIONS[token](left, right));
    } else return NO_QUADRATIC;
    if (stack[stack.length - 1].some(Number.isNaN)) return NO_QUADRATIC;
  }
  return stack[0];
}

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
 * @param {Hypothesis} hypothesis
 * @param {import("./terms.js").Postfix[]} postfix needed for terms that are not Φ₂'s own
 * @returns {Conic | null} null unless there is one boundary, and the highest degree of a term is two
 */
export function conicOf({ kind, terms, weights, scaling }, postfix) {
  if (kind !== "sign" && kind !== "logistic") return null;
  const forms = terms.map((term, index) =>
    QUADRATIC_TERMS.includes(term) ? multipleOf(term) : expand(postfix[index]),
  );
  if (forms.includes(NO_QUADRATIC) || !forms.some((form) => degreeOf(form) === 2)) return null;
  const [f, d, e, a, b, c] = QUADRATIC_TERMS.map((_, slot) =>
    forms.reduce((sum, form, term) => sum + form[slot] * weights[term], 0),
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
