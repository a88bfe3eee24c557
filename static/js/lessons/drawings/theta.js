// θ(s), with the points at their scores, and a dot that slides along it.
import { computed, signal } from "@preact/signals";
import { formatNumber } from "../../format.js";
import { t } from "../../i18n.js";
import { scoresAt, theta } from "../../math/hypothesis.js";
import { clamp } from "../../math/numbers.js";
import { faded } from "../../plot/colors.js";
import { classStamps, stamp } from "../../plot/marks.js";
import { strokeLines } from "../../plot/paths.js";
import { probe } from "../../state/interface.js";
import { model } from "../../state/shown.js";
import { Canvas } from "../../ui/canvas.js";
import { ClassLabel } from "../../ui/classes.js";
import { html } from "../../ui/html.js";
import { palette } from "../../ui/palette.js";
import { curveOver, fit } from "../../views/errors/margins.js";
import { boxOf, paintAxes } from "../../views/linked-figure.js";

const RANGE = [-6, 6];
const GOLDEN = (Math.sqrt(5) - 1) / 2;

const slid = signal(1);
/** The score of the place that is pointed at on the plot, or else the slider's. */
const score = computed(() => {
  const pointed = probe.value && model.value ? scoresAt(model.value, probe.value)[0] : Number.NaN;
  return Number.isFinite(pointed) ? pointed : slid.value;
});

/** @type {Paint} */
function paint(context, size) {
  if (!fit.value) return;
  const { rows, slots, s, y, hypothesis } = fit.value;
  const { classes, ink, paper, weight } = palette.value;
  const box = boxOf(context, { x1: RANGE, x2: [-0.16, 1.16] }, size);
  paintAxes(box, [t("drawing.theta.score"), "θ(s)"]);
  const marks = classStamps(box, { radius: 2.5 * weight });
  context.globalAlpha = 0.55;
  for (const row of rows) {
    const outside = 0.04 + 0.09 * ((row * GOLDEN) % 1); // spread evenly, so that few coincide
    marks[slots[row]](box.toPixel([clamp(s[row], RANGE), y[row] > 0 ? 1 + outside : -outside]));
  }
  context.globalAlpha = 1;

  const [at, height] = [clamp(score.value, RANGE), theta(score.value)];
  /** @type {(from: number[], to: number[], style: import("../../plot/paths.js").LineStyle) => void} */
  const line = (from, to, style) => strokeLines(box, [[from, to]], style);
  line([RANGE[0], height], [at, height], { color: faded(ink, 0.5), width: 1, dash: [3, 3] });
  // The two classes' shares of the height 1.
  for (const [edge, slot] of [...hypothesis.classes].reverse().entries())
    line([at, edge], [at, height], { color: classes[slot], width: 5 });
  strokeLines(box, [curveOver(theta, RANGE)], { width: 2.5 });
  stamp(box, { radius: 5 * weight, stroke: ink, fill: paper })(box.toPixel([at, height]));
}

/** @param {Event & {currentTarget: HTMLInputElement}} event */
function slide({ currentTarget }) {
  probe.value = null;
  slid.value = currentTarget.valueAsNumber;
}

export function Theta() {
  if (!fit.value) return html`<p class="hint">${t("drawing.needs.binary")}</p>`;
  const [negative, positive] = fit.value.hypothesis.classes;
  /** @type {(slot: number, s: number) => unknown} */
  const chance = (slot, s) =>
    html`<span>P(<${ClassLabel} slot=${slot} />) = θ(${formatNumber(s || 0, 2)}) =${" "}
      <b class="tint" data-color="class-${slot}" data-testid="theta-${slot}">${theta(s).toFixed(2)}</b></span>`;
  return html`<${Canvas} class="drawing-canvas" paint=${paint} label=${t("drawing.theta.about")} />
    <p class="theta-chances">${chance(positive, score.value)}${chance(negative, -score.value)}</p>
    <label class="theta-score" title=${t("drawing.theta.score.help")}>${t("drawing.theta.score")}
      <input type="range" data-testid="theta-score" min=${RANGE[0]} max=${RANGE[1]} step="0.1" value=${score.value} onInput=${slide} />
    </label>`;
}
