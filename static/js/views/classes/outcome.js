// Who gets how much of the plot, what is left undecided, and each class's recall.
import { t } from "../../i18n.js";
import { guesses, plottedModel } from "../../state/shown.js";
import { view } from "../../state/store.js";
import { ClassLabel } from "../../ui/classes.js";
import { Key } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { areaShares } from "./shares.js";

/** @typedef {"none" | "several" | "tie" | "undefined"} Kind */

/** @type {Record<string, Kind[]>} */
const UNDECIDED_KINDS = { "ova-hard": ["none", "several"], "ova-soft": ["none", "several"], ovo: ["tie"] };

/** @param {number} share */
const formatShare = (share) => `${(100 * share).toFixed(share > 0 && share < 0.001 ? 2 : 1)}%`;

/** How many points of a class are predicted as it. @param {{slot: number, y: number[], guessed: (number | null)[], testid: string}} props */
function Recall({ slot, y, guessed, testid }) {
  const count = y.filter((truth) => truth === slot).length;
  const found = y.filter((truth, row) => truth === slot && guessed[row] === slot).length;
  if (!count) return html`<td>—</td>`;
  return html`<td class=${found ? "" : "classes-lost"}>
    <span class="muted">${found}/${count} = </span><b data-testid=${testid}>${(found / count).toFixed(2)}</b>
  </td>`;
}

/** @param {{kinds: Kind[], shares: ReturnType<typeof areaShares>}} props */
function UndecidedShares({ kinds, shares }) {
  return html`<div class="classes-doubts">
    ${kinds.map(
      (kind) => html`<div key=${kind}>
        <b data-testid="share-${kind}">${formatShare(shares[kind])}</b>
        <${Key} look="hatched ${kind}">${t(`region.${kind}`)}<//>
      </div>`,
    )}
  </div>`;
}

export function Outcome() {
  const shown = plottedModel.value;
  if (!shown) return null;
  const { kind, classes } = shown.hypothesis;
  const shares = areaShares(shown, view.value);
  // Soft OVA decides everywhere, so it shows what the hard rule would leave undecided.
  const undecided =
    kind === "ova-soft"
      ? areaShares({ ...shown, hypothesis: { ...shown.hypothesis, kind: "ova-hard" } }, view.value)
      : shares;
  const kinds = [...(UNDECIDED_KINDS[kind] ?? []), ...(shares.undefined ? ["undefined"] : [])];
  const { in: onTraining, out: onTest } = guesses.value;
  const left = /** @type {Kind[]} */ (["none", "several", "undefined"]).filter((name) => shares[name]);
  return html`<div class="classes-bar" role="img" aria-label=${t("classes.area.help")}>
      ${classes.map((slot, index) => html`<i class="class-${slot}" style=${{ flexGrow: 100 * shares.classes[index] }}></i>`)}
      ${left.map((name) => html`<span class="swatch hatched ${name}" style=${{ flexGrow: 100 * shares[name] }}></span>`)}
    </div>
    <p class="small muted">${t(`classes.outcome.${kind}`)}</p>
    ${kinds.length > 0 && html`<${UndecidedShares} kinds=${kinds} shares=${undecided} />`}
    <table class="figures">
      <thead><tr>
        <th>${t("classes.class")}</th><th title=${t("classes.area.help")}>${t("classes.area")}</th>
        <th>${t("classes.recall")}</th>${onTest && html`<th>${t("classes.recall.test")}</th>`}
      </tr></thead>
      <tbody>
        ${classes.map(
          (slot, index) => html`<tr key=${slot}>
            <th scope="row"><${ClassLabel} slot=${slot} /></th>
            <td data-testid="area-${slot}">${formatShare(shares.classes[index])}</td>
            <${Recall} slot=${slot} ...${onTraining} testid="recall-${slot}" />
            ${onTest && html`<${Recall} slot=${slot} ...${onTest} testid="test-recall-${slot}" />`}
          </tr>`,
        )}
      </tbody>
    </table>
    <p class="small muted">${t("classes.recall.help")}</p>`;
}
