// Going to one exact step of a run that is too long to be recorded whole.
import { batch } from "@preact/signals";
import { describeError, post } from "../api.js";
import { language, t } from "../i18n.js";
import { closeUp, frameSteps, partsOf, recorded } from "../state/frames.js";
import { announce } from "../state/interface.js";
import { trainRequest } from "../state/request.js";
import { run } from "../state/trainer.js";
import { NumberBox } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { goTo, position } from "./player.js";

/** The most steps to fetch on each side of the one that is wanted. */
const REACH = 100;

/**
 * The frames of `part`, between the first and the last of `whole`.
 * @param {Trace} whole
 * @param {Trace} part
 */
function framed(whole, part) {
  const [hasFirst, hasLast] = [part.step[0] === 0, part.step.at(-1) === whole.step.at(-1)];
  const lists = Object.entries(part).map(([name, list]) => {
    const ends = /** @type {any} */ (whole)[name];
    return [name, list && [...(hasFirst ? [] : [ends[0]]), ...list, ...(hasLast ? [] : [ends.at(-1)])]];
  });
  return /** @type {Trace} */ (Object.fromEntries(lists));
}

/** Counts the requests, so that only the newest is shown. */
let asked = 0;

/** @param {number} step */
async function goToStep(step) {
  const [setup, mine] = [run.peek()?.setup, ++asked];
  if (!setup) return;
  const { route, body } = trainRequest(setup);
  // The server could afford as many frames as it recorded.
  const reach = Math.min(
    REACH,
    Math.floor((Math.max(...recorded.peek().map((each) => each.step.length)) - 1) / 2),
  );
  const range = {
    trace_steps: [Math.max(step - reach, 0), Math.min(step + reach, frameSteps.peek().at(-1) ?? 0)],
  };
  try {
    const { trace } = await post(route, { ...body, ...range, view: null, diagnose: false });
    if (mine !== asked || setup !== run.peek()?.setup) return;
    batch(() => {
      closeUp.value = {
        setup,
        traces: partsOf(trace).map((part, row) => framed(recorded.peek()[row], part)),
      };
      goTo(frameSteps.peek().indexOf(step));
    });
  } catch (error) {
    announce(describeError(error), "error");
  }
}

export default function ExactStep() {
  const steps = frameSteps.value;
  return html`<label class="exact-step" title=${t("exactStep.help")}>
    <${NumberBox} data-testid="exact-step" aria-label=${t("exactStep.name")} isWhole min=${0} max=${steps.at(-1)} value=${steps[position.value] ?? 0} onChange=${goToStep} />
    <span>/ ${steps.at(-1)?.toLocaleString(language.value)}</span></label>`;
}
