// The part of the Export dialog that shows the run as code.
import { useMemo, useRef, useState } from "preact/hooks";
import { describeError } from "../api.js";
import { language, t } from "../i18n.js";
import { useFragment } from "../share/use-fragment.js";
import { baseOf } from "../state/learners.js";
import { testPoints } from "../state/request.js";
import { source, trained } from "../state/shown.js";
import { isSettled, prompt, refusal } from "../state/trainer.js";
import { Button, Checkbox, Choice, withSubscripts } from "../ui/controls.js";
import { CopyButton } from "../ui/copy.js";
import { download } from "../ui/download.js";
import { useAnswer } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { numpyScript, sourceRequest } from "./numpy.js";
import { curlCommand, httpxSnippet, notebookCell } from "./snippets.js";

const SNIPPETS = {
  numpy: { write: numpyScript, file: "linear_lab_run.py" },
  notebook: { write: notebookCell, file: "linear_lab_load.py" },
  httpx: { write: httpxSnippet, file: "linear_lab_request.py" },
  curl: { write: curlCommand, file: "linear-lab-request.sh" },
};

/** More test points than this would bury the rest, so they are left out until asked for. */
const FEW_TEST_POINTS = 100;

/**
 * With no minimum to settle on, Newton's nearly singular steps magnify the rounding of each library.
 * @param {Run} run
 */
const dependsOnRounding = ({ learner, answer }) =>
  baseOf(learner).optimizer === "newton" && answer.notes.some(({ code }) => code === "separable");

/** @param {{run: Run}} props */
function Snippet({ run }) {
  const testCount = testPoints(run.setup).y.length;
  const [kind, setKind] = useState(/** @type {keyof typeof SNIPPETS} */ ("numpy"));
  const [withTest, setWithTest] = useState(testCount <= FEW_TEST_POINTS);
  const box = useRef(null);
  const { write, file } = SNIPPETS[kind];
  const written = useAnswer(() => sourceRequest(run, withTest), [run, withTest]);
  const fragment = useFragment(0);
  // What a snippet needs besides the run; undefined while that is on its way.
  const needs = { numpy: (written.isCurrent && written.answer) || undefined, notebook: fragment };
  const more = { httpx: null, curl: null, ...needs }[kind];
  const isReady = more !== undefined;
  const code = useMemo(() => (isReady ? write(run, withTest, more) : ""), [run, write, withTest, more]);
  const save = () => download(file, new Blob([code], { type: "text/plain;charset=utf-8" }));
  const options = Object.keys(SNIPPETS).map((name) => ({
    value: name,
    label: name,
    help: t(`export.${name}.help`),
  }));
  const withTestLabel = t("export.withTest", { count: testCount.toLocaleString(language.value) });
  return html`<${Choice} label=${t("export.code")} testid="code" options=${options} value=${kind} onChange=${setKind} />
    <p class="muted small">${t(`export.${kind}.help`)}</p>
    ${source.value !== "learned" && html`<p class="note" data-testid="code-learned">${t("export.learned")}</p>`}
    ${kind === "numpy" && dependsOnRounding(run) && html`<p class="note" data-testid="code-rounding">${t("export.rounding")}</p>`}
    ${!isReady && written.error && html`<p class="note" role="alert">${describeError(written.error)}</p>`}
    <textarea aria-busy=${!isReady && !written.error} key=${kind} ref=${box} class="export-code" readonly wrap="off" spellcheck="false" data-testid="code" value=${code}
      aria-label=${t("export.code")} title=${t(`export.${kind}.help`)}></textarea>
    <div class="export-buttons">
      <${CopyButton} box=${box} class="primary" disabled=${!isReady} data-testid="copy-code" label=${t("export.copy")} />
      <${Button} words="export.save" icon="download" title=${t("export.saveCode.help")} disabled=${!isReady} data-testid="save-code" onClick=${save} />
      ${
        testCount > 0 &&
        kind !== "notebook" &&
        html`<${Checkbox} label=${withSubscripts(withTestLabel)} help=${t("export.withTest.help")} testid="code-with-test"
          checked=${withTest} onChange=${setWithTest} />`
      }
    </div>`;
}

export function Code() {
  if (!isSettled.value) return html`<p class="muted" aria-busy="true">${t("export.training")}</p>`;
  if (trained.value) return html`<${Snippet} run=${trained.value} />`;
  const reason = prompt.value ? t(prompt.value) : describeError(refusal.value ?? "");
  return html`<p class="note" data-testid="no-code">${t("export.noRun", { reason })}</p>`;
}
