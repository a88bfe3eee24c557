// The algorithm's own text, with the line that is running lit. The server replays it: see docs/architecture.md.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { describeError } from "../api.js";
import { t } from "../i18n.js";
import { clamp } from "../math/numbers.js";
import { closeUp, frameAt, frameSteps, traces } from "../state/frames.js";
import { trainRequest } from "../state/request.js";
import { fullyTrained } from "../state/shown.js";
import { numbered, Picker, worded } from "../ui/controls.js";
import { useAnswer } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";
import { Listing } from "./listing.js";
import { goTo, isPlaying, lastFrame, phase, position, rate } from "./player.js";
import { problemsOf } from "./problems.js";

/** @typedef {import("./listing.js").Moment} Moment */
/** @typedef {import("./listing.js").Source} Source */

/** Frames a second. Any faster, and a light that passed over each line would only flicker. */
const FASTEST_SWEEP = 2;

/**
 * @param {Run | null} run
 * @param {number} problem
 */
function replayRequest(run, problem) {
  const trace = traces.peek()[problem] ?? traces.peek()[0];
  if (!run || !trace) return null;
  const { X, y, transform, seed, holdout, held_out, validation } = trainRequest(run.setup).body;
  const points = { X, y, transform, seed, holdout, held_out, validation };
  return { route: "learners/replay", body: { ...points, learner: run.learner, steps: trace.step, problem } };
}

/** @param {Moment[]} moments */
const lastAssignment = (moments) =>
  Math.max(
    moments.findLastIndex(({ writes }) => writes.length),
    0,
  );

/** @param {{functions: Source[], steps: Record<number, Moment[]>, moments: Moment[], lit: number, isLineByLine: boolean}} props */
function Listings({ functions, steps, moments, lit, isLineByLine }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    // Not scrollIntoView, which would move the whole page.
    const [outer, line] = [box.current, box.current?.querySelector("[aria-current]")];
    if (!outer || !(line instanceof HTMLElement)) return;
    const least = line.offsetTop + line.offsetHeight - outer.clientHeight;
    outer.scrollTop = clamp(outer.scrollTop, [least, line.offsetTop]);
  }, [moments, lit]);
  // On a phone, the bar and the code come up to the pinned plot.
  useLayoutEffect(() => {
    if (document.documentElement.scrollHeight > innerHeight)
      document.querySelector(".playback")?.scrollIntoView();
  }, []);
  const first = Object.values(steps).slice(0, 2).flat();
  const isLit = (/** @type {Source} */ { name }) => first.some((moment) => moment.function === name);
  const others = functions.filter((source) => !isLit(source));
  return html`<div class="code-text" ref=${box} tabindex="0" role="region" aria-label=${t("playback.code")}>
    ${functions.filter(isLit).map((source) => html`<${Listing} ...${{ source, moments, lit, isLineByLine }} />`)}
    ${
      others.length > 0 &&
      html`<details><summary data-testid="code-calls" title=${t("code.calls.help")}>${t("code.calls")}</summary>
        ${others.map((source) => html`<${Listing} source=${source} />`)}</details>`
    }
  </div>`;
}

export default function Code() {
  const run = fullyTrained.value;
  const problems = run?.answer.trace?.classifiers && traces.value.length ? problemsOf(run) : [];
  const [wanted, setProblem] = useState(0);
  const problem = wanted < problems.length ? wanted : 0;
  // A change of view trains again, to the same weights.
  const { answer, error, isCurrent } = useAnswer(
    () => replayRequest(run, problem),
    [run?.setup, problem, closeUp.value],
  );
  const [chosen, choose] = useState({ frame: -1, line: 0 });
  const trace = traces.value[problem];
  if (error) return html`<p class="note warning" role="alert">${describeError(error)}</p>`;
  if (!answer) return html`<p class="hint" aria-busy=${!isCurrent}>${isCurrent && t("code.idle")}</p>`;

  const frame = position.value;
  const step = trace?.step[frameAt(trace, frameSteps.value[frame])];
  /** @type {Moment[]} */
  const moments = (isCurrent && answer.steps[step]) || [];
  const isSweeping = isPlaying.value && rate.value <= FASTEST_SWEEP;
  const isChosen = !isPlaying.value && chosen.frame === frame;
  const usual = isSweeping ? Math.floor(phase.value * moments.length) : lastAssignment(moments);
  const lit = isChosen ? Math.min(chosen.line, moments.length - 1) : usual;
  /** @param {number} lines */
  function move(lines) {
    const isInside = moments[lit + lines] !== undefined;
    const next = isInside ? frame : frame + lines;
    goTo(next);
    choose({ frame: next, line: isInside ? lit + lines : lines > 0 ? 0 : Infinity });
  }
  return html`<div class="code" data-testid="code" aria-busy=${!isCurrent}>
    <div class="code-head">
      <b>${step ? t("update.step", { step }) : t("update.start")}</b>
      ${
        problems.length > 0 &&
        html`<${Picker} ...${worded("code.problem")} testid="code-problem" value=${problem} onChange=${setProblem}
          options=${numbered(problems.map(({ name = "" }) => name))} />`
      }
      <span class="muted">${t("code.line")}</span>
      <${IconButton} icon="previous" label=${t("code.previous")} data-testid="code-previous" disabled=${frame === 0} onClick=${() => move(-1)} />
      <${IconButton} icon="next" label=${t("code.next")} data-testid="code-next"
        disabled=${frame === lastFrame.value && lit >= moments.length - 1} onClick=${() => move(1)} />
    </div>
    ${isCurrent && trace && !moments.length && html`<p class="note">${t("code.missing")}</p>`}
    ${run?.answer.scaled_steps && html`<p class="note" data-testid="code-scaled">${t("code.scaled")}</p>`}
    <${Listings} ...${answer} ...${{ moments, lit }} isLineByLine=${isChosen || isSweeping} />
  </div>`;
}
