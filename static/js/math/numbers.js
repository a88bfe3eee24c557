// Arithmetic that JavaScript lacks.

/** @type {(value: number, range: number[]) => number} */
export const clamp = (value, [low, high]) => Math.min(Math.max(value, low), high);

/** @param {number[] | Float64Array} values */
export const sum = (values) => /** @type {number[]} */ (values).reduce((a, b) => a + b, 0);

/** @param {number[] | Float64Array} values */
export const mean = (values) => sum(values) / values.length;

/** @type {(a: number[] | Float64Array, b: ArrayLike<number>) => number} */
export const dot = (a, b) => sum(a.map((value, at) => value * b[at]));

/** `count` even steps from one end of a range to the other. @type {(range: number[], count: number) => number[]} */
export const spaced = ([low, high], count) =>
  Array.from({ length: count }, (_, index) => low + (index / (count - 1)) * (high - low));

/** @param {any} value */
export const isWhole = (value, low = 0, high = Infinity) =>
  Number.isInteger(value) && value >= low && value <= high;
