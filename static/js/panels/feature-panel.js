// The transform Φ: its degree, and which terms go with it.
import { t } from "../i18n.js";
import { polynomialTerms } from "../math/terms.js";
import { isUnfolded } from "../state/folds.js";
import { activeTerms, edit, inputs, transform } from "../state/store.js";
import { evenStops, Slider } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";
import { Panel } from "./fold.js";

/** @typedef {import("../state/workspace.js").Transform} Transform */

const TERMS = { name: "panels", load: () => import("./terms.js") };
const HIGHEST_DEGREE = 20;

/**
 * Every term with a tick box.
 * @param {Pick<Transform, "degree" | "typed">} transform
 * @param {string[]} active
 */
export const offeredTerms = ({ degree, typed }, active) => [
  ...new Set([...polynomialTerms(degree, inputs.value), ...typed, ...active]),
];

/**
 * @param {string[]} ticked
 * @param {Partial<Transform>} changes
 */
export function setTerms(ticked, changes) {
  const next = { ...transform.value, ...changes };
  const terms = offeredTerms(next, ticked).filter((term) => ticked.includes(term));
  const isWhole = terms.join() === polynomialTerms(next.degree, inputs.value).join();
  edit({ transform: { ...next, terms: isWhole ? null : terms } });
}

/** @param {number} degree */
function setDegree(degree) {
  const ownTerms = activeTerms.value.filter((term) => transform.value.typed.includes(term));
  setTerms([...polynomialTerms(degree, inputs.value), ...ownTerms], { degree });
}

export function DegreeSlider() {
  return html`<${Slider} label=${t("features.degree")} help=${t("features.degree.help")} testid="degree" isWhole
    stops=${evenStops(0, inputs.value === 1 ? 15 : 10)} max=${HIGHEST_DEGREE} value=${transform.value.degree} onChange=${setDegree} />`;
}

export function FeaturePanel() {
  const count = activeTerms.value.length;
  return html`<${Panel} name="features" aside=${html`<span class="aside">${t("features.count", { count })}</span>`}
    folded=${html`<${Lazy} part=${TERMS} />`}>
    <${DegreeSlider} />
    ${!isUnfolded("features") && html`<p class="about">${t("features.about")}</p>`}
  <//>`;
}
