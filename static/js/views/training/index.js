// The Training tab. Only the chart comes with it; the other views are fetched when opened.
import { t } from "../../i18n.js";
import { html } from "../../ui/html.js";
import { TrainingChart } from "./chart.js";

export default function Training() {
  return html`<div class="stack training" role="group" aria-label=${t("tab.training")}><${TrainingChart} /></div>`;
}
