// Lines of the result that few runs need: SGD's epochs, and that the inputs or the steps were scaled.
import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { source, trained } from "../state/shown.js";
import { edit, transform } from "../state/store.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";

function Epochs() {
  const answer = source.value === "hand" ? null : trained.value?.answer;
  if (!answer?.epochs) return null;
  const key = /^ov/.test(answer.hypothesis.kind) ? "remark.mostEpochs" : "remark.epochs";
  const count = formatNumber(answer.epochs, 4);
  return html`<p class="muted small" data-testid="epochs">${t(key, { count })}</p>`;
}

export function Scaled() {
  const undo = () => edit({ transform: { ...transform.peek(), scale: false } });
  return html`<p class="note scaled" data-testid="scaled"><span>${t("remark.scaled")}</span>
    <${Button} words="remark.unscale" class="link" data-testid="unscale" onClick=${undo} /></p>`;
}

export default function Remarks() {
  const hasScaledSteps = source.value !== "hand" && trained.value?.answer.scaled_steps;
  return html`<${Epochs} />
    ${hasScaledSteps && html`<p class="muted small" data-testid="scaled-steps">${t("remark.scaledSteps")}</p>`}
    ${transform.value.autoScale === "on" && html`<${Scaled} />`}`;
}
