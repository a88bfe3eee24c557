// The playback bar.
import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { language, t } from "../i18n.js";
import { isTypingIn } from "../panels/dialogs.js";
import { frame, frameSteps } from "../state/frames.js";
import { isCodeOpen, onStage } from "../state/interface.js";
import { trained } from "../state/shown.js";
import { Button, Picker, setterOf } from "../ui/controls.js";
import { useListener, useOverlay } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";
import { Lazy } from "../ui/lazy.js";
import { paintPlayback } from "./overlay.js";
import { goTo, isPlaying, lastFrame, pause, position, speed, stepBy, togglePlaying } from "./player.js";
// Fetched with the bar, so that playing needs no server.
import "./update.js";

const SPEEDS = [0.25, 1, 3];
const EXACT_STEP = { name: "exact-step", load: () => import("./exact-step.js") };

const skipsSteps = computed(() => (frameSteps.value.at(-1) ?? 0) > lastFrame.value);
const hasSteps = computed(() => Boolean(trained.value?.answer.steps));

/** Keys that work wherever no text is being typed. @type {Record<string, () => void>} */
const ALWAYS = { p: togglePlaying, ",": () => stepBy(-1), ".": () => stepBy(1) };
/** Keys that other controls need, so they work only where the focus has no use for them. @type {Record<string, () => void>} */
const NEARBY = {
  ArrowLeft: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  Home: () => goTo(0),
  End: () => goTo(null),
};

/** @param {KeyboardEvent} event */
function respondToKey(event) {
  const target = /** @type {Element} */ (event.target);
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (isTaken || isTypingIn(target) || target.closest("select, dialog") || !lastFrame.peek()) return;
  const isNearby = target.matches("body, button, .playback *");
  const isSpace = event.key === " " && isNearby && !target.matches("button");
  const action = ALWAYS[event.key] ?? (isSpace ? togglePlaying : isNearby && NEARBY[event.key]);
  if (!action) return;
  event.preventDefault();
  action();
}

function Scrubber() {
  const steps = frameSteps.value;
  const [step, total] = [steps[position.value], steps.at(-1)].map((count) =>
    (count ?? trained.value?.answer.steps ?? 0).toLocaleString(language.value),
  );
  const text = t("playback.step", { step, total });
  return html`<input type="range" data-testid="scrub" aria-label=${t("playback.scrub")} aria-valuetext=${text} title=${t("playback.scrub.help")}
      min="0" max=${lastFrame.value || 1} value=${lastFrame.value ? position.value : 1} disabled=${!hasSteps.value}
      onInput=${(/** @type {any} */ event) => goTo(event.currentTarget.valueAsNumber)} />
    <output data-testid="step" aria-live=${isPlaying.value ? "off" : "polite"}>${trained.value ? text : ""}</output>`;
}

/** The figure that had the stage before the code was opened. */
let displaced = "plot";

/** The code stands beside the plot, which it speaks of, and begins at the first step. */
function toggleCode() {
  isCodeOpen.value = !isCodeOpen.value;
  if (!isCodeOpen.value) onStage.value = displaced;
  else {
    [displaced, onStage.value] = [onStage.value, "plot"];
    if (frame.value === null) goTo(1);
  }
}

export default function PlaybackBar() {
  useOverlay(paintPlayback);
  useListener(["keydown"], respondToKey);
  useEffect(() => pause, []);
  /** @type {(name: string, onClick: () => void, more?: object) => unknown} */
  const button = (name, onClick, more = {}) =>
    html`<${IconButton} icon=${name} label=${t(`playback.${name}`)} title=${t(`playback.${name}.help`)} data-testid=${name}
      disabled=${!hasSteps.value} onClick=${onClick} ...${more} />`;
  const speeds = SPEEDS.map((value) => ({ value, label: `${value}×` }));
  return html`<div class="playback" role="group" aria-label=${t("playback.name")}>
    ${button("first", () => goTo(0))}
    ${button("previous", () => stepBy(-1))}
    ${button(isPlaying.value ? "pause" : "play", togglePlaying, { class: "icon-button play", "data-testid": "play" })}
    ${button("next", () => stepBy(1))}
    ${button("last", () => goTo(null))}
    <${Scrubber} />
    ${skipsSteps.value && html`<${Lazy} part=${EXACT_STEP} />`}
    <${Picker} testid="speed" label=${t("playback.speed")} help=${t("playback.speed")} options=${speeds}
      value=${speed.value} onChange=${setterOf(speed)} />
    <${Button} words="playback.code" class="quiet" data-testid="open-code" aria-pressed=${isCodeOpen.value}
      onClick=${toggleCode} />
  </div>`;
}
