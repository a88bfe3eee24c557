// The Z-space tab: the points after the transform, where the model is flat.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { formatTerm } from "../../format.js";
import { t } from "../../i18n.js";
import { NeedsPlane } from "../../inputs/needs-plane.js";
import { clamp } from "../../math/numbers.js";
import { changeViewSettings, inputs } from "../../state/store.js";
import { Button, Picker, withPick } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { IconButton } from "../../ui/icons.js";
import { LinkedFigure } from "../linked-figure.js";
import { SubViews } from "../sub-views.js";
import { edgeOn, turn, turnBy } from "./cube.js";
import { paintSpace, passage } from "./paint.js";
import { chosenTerms, offeredViews, space, usualView, varyingTerms } from "./space.js";

/** @typedef {Event & {currentTarget: HTMLInputElement}} InputEvent */

const PASSAGE_MS = 2200;
/** The start of the passage holds still for this share of it, so that the eye can find X-space. */
const PAUSE = 0.15;

/** @param {object} changes */
const change = (changes) => changeViewSettings("zspace", changes);

const animation = signal(0);

function stopPassage() {
  cancelAnimationFrame(animation.peek());
  animation.value = 0;
}

function playPassage() {
  const start = performance.now();
  const advance = () => {
    const elapsed = (performance.now() - start) / PASSAGE_MS;
    const share = clamp((elapsed - PAUSE) / (1 - PAUSE), [0, 1]);
    passage.value = share * share * (3 - 2 * share);
    animation.value = share < 1 ? requestAnimationFrame(advance) : 0;
  };
  advance();
}

/** @param {InputEvent} event */
function scrub({ currentTarget }) {
  stopPassage();
  passage.value = currentTarget.valueAsNumber;
}

function Passage() {
  useEffect(
    () => () => {
      stopPassage();
      passage.value = 1;
    },
    [],
  );
  const isPlaying = animation.value !== 0;
  return html`<div class="zspace-passage" title=${t("zspace.passage.help")}>
    <${IconButton} icon=${isPlaying ? "pause" : "play"} label=${t(isPlaying ? "zspace.pause" : "zspace.play")}
      data-testid="passage-play" onClick=${isPlaying ? stopPassage : playPassage} />
    X
    <input type="range" min="0" max="1" step="0.01" value=${passage.value} aria-label=${t("zspace.passage")}
      data-testid="passage" onInput=${scrub} />
    Z
  </div>`;
}

/** @param {{axis: number}} props */
function TermPicker({ axis }) {
  const terms = chosenTerms.value;
  /** @param {string} term */
  const pick = (term) => change({ terms: withPick(terms, axis, term) });
  const options = varyingTerms.value.map((value) => ({ value, label: formatTerm(value) }));
  return html`<${Picker} label=${t("zspace.axis", { number: axis + 1 })} help=${t("zspace.axis.help")}
    testid="zspace-term-${axis}" options=${options} value=${terms[axis]} onChange=${pick} />`;
}

function Turning() {
  /** @type {(side: string, arrow: string, pixels: number) => unknown} */
  const turner = (side, arrow, pixels) => html`<button type="button" aria-label=${t(`zspace.${side}`)}
    title=${t(`zspace.${side}`)} data-testid="turn-${side}" onClick=${() => turnBy(pixels, 0)}>${arrow}</button>`;
  function turnEdgeOn() {
    if (space.value) turn.value = edgeOn(space.value.flat.slopes, turn.value);
  }
  return html`<div class="zspace-turning" role="group" aria-label=${t("zspace.turning")}>
    ${turner("left", "↶", -30)}<${Button} words="zspace.edge" data-testid="turn-edge" onClick=${turnEdgeOn} />${turner("right", "↷", 30)}
  </div>`;
}

function Notice() {
  if (!space.value) return null;
  const { name, hidden, misplaced, isRegression } = space.value;
  const task = isRegression ? "regression" : "classification";
  if (!hidden)
    return html`<p class="small muted" data-testid="zspace-exact">${t(`zspace.exact.${task}.${name}`)}</p>`;
  return html`<p class="note" data-testid="zspace-projection">
    ${t("zspace.projection", { count: hidden })} ${isRegression ? t("zspace.gaps") : misplaced > 0 && t("zspace.misplaced", { count: misplaced })}${" "}
    <button type="button" class="link" title=${t("zspace.score.help")} data-testid="zspace-offer"
      onClick=${() => change({ view: "score" })}>${t("zspace.offer")}</button>
  </p>`;
}

/** @param {{name: string}} props */
function Space({ name }) {
  const isCube = name === "3d";
  return html`<div class="stack">
      <${LinkedFigure} class="zspace-figure fills ${isCube ? "turns" : ""}" data-testid="zspace-figure" paint=${paintSpace}
        label=${t(`zspace.${name}.help`)} onDrag=${isCube ? turnBy : undefined} />
    </div>
    <div class="row"><${Passage} />${isCube && html`<${Turning} />`}</div>
    ${
      name !== "score" &&
      html`<div class="row zspace-terms">
        <span class="snug muted">${t("zspace.axes")}</span>
        ${chosenTerms.value.map((_, axis) => html`<${TermPicker} key=${axis} axis=${axis} />`)}
      </div>`
    }
    <${Notice} />`;
}

export default function ZSpaceTab() {
  if (inputs.value > 2) return html`<${NeedsPlane} />`;
  const views = Object.fromEntries(offeredViews.value.map((name) => [name, Space]));
  return html`<${SubViews} tab="zspace" views=${views} fallback=${usualView.value} isReady=${space.value !== null} />`;
}
