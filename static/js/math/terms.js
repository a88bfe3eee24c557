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
 * The names of Φ_Q's terms, in the server's order.
 * @param {number} degree
 * @param {1 | 2} inputs
 */
export function polynomialTerms(degree, inputs) {
  /** @type {(name: string, power: number) => string[]} */
  const factor = (name, power) => (power === 0 ? [] : [power === 1 ? name : `${name}^${power}`]);
  const terms = ["1"];
  for (let total = 1; total <= degree; total++) {
    for (let second = 0; second <= (inputs === 2 ? total : 0); second++) {
      terms.push([...factor("x1", total - second), ...factor("x2", second)].join("*"));
    }
  }
  return terms;
}
