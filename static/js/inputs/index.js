// The controls of the plot for more than two inputs. Fetching them puts the projection in place.
import { useState } from "preact/hooks";
import { t } from "../i18n.js";
import { projector, task } from "../state/store.js";
import { Button, Choice, NumberBox, numbered, Picker, withPick, wordedOptions } from "../ui/controls.js";
import { html } from "../ui/html.js";
import * as projection from "./projection.js";

const { axes, caption, chooseAxes, heldAt, hiddenInputs, holdAt, isAtMeans, isSlice, names, wantsSlice } =
  projection;

projector.value = projection;

/** @param {{axis: number}} props */
function AxisPicker({ axis }) {
  const side = axis ? "up" : "across";
  /** @param {number} input */
  function pick(input) {
    const [across, up] = withPick(axes.value, axis, input).map((picked) => names.value[picked]);
    chooseAxes({ across, up });
  }
  return html`<label class="inputs-axis" title=${t(`inputs.${side}.help`)}>
    <span aria-hidden="true">${axis ? "↑" : "→"}</span>
    <${Picker} testid="axis-${side}" label=${t(`inputs.${side}`)} options=${numbered(names.value)} value=${axes.value[axis]} onChange=${pick} />
  </label>`;
}

function SlicePlace() {
  const boxes = hiddenInputs.value.map((input) => {
    const name = names.value[input];
    return html`<label key=${input} title=${t("inputs.held.help")}>
      <span>${name}</span>
      <${NumberBox} data-testid="held-${input}" value=${heldAt.value[input]}
        onChange=${(/** @type {number} */ value) => holdAt({ [name]: value })} />
    </label>`;
  });
  return html`<div class="inputs-held small">
    ${boxes}
    <${Button} words="inputs.toMeans" data-testid="slice-at-means" disabled=${isAtMeans.value} onClick=${() => holdAt(null)} />
  </div>`;
}

export default function PlotAxes() {
  const [isMoving, setMoving] = useState(false);
  const options = wordedOptions("inputs", ["score", "slice"]);
  return html`<div class="inputs-bar">
    <div class="inputs-axes">
      <${Choice} label=${t("inputs.show")} testid="show" options=${options} value=${wantsSlice.value ? "slice" : "score"}
        onChange=${(/** @type {string} */ show) => chooseAxes({ show })} />
      <div class="inputs-pickers">
        ${isSlice.value && html`<${AxisPicker} axis=${0} />`}
        ${(isSlice.value || task.value === "classification") && html`<${AxisPicker} axis=${1} />`}
      </div>
    </div>
    <div class="inputs-caption">
      <span data-testid="projection">${caption.value}</span>${" "}
      ${
        wantsSlice.value &&
        html`<${Button} words="inputs.held" class="link" data-testid="move-slice" aria-expanded=${isMoving}
          onClick=${() => setMoving(!isMoving)} />`
      }
    </div>
    ${wantsSlice.value && isMoving && html`<${SlicePlace} />`}
  </div>`;
}
