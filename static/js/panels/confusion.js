// The confusion matrix, and the error measures beyond the headline.
import { formatError } from "../format.js";
import { t } from "../i18n.js";
import { eIn, eOut, guesses, model } from "../state/shown.js";
import { ClassLabel } from "../ui/classes.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";

/** @param {{side: "in" | "out"}} props */
function Matrix({ side }) {
  if (!guesses.value[side]) return null;
  const { y, guessed } = guesses.value[side];
  const classes = model.value?.hypothesis.classes ?? [];
  const columns = guessed.includes(null) ? [...classes, null] : classes;
  const counts = classes.map(() => columns.map(() => 0));
  y.forEach((truth, row) => {
    if (classes.includes(truth)) counts[classes.indexOf(truth)][columns.indexOf(guessed[row])]++;
  });
  return html`<table class="confusion" data-testid="confusion-${side}">
    <caption>${t(`confusion.${side}`)}</caption>
    <thead><tr>
      <th class="corner" scope="col">${t("confusion.corner")}</th>
      ${columns.map((slot) => html`<th scope="col">${slot === null ? t("confusion.undecided") : html`<${ClassLabel} slot=${slot} />`}</th>`)}
    </tr></thead>
    <tbody>${classes.map(
      (slot, row) => html`<tr>
        <th scope="row"><${ClassLabel} slot=${slot} /></th>
        ${counts[row].map((count, column) => html`<td class=${count === 0 ? "" : column === row ? "right" : "wrong"}>${count}</td>`)}
      </tr>`,
    )}</tbody>
  </table>`;
}

export default function Tables() {
  return html`<div class="matrices"><${Matrix} side="in" /><${Matrix} side="out" /></div>
    <table class="figures" data-testid="measures">
      <thead><tr><th>${t("measure.name")}</th><th>${withSubscripts("E_in")}</th><th>${withSubscripts("E_out")}</th></tr></thead>
      <tbody>${Object.entries(eIn.value ?? {}).map(
        ([measure, value]) =>
          value !== null &&
          html`<tr><th scope="row">${t(`measure.${measure}`)}</th>
          <td>${formatError(value)}</td><td>${eOut.value ? formatError(eOut.value[measure]) : "—"}</td></tr>`,
      )}</tbody>
    </table>`;
}
