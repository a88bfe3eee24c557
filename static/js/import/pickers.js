// Which columns, and which classes, become the points.
import { t } from "../i18n.js";
import { CLASS_SLOTS } from "../state/workspace.js";
import { Checkbox, Choice, Select, withPick, worded, wordedOptions } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { columnName, columnOptions } from "./reading.js";
import { largestFirst } from "./to-workspace.js";

/** @typedef {import("./reading.js").Table} Table */
/** @typedef {import("./to-workspace.js").ClassChoice} ClassChoice */
/** @typedef {{inputs?: string[], target?: string, task?: string}} ColumnChoice what is left out is guessed */

const MOST_CLASSES_LISTED = 200;
const MOST_COLUMNS_LISTED = 200;

/** @param {{table: Table, chosen: ColumnChoice, onChange: (chosen: ColumnChoice) => void}} props */
export function ColumnPickers({ table, chosen, onChange }) {
  const { inputs = table.input_columns, target = table.target, task = table.task } = chosen;
  const [first = "", second = "", ...more] = inputs;
  const columns = columnOptions(table);
  const none = { value: "", label: t("import.none") };

  /**
   * A column that already has another role trades places.
   * @param {number} role
   */
  const pick = (role) => (/** @type {string} */ name) => {
    const roles = [first, second, target, ...more];
    const after = roles.map((old, at) => (at === role ? name : name && old === name ? roles[role] : old));
    const picked = after.filter((name, at) => name && at !== 2);
    const areGuessed = role === 2 && !chosen.inputs;
    onChange({
      inputs: areGuessed || !picked.length ? undefined : picked,
      target: after[2] || undefined,
      task: after[2] === target ? chosen.task : undefined,
    });
  };
  const tasks = wordedOptions("import", ["classification", "regression"]);
  return html`
    <${Select} ...${worded("import.x1")} testid="import-x1"
      options=${first ? columns : [none, ...columns]} value=${first} onChange=${pick(0)} />
    <${Select} ...${worded("import.x2")} testid="import-x2"
      options=${[none, ...columns]} value=${second} onChange=${pick(1)} />
    <${Select} ...${worded("import.target")} testid="import-target"
      options=${columns} value=${target} onChange=${pick(2)} />
    <div class="field">
      <span>${t("import.task")}</span>
      <${Choice} label=${t("import.task")} testid="import-task" options=${tasks} value=${task}
        onChange=${(/** @type {string} */ task) => onChange({ ...chosen, task })} />
    </div>`;
}

/**
 * A tick for each further column of numbers, or of a few words.
 * @param {{table: Table, chosen: ColumnChoice, onChange: (chosen: ColumnChoice) => void}} props
 */
export function MoreInputs({ table, chosen, onChange }) {
  const { inputs = table.input_columns, target = table.target } = chosen;
  const [first, more] = [inputs.slice(0, 2), inputs.slice(2)];
  const offered = table.columns
    .filter(
      (name, at) => table.kinds[at] === "number" || table.categories.includes(name) || more.includes(name),
    )
    .filter((name) => name !== target && !first.includes(name))
    .slice(0, MOST_COLUMNS_LISTED);
  if (!offered.length) return null;
  /** @param {(name: string) => boolean} isTicked */
  const take = (isTicked) => onChange({ ...chosen, target, inputs: [...first, ...offered.filter(isTicked)] });
  const hasAll = more.length >= offered.length;
  /** @param {string} name */
  const tick = (
    name,
  ) => html`<${Checkbox} key=${name} label=${columnName(table, name)} help=${t("import.more.help")} testid="import-input-${name}"
    checked=${more.includes(name)} onChange=${(/** @type {boolean} */ isTicked) => take((other) => (other === name ? isTicked : more.includes(other)))} />`;
  return html`<div class="import-more" role="group" aria-label=${t("import.more")}>
    <p>
      <span data-testid="import-input-count">${t("import.more.count", { used: inputs.length, count: offered.length + first.length })}</span>
      <button type="button" data-testid="import-all-inputs" title=${t("import.more.help")}
        onClick=${() => take(() => !hasAll)}>${t(hasAll ? "import.more.none" : "import.more.all")}</button>
    </p>
    <div>${offered.map(tick)}</div>
  </div>`;
}

/** Says what each column of text has become. @param {{table: Table}} props */
export function TextInputs({ table }) {
  const made = table.inputs.filter((name) => !table.columns.includes(name));
  if (!made.length) return null;
  const inputs = made.join(t("import.comma"));
  return html`<p class="note" data-testid="import-encoded">${t("import.encoded", { inputs })}</p>`;
}

/** @param {{counts: Map<string, number>, choice: ClassChoice, onChange: (choice: ClassChoice) => void}} props */
export function ClassPickers({ counts, choice, onChange }) {
  if (counts.size < 2) return null;
  const fitsAll = counts.size <= CLASS_SLOTS;
  const ways = [...(fitsAll ? ["all"] : []), "two", "rest"].map((value) => ({
    value,
    label: t(`import.keep.${value}`, { count: counts.size }),
    help: t(`import.keep.${value}.help`),
  }));
  const listed = new Set(largestFirst(counts).slice(0, MOST_CLASSES_LISTED));
  const classes = [...counts]
    .filter(([name]) => listed.has(name))
    .map(([value, count]) => ({ value, label: `${value} (${count})` }));
  const { keep, positive, negative } = choice;
  /** @type {(side: number) => (name: string) => void} */
  const pick = (side) => (name) => {
    const [plus, minus] = withPick([positive, negative], side, name);
    onChange({ keep, positive: plus, negative: minus });
  };
  const positivePicker = html`<${Select} ...${worded("import.positive")} testid="import-positive"
    options=${classes} value=${positive} onChange=${pick(0)} />`;
  if (counts.size === 2) return positivePicker;
  return html`
    <div class="field">
      <span>${t("import.keep")}</span>
      <${Choice} label=${t("import.keep")} testid="import-keep" options=${ways} value=${keep}
        onChange=${(/** @type {ClassChoice["keep"]} */ keep) => onChange({ ...choice, keep })} />
    </div>
    ${keep !== "all" && positivePicker}
    ${keep === "two" && html`<${Select} ...${worded("import.negative")} testid="import-negative" options=${classes} value=${negative} onChange=${pick(1)} />`}
    ${!fitsAll && html`<p class="muted small">${t("import.manyClasses", { count: counts.size, limit: CLASS_SLOTS })}</p>`}`;
}
