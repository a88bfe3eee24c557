// What a view says where it needs the plane of two inputs, and the points have more.
import { t } from "../i18n.js";
import { inputs, projection } from "../state/store.js";
import { html } from "../ui/html.js";

/** Whether the plot has the score across, where no other model can be drawn. */
export const isOnScoreAxis = () => projection.value?.isSlice.value === false;

/** For a view that a slice cannot serve. */
export const NeedsPlane = () =>
  projection.value &&
  html`<p class="note" data-testid="needs-plane">${t("inputs.needsPlane", { count: inputs.value })}</p>`;

/** For a view that draws on a slice. @param {{reason?: "view" | "lines"}} props all of it, or only its lines on the plot */
export const NeedsSlice = ({ reason = "view" }) =>
  isOnScoreAxis() &&
  html`<p class="note" data-testid="needs-slice">${t(`inputs.needsSlice.${reason}`)}${" "}
    <button type="button" class="link" data-testid="to-slice" title=${t("inputs.slice.help")}
      onClick=${() => projection.value?.chooseAxes({ show: "slice" })}>${t("inputs.showSlice")}</button></p>`;
