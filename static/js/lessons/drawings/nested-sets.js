// ℋ₀ ⊂ ℋ₁ ⊂ ℋ₂ ⊂ ℋ₃, each with the model that it gives on the points on screen.
import { describeError } from "../../api.js";
import { Thumbnail } from "../../experiments/parts.js";
import { pointsBody } from "../../experiments/requests.js";
import { formatError } from "../../format.js";
import { t } from "../../i18n.js";
import { ownMeasure } from "../../state/learners.js";
import { fullyTrained } from "../../state/shown.js";
import { withSubscripts } from "../../ui/controls.js";
import { useAnswer } from "../../ui/hooks.js";
import { html } from "../../ui/html.js";
import { Tex } from "../markup.js";

const HIGHEST_DEGREE = 3;

/** @param {{degree: number, sweep: any, points: any, measure: string}} props */
function Nest({ degree, sweep, points, measure }) {
  const errors = sweep.e_in[measure];
  return html`<div class="nest">
    ${degree > 0 && html`<${Nest} ...${{ sweep, points, measure }} degree=${degree - 1} />`}
    <div class="nest-own" data-testid="nest-${degree}">
      <${Tex} tex=${`\\mathcal H_${degree}`} />
      <${Thumbnail} hypothesis=${sweep.hypotheses[degree]} postfix=${sweep.postfix} points=${points}
        label=${t("drawing.nested.best", { degree })} />
      <span>${withSubscripts("d_VC")} ≤ ${sweep.vc_dimensions[degree]}</span>
      <span class="tint" data-color="e-in">${withSubscripts("E_in")} <b>${formatError(errors[degree])}</b></span>
      <i class="nest-error" style=${{ width: `${(100 * errors[degree]) / (Math.max(...errors) || 1)}%` }}></i>
    </div>
  </div>`;
}

export function NestedSets() {
  const { answer, error, request, isCurrent } = useAnswer(() => {
    const { test, ...points } = pointsBody() ?? {};
    const body = { ...points, max_degree: HIGHEST_DEGREE, folds: 2 };
    return "X" in points ? { route: "experiments/degree-sweep", body } : null;
  }, [fullyTrained.value?.setup]);
  if (error) return html`<p class="note warning" role="alert">${describeError(error)}</p>`;
  if (!answer)
    return html`<p class="hint" aria-busy=${!isCurrent}>${isCurrent && t("prompt.firstPoint")}</p>`;
  const own = ownMeasure(request.body.learner);
  const measure = own in answer.e_in ? own : answer.measure;
  return html`<div class="nests" aria-busy=${!isCurrent}>
      <${Nest} degree=${answer.degrees.at(-1)} sweep=${answer} points=${request.body} measure=${measure} />
    </div>
    <p>${withSubscripts(t("drawing.nested.about", { measure: t(`measure.${measure}`) }))}</p>`;
}
