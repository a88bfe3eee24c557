/** Tables as CSV files that a spreadsheet opens safely. */

/** @typedef {string | number | boolean | null | undefined} Cell */

// Without a byte-order mark, Excel reads UTF-8 in the computer's local encoding.
const BYTE_ORDER_MARK = "\ufeff";

/** A spreadsheet would run such text as a formula, or swallow its first character. */
const NEEDS_APOSTROPHE = /^[=+\-@\t\r']/;

/** Separators of any dialect, a comment mark, or padding that a reader would trim. */
const NEEDS_QUOTES = /[",;\t\r\n#]|^[\s%/`]|\s$/;

/** @param {Cell} cell */
function toField(cell) {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = NEEDS_APOSTROPHE.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/**
 * Numbers are written in full, so they read back exactly. Null is a blank cell.
 * @param {Cell[][]} rows
 */
export function toCsv(rows) {
  const lines = rows.map((row) => `${row.map(toField).join(",")}\r\n`);
  return new Blob([BYTE_ORDER_MARK, lines.join("")], { type: "text/csv;charset=utf-8" });
}

/** @typedef {{[name: string]: Cell[] | Columns | null | undefined}} Columns a group's name leads its columns' names */

/** `{e_in: {squared: […]}}` is the column e_in_squared. @type {(columns: Columns, prefix?: string) => Cell[][]} */
const headed = (columns, prefix = "") =>
  Object.entries(columns).flatMap(([name, part]) =>
    Array.isArray(part) ? [[prefix + name, ...part]] : headed(part ?? {}, `${prefix}${name}_`),
  );

/** @param {Columns} columns */
export function columnsToCsv(columns) {
  const all = headed(columns);
  return toCsv(all[0].map((_, row) => all.map((column) => column[row])));
}
