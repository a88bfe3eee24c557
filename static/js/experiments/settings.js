// The experiments' settings. They come from links and lessons, so each is checked.
import { isWhole } from "../math/numbers.js";
import { highestDegree } from "../math/terms.js";
import { isInLessons } from "../state/interface.js";
import { changeViewSettings, inputs, views } from "../state/store.js";

export const NAMES = [
  "repeat",
  "learning-curve",
  "hat-matrix",
  "degree-sweep",
  "decay-sweep",
  "shattering",
  "snooping",
];
export const MOST_TRIALS = 10000;
export const DECAY_POWERS = { min: -12, max: 9 };
/** The most terms that snooping searches unless it is asked to. */
const USUAL_POOL = 15;
export const REPEAT_VIEWS = ["spread", "errors", "pins"];

/** @param {unknown} list */
const isPair = (list) =>
  Array.isArray(list) && list.length === 2 && list[0] !== list[1] && list.every((at) => isWhole(at, 0, 9));

/** Up to 30 different sample sizes, in order; null if there are none. @param {unknown} list */
export function sizesFrom(list) {
  const valid = Array.isArray(list) ? list.filter((size) => isWhole(size, 1, 10000)) : [];
  return valid.length ? [...new Set(valid)].sort((a, b) => a - b).slice(0, 30) : null;
}

/**
 * Null stands for a default that depends on the experiment or the data.
 * @param {Record<string, any>} given
 */
export function readSettings(given = views.value.experiments ?? {}) {
  /** @type {(key: string, low: number, high?: number) => number | null} */
  const whole = (key, low, high = Number.MAX_SAFE_INTEGER) =>
    isWhole(given[key], low, high) ? given[key] : null;
  return {
    name: /** @type {string | null} */ (NAMES.includes(given.name) ? given.name : null),
    locked: given.locked === true && isInLessons.value,
    trials: whole("trials", 1, MOST_TRIALS),
    seed: whole("seed", 0),
    sameTarget: given.sameTarget !== false,
    measure: String(given.measure),
    weight: whole("weight", 0) ?? 0,
    trainingRows: whole("trainingRows", 1),
    view: /** @type {string} */ (REPEAT_VIEWS.includes(given.view) ? given.view : REPEAT_VIEWS[0]),
    pair: /** @type {number[]} */ (isPair(given.pair) ? given.pair : [0, 1]),
    error: given.error === "in" ? "in" : "out",
    sizes: sizesFrom(given.sizes),
    maxDegree: whole("maxDegree", 1, 20) ?? 8,
    over: given.over === "terms" ? "terms" : "degree",
    fewestTerms: whole("fewestTerms", 1) ?? 1,
    loaded: String(given.loaded),
    loadedFrom: /** @type {string[]} */ (Array.isArray(given.loadedFrom) ? given.loadedFrom.map(String) : []),
    lowestPower: whole("lowestPower", DECAY_POWERS.min, DECAY_POWERS.max) ?? -4,
    highestPower: whole("highestPower", DECAY_POWERS.min, DECAY_POWERS.max) ?? 1,
    warmStart: given.warmStart === true,
    goodEnough: /** @type {number | null} */ (
      Number.isFinite(given.goodEnough) && given.goodEnough >= 0 ? given.goodEnough : null
    ),
    poolDegree: whole("poolDegree", 1, 10) ?? Math.min(highestDegree(inputs.value, true, USUAL_POOL) || 1, 4),
    subsetSize: whole("subsetSize", 1, 5) ?? 2,
  };
}

/** @param {keyof ReturnType<typeof readSettings>} key */
export const settingSetter = (key) => (/** @type {unknown} */ value) =>
  changeViewSettings("experiments", { [key]: value });
