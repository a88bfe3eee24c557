// A question with its choices: as buttons for a student, and as bars for the class.
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";

const SMALLEST_PERCENT = 60;

/** @param {{rounds: number[][], choice: number}} props */
function Bars({ rounds, choice }) {
  return rounds.map((counts, round) => {
    const share = counts[choice] / (counts.reduce((a, b) => a + b) || 1);
    return html`<span class="room-tally ${round < rounds.length - 1 ? "earlier" : ""}" data-testid="room-tally-${round}-${choice}">
      ${rounds.length > 1 && html`<span class="muted">${t("rooms.round", { round: round + 1 })}</span>`}
      <span class="track"><i style=${{ width: `${100 * share}%` }}></i></span>
      <b>${counts[choice]}</b><span class="muted share">${Math.round(100 * share)}%</span>
    </span>`;
  });
}

/** Nobody scrolls a projector, so long choices get smaller type. @param {HTMLElement | null} votes */
function shrinkToFit(votes) {
  for (let percent = 100; votes && percent >= SMALLEST_PERCENT; percent -= 5) {
    votes.style.setProperty("--fit", `${percent / 100}`);
    if (votes.getBoundingClientRect().bottom < innerHeight) return;
  }
}

/**
 * @param {{question: string, choices: string[], rounds?: number[][] | null, right?: number | null,
 *   chosen?: number, onChoose?: (choice: number) => void, words?: (text: string) => unknown}} props
 */
export function Votes({ question, choices, rounds, right, chosen, onChoose, words = withSubscripts }) {
  const box = useRef(null);
  useLayoutEffect(() => void (onChoose || shrinkToFit(box.current)));
  const rows = choices.map((text, choice) => {
    const content = html`<span class="badge">${choice + 1}</span>
      <span class="words">${words(text)}
        ${choice === right && html`<b class="verdict"><${Icon} name="check" />${t("rooms.right")}</b>`}
      </span>
      ${rounds && html`<${Bars} rounds=${rounds} choice=${choice} />`}`;
    const look = `room-choice ${choice === right ? "right" : ""} ${choice === chosen ? "chosen" : ""}`;
    return onChoose
      ? html`<button type="button" class=${look} data-testid="room-choice-${choice}" title=${t("rooms.choose.help")}
          aria-pressed=${choice === chosen} onClick=${() => onChoose(choice)}>${content}</button>`
      : html`<div class=${look} data-testid="room-choice-${choice}">${content}</div>`;
  });
  return html`<div ref=${box} class="room-votes" role="group" aria-labelledby="room-question">
    <h2 id="room-question" class="room-question">${words(question)}</h2>
    ${rows}
  </div>`;
}
