// What the reader found in one file: its guesses, its doubts and the rows that it left out.
import { describeError, describeNote } from "../api.js";
import { subscript } from "../format.js";
import { t } from "../i18n.js";
import { Checkbox, LabelledNumber, Select, worded } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { columnName, isNaWord } from "./reading.js";

/** @typedef {import("./reading.js").Table} Table */
/** @typedef {import("./reading.js").Query} Query */
/** @typedef {{table: Table, query: Query, onChange: (changes: Query) => void, testid: string}} Props */

const MOST_SKIPPED_LISTED = 500;
const MOST_COLUMNS_SHOWN = 40;

/** @type {Record<string, string>} */
const ENCODINGS = {
  "utf-8": "UTF-8",
  "utf-16": "UTF-16",
  gb18030: "GBK / GB18030",
  big5: "Big5",
  cp1252: "Latin-1 / Windows-1252",
  cp1250: "Windows-1250",
  cp1251: "Windows-1251",
  cp932: "Shift JIS",
  cp949: "EUC-KR",
  mac_roman: "Mac Roman",
};
/** @type {Record<string, string>} */
const SIGNS = { ",": "comma", ";": "semicolon", "\t": "tab", " ": "space", "|": "pipe", ".": "point" };

/** Doubts that the student settles among the guesses, which are therefore unfolded. */
const SETTLED_BY_OPTIONS = [
  "ambiguous_dates",
  "ambiguous_decimal",
  "guessed_decimal",
  "header_mismatch",
  "missing_code",
  "no_numbers",
  "numbered_header",
  "one_column",
  "possible_header",
  "similar_labels",
  "summary_name",
  "summary_row",
  "wrong_encoding",
  "year_header",
];

/** @param {string} sign */
const signName = (sign) => (SIGNS[sign] ? t(`import.sign.${SIGNS[sign]}`) : sign);
/** @param {string} name */
const encodingName = (name) => ENCODINGS[name] ?? name;
/** @param {string} name of an option that is true or false */
const yesOrNo = (name) => ({
  name,
  values: ["true", "false"],
  word: (/** @type {string} */ value) => t(`import.${name}.${value}`),
});

/** @param {Props} props */
function Guesses({ table, query, onChange, testid }) {
  const doubts = [table.problem?.type, ...table.notes.map(({ code }) => code)];
  const hasSummary =
    doubts.some((code) => code?.startsWith("summary_")) ||
    table.skipped.some(({ reason }) => reason === "summary");
  const hasNa = table.skipped.some(({ column, value }) => column === table.target && isNaWord(value));
  const gap = query.missing ?? table.notes.find(({ code }) => code === "missing_code")?.params.value;
  /** @type {({name: string, values: string[], word: (value: string) => string} | false | null)[]} */
  const all = [
    table.sheets && { name: "sheet", values: table.sheets, word: String },
    !table.sheets && { name: "encoding", values: Object.keys(ENCODINGS), word: encodingName },
    !table.sheets && { name: "delimiter", values: [",", ";", "\t", " ", "|"], word: signName },
    { name: "decimal", values: [".", ","], word: signName },
    table.format !== "libsvm" && table.format !== "arff" && yesOrNo("header"),
    (table.day_first !== null || "day_first" in query) && yesOrNo("day_first"),
    (hasSummary || "skip_summaries" in query) && yesOrNo("skip_summaries"),
  ];
  const selects = all.map((choice) => {
    if (!choice) return null;
    const { name, values, word } = choice;
    const found = table[/** @type {keyof Table} */ (name)] ?? null;
    const isKnown = query[name] === undefined && found !== null;
    const guess = isKnown ? t("import.guessed", { value: word(String(found)) }) : t("import.guess");
    const options = [{ value: "", label: guess }, ...values.map((value) => ({ value, label: word(value) }))];
    return html`<${Select} ...${worded(`import.${name}`)} testid="${testid}-${name}" options=${options}
      value=${query[name] ?? ""} onChange=${(/** @type {string} */ value) => onChange({ [name]: value || undefined })} />`;
  });
  const isInDoubt =
    (hasNa && table.task !== "regression") ||
    doubts.some((code) => code && SETTLED_BY_OPTIONS.includes(code));
  /** @param {HTMLDetailsElement | null} details */
  const unfoldInDoubt = (details) => {
    if (details && isInDoubt) details.open = true;
  };
  return html`<details ref=${unfoldInDoubt}>
    <summary title=${t("import.guesses.help")} data-testid="${testid}-guesses">${t("import.guesses")}</summary>
    <div class="import-guesses">
      ${selects}
      <${LabelledNumber} ...${worded("import.skip")} testid="${testid}-skip" value=${query.skip ?? 0} min=${0} max=${1e6} isWhole
        onChange=${(/** @type {number} */ skip) => onChange({ skip })} />
      <${Checkbox} ...${worded("import.merge")} testid="${testid}-merge" checked=${Boolean(query.merge_labels)}
        onChange=${(/** @type {boolean} */ merge_labels) => onChange({ merge_labels })} />
      ${
        (hasNa || query.keep_na) &&
        html`<${Checkbox} ...${worded("import.keepNa")} testid="${testid}-keep-na" checked=${Boolean(query.keep_na)}
          onChange=${(/** @type {boolean} */ keep_na) => onChange({ keep_na })} />`
      }
      ${
        gap !== undefined &&
        html`<${Checkbox} label=${t("import.missing", { value: gap })} help=${t("import.missing.help")} testid="${testid}-missing" checked=${query.missing !== undefined}
          onChange=${(/** @type {boolean} */ isGap) => onChange({ missing: isGap ? String(gap) : undefined })} />`
      }
    </div>
  </details>`;
}

/** @param {{table: Table, testid: string}} props */
function SkippedRows({ table, testid }) {
  const { skipped } = table;
  if (!skipped.length) return null;
  const entries = skipped.slice(0, MOST_SKIPPED_LISTED).map(({ line, reason, column = "", value }) => {
    const why = t(`import.reason.${reason}`, { column: columnName(table, column), value });
    return html`<li>${t("import.skipped.line", { line, why })}</li>`;
  });
  const more = skipped.length - entries.length;
  return html`<details class="import-skipped" data-testid="${testid}-skipped" open=${skipped.length <= 3 || !table.y.length}>
    <summary title=${t("import.skipped.help")}>${t("import.skipped", { count: skipped.length })}</summary>
    <ul tabindex="0">${entries}${more > 0 && html`<li>${t("import.skipped.more", { count: more })}</li>`}</ul>
  </details>`;
}

/** @param {Omit<Props, "table"> & {reading: import("./reading.js").Reading}} props */
export function Findings({ reading, ...props }) {
  const { table, error } = reading;
  const hasOptions =
    table && (table.format || table.problem?.type === "wrong_encoding" || props.query.encoding);
  return html`
    ${error && html`<p class="note warning" role="alert" data-testid="${props.testid}-problem">${describeError(error)}</p>`}
    ${table?.notes.map((note) => html`<p class="note" data-testid="${props.testid}-note">${describeNote(note)}</p>`)}
    ${table && html`<${SkippedRows} table=${table} testid=${props.testid} />`}
    ${hasOptions && html`<${Guesses} table=${table} ...${props} />`}`;
}

/** The first rows, with the chosen columns marked. @param {{table: Table}} props */
export function SampleRows({ table }) {
  const { columns, inputs, target, sample } = table;
  if (!sample.length) return null;
  /** A column of text makes several inputs, as in x₂–x₄. @param {string} name */
  function roleOf(name) {
    const isMade = (/** @type {string} */ input) => !columns.includes(input) && input.startsWith(`${name}=`);
    const own = inputs.flatMap((input, at) =>
      input === name || isMade(input) ? `x${subscript(at + 1)}` : [],
    );
    return [...new Set([own[0], own.at(-1)])].join("–");
  }
  const roles = new Map(table.input_columns.map((name) => [name, roleOf(name)])).set(target, "y");
  const width = Math.max(...sample.map(({ cells }) => cells.length));
  const shown = [...Array(width).keys()].filter((at) => at < MOST_COLUMNS_SHOWN || roles.has(columns[at]));
  /** @param {number} at */
  const look = (at) => (roles.has(columns[at]) ? "chosen" : "");
  const heads = shown.map((at) => {
    const name =
      at < columns.length ? columnName(table, columns[at]) : t("import.column", { position: at + 1 });
    return html`<th scope="col" class=${look(at)}>${look(at) && html`<b>${roles.get(columns[at])}</b>`}${name}</th>`;
  });
  const skipped = new Set(table.skipped.map(({ line }) => line));
  const rows = sample.map(
    ({ line, cells }) => html`<tr class=${skipped.has(line) ? "skipped" : ""}>
      <th scope="row">${line}</th>${shown.map((at) => html`<td class=${look(at)}>${cells[at]}</td>`)}
    </tr>`,
  );
  return html`<div class="import-sample" tabindex="0" role="region" aria-label=${t("import.sample")} data-testid="import-sample">
    <table><thead><tr><th scope="col">${t("import.line")}</th>${heads}</tr></thead><tbody>${rows}</tbody></table>
  </div>`;
}
