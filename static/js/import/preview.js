// A table as it would be imported, with every choice open.
import { useMemo, useRef, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { className, Mark } from "../plot/marks.js";
import { paintPoints } from "../plot/paint-points.js";
import { fittingView } from "../state/points.js";
import { classesOf } from "../state/workspace.js";
import { Button } from "../ui/controls.js";
import { FileButton } from "../ui/file-button.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";
import { ViewCanvas } from "../ui/small-scene.js";
import { fileName } from "./choosing.js";
import { Findings, SampleRows } from "./findings.js";
import { ColumnMatches, LabelMatches, withLabels } from "./matching.js";
import { ClassPickers, ColumnPickers, MoreInputs, TextInputs } from "./pickers.js";
import { readTable, readTestTable, usable, useReading } from "./reading.js";
import { countClasses, settleClasses, toData } from "./to-workspace.js";

/** @typedef {import("./reading.js").Query} Query */

/** Under these options the columns stay what they were. */
const KEEP_COLUMNS = ["day_first", "decimal", "keep_na", "merge_labels", "missing", "skip_summaries"];

/** @param {{data: Data}} props */
function Thumbnail({ data }) {
  const view = useMemo(() => fittingView({ ...data, inputs: Math.min(data.inputs, 2) }), [data]);
  /** @type {Painter} */
  function paint(frame) {
    paintPoints(frame, data, { points: data.test, radius: 2, opacity: 0.3 });
    paintPoints(frame, data);
  }
  const keys = (data.task === "classification" ? classesOf(data.y) : []).map((slot) => {
    const name = data.labels ? className(data.labels, slot) : ["−1", "+1"][slot];
    return html`<li><${Mark} slot=${slot} /><span>${name}</span></li>`;
  });
  return html`<figure class="import-figure">
    <${ViewCanvas} view=${view} paint=${paint} dependencies=${[data]} label=${t("import.figure")} data-testid="import-figure" />
    <ul data-testid="import-classes">${keys}</ul>
  </figure>`;
}

/**
 * Accounts for every row of a file.
 * @param {import("./reading.js").Table} table
 * @param {number} kept
 * @param {string} key
 */
function describeCounts({ y, skipped }, kept, key) {
  const counts = {
    [key]: kept,
    "import.count.other": y.length - kept,
    "import.count.skipped": skipped.length,
  };
  const shown = Object.entries(counts).filter(([name, count]) => count || name === key);
  return shown.map(([name, count]) => t(name, { count })).join(t("import.comma"));
}

/**
 * @param {{file: File, firstTest: File | null, onFiles: import("./choosing.js").OnFiles,
 *   onSwap: import("./choosing.js").OnFiles, onEdit: (file: File) => void,
 *   onImport: (data: Data, summary: string) => void}} props
 */
export function Preview({ file, firstTest, onFiles, onSwap, onEdit, onImport }) {
  const [query, setQuery] = useState(/** @type {Query} */ ({}));
  const [chosen, setChosen] = useState(/** @type {import("./pickers.js").ColumnChoice} */ ({}));
  const [classWish, setClassWish] = useState({});
  const [test, setTest] = useState({ file: firstTest, query: /** @type {Query} */ ({}) });
  const [matched, setMatched] = useState(/** @type {string[]} */ ([]));
  const [renamed, setRenamed] = useState(new Map());

  const reading = useReading(
    (cancel) => readTable(file, { ...query, ...chosen, inputs: chosen.inputs?.join() }, cancel),
    [query, chosen],
  );
  const table = usable(reading);
  // A choice of too many inputs is refused before the columns are known, and the pickers must stay to mend it.
  const lastPickable = useRef(reading.table);
  if (reading.table?.target || !chosen.inputs) lastPickable.current = reading.table;
  const pickable = lastPickable.current?.target ? lastPickable.current : null;
  const testFile = test.file;
  const testReading = useReading(
    testFile && table && ((cancel) => readTestTable(testFile, test.query, matched, table, cancel)),
    [test, matched, table],
  );
  const testTable = testReading.isCurrent ? usable(testReading) : null;
  const counts = useMemo(() => (table ? countClasses(table) : new Map()), [table]);
  const choice = useMemo(() => settleClasses(classWish, counts), [classWish, counts]);
  const data = useMemo(
    () => table && toData(table, testTable && withLabels(testTable, renamed), choice),
    [table, testTable, renamed, choice],
  );

  function forgetMatches() {
    setMatched([]);
    setRenamed(new Map());
  }
  /** @param {import("./pickers.js").ColumnChoice} columns */
  function choose(columns) {
    setChosen(columns);
    forgetMatches();
  }

  /** @param {Query} changes */
  function overrideGuess(changes) {
    setQuery({ ...query, ...changes });
    if (Object.keys(changes).some((name) => !KEEP_COLUMNS.includes(name))) choose({});
  }
  /** @param {File[]} files */
  function takeTest(files) {
    setTest({ file: files[0] ?? null, query: {} });
    forgetMatches();
  }

  const isBusy = !reading.isCurrent || !testReading.isCurrent;
  const counted = [
    table && data && describeCounts(table, data.y.length, "import.count.points"),
    testTable && data && describeCounts(testTable, data.test.y.length, "import.count.test"),
  ];
  const summary = counted.filter(Boolean).join(t("import.semicolon"));
  const canImport = data && !isBusy && !(testFile && !testTable);
  return html`<div class="stack" aria-busy=${isBusy}>
    <div class="import-file">
      <h3>${fileName(file)}</h3>
      ${!file.name && html`<${Button} words="import.edit" data-testid="import-edit" onClick=${() => onEdit(file)} />`}
      <${FileButton} words="import.another" testid="import-file" multiple onFiles=${onFiles} />
      ${!testFile && table && html`<${FileButton} words="import.test" testid="import-test-file" onFiles=${takeTest} />`}
    </div>
    ${
      pickable &&
      html`<div class="import-choices">
        <div class="stack">
          <${ColumnPickers} table=${pickable} chosen=${chosen} onChange=${choose} />
          <${ClassPickers} counts=${counts} choice=${choice} onChange=${setClassWish} />
        </div>
        ${data && html`<${Thumbnail} data=${data} />`}
      </div>`
    }
    ${pickable && html`<${MoreInputs} table=${pickable} chosen=${chosen} onChange=${choose} />`}
    ${table && html`<${TextInputs} table=${table} />`}
    <${Findings} reading=${reading} query=${query} onChange=${overrideGuess} testid="import" />
    ${reading.table && html`<${SampleRows} table=${reading.table} />`}
    ${
      testFile &&
      html`<div class="import-file import-test">
          <h3>${t("import.testFile", { name: fileName(testFile) })}</h3>
          <${Button} words="import.swap" data-testid="import-swap" onClick=${() => onSwap([testFile, file])} />
          <${IconButton} icon="close" label=${t("import.test.remove")} data-testid="import-test-remove" onClick=${() => takeTest([])} />
        </div>
        ${table && testReading.table && html`<${ColumnMatches} training=${table} test=${testReading.table} matched=${matched} onChange=${setMatched} />`}
        ${table && testTable && html`<${LabelMatches} training=${table} test=${testTable} renamed=${renamed} onChange=${setRenamed} />`}
        <${Findings} reading=${testReading} query=${test.query} testid="import-test"
          onChange=${(/** @type {Query} */ changes) => setTest({ ...test, query: { ...test.query, ...changes } })} />`
    }
    <div class="import-foot">
      <p role="status" data-testid="import-summary">${isBusy ? t("import.reading") : summary || t("import.untouched")}</p>
      <${Button} words="import.apply" class="primary" data-testid="import-apply" disabled=${!canImport} onClick=${() => data && onImport(data, summary)} />
    </div>
  </div>`;
}
