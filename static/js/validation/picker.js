// The choice of validation, for the result and for the sweeps.
import { t } from "../i18n.js";
import { outOfSample } from "../state/shown.js";
import { data, edit, evaluation } from "../state/store.js";
import { NumberBox, Picker, wordedOptions } from "../ui/controls.js";
import { html } from "../ui/html.js";

/** @typedef {import("../state/workspace.js").Validation} Validation */

const USUAL_SHARE = 0.25;
const USUAL_FOLDS = 5;
const MOST_FOLDS = 1000;

/** The rows that are not held out as test points. */
const rowCount = () =>
  data.value.y.length - (evaluation.value === "holdout" ? outOfSample.value.y.length : 0);

/**
 * Each way to validate: the setting that its number stands for, the number to begin with, and its bounds.
 * @type {Record<string, {of: (number: number) => Validation, usual: () => number, min: number, max: number}>}
 */
const WAYS = {
  first: {
    of: (first) => ({ first }),
    usual: () => Math.max(1, Math.floor(rowCount() * (1 - USUAL_SHARE))),
    min: 1,
    max: 1e6,
  },
  share: { of: (percent) => ({ share: percent / 100 }), usual: () => 100 * USUAL_SHARE, min: 1, max: 99 },
  blocks: { of: (folds) => ({ folds, shuffle: false }), usual: () => USUAL_FOLDS, min: 2, max: MOST_FOLDS },
  shuffled: { of: (folds) => ({ folds, shuffle: true }), usual: () => USUAL_FOLDS, min: 2, max: MOST_FOLDS },
};

/** @param {Validation | null} validation */
function wayOf(validation) {
  const { first, share, folds, shuffle } = validation ?? {};
  if (first) return { way: "first", number: first };
  if (share) return { way: "share", number: 100 * share };
  return folds ? { way: shuffle ? "shuffled" : "blocks", number: folds } : { way: "off", number: 0 };
}

/** @param {{value: Validation | null, testid: string, canBeOff?: boolean}} props */
export default function ValidationPicker({ value, testid, canBeOff = false }) {
  const { way, number } = wayOf(value);
  /** @param {string} name */
  function choose(name) {
    const chosen = WAYS[name];
    const keepsFolds = value?.folds && chosen?.max === MOST_FOLDS;
    edit({ validation: chosen?.of(keepsFolds ? number : chosen.usual()) ?? null });
  }
  const names = [...(canBeOff ? ["off"] : []), ...Object.keys(WAYS)];
  return html`<div class="validation-picker" title=${t(`validation.${way}.help`)}>
    <span>${t("validation.way")}</span>
    <${Picker} testid=${testid} label=${t("validation.way")} options=${wordedOptions("validation", names)} value=${way} onChange=${choose} />
    ${
      value &&
      html`<${NumberBox} data-testid="${testid}-number" aria-label=${t(`validation.${way}`)} isWhole value=${number}
        min=${WAYS[way].min} max=${WAYS[way].max} onChange=${(/** @type {number} */ typed) => edit({ validation: WAYS[way].of(typed) })} />`
    }
  </div>`;
}
