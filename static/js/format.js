// Numbers and terms as the page writes them, and as people type them.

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
 * Takes fractions, and the full-width digits of Chinese keyboards. A comma marks thousands where it can,
 * as in 1,000, and decimals elsewhere, as in 0,125 and 1,5.
 * @param {string} text
 * @returns {number} NaN if it is none
 */
export function parseNumber(text) {
  const plain = text.replace(/[！-～]/g, (wide) => wide.normalize("NFKC")).replaceAll("−", "-");
  const [top, bottom = 1, ...more] = plain.split("/").map((part) => {
    const digits = part.trim();
    if (/^[-+]?[1-9]\d{0,2}([,\s]\d{3})+(\.\d*)?$/.test(digits)) return Number(digits.replace(/[,\s]/g, ""));
    return digits ? Number(digits.replace(/[,。]/, ".")) : Number.NaN;
  });
  return more.length ? Number.NaN : top / bottom;
}

/**
 * An error measure: three decimals, unless they would hide it.
 * @param {number} value
 */
export function formatError(value) {
  if (value < 1e-20) return "0.000";
  // In binary, 3/80 is a little under 0.0375, and would be rounded down.
  const nudged = value * (1 + 1e-12);
  return value >= 0.001 && value < 100 ? nudged.toFixed(3) : formatNumber(nudged);
}

/** Three decimals would hide the differences between small means. @param {number} value */
export const formatMean = (value) => (value >= 0.001 && value < 0.1 ? value.toFixed(4) : formatError(value));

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

/**
 * The way back from `formatTerm`: "x₁²x₂" becomes "x1^2*x2". It takes full-width brackets too.
 * @param {string} text
 */
export const plainTerm = (text) =>
  text
    .replace(/[⁰¹²³⁴-⁹]+/g, "^$&")
    .normalize("NFKC")
    .replaceAll("−", "-")
    .replaceAll("π", "pi")
    .replace(/[·×]/g, "*")
    .replace(/(?<=(?:[\d)]|pi)\|*)(?=x\d)/g, "*")
    .trim();
