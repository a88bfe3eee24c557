import { describeError } from "../../api.js";
import { formatError, formatTerm } from "../../format.js";
import { t } from "../../i18n.js";
import { NeedsPlane } from "../../inputs/needs-plane.js";
import { boundaryOf } from "../../math/picture.js";
import { strokeLines } from "../../plot/paths.js";
import { transformRequest } from "../../state/request.js";
import { eIn, inSample } from "../../state/shown.js";
import { data, inputs, learner, seed, transform } from "../../state/store.js";
import { withSubscripts } from "../../ui/controls.js";
import { useAnswer, useOverlay } from "../../ui/hooks.js";
import { html } from "../../ui/html.js";
import { palette } from "../../ui/palette.js";

const MOST_NAMED_TERMS = 6;
const POCKET_DASH = [7, 5];

/** @param {string} route @param {object} [fields] */
function aboutPoints(route, fields) {
  const { X, y } = inSample.value;
  return new Set(y).size === 2 ? { route, body: { X, y, ...fields } } : null;
}

/** Pocket on a line, with the student's own options if pocket is the chosen model. */
function pocketRequest() {
  const { model, ...options } = learner.value;
  const { degree, terms, scale } = transform.value;
  const isLine = !terms && degree === 1;
  // Starting weights that were typed for other terms do not fit a line.
  const own = model === "pocket" ? { ...options, ...(isLine ? {} : { init: undefined }) } : {};
  return aboutPoints("train/pocket", {
    ...own,
    transform: { degree: 1, scale },
    seed: seed.value,
    view: null,
    diagnose: false,
  });
}

function Separability() {
  const { answer, error, isCurrent } = useAnswer(
    () => aboutPoints("separability", { transform: transformRequest(transform.value) }),
    [inSample.value, transform.value],
  );
  if (error) return html`<p class="note warning">${describeError(error)}</p>`;
  const terms = answer?.terms ?? [];
  const space =
    terms.length > MOST_NAMED_TERMS
      ? t("errors.separable.many", { count: terms.length })
      : `z = (${terms.map(formatTerm).join(", ")})`;
  return html`<section class="errors-question" aria-busy=${!isCurrent}>
    <h3>${t("errors.separable")} <span class="errors-verdict ${answer?.separable}" data-testid="separable">${answer ? t(`errors.separable.${answer.separable}`) : "…"}</span></h3>
    <p class="small muted">${answer && t(`errors.separable.${answer.separable}.why`, { space })}</p>
  </section>`;
}

/** @param {{name: string, label: string, share?: number, count?: number, color: string, look?: string}} props */
function MistakesRow({ name, label, share, count = 0, color, look = "" }) {
  return html`<tr>
    <th scope="row"><i class="swatch series ${look}" style=${{ color }}></i>${label}</th>
    <td><b data-testid="${name}-mistakes">${share === undefined ? "—" : Math.round(share * count)}</b></td>
    <td>${share === undefined ? "—" : formatError(share)}</td>
  </tr>`;
}

function FewestMistakes() {
  const best = useAnswer(() => aboutPoints("best-line"), [inSample.value]);
  const pocket = useAnswer(pocketRequest, [inSample.value, learner.value, transform.value, seed.value]);
  const { series, ink } = palette.value;
  /** @type {Painter} */
  function paintLines(frame) {
    const lines = [
      { line: best.answer, color: frame.palette.series[0], width: 3 },
      { line: pocket.answer, color: frame.palette.series[1], dash: POCKET_DASH },
    ];
    for (const { line, ...style } of lines)
      if (line?.hypothesis.terms.length === data.peek().inputs + 1)
        strokeLines(frame, boundaryOf(line, frame.view, 16), style);
  }
  useOverlay(paintLines, [best.answer, pocket.answer]);
  const [bestCount, pocketCount] = [best, pocket].map(({ request }) => request?.body.y.length);
  const isCompared = best.answer && pocket.answer && bestCount === pocketCount;
  const gap = isCompared && Math.round(pocket.answer.e_in.zero_one * pocketCount) - best.answer.mistakes;
  const isBlank = best.answer && !best.answer.hypothesis.weights.slice(1).some(Boolean);
  const error = best.error ?? pocket.error;
  const pocketLabel = t("errors.best.pocket", { count: pocket.answer?.steps ?? "…" });
  return html`<section class="errors-question" aria-busy=${!best.isCurrent || !pocket.isCurrent}>
    <h3>${t("errors.best.question")}</h3>
    <table class="figures">
      <thead><tr><th>N = ${inSample.value.y.length}</th><th>${t("errors.best.mistakes")}</th><th>${withSubscripts("E_in")}</th></tr></thead>
      <tbody>
        <${MistakesRow} name="best" label=${t("errors.best.line")} share=${best.answer?.e_in.zero_one} count=${bestCount} color=${series[0]} />
        <${MistakesRow} name="pocket" label=${pocketLabel} share=${pocket.answer?.e_in.zero_one} count=${pocketCount} color=${series[1]} look="dashed" />
        <${MistakesRow} name="shown" label=${t("errors.best.shown")} share=${eIn.value?.zero_one} count=${inSample.value.y.length} color=${ink} />
      </tbody>
    </table>
    ${error && html`<p class="note warning" data-testid="best-refusal">${describeError(error)}</p>`}
    ${isCompared && html`<p class="note" data-testid="best-gap">${gap > 0 ? t("errors.best.behind", { count: gap }) : t("errors.best.level")}</p>`}
    ${isBlank && html`<p class="small" data-testid="best-blank">${t("errors.best.blank")}</p>`}
    ${best.answer && html`<p class="small muted" data-testid="best-limit">${t("errors.best.exact", { limit: best.answer.max_points })}</p>`}
  </section>`;
}

export const Best = () =>
  html`<${Separability} />${
    inputs.value > 2
      ? html`<section class="errors-question"><h3>${t("errors.best.question")}</h3><${NeedsPlane} /></section>`
      : html`<${FewestMistakes} />`
  }`;
