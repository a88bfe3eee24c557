// Asks the server to read a table, and tells a saved workspace from one.

import { ApiError, post } from "../api.js";
import { t } from "../i18n.js";
import { readWorkspace } from "../state/read-workspace.js";
import { useLoaded } from "../ui/use-loaded.js";

/** @typedef {Record<string, string | number | boolean | undefined>} Query options of datasets/import */
/** @typedef {{line: number, reason: string, column?: string, value?: string}} Skipped */
/**
 * The answer of datasets/import. See docs/import.md.
 * @typedef {object} Table
 * @property {number[][]} X
 * @property {(number | string)[]} y
 * @property {string[]} columns
 * @property {string[]} kinds
 * @property {string[]} categories
 * @property {string[]} inputs
 * @property {string[]} input_columns
 * @property {string} reading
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
 * @returns {Promise<Workspace | null>} null for any other kind of file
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
 * The server reads it as it read the training file.
 * @param {File} file
 * @param {Query} query
 * @param {string[]} matched the student's own choice for each input, and then for the target
 * @param {Table} training
 * @param {AbortSignal} cancel
 */
export function readTestTable(file, query, matched, training, cancel) {
  const columns = { inputs: matched.slice(0, -1).join() || undefined, target: matched.at(-1) };
  return readTable(file, { ...query, ...columns, like: training.reading }, cancel);
}

/**
 * Keeps the last outcome on show until the next one is in.
 * @param {((cancel: AbortSignal) => Promise<Table>) | null} read
 * @param {unknown[]} dependencies
 * @returns {Reading}
 */
export function useReading(read, dependencies) {
  const {
    value: table = null,
    error,
    isCurrent,
  } = useLoaded((cancel) => read?.(cancel) ?? null, dependencies);
  const refusal = table?.problem && new ApiError(422, [table.problem]);
  return { table, error: error ?? refusal, isCurrent };
}

/** @param {Reading} reading */
export const usable = ({ table, error }) => (error ? null : table);

/**
 * The server names a column that has no name by its position.
 * @param {Table} table
 * @param {string} name
 */
export const columnName = ({ columns }, name) =>
  name === String(columns.indexOf(name) + 1) ? t("import.column", { position: name }) : name;

/** @param {Table} table */
export const columnOptions = (table) =>
  table.columns.map((value) => ({ value, label: columnName(table, value) }));
