// A student's challenge: the playground's own controls, on locked points.
import { useSignalEffect } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { formatError } from "../format.js";
import { t } from "../i18n.js";
import { FeaturePanel } from "../panels/feature-panel.js";
import { ModelPanel } from "../panels/model-panel.js";
import { arePointsLocked } from "../state/interface.js";
import { readStored, writeStored } from "../state/storage.js";
import { gesture, workspace } from "../state/store.js";
import { prompt } from "../state/trainer.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";
import { write } from "./outbox.js";
import { Button, Terms, useResults } from "./parts.js";
import { snapshot } from "./room.js";
import { Staged } from "./borrowed-playground.js";
import { answerOnScreen, challengeWorkspace } from "./workspaces.js";

/** @typedef {import("./room.js").Activity} Activity */

const CLASS_ERRORS = { name: "rooms", load: () => import("./class-errors.js") };

/** @param {{activity: Activity}} props */
function Standing({ activity: { answer, goal, state } }) {
  if (!answer) return null;
  /** @param {Record<string, number>} errors */
  const written = ({ zero_one, squared = Infinity }) => formatError(zero_one ?? squared);
  const errors = [`E_in = ${written(answer.e_in)}`, answer.e_out && `E_out = ${written(answer.e_out)}`];
  const facts = [t("rooms.terms", { count: answer.terms }), ...errors.filter(Boolean)].join(" · ");
  return html`<div class="note" data-testid="room-standing">
    <b>${t("rooms.yourAnswer")}</b><p>${withSubscripts(facts)}</p>
    ${goal && state === "revealed" && html`<b>${t(answer.mark ? "rooms.met" : "rooms.missed")}</b>`}
  </div>`;
}

/** @param {{activity: Activity}} props */
function Panel({ activity }) {
  const results = useResults(activity.state === "revealed" ? activity : null);
  return html`<div class="room-panel">
      <h2 class="room-question">${withSubscripts(activity.question)}</h2>
      <${Terms} activity=${activity} />
      <${Standing} activity=${activity} />
      ${results && html`<${Lazy} part=${CLASS_ERRORS} entries=${results.entries} height=${200} />`}
    </div>
    <${ModelPanel} /><${FeaturePanel} />
    <p class="room-panel muted">${withSubscripts(t("rooms.howToAnswer"))}</p>`;
}

/** Tells a challenge from a deleted one whose id it has taken. @param {Activity} challenge */
const signatureOf = ({ X, y }) => `${y.length} ${X[0]} ${y[0]}`;

/** @param {{activity: Activity, onDisplaced: () => void}} props */
export function Challenge({ activity, onDisplaced }) {
  const [draftKey, signature] = [`draft.${snapshot.value?.code}.${activity.id}`, signatureOf(activity)];
  // Settings that are not handed in yet outlast a reload, or a look at something else.
  const stored = useMemo(() => {
    const draft = /** @type {any} */ (readStored(draftKey, "sessionStorage"));
    // An answer's sequence is its time. One from another device may be the newer.
    const isNewest = draft?.signature === signature && draft.time > (activity.answer?.sequence ?? 0);
    return { ...challengeWorkspace(activity, activity.answer), ...(isNewest && draft.settings) };
  }, [JSON.stringify(activity.X)]);
  const lastSaved = useRef("");
  useSignalEffect(() => {
    const { data, learner, transform, seed, weights } = workspace.value;
    if (!arePointsLocked.value || gesture.value || data.X !== stored.data.X) return;
    const settings = { learner, transform, seed, weights };
    const text = JSON.stringify(settings);
    if (lastSaved.current === text) return;
    lastSaved.current = text;
    writeStored(draftKey, { signature, time: Date.now(), settings }, "sessionStorage");
  });
  return html`<${Staged} stored=${stored} isLocked hidden=${["tools", "caption"]} onDisplaced=${onDisplaced}
    panel=${html`<${Panel} activity=${activity} />`} />`;
}

/** @param {{activity: Activity}} props */
export function HandIn({ activity }) {
  return html`<${Button} name="handIn" class="primary" disabled=${Boolean(prompt.value) || !arePointsLocked.value}
    onClick=${() => write(`activities/${activity.id}/answer`, answerOnScreen(activity))} />`;
}
