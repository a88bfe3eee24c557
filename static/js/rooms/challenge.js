// A student's challenge: the playground's own controls, on locked points.
import { useSignalEffect } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { formatError } from "../format.js";
import { t } from "../i18n.js";
import { FeaturePanel } from "../panels/feature-panel.js";
import { ModelOption } from "../panels/model-options.js";
import { ModelPanel } from "../panels/model-panel.js";
import { arePointsLocked } from "../state/interface.js";
import { baseOf, recordOf, withBaseOptions } from "../state/learners.js";
import { readStored, writeStored } from "../state/storage.js";
import { gesture, workspace } from "../state/store.js";
import { prompt } from "../state/trainer.js";
import { withSubscripts } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Lazy } from "../ui/lazy.js";
import { Staged } from "./borrowed-playground.js";
import { keyFor } from "./memberships.js";
import { DataDownloads } from "./number.js";
import { sendAnswer } from "./outbox.js";
import { Button, useResults } from "./parts.js";
import { Heading, Outcome } from "./question.js";
import { seat } from "./room.js";
import { errorOf } from "./wording.js";
import { answerOnScreen, challengeWorkspace } from "./workspaces.js";

const CLASS_ERRORS = { name: "rooms", load: () => import("./class-errors.js") };

/** @param {Record<string, number>} errors */
const written = (errors) => formatError(errorOf(errors));

/** @param {{activity: Activity}} props */
function Standing({ activity: { answer } }) {
  if (!answer) return null;
  const errors = [`E_in = ${written(answer.e_in)}`, answer.e_out && `E_out = ${written(answer.e_out)}`];
  const facts = [t("rooms.terms", { count: answer.terms }), ...errors.filter(Boolean)].join(" · ");
  return html`<div class="note" data-testid="room-standing">
    <b>${t("rooms.yourAnswer")}</b><p>${withSubscripts(facts)}</p>
  </div>`;
}

/** The options that a fixed method leaves to the student. @param {{fixed: Learner}} props */
function FreeOptions({ fixed }) {
  const names = recordOf(baseOf(fixed).model).main_options.filter((name) => !(name in baseOf(fixed)));
  return names.map((name) => html`<${ModelOption} key=${name} name=${name} />`);
}

/** @param {{activity: Activity}} props */
function Panel({ activity }) {
  const results = useResults(activity.state === "revealed" ? activity : null);
  return html`<div class="room-panel">
      <${Heading} activity=${activity} />
      ${activity.learner && html`<${FreeOptions} fixed=${activity.learner} />`}
      <${Standing} activity=${activity} />
      <${Outcome} activity=${activity} />
      ${results && html`<${Lazy} part=${CLASS_ERRORS} entries=${results.entries} height=${200} />`}
    </div>
    ${!activity.learner && html`<${ModelPanel} />`}<${FeaturePanel} />
    <div class="room-panel">
      ${!activity.learner && html`<p class="muted">${t("rooms.howToAnswer")}</p>`}
      <${DataDownloads} activity=${activity} />
    </div>`;
}

/** Changes when the teacher gives the challenge other points or another method. @param {Activity} challenge */
const signatureOf = ({ X, y, learner }) => JSON.stringify([y.length, X[0], y[0], learner]);

/** @param {{activity: Activity, onDisplaced: () => void}} props */
export function Challenge({ activity, onDisplaced }) {
  const [draftKey, signature] = [keyFor(`draft.${activity.id}`, seat.value), signatureOf(activity)];
  // Settings that are not handed in yet outlast a reload, or a look at something else.
  const stored = useMemo(() => {
    const draft = /** @type {any} */ (readStored(draftKey, "sessionStorage"));
    // An answer's sequence is its time. One from another device may be the newer.
    const isNewest = draft?.signature === signature && draft.time > (activity.answer?.sequence ?? 0);
    const start = { ...challengeWorkspace(activity, activity.answer), ...(isNewest && draft.settings) };
    const { learner: fixed = start.learner } = activity;
    // The method may have been fixed after they handed in.
    const learner = { ...(start.learner.model === fixed.model && start.learner), ...fixed };
    return { ...start, learner: withBaseOptions(learner, { init: baseOf(fixed).init }) };
  }, [JSON.stringify([activity.X, activity.learner])]);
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
  const eOut = activity.answer?.e_out;
  const whyNone = activity.state === "revealed" ? "rooms.reason.no_answer" : "rooms.sealed.score";
  const testHint = eOut ? t("rooms.handedIn.score", { error: written(eOut) }) : t(whyNone);
  return html`<${Staged} stored=${stored} testHint=${testHint} isLocked hidden=${["tools", "caption"]} onDisplaced=${onDisplaced}
    panel=${html`<${Panel} activity=${activity} />`} />`;
}

/** @param {{activity: Activity}} props */
export const HandIn = ({ activity }) =>
  html`<${Button} name="handIn" class="primary" disabled=${Boolean(prompt.value) || !arePointsLocked.value}
    onClick=${() => sendAnswer(activity, answerOnScreen(activity))} />`;
