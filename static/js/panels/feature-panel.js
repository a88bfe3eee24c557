// The transform Φ: its degree, with the choice of terms folded under it.
import { t } from "../i18n.js";
import { highestDegree } from "../math/terms.js";
import { isUnfolded } from "../state/folds.js";
import { setPolynomial } from "../state/offered-terms.js";
import { activeTerms, inputs, transform } from "../state/store.js";
import { evenStops, Slider, worded } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";
import { Panel } from "./fold.js";

const TERMS = { name: "panels", load: () => import("./terms.js") };
const HIGHEST_DEGREE = 20;

export function DegreeSlider() {
  return html`<${Slider} ...${worded("features.degree")} testid="degree" isWhole
    stops=${evenStops(0, inputs.value === 1 ? 15 : Math.min(highestDegree(inputs.value, transform.value.mixed), 10))} max=${HIGHEST_DEGREE} value=${transform.value.degree} onChange=${(/** @type {number} */ degree) => setPolynomial({ degree })} />`;
}

export function FeaturePanel() {
  const count = activeTerms.value.length;
  return html`<${Panel} name="features" aside=${html`<span class="aside">${t("features.count", { count })}</span>`}
    folded=${html`<${Lazy} part=${TERMS} />`}>
    <${DegreeSlider} />
    ${!isUnfolded("features") && html`<p class="about">${t("features.about")}</p>`}
  <//>`;
}
