// The figures that only lessons have. A step names one, and app/lessons/format.py lists the names.
import { t } from "../../i18n.js";
import { html } from "../../ui/html.js";
import { Flow } from "./flow.js";
import { NestedSets } from "./nested-sets.js";
import { TermCount } from "./term-count.js";
import { Theta } from "./theta.js";
import { ThreeModels } from "./three-models.js";

/** @type {Record<string, import("preact").ComponentType>} */
const DRAWINGS = {
  theta: Theta,
  "three-models": ThreeModels,
  flow: Flow,
  "nested-sets": NestedSets,
  "term-count": TermCount,
};

/** @param {{name: string}} props */
export default function Drawing({ name }) {
  return html`<figure class="drawing" data-testid="drawing-${name}" aria-label=${t(`drawing.${name}`)}>
    <${DRAWINGS[name]} />
  </figure>`;
}
