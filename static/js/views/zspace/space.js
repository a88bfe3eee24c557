// What the Z-space tab shows: its axes, where each point lands on them, and the model there.
import { computed } from "@preact/signals";
import { formatTerm, subscript } from "../../format.js";
import { t } from "../../i18n.js";
import { gridOver } from "../../math/grid.js";
import { featuresOf, scoresOf, withWeights } from "../../math/hypothesis.js";
import { mean, sum } from "../../math/numbers.js";
import { usesInputs } from "../../math/terms.js";
import { ticks } from "../../plot/frame.js";
import { extent } from "../../state/points.js";
import { inSample, model, source, trained, trainingRows } from "../../state/shown.js";
import { data, gesture, handWeights, task, view, views } from "../../state/store.js";

/** @typedef {{offset: number, slopes: number[]}} Flat the line or plane offset + slopes·u = 0, for u in [−1, 1]ᵏ */
/** @typedef {(X: number[][], y: ArrayLike<number>) => ArrayLike<number>[]} Columns one for each axis */

const hasOneScore = computed(() =>
  ["regression", "sign", "logistic"].includes(model.value?.hypothesis.kind ?? ""),
);

/** The terms that can be an axis: a constant would put every point at the same place. */
export const varyingTerms = computed(() => {
  const { hypothesis, postfix = [] } = trained.value?.answer ?? {};
  return hypothesis?.terms.filter((_, index) => usesInputs(postfix[index])) ?? [];
});

/** Regression gives its last axis to y. @param {string} name */
const termsNeeded = (name) => (name === "score" ? 0 : Number(name[0]) - Number(task.value === "regression"));

export const offeredViews = computed(() =>
  ["2d", "3d", "score"].filter((name) => termsNeeded(name) <= new Set(varyingTerms.value).size),
);

/** As many as Φ₂ has. With more terms, two of them say too little of the model, and the score is shown. */
const MOST_PROJECTED = 5;

/** The view that leaves no term out, if there is one. */
export const usualView = computed(
  () =>
    offeredViews.value.find((name) => termsNeeded(name) === varyingTerms.value.length) ??
    (task.value === "regression" || varyingTerms.value.length > MOST_PROJECTED
      ? "score"
      : offeredViews.value[0]),
);

const openView = computed(() => {
  const asked = views.value.zspace?.view;
  return offeredViews.value.includes(asked) ? /** @type {string} */ (asked) : usualView.value;
});

/**
 * Picks terms one at a time, each time the one that leaves least of the score unexplained.
 * @param {Model} learned
 * @param {number[][]} X
 * @param {number} count
 */
function mostExplainingTerms(learned, X, count) {
  const { terms, weights } = learned.hypothesis;
  const Z = featuresOf(learned, X);
  let [rest] = scoresOf(learned, X);
  const picked = /** @type {Set<string>} */ (new Set());
  while (picked.size < count) {
    const options = varyingTerms.value
      .filter((term) => !picked.has(term))
      .map((term) => {
        const index = terms.indexOf(term);
        const left = rest.map((score, row) => score - weights[index] * Z[index][row]);
        const centre = mean(left);
        return { term, left, variance: mean(left.map((value) => (value - centre) ** 2)) };
      });
    const best = options.reduce((a, b) => (b.variance < a.variance ? b : a));
    picked.add(best.term);
    rest = best.left;
  }
  return [...new Set(terms)].filter((term) => picked.has(term));
}

/** The axes must not change during a drag or playback. @type {string[]} */
let lastPicked = [];

export const chosenTerms = computed(() => {
  const answer = trained.value?.answer;
  const count = termsNeeded(openView.value);
  if (!answer || !hasOneScore.value) return [];
  /** @param {unknown} terms */
  const usable = (terms) =>
    Array.isArray(terms) ? terms.filter((term) => varyingTerms.value.includes(term)) : [];
  if (!gesture.value || usable(lastPicked).length !== count) {
    const learned = source.value === "hand" ? withWeights(answer, handWeights.value) : answer;
    lastPicked = mostExplainingTerms(learned, inSample.value.X, count);
  }
  return [...new Set([...usable(views.value.zspace?.terms), ...lastPicked])].slice(0, count);
});

/**
 * A range with round ends that holds these values.
 * @param {number[]} values
 */
function roundRange(values) {
  const finite = values.filter((value) => Math.abs(value) < 1e150);
  const [low, high] = finite.length ? extent(finite) : [0, 0];
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (high - low <= 1e-9 * size + 1e-100) return [low - (size || 1), high + (size || 1)];
  const [first, second] = ticks([low, high], 6);
  const step = second - first;
  return [Math.floor(low / step + 1e-6) * step, Math.ceil(high / step - 1e-6) * step];
}

/**
 * Axes of terms. Those that are left out stand at their means.
 * @param {Model} shown
 * @param {string[]} chosen
 */
function termAxes(shown, chosen) {
  const { terms, weights, kind } = shown.hypothesis;
  const indices = chosen.map((term) => terms.indexOf(term));
  const withY = kind === "regression" ? [-1] : [];
  const means = featuresOf(shown, inSample.value.X).map(mean);
  // Most of the plot fits too, so the axes stay still while a point is dragged about it.
  const overPlot = featuresOf(shown, gridOver(view.value, 20));
  const middles = indices.map((index) => {
    const sorted = overPlot[index].filter(Number.isFinite).sort();
    return [0.04, 0.96].map((share) => sorted[Math.floor(share * sorted.length)]);
  });
  return {
    names: [
      ...chosen.map((term, axis) => `z${subscript(axis + 1)} = ${formatTerm(term)}`),
      ...withY.map(() => "y"),
    ],
    /** @type {Columns} */
    columns: (X, y) => [...indices.map((index) => featuresOf(shown, X)[index]), ...withY.map(() => y)],
    weights: [...indices.map((index) => Number(weights[index])), ...withY],
    bias: sum(means.map((centre, index) => (indices.includes(index) ? 0 : weights[index] * centre))),
    held: middles,
  };
}

/**
 * The score across. Upwards goes y for regression, else the last input, to keep the points apart.
 * @param {Model} shown
 */
function scoreAxes(shown) {
  const isRegression = shown.hypothesis.kind === "regression";
  const { inputs } = data.value;
  const spread = t("zspace.axis.spread", { input: `x${subscript(inputs)}` });
  return {
    names: isRegression ? ["ŷ = w·z", "y"] : [t("zspace.axis.score"), spread],
    /** @type {Columns} */
    columns: (X, y) => [scoresOf(shown, X)[0], isRegression ? y : X.map((x) => x[inputs - 1])],
    weights: [1, isRegression ? -1 : 0],
    bias: 0,
    held: isRegression ? [inSample.value.y] : [[0], inputs === 2 ? view.value.x2 : view.value.x1],
  };
}

/** @type {(flat: Flat, u: number[]) => number} */
export const heightAbove = ({ offset, slopes }, u) =>
  slopes.reduce((sum, slope, axis) => sum + slope * u[axis], offset);

export const space = computed(() => {
  const shown = model.value;
  if (!shown || !hasOneScore.value || data.value.inputs > 2) return null;
  const name = openView.value;
  const isRegression = shown.hypothesis.kind === "regression";
  const { names, columns, weights, bias, held } =
    name === "score" ? scoreAxes(shown) : termAxes(shown, chosenTerms.value);
  const { X, y } = data.value;
  const ranges = columns(X, y).map((column, axis) =>
    roundRange([...Array.from(column), ...(held[axis] ?? [])]),
  );
  const [centres, halves] = [1, -1].map((sign) => ranges.map(([low, high]) => (high + sign * low) / 2));

  /** Where inputs land, with each axis running from −1 to 1. @type {(X: number[][], y: ArrayLike<number>) => number[][]} */
  function lift(X, y) {
    const lifted = columns(X, y);
    return X.map((_, row) => lifted.map((column, axis) => (column[row] - centres[axis]) / halves[axis]));
  }
  const flat = {
    offset: weights.reduce((sum, weight, axis) => sum + weight * centres[axis], bias),
    slopes: weights.map((weight, axis) => weight * halves[axis]),
  };
  const points = lift(X, y);
  const [scores] = scoresOf(shown, X);
  const misplaced = trainingRows.value.filter(
    (row) => heightAbove(flat, points[row]) > 0 !== scores[row] > 0,
  ).length;
  const hidden = name === "score" ? 0 : varyingTerms.value.length - chosenTerms.value.length;
  return { name, model: shown, isRegression, names, ranges, lift, points, flat, hidden, misplaced };
});

/** @typedef {NonNullable<typeof space.value>} Space */
