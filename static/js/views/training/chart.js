// The errors of the current run, step by step.
import { t } from "../../i18n.js";
import { palette } from "../../plot/palette.js";
import { frame, frameSteps, showFrame, traces } from "../../state/frames.js";
import { Chart } from "../../ui/chart.js";
import { html } from "../../ui/html.js";

export function TrainingChart() {
  const [trace] = traces.value;
  if (!trace) return html`<p class="hint">${t("training.empty")}</p>`;
  const series = [
    { label: "E_in", values: trace.e_in, color: palette.value.eIn },
    ...(trace.e_out ? [{ label: "E_out", values: trace.e_out, color: palette.value.eOut }] : []),
  ];
  const marks = frame.value === null ? [] : [{ x: frameSteps.value[frame.value] }];
  return html`<${Chart} testid="training-chart" label=${t("training.chart")} x=${trace.step} series=${series} marks=${marks}
    xLabel=${t("training.x.steps")} yLabel="E" onPick=${(/** @type {number} */ step) => showFrame(frameSteps.value.indexOf(step))} />`;
}
