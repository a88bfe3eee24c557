// Numbers and terms as the page writes them.

/** @param {string} text */
const withMinusSign = (text) => text.replaceAll("-", "−");

/**
 * `digits` significant digits, with no trailing zeros.
 * @param {number} value
 */
export function formatNumber(value, digits = 3) {
  if (Number.isNaN(value)) return "—";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e6)) {
    return withMinusSign(Number(value.toPrecision(digits)).toExponential().replace("+", ""));
  }
  return withMinusSign(String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits))));
}

/**
 * An error measure: three decimals, unless they would hide it.
 * @param {number} value
 */
export function formatError(value) {
  if (value < 1e-20) return "0.000";
  return value >= 0.001 && value < 100 ? value.toFixed(3) : formatNumber(value).replace("−", "-");
}

/** @param {number} share */
export const formatPercent = (share) => `${formatNumber(share * 100)}%`;

/** @param {ArrayLike<number>} values */
export const formatVector = (values) => `(${Array.from(values, (value) => formatNumber(value)).join(", ")})`;

/** @param {number | string} digits */
export const subscript = (digits) => String(digits).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);

/** @param {string} digits */
const superscript = (digits) => digits.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);

/**
 * "x1^2*x2" becomes "x₁²x₂".
 * @param {string} term
 */
export function formatTerm(term) {
  return withMinusSign(term)
    .replace(/\s+/g, "")
    .replace(/x(\d+)/g, (_, index) => `x${subscript(index)}`)
    .replace(/(?<!\^[^+−*/]*)\^(\d+)(?![\d.^e])/g, (_, power) => superscript(power))
    .replace(/abs\(([^()]*)\)/g, "|$1|")
    .replaceAll("pi", "π")
    .replace(/(?<![/^][^+−*]*)\*(?=x)/g, "")
    .replaceAll("*", "·");
}
