// The error surface: E_in over two weights, with the path of training, the gradient and the minimum.
import { computed, signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { describeError } from "../../api.js";
import { formatError, formatTerm, formatVector, subscript } from "../../format.js";
import { t } from "../../i18n.js";
import { rowsOf } from "../../math/hypothesis.js";
import { isWithin } from "../../plot/frame.js";
import { hiddenParts, onStage } from "../../state/interface.js";
import { baseOf, isDecomposition, isIterative, withBaseOptions } from "../../state/learners.js";
import { canLendWeights, source, trained } from "../../state/shown.js";
import { data, edit, gesture, handWeights, learner, transform } from "../../state/store.js";
import { Button, Checkbox, numbered, withPick, withSubscripts, worded } from "../../ui/controls.js";
import { useAnswer } from "../../ui/hooks.js";
import { html } from "../../ui/html.js";
import { Empty, nameOfRow, Setting } from "./parts.js";
import { change, stored } from "./settings.js";
import { isNarrow, placeIn, sliceOf, surfaceRequest, weightsOf } from "./slice.js";
import { SurfaceMap } from "./surface-map.js";

/** @typedef {import("./slice.js").Slice} Slice */
/** @typedef {import("./paint-surface.js").Surface} Surface */

const [axes, row] = ["axes", "row"].map((name) => computed(() => stored.value[name]));
const slice = computed(() => {
  const run = trained.value;
  return run && run.answer.hypothesis.terms.length > 1 ? sliceOf(run, axes.value, row.value) : null;
});

/** The picture's width over its height. Its room is low, unless it has the stage to itself. */
const aspect = computed(() =>
  onStage.value === "training" && hiddenParts.value.includes("view-controls") ? 1.25 : 1.6,
);

/** What a picture is of, but for the start. */
const subject = () => [data, transform, axes, row, learner, aspect].map((part) => part.peek());
/** The picture must not shift under a click, so its ranges are held until something else changes. */
const held = signal(/** @type {{ranges: number[][], subject: unknown[]} | null} */ (null));

function heldRanges() {
  const kept = held.peek();
  return kept && subject().every((part, index) => part === kept.subject[index]) ? kept.ranges : null;
}

/**
 * Starts training from a place; a closed form has no start, so it gets those weights by hand.
 * @param {Slice} shown
 * @param {Surface} surface
 * @param {number[]} place
 */
function startAt(shown, { ranges }, place) {
  if (!canLendWeights()) return;
  const weights = weightsOf(shown, place);
  if (!isIterative(shown.run.learner)) return edit({ weights });
  const init = isDecomposition(shown.run.learner) ? weights[shown.row] : weights;
  edit({ learner: withBaseOptions(learner.value, { init }) });
  held.value = { ranges, subject: subject() };
}

/** @param {{shown: Slice, isEach: boolean}} props */
function Controls({ shown, isEach }) {
  const { hypothesis } = shown.run.answer;
  const terms = numbered(
    hypothesis.terms.map((term, at) => `${shown.units.letter}${subscript(at)} (${formatTerm(term)})`),
  );
  const rows = rowsOf(hypothesis.weights);
  const rowOptions = () => numbered(rows.map((_, row) => nameOfRow(hypothesis, row)));
  const pickers = ["across", "up"].map(
    (
      name,
      axis,
    ) => html`<label class="row"><span class="snug muted" aria-hidden="true">${axis ? "↑" : "→"}</span>
      <${Setting} name=${name} value=${shown.axes[axis]} options=${terms} onChange=${(/** @type {number} */ term) => change({ axes: withPick(shown.axes, axis, term) })} /></label>`,
  );
  return html`<div class="row small surface-controls">
    ${pickers}
    ${rows.length > 1 && html`<${Setting} name="row" value=${shown.row} options=${rowOptions()} />`}
    ${
      shown.measure !== "zero_one" &&
      html`<${Checkbox} look="checkbox snug" testid="point-gradients" ...${worded("training.surface.each")}
        checked=${isEach} onChange=${(/** @type {boolean} */ pointGradients) => change({ pointGradients })} />`
    }
  </div>`;
}

/** @param {{shown: Slice, surface: Surface, isEach: boolean}} props */
function Caption({ shown, surface: { minimum, solution, is_slice: isSlice }, isEach }) {
  const { learner: ran } = shown.run;
  const kind = shown.measure === "zero_one" ? "lowest" : isSlice ? "sliceMinimum" : "minimum";
  const lowest = minimum
    ? t(`training.surface.${kind}`, {
        value: formatError(minimum.value),
        place: formatVector(minimum.weights),
      })
    : t("training.surface.noMinimum");
  const click = isIterative(ran) ? (isDecomposition(ran) ? "clickAll" : "click") : "clickByHand";
  const isRescaled = shown.units.letter === "v";
  const remarks = [
    shown.measure === "zero_one" && "flat",
    isEach && "mean",
    shown.decay > 0 && "decay",
    isRescaled && "units",
    shown.run.answer.scaled_steps && (isSlice || !isRescaled) && "scaled",
    shown.measure !== "zero_one" && isNarrow(shown) && "narrow",
  ];
  const restart = () => edit({ learner: withBaseOptions(learner.value, { init: undefined }) });
  return html`<div class="small muted surface-caption">
    <p>${isSlice && html`<span data-testid="surface-slice">${t(shown.path.length ? "training.surface.slicePath" : "training.surface.slice")}</span>${" "}`}
      <span data-testid="surface-minimum">${lowest}</span>${" "}
      ${solution && isSlice && html`<span data-testid="surface-solution">${t("training.surface.solution", { value: formatError(solution.value), place: formatVector(solution.weights) })} </span>`}
      ${t(`training.surface.${click}`)}${" "}
      ${Array.isArray(baseOf(ran).init) && html`<${Button} words="training.surface.zero" class="link" data-testid="start-at-zero" onClick=${restart} />`}</p>
    ${remarks.map((name) => name && html`<p>${withSubscripts(t(`training.surface.${name}`))}</p>`)}
  </div>`;
}

export default function ErrorSurface() {
  const wanted = slice.value;
  // Weights that are set by hand may leave the picture, which then grows to hold them.
  const [outside, setOutside] = useState(/** @type {{slice: Slice, place: number[]} | null} */ (null));
  const { answer, error, request, isCurrent } = useAnswer(() => {
    if (!wanted) return null;
    const path = outside?.slice === wanted ? [...wanted.path, outside.place] : wanted.path;
    return { ...surfaceRequest({ ...wanted, path }, heldRanges(), aspect.value), slice: wanted };
  }, [wanted, aspect.value, outside]);
  const byHand = source.value === "hand" && !gesture.value ? handWeights.value : null;
  useEffect(() => {
    const place = wanted && byHand && placeIn(wanted, byHand);
    if (place && answer && !isWithin(answer.ranges, place)) setOutside({ slice: wanted, place });
  }, [byHand, wanted, !answer]);
  if (!wanted)
    return trained.value ? html`<p class="hint">${t("training.surface.oneTerm")}</p>` : html`<${Empty} />`;
  const { pointGradients } = stored.value;
  const asked =
    typeof pointGradients === "boolean" ? pointGradients : baseOf(wanted.run.learner).optimizer === "sgd";
  // The picture shows the slice that was answered, so its path and its shading always belong together.
  const shown = /** @type {Slice} */ (request?.slice ?? wanted);
  const isEach = asked && shown.measure !== "zero_one";
  return html`<div class="stack" aria-busy=${!isCurrent}>
    ${error && html`<p class="note warning" role="alert">${describeError(error)}</p>`}
    ${answer && html`<${SurfaceMap} shown=${shown} surface=${answer} isEach=${isEach} onPick=${(/** @type {number[]} */ place) => shown === wanted && startAt(shown, answer, place)} />`}
    <${Controls} shown=${wanted} isEach=${isEach} />
    ${answer && html`<${Caption} shown=${shown} surface=${answer} isEach=${isEach} />`}
  </div>`;
}
