// The recipe of a feature transform, on the points on screen: X → Z, a line there, and back.

import { computed } from "@preact/signals";
import { formatTerm } from "../../format.js";
import { t } from "../../i18n.js";
import { featuresOf } from "../../math/hypothesis.js";
import { pictureOf } from "../../math/picture.js";
import { usesInputs } from "../../math/terms.js";
import { rangeAround } from "../../state/points.js";
import { inSample, model, picture } from "../../state/shown.js";
import { data, view } from "../../state/store.js";
import { emptyData } from "../../state/workspace.js";
import { html } from "../../ui/html.js";
import { SmallScene } from "../../ui/small-scene.js";
import { Tex } from "../markup.js";

/** The same model with its two varying terms as inputs. Null if a plane cannot show all of Z. */
const inZ = computed(() => {
  if (!model.value || data.value.inputs !== 2) return null;
  const { hypothesis, postfix } = model.value;
  const axes = [...postfix.keys()].filter((term) => usesInputs(postfix[term]));
  if (axes.length !== 2) return null;
  const columns = axes.map((term) => featuresOf({ hypothesis, postfix }, inSample.value.X)[term]);
  const flat = {
    hypothesis: { ...hypothesis, scaling: null },
    postfix: postfix.map((tokens, term) => (axes.includes(term) ? [`x${axes.indexOf(term) + 1}`] : tokens)),
  };
  const view = { x1: rangeAround([...columns[0]], 12), x2: rangeAround([...columns[1]], 12) };
  return {
    X: inSample.value.y.map((_, row) => columns.map((column) => column[row])),
    names: axes.map((term) => formatTerm(hypothesis.terms[term])),
    view,
    model: flat,
    picture: pictureOf(flat, view, 2, 32),
  };
});

/** @param {{name: string, isInZ?: boolean, hasFit?: boolean}} props */
function Panel({ name, isInZ, hasFit }) {
  function sceneOf() {
    const inX = { X: inSample.value.X, view: view.value, model: model.value, picture: picture.value };
    const space = isInZ ? inZ.value : inX;
    if (!space) return null;
    const points = { ...emptyData(data.value.task, 2), X: space.X, y: inSample.value.y };
    return { data: points, view: space.view, ...(hasFit && { model: space.model, picture: space.picture }) };
  }
  const [across, up] = (isInZ && inZ.value?.names) || ["x₁", "x₂"];
  const label = t(`drawing.flow.${name}`);
  return html`<div class="flow-panel flow-${name}">
    <b>${label}</b><div><${SmallScene} sceneOf=${sceneOf} label=${label} /><i>${across}</i><i>${up}</i></div>
  </div>`;
}

/** @param {{name: string, step: number, tex: string}} props */
const Arrow = ({ name, step, tex }) =>
  html`<div class="flow-arrow flow-${name}">
    <span>${step}. ${t(`drawing.flow.${name}`)}</span>
    <svg viewBox="0 0 40 12" aria-hidden="true"><path d="M1 6h37M32 1l6 5-6 5" /></svg>
    <${Tex} tex=${tex} />
  </div>`;

export function Flow() {
  if (!inZ.value) return html`<p class="hint">${t("drawing.needs.terms")}</p>`;
  return html`<div class="flow">
    <${Panel} name="points" />
    <${Arrow} name="transform" step=${1} tex=${"\\mathbf z=\\Phi(\\mathbf x)"} />
    <${Panel} name="moved" isInZ />
    <${Arrow} name="train" step=${2} tex=${"\\tilde{\\mathbf w}"} />
    <${Panel} name="line" isInZ hasFit />
    <${Arrow} name="classify" step=${3} tex=${"\\tilde{\\mathbf w}^\\top\\Phi(\\mathbf x)"} />
    <${Panel} name="curve" hasFit />
  </div>`;
}
