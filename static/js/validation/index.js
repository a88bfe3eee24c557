// Validation in the result: how it is done, and which rows each error is of.
import { t } from "../i18n.js";
import { markRadius } from "../plot/paint-points.js";
import { placeOf } from "../state/points.js";
import { inSample, trained, validationRows } from "../state/shown.js";
import { validation } from "../state/store.js";
import { withSubscripts } from "../ui/controls.js";
import { useOverlay } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import Picker from "./picker.js";

/** @type {Overlay} */
function paintBoxes(frame, { data }) {
  const { context } = frame;
  const half = 1.7 * markRadius(frame, data.y.length);
  context.strokeStyle = frame.palette.series[0];
  context.lineWidth = 1.25 * frame.palette.weight;
  context.beginPath();
  for (const row of validationRows.value) {
    const [across, down] = frame.toPixel(placeOf(data, data, row));
    context.rect(across - half, down - half, 2 * half, 2 * half);
  }
  context.stroke();
}

function Explanation() {
  useOverlay(paintBoxes);
  if (!trained.value) return null;
  const [count, held] = [inSample.value.y.length, validationRows.value.length];
  const text = t(trained.value.setup.validation?.folds ? "validation.ofFolds" : "validation.ofSplit", {
    count,
    held,
  });
  return html`<p class="muted small" data-testid="validation-rows">${withSubscripts(text)}</p>`;
}

export default function Validation() {
  return html`<${Picker} value=${validation.value} testid="validation" canBeOff />${validation.value && html`<${Explanation} />`}`;
}
