// Φ: the terms of a transform, evaluated from the postfix form that the server sends.

/** @typedef {(string | number)[]} Postfix */
/** @typedef {{center: number[], half_range: number[]}} Scaling */

/** @type {Record<string, (a: number) => number>} */
const UNARY = {
  neg: (a) => -a,
  abs: Math.abs,
  sqrt: Math.sqrt,
  exp: Math.exp,
  log: Math.log,
  sin: Math.sin,
  cos: Math.cos,
};

/** @type {Record<string, (a: number, b: number) => number>} */
const BINARY = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "^": (a, b) => (b === 2 ? a * a : a ** b),
};

/**
 * @param {Postfix} postfix
 * @param {Float64Array[]} inputs one column for each input
 */
function evaluate(postfix, inputs) {
  /** @type {Float64Array[]} */
  const stack = [];
  const pop = () => /** @type {Float64Array} */ (stack.pop());
  for (const token of postfix) {
    if (typeof token === "number" || token === "pi") {
      stack.push(new Float64Array(inputs[0].length).fill(token === "pi" ? Math.PI : token));
    } else if (token in UNARY) {
      stack.push(pop().map(UNARY[token]));
    } else if (token in BINARY) {
      const [right, left, operate] = [pop(), pop(), BINARY[token]];
      stack.push(left.map((value, row) => operate(value, right[row])));
    } else {
      stack.push(inputs[Number(token.slice(1)) - 1]);
    }
  }
  return pop();
}

/** Whether a term is no constant. @param {Postfix} postfix */
export const usesInputs = (postfix) => postfix.some((token) => /^x\d/.test(String(token)));

/**
 * Z, as one column for each term.
 * @param {Postfix[]} postfix
 * @param {Scaling | null | undefined} scaling
 * @param {number[][]} X
 */
export function transformColumns(postfix, scaling, X) {
  if (!X.length) return postfix.map(() => new Float64Array());
  const inputs = X[0].map((_, axis) => {
    const [center, halfRange] = [scaling?.center[axis] ?? 0, scaling?.half_range[axis] ?? 1];
    return new Float64Array(X.length).map((_, row) => (X[row][axis] - center) / halfRange);
  });
  return postfix.map((term) => evaluate(term, inputs));
}

/**
 * The highest Q at which Φ_Q has at most `most` terms. It has C(Q + d, d) of them, or 1 + Qd without products.
 * @param {number} inputs
 * @param {number} most by default the server's usual limit
 */
export function highestDegree(inputs, mixed = true, most = 500) {
  if (!mixed) return Math.floor((most - 1) / inputs);
  let degree = 0;
  for (let count = inputs + 1; count <= most; count = (count * (inputs + degree + 1)) / (degree + 1))
    degree++;
  return degree;
}

/** A degree that would pass this many terms is not listed: twenty inputs have millions of degree 8. */
const MOST_LISTED = 1001;

/** @param {number} inputs */
export const highestListedDegree = (inputs, mixed = true) => highestDegree(inputs, mixed, MOST_LISTED);

/**
 * The names of Φ_Q's terms, in the server's order.
 * @param {number} degree
 * @param {number} inputs
 */
export function polynomialTerms(degree, inputs, mixed = true) {
  /** The products of `total` inputs from x_first on. @type {(total: number, first: number) => string[][]} */
  function products(total, first) {
    if (!total || first > inputs) return total ? [] : [[]];
    return Array.from({ length: total + 1 }, (_, rest) => {
      if (!mixed && rest && rest < total) return [];
      const factor = rest === total ? [] : [`x${first}${total - rest > 1 ? `^${total - rest}` : ""}`];
      return products(rest, first + 1).map((others) => [...factor, ...others]);
    }).flat();
  }
  const length = Math.min(degree, highestListedDegree(inputs, mixed)) + 1;
  return Array.from({ length }, (_, total) =>
    products(total, 1).map((factors) => factors.join("*") || "1"),
  ).flat();
}
