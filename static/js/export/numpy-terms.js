// A term as a numpy expression. It is rebuilt from its parsed form, so nothing typed is ever pasted as code.

/** @typedef {{code: string, binding: number, isConstant: boolean}} Expression */

const ATOM = 5;
/** @type {Record<string, number>} */
const BINDING = { "+": 1, "-": 1, "*": 2, "/": 2, neg: 3, "^": 4 };

/**
 * @param {Expression} expression
 * @param {number} least the binding that needs no brackets
 */
const operand = ({ code, binding }, least) => (binding < least ? `(${code})` : code);

/**
 * @param {string} operator
 * @param {Expression} left
 * @param {Expression} right
 * @returns {Expression}
 */
function combine(operator, left, right) {
  const [binding, isConstant] = [BINDING[operator], left.isConstant && right.isConstant];
  // On plain numbers Python differs from numpy: 1 / 0 is an error, and 9**9**9 an endless whole number.
  if (isConstant && (operator === "^" || (operator === "/" && !Number(right.code)))) {
    const name = operator === "^" ? "float_power" : "divide";
    return { code: `np.${name}(${left.code}, ${right.code})`, binding: ATOM, isConstant };
  }
  const code =
    operator === "^"
      ? `${operand(left, ATOM)}**${operand(right, ATOM)}`
      : `${operand(left, binding)} ${operator} ${operand(right, binding + 1)}`;
  return { code, binding, isConstant };
}

/**
 * One column of Z, from the arrays x1 and x2.
 * @param {import("../math/terms.js").Postfix} postfix
 */
export function numpyTerm(postfix) {
  /** @type {Expression[]} */
  const stack = [];
  const pop = () => /** @type {Expression} */ (stack.pop());
  for (const token of postfix) {
    if (typeof token === "number" || token === "pi") {
      stack.push({ code: token === "pi" ? "np.pi" : String(token), binding: ATOM, isConstant: true });
    } else if (/^x\d+$/.test(token)) {
      stack.push({ code: token, binding: ATOM, isConstant: false });
    } else if (token === "neg") {
      const inner = pop();
      stack.push({ ...inner, code: `-${operand(inner, BINDING.neg + 1)}`, binding: BINDING.neg });
    } else if (token in BINDING) {
      const right = pop();
      stack.push(combine(token, pop(), right));
    } else {
      const inner = pop();
      stack.push({ ...inner, code: `np.${token}(${inner.code})`, binding: ATOM });
    }
  }
  const { code, isConstant } = pop();
  if (!isConstant) return code;
  return code === "1" ? "np.ones(len(X))" : `np.full(len(X), float(${code}))`;
}
