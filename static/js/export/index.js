// The Export dialog.
import { useState } from "preact/hooks";
import { t } from "../i18n.js";
import { openImport } from "../panels/dialogs.js";
import { data, evaluation } from "../state/store.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { download } from "../ui/download.js";
import { FileButton } from "../ui/file-button.js";
import { html } from "../ui/html.js";
import { Code } from "./code.js";
import { pointsCsv, saveWorkspace } from "./files.js";
import { picturePng } from "./picture.js";

/** @param {{name: string, children: Children}} props */
function Section({ name, children }) {
  return html`<section class="stack">
    <h3>${t(`export.${name}`)}</h3>
    <p class="muted small">${t(`export.${name}.about`)}</p>
    <div class="export-buttons">${children}</div>
  </section>`;
}

/** @param {{name: string, [attribute: string]: unknown}} props */
const Save = ({ name, ...attributes }) =>
  html`<${Button} words="export.${name}" icon="download" data-testid="export-${name}" ...${attributes} />`;

function WorkspaceFile() {
  return html`<${Section} name="workspace">
    <${Save} name="save" onClick=${saveWorkspace} />
    <${FileButton} words="export.open" testid="export-open" accept=".json,application/json" onFiles=${openImport} />
  <//>`;
}

function PointFiles() {
  const points = data.value;
  const test = (evaluation.value === "generator" && points.generated?.test) || points.test;
  const savePoints = () => download("linear-lab-points.csv", pointsCsv(points, points));
  const saveTest = () => download("linear-lab-test-points.csv", pointsCsv(points, test));
  return html`<${Section} name="points">
    <${Save} name="csv" disabled=${!points.y.length} onClick=${savePoints} />
    ${test.y.length > 0 && html`<${Save} name="test-csv" onClick=${saveTest} />`}
  <//>`;
}

function PictureFile() {
  const [hasFailed, setFailed] = useState(false);
  async function save() {
    const png = await picturePng();
    setFailed(!png);
    if (png) download("linear-lab-plot.png", png);
  }
  return html`<${Section} name="picture">
    <${Save} name="png" onClick=${save} />
    ${hasFailed && html`<p class="note warning" role="alert">${t("export.png.failed")}</p>`}
  <//>`;
}

/** @param {{onClose: () => void}} props */
export default function ExportDialog({ onClose }) {
  return html`<${Dialog} heading=${t("header.export")} look="export" onClose=${onClose}>
    <div class="export-parts">
      <div class="export-files"><${WorkspaceFile} /><${PointFiles} /><${PictureFile} /></div>
      <section class="stack export-run"><h3>${t("export.code")}</h3><${Code} /></section>
    </div>
  <//>`;
}
