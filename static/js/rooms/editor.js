// The one form in which a teacher writes or mends an activity. fields.js says what each kind has.
import { useSignal } from "@preact/signals";
import { useMemo, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { announce } from "../state/interface.js";
import { Choice, setterOf, wordedOptions } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { asking, blankActivity, FIELDS, KINDS, MORE_FIELDS, showRepeatableRun, toSend } from "./fields.js";
import { askNow, newId } from "./navigation.js";
import { activityWith, putActivity } from "./outbox.js";
import { Button, Problem, submitting, useAction } from "./parts.js";
import { ResultPicker } from "./result-picker.js";
import { fetchFromRoom, isSelfPaced } from "./room.js";

/** @typedef {import("./fields.js").Body} Body */
/** @typedef {{id?: string, body?: Body}} Editing both are left out for a new activity */

/** @param {{editing: Editing, isPlanning: boolean, onClose: () => void}} props */
export function Editor({ editing, isPlanning, onClose }) {
  // A signal, since Enter may change a field and send the form before the next render.
  const body = useSignal(editing.body ?? blankActivity("poll", isPlanning));
  const [isPicking, setPicking] = useState(false);
  const { run, error, isBusy } = useAction();
  const { kind, lesson } = body.value;
  // Sending twice, or again after a refusal, makes one activity.
  const id = useMemo(() => editing.id ?? newId(body.value), [kind, lesson]);

  /** @param {Body} changes */
  const set = (changes) => setterOf(body)({ ...body.peek(), ...changes });
  /** @param {string} chosen */
  const chooseKind = (chosen) => setterOf(body)(blankActivity(chosen, isPlanning, body.peek().question));
  function onPick() {
    showRepeatableRun();
    setPicking(true);
  }
  /** @param {string | null} ask */
  function pick(ask) {
    if (ask) set(asking(ask, body.peek()));
    setPicking(false);
  }
  /** @param {boolean} isNow */
  async function send(isNow) {
    // Another tab may have changed it since the form opened, so only the form's changes are applied.
    const opened = toSend(editing.id ? (editing.body ?? {}) : {});
    const latest = editing.id ? await fetchFromRoom(`activities/${id}`) : {};
    const changes = Object.entries(toSend(body.peek())).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(opened[name]),
    );
    const activity = { ...latest, ...Object.fromEntries(changes) };
    if (!(await (isNow ? askNow(activity, id) : putActivity(id, activity)))) return;
    if (!isPlanning && (!isNow || isSelfPaced.peek())) announce(t("rooms.added"));
    onClose();
  }

  if (isPicking) return html`<${ResultPicker} onPick=${pick} />`;
  // A computed number keeps its own points and method, until the teacher takes the screen's.
  const stored = body.value.ask && body.value.learner === editing.body?.learner ? activityWith(id) : null;
  const given = { body: body.value, set, stored, onPick };
  /** @param {string[]} names */
  const fields = (names) => names.map((name) => html`<${FIELDS[name]} key=${name} ...${given} />`);
  const kinds = wordedOptions("rooms.kind", Object.keys(KINDS));
  const now = isSelfPaced.value ? "assign" : "ask";
  const forNew = isPlanning && !isSelfPaced.value ? ["later", now] : [now, "later"];
  const actions = editing.id ? ["keepEdit"] : forNew;
  return html`<${Dialog} heading=${editing.id ? t(`rooms.kind.${kind}`) : t("rooms.newActivity")} look="room-dialog editor" isForm onClose=${onClose}>
    ${!editing.id && html`<${Choice} look="chips" label=${t("rooms.newActivity")} testid="room-kind" options=${kinds} value=${kind} onChange=${chooseKind} />`}
    <form key=${kind} class="stack" onSubmit=${submitting(({ submitter }) => run(() => send(submitter?.dataset.action === now)))}>
      <p class="muted">${t(`rooms.kind.${kind}.help`)}</p>
      ${fields(KINDS[kind])}
      ${
        kind !== "setup" &&
        html`<details open=${isPlanning || isSelfPaced.value}>
          <summary data-testid="room-more" title=${t("rooms.more.help")}>${t("rooms.more")}</summary>
          <div class="room-line">${fields(MORE_FIELDS)}</div>
        </details>`
      }
      <${Problem} error=${error} />
      <div class="room-buttons room-foot">
        ${actions.map((name, index) => html`<${Button} name=${name} type="submit" class=${index ? "" : "primary"} data-action=${name} disabled=${isBusy} />`)}
      </div>
    </form>
  <//>`;
}
