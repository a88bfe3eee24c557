// What every experiment has around its figures: controls, progress, notes and the CSV button.

import { useLayoutEffect } from "preact/hooks";
import { describeError, describeNote } from "../api.js";
import { columnsToCsv } from "../export/csv.js";
import { t } from "../i18n.js";
import { askedExperiment } from "../state/interface.js";
import { Button, setterOf, withSubscripts } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { readSettings } from "./settings.js";
import { SETUPS } from "./setups.js";

/** @typedef {import("./run.js").Run} Run */
/** @typedef {{reason: string, setups: string[]}} Obstacle why the set-up does not suit, and ones that do */

/** @param {{names: string[], look?: string}} props */
function SetupButtons({ names, look }) {
  return names.map(
    (name) =>
      html`<${Button} words="experiments.setup.${name}" key=${name} class=${look} data-testid="setup-${name}" onClick=${SETUPS[name]} />`,
  );
}

/** Other set-ups to try, unless a lesson has brought its own. @param {{names: string[]}} props */
export const Suggestions = ({ names }) =>
  !readSettings().locked &&
  html`<div class="buttons"><span class="muted">${t("experiments.try")}</span><${SetupButtons} names=${names} /></div>`;

export const NoTestPoints = () =>
  html`<div class="buttons"><span class="muted small">${withSubscripts(t("experiments.needs.test"))}</span>
    <${SetupButtons} names=${["holdout"]} /></div>`;

/** @param {{runs: Run[]}} props */
function Progress({ runs }) {
  const running = runs.find(({ status, isSlow }) => status === "running" && isSlow);
  const cancelled = runs.filter(({ status }) => status === "cancelled");
  if (running) {
    const { done, total } = running;
    const cancel = () => runs.map((run) => run.cancel());
    return html`<progress data-testid="experiment-progress" aria-label=${t("experiments.progress")} max=${total}
        ...${done ? { value: done } : {}} key=${done > 0}></progress>
      ${total > 1 && html`<span class="muted small">${done} / ${total}</span>`}
      <${Button} words="experiments.cancel" data-testid="experiment-cancel" onClick=${cancel} />`;
  }
  if (!cancelled.length) return null;
  const { done, total } = cancelled[cancelled.length - 1];
  const resume = () => cancelled.map((run) => run.resume());
  return html`<span class="muted small" role="status" data-testid="experiment-cancelled">${t("experiments.cancelled", { done, total })}</span>
    <${Button} words="experiments.resume" data-testid="experiment-resume" onClick=${resume} />`;
}

/** @param {{runs: Run[]}} props */
function Notes({ runs }) {
  const errors = new Set(runs.filter(({ error }) => error).map(({ error }) => describeError(error)));
  const notes = new Set(runs.flatMap(({ result }) => result?.notes ?? []).map(describeNote));
  return [
    [...errors].map(
      (text) => html`<p class="note warning" role="alert" data-testid="experiment-error">${text}</p>`,
    ),
    [...notes].map((text) => html`<p class="note" data-testid="experiment-note">${withSubscripts(text)}</p>`),
  ];
}

/** @param {Run} run */
function usePublished({ plan, key }) {
  useLayoutEffect(() => {
    askedExperiment.value = plan && { route: plan.route, body: plan.body };
  }, [key]);
  useLayoutEffect(() => () => setterOf(askedExperiment)(null), []);
}

/**
 * @param {{name: string, runs: Run[], obstacle: Obstacle | null, csv: () => import("../export/csv.js").Columns,
 *   result?: unknown, controls?: Children, plot?: Children, children?: Children}} props
 */
export function ExperimentLayout({
  name,
  runs,
  obstacle,
  csv,
  result = runs[0].result,
  controls,
  plot,
  children,
}) {
  usePublished(runs[0]);
  const isBusy = runs.some(({ status }) => status === "running");
  const isOutdated = runs[0].isStale && runs[0].isSlow;
  const save = () => download(`${name}.csv`, columnsToCsv(csv()));
  const blocked =
    obstacle &&
    html`<div class="obstacle" data-testid="experiment-obstacle">
      <p>${t(obstacle.reason)}</p>
      <div class="buttons"><${SetupButtons} names=${obstacle.setups} look="primary" /></div>
      <p class="muted small">${t("experiments.undoable")}</p>
    </div>`;
  // Tests read the numbers behind the figures from here.
  const shown = {
    result,
    isFinished: runs.every(({ status }) => status === "finished" || status === "idle"),
  };
  const expose = (/** @type {Element | null} */ view) => void Object.assign(view ?? {}, { shown });
  return html`<div class="experiment stack" data-testid="experiment-view" aria-busy=${isBusy} ref=${expose}>
    <div class="experiment-claim">
      <p>${withSubscripts(t(`experiments.${name}.claim`))}</p>
      <div class="experiment-progress">
        <${Progress} runs=${runs} />
        <button type="button" data-testid="experiment-csv" title=${t("experiments.csv.help")}
          disabled=${!result || runs.some(({ isStale }) => isStale)} onClick=${save}><${Icon} name="download" />CSV</button>
      </div>
    </div>
    ${!obstacle && controls && html`<div class="experiment-controls">${controls}</div>`}
    <div class="experiment-body">
      ${plot}
      <div class="experiment-figures stack ${isOutdated ? "outdated" : ""}">${blocked}${children}<${Notes} runs=${runs} /></div>
    </div>
  </div>`;
}
