// E_in and E_out, and where E_out comes from.
import { computed } from "@preact/signals";
import { formatError, formatPercent } from "../format.js";
import { t } from "../i18n.js";
import { roomTestHint } from "../state/interface.js";
import { eIn, eOut, inSample, outOfSample } from "../state/shown.js";
import { data, edit, evaluation, holdout, task, validation } from "../state/store.js";
import { Picker, withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";

const E_VAL = { name: "validation", load: () => import("../validation/score.js") };
const HELD_OUT_SHARES = [0.1, 0.25, 0.5];
const hasGenerator = computed(() => data.value.generated !== null);

/** @param {"generator" | "test" | number} source a number is the share to hold out */
const chooseSource = (source) =>
  edit(typeof source === "number" ? { evaluation: "holdout", holdout: source } : { evaluation: source });

export function TestSource() {
  const shares = [...new Set([...HELD_OUT_SHARES, holdout.value])].sort();
  const options = [
    ...["generator", "test"]
      .slice(hasGenerator.value ? 0 : 1)
      .map((value) => ({ value, label: t(`evaluation.${value}`) })),
    ...shares.map((value) => ({ value, label: t("evaluation.holdout", { share: formatPercent(value) }) })),
  ];
  return html`<label class="test-source" title=${t("evaluation.help")}><span>${withSubscripts(t("evaluation.name"))}</span>
    <${Picker} testid="evaluation" options=${options} onChange=${chooseSource}
      value=${evaluation.value === "holdout" ? holdout.value : evaluation.value} /></label>`;
}

/** @param {{side: "in" | "val" | "out", errors: Record<string, number> | null, count: number}} props */
function Score({ side, errors, count }) {
  const measure = task.value === "regression" ? "squared" : "zero_one";
  const value = errors?.[measure];
  const hint =
    side === "out" && eIn.value ? roomTestHint.value || t("score.noTest") : t(`measure.${measure}`);
  const detail =
    value === undefined ? hint : t(`score.${measure}`, { count, wrong: Math.round(value * count) });
  // With a plain hyphen, a copy of 1e-15 can be pasted as a number.
  const text = value === undefined ? "—" : formatError(value).replace("−", "-");
  return html`<div class="score ${side}" title=${t(`score.${side}.help`)}>
    <div class="score-name">${t(`score.${side}`)}</div>
    <div class="score-line">
      <b>${withSubscripts(`E_${side}`)}</b>
      <span class="score-value ${text.length > 6 ? "long" : ""}" data-testid="e-${side}">${text}</span>
    </div>
    <div class="score-detail">${detail}</div>
  </div>`;
}

export function Scores() {
  return html`<div class="scores">
    <${Score} side="in" errors=${eIn.value} count=${inSample.value.y.length} />
    ${validation.value && html`<${Lazy} part=${E_VAL} Score=${Score} />`}
    <${Score} side="out" errors=${eOut.value} count=${outOfSample.value.y.length} />
  </div>`;
}
