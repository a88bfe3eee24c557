// The import dialog: a table becomes the points, and a saved workspace opens as it is.
import { useState } from "preact/hooks";
import { describeError } from "../api.js";
import { t } from "../i18n.js";
import { adopt, offerUndo } from "../state/autosave.js";
import { inkClass, isInLessons, isPractising } from "../state/interface.js";
import { ownWorkspace } from "../state/store.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { useLoaded } from "../ui/use-loaded.js";
import { draft, FileChoice, fileName } from "./choosing.js";
import { Preview } from "./preview.js";
import { savedWorkspace } from "./reading.js";
import { withData } from "./to-workspace.js";

/** As in test.csv, out.dta and synth.te. */
const TEST_NAME = /(^|[^a-z])(test|te|t|out|val|valid|validation)([^a-z]|$)|测试|測試/i;

/** A drop has no order of its own, so the names decide which file is for testing. @param {File[]} files */
const trainingFirst = (files) =>
  files.toSorted((a, b) => Number(TEST_NAME.test(a.name)) - Number(TEST_NAME.test(b.name)));

/**
 * @param {Workspace} incoming
 * @param {string} message
 */
function openWorkspace(incoming, message) {
  if (isInLessons.peek() || isPractising.peek()) location.hash = "";
  adopt(incoming);
  const { task, y } = incoming.data;
  if (task === "classification" && y.length && !y.includes(inkClass.peek())) inkClass.value = y[0];
  offerUndo(message, t("import.undo"));
}

/** @param {string} imported */
function forgetDraft(imported) {
  if (draft.peek() === imported) draft.value = "";
}

/** @param {{files: File[], onClose: () => void}} props */
export default function ImportDialog({ files: dropped, onClose }) {
  const [files, setFiles] = useState(() => trainingFirst(dropped));
  /** Opens a saved workspace. Anything else is a table, or a problem. @param {AbortSignal} outdated */
  async function check(outdated) {
    const saved = await savedWorkspace(files[0]).catch(describeError);
    if (!saved || typeof saved === "string") return { files, problem: saved, key: Symbol("files") };
    if (outdated.aborted) return null;
    openWorkspace(saved, t("import.opened", { name: fileName(files[0]) }));
    onClose();
  }
  const { value, isCurrent } = useLoaded((outdated) => (files.length ? check(outdated) : null), [files]);
  const checked = files.length ? value : null;

  /** @type {(data: Workspace["data"], summary: string) => void} */
  function onImport(data, summary) {
    const before = ownWorkspace.peek();
    const after = withData(before, data);
    const scaling = after.transform.scale ? "import.scaled" : before.transform.scale && "import.unscaled";
    openWorkspace(after, [t("import.done", { summary }), scaling ? t(scaling) : ""].join(" ").trim());
    if (!files[0].name) files[0].text().then(forgetDraft);
    onClose();
  }

  /** Back from the preview of typed or pasted text to its box. @param {File} file */
  async function onEdit(file) {
    draft.value = await file.text();
    setFiles([]);
  }

  /** @param {File[]} chosen */
  const choose = (chosen) => setFiles(trainingFirst(chosen));
  const hasTable = checked && !checked.problem;
  const isChecking = files.length > 0 && !isCurrent;
  return html`<${Dialog} heading=${t("data.import")} look="import" onClose=${onClose}>
    <div class="stack" aria-busy=${isChecking}>
      ${checked?.problem && html`<p class="note warning" role="alert" data-testid="import-problem">${checked.problem}</p>`}
      ${hasTable && files.length > 2 && html`<p class="note">${t("import.tooMany", { count: files.length })}</p>`}
      ${
        hasTable
          ? html`<${Preview} key=${checked.key} file=${checked.files[0]} firstTest=${checked.files[1] ?? null}
              onFiles=${choose} onSwap=${setFiles} onEdit=${onEdit} onImport=${onImport} />`
          : (checked || !isChecking) && html`<${FileChoice} onFiles=${choose} />`
      }
    </div>
  <//>`;
}
