// Values as JSON or Python source. Users' text enters a snippet only through here, so it stays text.

const LINE_WIDTH = 84;
const INDENT = "    ";

/** Characters that a terminal would act on, or that would hide or reorder what follows them. */
const INVISIBLE = /[\u007f-\u009f\u200b-\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;

/** @type {Record<string, string>} */
const PYTHON_WORDS = { true: "True", false: "False", null: "None" };

/** @param {string} letter */
const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;

/**
 * @param {string[]} items
 * @returns {string[]} as many on each line as fit
 */
function fillLines(items) {
  /** @type {string[]} */
  const lines = [];
  for (const item of items) {
    const last = lines.at(-1);
    if (last && last.length + item.length < LINE_WIDTH - 10) lines[lines.length - 1] += `, ${item}`;
    else lines.push(item);
  }
  return lines;
}

/**
 * @param {unknown} value
 * @param {"json" | "python"} syntax
 * @returns {string}
 */
export function literal(value, syntax = "python") {
  if (typeof value !== "object" || value === null) {
    // A JSON string is a Python string too.
    const text = JSON.stringify(value).replace(INVISIBLE, escaped);
    return (syntax === "python" && PYTHON_WORDS[text]) || text;
  }
  const isList = Array.isArray(value);
  const items = isList
    ? value.map((item) => literal(item, syntax))
    : Object.entries(value).map(([key, item]) => `${literal(key, syntax)}: ${literal(item, syntax)}`);
  const [open, close] = isList ? "[]" : "{}";
  const flat = items.join(", ");
  if (flat.length < LINE_WIDTH - 16 && !flat.includes("\n")) return open + flat + close;
  return `${open}\n${indent((isList ? fillLines(items) : items).join(",\n"))}\n${close}`;
}

/** @param {string} code */
export const indent = (code) => code.replace(/^(?=.)/gm, INDENT);
