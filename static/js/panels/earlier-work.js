// The entries under "Earlier work".

import { useMemo } from "preact/hooks";
import { formatTime, t } from "../i18n.js";
import { adopt } from "../state/autosave.js";
import { deleteEntry, earlierWork, setAside } from "../state/earlier-work.js";
import { announce } from "../state/interface.js";
import { nameOfModel } from "../state/learners.js";
import { fittingView } from "../state/points.js";
import { readWorkspace } from "../state/read-workspace.js";
import { hasPoints, modeOf, modesOf } from "../state/workspace.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";
import { SmallScene } from "../ui/small-scene.js";

/** @typedef {import("../state/earlier-work.js").Entry} Entry */

/** @param {unknown} stored */
function tryReading(stored) {
  try {
    return readWorkspace(stored);
  } catch (error) {
    return /** @type {Error} */ (error);
  }
}

/** @param {{work: Workspace}} props the work in one mode */
function Summary({ work: { data, learner } }) {
  const sceneOf = () => ({ data, view: fittingView({ ...data, inputs: Math.min(data.inputs, 2) }) });
  const tests = data.test.y.length;
  return html`<span class="earlier-mode">
    <${SmallScene} subject=${data} sceneOf=${sceneOf} />
    <span>
      <b>N = ${data.y.length}</b>${data.inputs > 2 && `, d = ${data.inputs}`}${tests > 0 && t("earlier.tests", { count: tests })}<br />
      ${t(`mode.${modeOf(data)}`)} · ${nameOfModel(learner.model)}
    </span>
  </span>`;
}

/** @param {{entry: Entry}} props */
function Row({ entry }) {
  const read = useMemo(() => tryReading(entry.workspace), [entry]);

  const open = () => (read instanceof Error ? announce(read.message, "error") : adopt(read));
  function remove() {
    announce(t("earlier.deleted"), "info", {
      label: t("earlier.keep"),
      run: () => setAside(entry.workspace),
    });
    deleteEntry(entry);
  }
  return html`<li>
    <button type="button" class="quiet earlier-open" data-testid="earlier-open" title=${t("earlier.open.help")} onClick=${open}>
      ${
        read instanceof Error
          ? t("earlier.unreadable")
          : modesOf(read).map((work) => hasPoints(work) && html`<${Summary} work=${work} />`)
      }
      <time class="muted">${formatTime(entry.time)}</time>
    </button>
    <${IconButton} icon="clear" label=${t("earlier.delete")} data-testid="earlier-delete" onClick=${remove} />
  </li>`;
}

export default function EarlierList() {
  return html`<ul class="earlier">${earlierWork.value.map((entry) => html`<${Row} entry=${entry} />`)}</ul>`;
}
