// The figures that only lessons have. A step names one, and app/lessons/format.py lists the names.
import { t } from "../../i18n.js";
import { drawing } from "../../state/interface.js";
import { html } from "../../ui/html.js";
import { loadStylesheet } from "../../ui/lazy.js";
import { Flow } from "./flow.js";
import { NestedSets } from "./nested-sets.js";
import { TermCount } from "./term-count.js";
import { Theta } from "./theta.js";
import { ThreeModels } from "./three-models.js";

await loadStylesheet("css/counting.css");

/** @type {Record<string, import("preact").ComponentType>} */
const DRAWINGS = {
  theta: Theta,
  "three-models": ThreeModels,
  flow: Flow,
  "nested-sets": NestedSets,
  "term-count": TermCount,
};

/** Only θ is read together with the plot. */
export default function Drawing() {
  const name = drawing.value;
  return (
    name &&
    html`<figure class="drawing fills ${name === "theta" ? "" : "alone"}" data-testid="drawing-${name}" aria-label=${t(`drawing.${name}`)}>
    <${DRAWINGS[name]} />
  </figure>`
  );
}
