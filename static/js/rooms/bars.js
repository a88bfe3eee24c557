// The one bar chart: choices, slips or values, with a bar for each vote. Before there are counts, a row may be a button.
import { t } from "../i18n.js";
import { sum } from "../math/numbers.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";

/** @param {{share: number, count?: number, label?: string, look?: string, testid?: string}} props */
export const Bar = ({ share, count, label, look = "", testid }) =>
  html`<span class="room-tally ${look}" data-testid=${testid}>
    ${label && html`<span class="muted">${label}</span>`}
    <span class="track"><i style=${{ width: `${100 * share}%` }}></i></span>
    ${count !== undefined && html`<b>${count}</b>`}<span class="share">${Math.round(100 * share)}%</span>
  </span>`;

/** @param {{rounds: number[][], row: number}} props */
function Tallies({ rounds, row }) {
  const bars = rounds.map(
    (counts, round) => html`<${Bar} count=${counts[row]} share=${counts[row] / (sum(counts) || 1)}
      label=${rounds.length > 1 && t("rooms.round", { round: round + 1 })}
      look=${round < rounds.length - 1 ? "earlier" : ""} testid="room-tally-${round}-${row}" />`,
  );
  return html`<span class="room-tallies ${rounds.length > 1 ? "several" : ""}">${bars}</span>`;
}

/**
 * @param {{rows: {label: unknown, isRight?: boolean}[], rounds?: number[][], isNumbered?: boolean,
 *   chosen?: number, onChoose?: (row: number) => void}} props `rounds` has a count for each row, in each vote
 */
export function Bars({ rows, rounds, isNumbered, chosen, onChoose }) {
  const drawn = rows.map(({ label, isRight }, row) => {
    const badge = isRight ? html`<${Icon} name="check" />` : isNumbered ? row + 1 : rows[0].isRight && "×";
    const content = html`<span class="badge" aria-hidden=${!isNumbered}>${badge}</span>
      <span class="words">${label}${isRight && isNumbered && html` <b class="verdict">${t("rooms.right")}</b>`}</span>
      ${rounds && html`<${Tallies} rounds=${rounds} row=${row} />`}`;
    const look = `room-choice ${isRight ? "right" : ""} ${row === chosen ? "chosen" : ""}`;
    return onChoose
      ? html`<button type="button" class=${look} data-testid="room-choice-${row}" title=${t("rooms.choose.help")}
          aria-pressed=${row === chosen} onClick=${() => onChoose(row)}>${content}</button>`
      : html`<div class=${look} data-testid="room-choice-${row}">${content}</div>`;
  });
  return html`<div class="room-bars" role="group" aria-labelledby="room-question">${drawn}</div>`;
}

/** How many were right, then the common wrong answers, then the rest. @param {{results: any, wrong: [string, number][]}} props */
export function RightAndWrong({ results: { answered, correct }, wrong }) {
  const common = wrong.toSorted((a, b) => b[1] - a[1]).slice(0, 5);
  const others = common.reduce((left, [, count]) => left - count, answered - correct);
  const listed = [[t("rooms.right"), correct], ...common];
  if (others > 0) listed.push([t(common.length ? "rooms.otherWrong" : "rooms.reason.wrong"), others]);
  return html`<${Bars} rows=${listed.map(([label], row) => ({ label, isRight: row === 0 }))} rounds=${[listed.map(([, count]) => count)]} />`;
}
