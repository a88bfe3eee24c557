// A test file whose columns or labels are not called what the training file calls them.
import { t } from "../i18n.js";
import { Select } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { columnName, columnOptions } from "./reading.js";

/** @typedef {import("./reading.js").Table} Table */
/** @typedef {Map<string, string>} Renamed from a test label to the training class that it stands for */

const MOST_LABELS_LISTED = 10;

/**
 * @param {Table} test
 * @param {Renamed} renamed
 * @returns {Table}
 */
export const withLabels = (test, renamed) =>
  renamed.size ? { ...test, y: test.y.map((label) => renamed.get(String(label)) || label) } : test;

/**
 * Shown once a column is not found by its name, or its position is in doubt.
 * @param {{training: Table, test: Table, matched: string[], onChange: (matched: string[]) => void}} props
 */
export function ColumnMatches({ training, test, matched, onChange }) {
  const isInDoubt =
    test.problem?.type === "unknown_column" || test.notes.some(({ code }) => code === "test_width");
  if (!isInDoubt && !matched.length) return null;
  const options = columnOptions(test);
  const names = [...training.input_columns, training.target];
  const found = matched.length ? matched : test.target ? [...test.input_columns, test.target] : names;
  const selects = names.map((name, role) => {
    const value = test.columns.includes(found[role]) ? found[role] : "";
    return html`<${Select} label=${columnName(training, name)} help=${t("import.match.column")} testid="import-test-column-${role}"
      options=${value ? options : [{ value: "", label: t("import.match.choose") }, ...options]} value=${value}
      onChange=${(/** @type {string} */ to) => onChange(found.with(role, to))} />`;
  });
  return html`<p class="muted small">${t("import.match.column")}</p><div class="import-guesses">${selects}</div>`;
}

/** @param {{training: Table, test: Table, renamed: Renamed, onChange: (renamed: Renamed) => void}} props */
export function LabelMatches({ training, test, renamed, onChange }) {
  const known = new Set(training.classes?.map(String));
  const unknown = [...new Set(test.y.map(String))].filter((label) => known.size && !known.has(label));
  const unmatched = unknown.filter((label) => !known.has(renamed.get(label) ?? ""));
  if (!unknown.length) return null;
  /** @param {string[]} labels */
  const listed = (labels) =>
    labels.slice(0, MOST_LABELS_LISTED).join(t("import.comma")) +
    (labels.length > MOST_LABELS_LISTED ? "…" : "");
  const classes = [...known].slice(0, 20 * MOST_LABELS_LISTED).map((value) => ({ value, label: value }));
  const options = [{ value: "", label: t("import.match.other") }, ...classes];
  /** @type {(label: string, at: number) => unknown} */
  const select = (
    label,
    at,
  ) => html`<${Select} label=${label} help=${t("import.match.label")} testid="import-test-label-${at}" options=${options}
    value=${renamed.get(label) ?? ""} onChange=${(/** @type {string} */ to) => onChange(new Map(renamed).set(label, to))} />`;
  const words = { labels: listed(unmatched), classes: listed([...known]) };
  return html`
    ${unmatched.length > 0 && html`<p class="note warning" role="alert" data-testid="import-test-labels">${t("import.match.unknown", words)}</p>`}
    <div class="import-guesses">${unknown.slice(0, MOST_LABELS_LISTED).map(select)}</div>`;
}
