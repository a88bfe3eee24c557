// A closed form takes no steps, so its chart shows what it minimised: each point's squared error.

import { useEffect } from "preact/hooks";
import { formatError } from "../../format.js";
import { t } from "../../i18n.js";
import { POINTWISE } from "../../math/errors.js";
import { scoresOf } from "../../math/hypothesis.js";
import { mean } from "../../math/numbers.js";
import { pointed } from "../../state/interface.js";
import { inSample, model, trainingRows } from "../../state/shown.js";
import { Chart } from "../../ui/chart.js";
import { setterOf } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { palette } from "../../ui/palette.js";
import { targetsFor } from "./curves.js";
import { rangeFromZero } from "./parts.js";

/**
 * With many classes, a point's mean over the sub-problems in which it takes part.
 * @param {Model} shown
 * @param {Points} points
 */
function squaredErrors(shown, { X, y }) {
  const scores = scoresOf(shown, X);
  const targets = scores.map((_, row) => targetsFor(shown.hypothesis, row));
  return y.map((label, point) => {
    const rows = [...scores.keys()].filter((row) => !shown.hypothesis.pairs || targets[row](label));
    return mean(rows.map((row) => POINTWISE.squared(scores[row][point], targets[row](label))));
  });
}

const point = setterOf(pointed);

export default function PointErrors() {
  useEffect(() => () => point(null), []);
  if (!model.value) return null;
  const ranked = squaredErrors(model.value, inSample.value)
    .map((error, index) => ({ error, row: trainingRows.value[index] }))
    .filter(({ error }) => Number.isFinite(error))
    .sort((a, b) => b.error - a.error);
  const average = mean(ranked.map(({ error }) => error));
  const rank = ranked.findIndex(({ row }) => row === pointed.value);
  const { eIn, ink } = palette.value;
  const series = [
    { label: t("training.points.each"), values: ranked.map(({ error }) => error), color: eIn, shape: "bars" },
    {
      label: t("training.points.mean", { value: formatError(average) }),
      values: ranked.map(() => average),
      color: ink,
      dash: [5, 4],
      width: 1.25,
    },
  ];
  const marks = rank < 0 ? [] : [{ x: rank + 1, label: formatError(ranked[rank].error), color: ink }];
  return html`<${Chart} testid="point-errors" label=${t("training.points")} x=${ranked.map((_, index) => index + 1)} series=${series}
      xLabel=${t("training.points.rank")} yLabel=${t("measure.squared")} xRange=${[0.4, ranked.length + 0.6]} yRange=${rangeFromZero([average])} wholeX
      marks=${marks} onPick=${(/** @type {number} */ at) => point(ranked[at - 1]?.row ?? null)} />
    <p class="hint">${t("training.points.hint")}</p>`;
}
