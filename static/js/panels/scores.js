// E_in and E_out, and where E_out comes from.
import { computed } from "@preact/signals";
import { formatError, formatPercent } from "../format.js";
import { t } from "../i18n.js";
import { eIn, eOut, inSample, outOfSample } from "../state/shown.js";
import { data, edit, evaluation, holdout, task } from "../state/store.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";

const HELD_OUT_SHARES = [0.1, 0.25, 0.5];
const hasGenerator = computed(() => data.value.generated !== null);

/** @param {Event & {currentTarget: HTMLSelectElement}} event */
function chooseSource({ currentTarget: { value } }) {
  edit(
    value === "generator" || value === "test"
      ? { evaluation: value }
      : { evaluation: "holdout", holdout: Number(value) },
  );
}

function TestSource() {
  const shares = [...new Set([...HELD_OUT_SHARES, holdout.value])].sort();
  return html`<select data-testid="evaluation" aria-label=${t("evaluation.name")} title=${t("evaluation.help")}
    value=${evaluation.value === "holdout" ? holdout.value : evaluation.value} onChange=${chooseSource}>
    ${hasGenerator.value && html`<option value="generator">${t("evaluation.generator")}</option>`}
    <option value="test">${t("evaluation.test")}</option>
    ${shares.map((share) => html`<option key=${share} value=${share}>${t("evaluation.holdout", { share: formatPercent(share) })}</option>`)}
  </select>`;
}

/** @param {{side: "in" | "out", errors: Record<string, number> | null, count: number, children: any}} props */
function Score({ side, errors, count, children }) {
  const measure = task.value === "regression" ? "squared" : "zero_one";
  const value = errors?.[measure];
  const hint = side === "out" && eIn.value ? t("score.noTest") : t(`measure.${measure}`);
  const detail =
    value === undefined ? hint : t(`score.${measure}`, { count, wrong: Math.round(value * count) });
  return html`<div class="score ${side}">
    <div class="score-head" title=${t(`score.${side}.help`)}><b>${withSubscripts(`E_${side}`)}</b>${children}</div>
    <div class="score-value" data-testid="e-${side}">${value === undefined ? "—" : formatError(value)}</div>
    <div class="score-detail">${detail}</div>
  </div>`;
}

export function Scores() {
  return html`<div class="scores">
    <${Score} side="in" errors=${eIn.value} count=${inSample.value.y.length}><span>${t("score.training")}</span><//>
    <${Score} side="out" errors=${eOut.value} count=${outOfSample.value.y.length}><${TestSource} /><//>
  </div>`;
}
