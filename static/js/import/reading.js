// Asks the server to read a table, and tells a saved workspace from one.
import { useEffect, useState } from "preact/hooks";
import { ApiError, describeError, post } from "../api.js";
import { t } from "../i18n.js";
import { readWorkspace } from "../state/read-workspace.js";

/** @typedef {Record<string, string | number | boolean | undefined>} Query options of datasets/import */
/** @typedef {{line: number, reason: string, column?: string, value?: string}} Skipped */
/**
 * The answer of datasets/import. See docs/import.md.
 * @typedef {object} Table
 * @property {number[][]} X
 * @property {(number | string)[]} y
 * @property {string[]} columns
 * @property {string[]} kinds
 * @property {string[]} inputs
 * @property {string} target
 * @property {"classification" | "regression"} task
 * @property {(number | string)[] | null} classes
 * @property {string | null} format
 * @property {string | null} encoding
 * @property {string | null} delimiter
 * @property {string | null} decimal
 * @property {boolean | null} header
 * @property {boolean | null} day_first
 * @property {string | null} sheet
 * @property {string[] | null} sheets
 * @property {{line: number, cells: string[]}[]} sample
 * @property {Skipped[]} skipped
 * @property {import("../state/trainer.js").Note[]} notes
 * @property {import("../api.js").Refusal | null} problem
 */
/** @typedef {{table: Table | null, error: unknown, isCurrent: boolean}} Reading */

const WORKSPACE_FORMAT = "linear-lab-workspace";

/** A gap, unless `keep_na` makes it a class. @param {unknown} text */
export const isNaWord = (text) => /^(NA|N\/A|n\/a|NaN|nan|NULL|null)$/.test(String(text));

/**
 * @param {File} file
 * @returns {Promise<import("../state/workspace.js").Workspace | null>} null for any other kind of file
 * @throws {Error} whose message is ready to show
 */
export async function savedWorkspace(file) {
  const start = await file
    .slice(0, 1000)
    .text()
    .catch(() => Promise.reject(new Error(t("import.unreadable"))));
  const text = /^\s*\{/.test(start) ? await file.text() : "";
  if (!text.includes(WORKSPACE_FORMAT)) return null;
  let stored;
  try {
    stored = JSON.parse(text);
  } catch {
    throw new Error(t("workspace.damaged", { field: "JSON" }));
  }
  const { format, ...workspace } = stored;
  return format === WORKSPACE_FORMAT ? readWorkspace(workspace) : null;
}

/**
 * @param {File} file
 * @param {Query} query
 * @param {AbortSignal} cancel
 * @returns {Promise<Table>}
 */
export function readTable(file, query, cancel) {
  const given = Object.entries({ ...query, pass_over: true, preview: true }).filter(
    ([, value]) => value !== undefined,
  );
  const options = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return post(`datasets/import?${options}`, file, cancel);
}

/**
 * The same columns as in training: by name if both files have names, else by position.
 * @param {File} file
 * @param {Query} query
 * @param {(string | undefined)[]} matched the student's own choice for each input, and then for the target
 * @param {Table} training
 * @param {AbortSignal} cancel
 */
export async function readTestTable(file, query, matched, training, cancel) {
  // Where the labels are numbers, a stray word must be skipped, and not turn them all into text.
  const task = typeof training.y[0] === "string" ? "classification" : "regression";
  const alike = { day_first: training.day_first ?? undefined, keep_na: training.classes?.some(isNaWord) };
  /** @param {(name: string) => string | number} spell */
  const read = (spell) => {
    const names = [...training.inputs, training.target].map((name, role) => matched[role] ?? spell(name));
    const columns = { inputs: names.slice(0, -1).join(), target: names.at(-1) };
    return readTable(file, { ...alike, ...query, ...columns, task }, cancel);
  };
  const byName = training.header ? await read((name) => name) : null;
  if (!byName?.header) {
    const test = await read((name) => training.columns.indexOf(name) + 1);
    const params = { columns: test.columns.length, expected: training.columns.length };
    if (!test.problem && !matched.length && params.columns !== params.expected)
      test.notes.push({ code: "test_width", message: t("note.test_width", params), params });
    return test;
  }
  // An index that no line of a LIBSVM file has is 0 throughout. Column 1 holds its place.
  const isSparse = training.format === "libsvm" && byName.format === "libsvm";
  const absent = training.inputs.map(
    (name, role) => isSparse && !matched[role] && !byName.columns.includes(name),
  );
  if (!absent.includes(true)) return byName;
  const test = await read((name) => (byName.columns.includes(name) ? name : 1));
  return { ...test, X: test.X.map((row) => row.map((x, role) => (absent[role] ? 0 : x))) };
}

/**
 * Keeps the last outcome on show until the next one is in.
 * @param {((cancel: AbortSignal) => Promise<Table>) | null} read
 * @param {unknown[]} dependencies
 * @returns {Reading}
 */
export function useReading(read, dependencies) {
  const [last, setLast] = useState(
    /** @type {{table: Table | null, error: unknown, of: unknown[]}} */ ({
      table: null,
      error: null,
      of: [],
    }),
  );
  useEffect(() => {
    const outdated = new AbortController();
    /** @type {(table: Table | null, error: unknown) => void} */
    const finish = (table, error) => {
      if (!outdated.signal.aborted) setLast({ table, error, of: dependencies });
    };
    if (!read) finish(null, null);
    read?.(outdated.signal).then(
      (table) => finish(table, table.problem && new ApiError(422, [table.problem])),
      (error) => finish(null, error),
    );
    return () => outdated.abort();
  }, dependencies);
  return { ...last, isCurrent: dependencies.every((value, index) => value === last.of[index]) };
}

/** @param {Reading} reading */
export const usable = ({ table, error }) => (error ? null : table);

/** @param {Reading} reading */
export const problemOf = ({ error }) => (error ? describeError(error) : null);

/**
 * The server names a column that has no name by its position.
 * @param {Table} table
 * @param {string} name
 */
export const columnName = ({ columns }, name) =>
  name === String(columns.indexOf(name) + 1) ? t("import.column", { position: name }) : name;
