// The teacher's dialogs: getting a new room ready, and then its plan, students, debrief and settings.
import { useState } from "preact/hooks";
import { formatTime, t } from "../i18n.js";
import { Choice, wordedOptions } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { askFirst } from "./confirm.js";
import { Debrief } from "./debrief.js";
import { Members } from "./members.js";
import { forget, isRefusal } from "./memberships.js";
import { write } from "./outbox.js";
import { Button, Field, Problem, Tick, useAction } from "./parts.js";
import { Plan, ShippedPlans } from "./plan.js";
import { isLinkSaved, PrivateLink } from "./private-link.js";
import { seat, snapshot, takeSeat } from "./room.js";

/**
 * What each tab is given.
 * @typedef {object} TabProps
 * @property {import("./parts.js").Run} run shows a refusal at the top of the dialog
 * @property {(dialog: import("./teacher.js").OpenDialog) => void} onOpen
 * @property {(activity: Activity) => void} onShow
 * @property {() => void} onInvite
 * @property {(aside: import("./teacher.js").Aside) => void} onLook
 */

/** @param {{onDone: () => void}} props */
export function GettingReady({ onDone }) {
  const { run, error, isBusy } = useAction();
  return html`<${Dialog} heading=${snapshot.value?.title} look="room-dialog" onClose=${onDone}>
    <div class="stack">
      <h3>1. ${t("rooms.linkStep")}</h3>
      <p>${t("rooms.linkStep.teacher")}</p>
      <${PrivateLink} />
      <h3>2. ${t("rooms.planStep")}</h3>
      <fieldset class="stack" disabled=${!isLinkSaved.value || isBusy} aria-busy=${isBusy}>
        <${ShippedPlans} isNew run=${(/** @type {() => Promise<unknown>} */ load) => run(() => load().then(onDone))} />
        <${Button} name="emptyPlan" onClick=${onDone} />
      </fieldset>
      <${Problem} error=${error} />
    </div>
  <//>`;
}

async function removeRoom() {
  const mine = seat.peek();
  if (!mine || !(await askFirst(t("rooms.remove.sure")))) return;
  const isGone = await write("").catch((error) => isRefusal(error, "room_unknown") || Promise.reject(error));
  if (!isGone) return;
  forget(mine);
  takeSeat(null);
}

/** @param {TabProps} props */
function Settings({ run }) {
  const room = snapshot.value;
  const [title, setTitle] = useState(room?.title);
  return html`<${Field} name="title" value=${title} maxlength="200" onInput=${setTitle} onChange=${() => run(() => write("", { title }))} />
    <${Tick} name="selfPaced" value=${room?.self_paced} onInput=${(/** @type {boolean} */ isOn) => run(() => write("", { self_paced: isOn }))} />
    <h3>${t("rooms.linkStep")}</h3>
    <p>${t("rooms.linkStep.teacher")}</p>
    <${PrivateLink} />
    <h3>${t("rooms.thisRoom")}</h3>
    <p class="muted">${t("rooms.expires", { time: formatTime(room?.expires ?? "") })}</p>
    <div class="room-buttons">
      <${Button} name="leave" onClick=${() => takeSeat(null)} />
      <${Button} name="remove" onClick=${() => run(removeRoom)} />
    </div>`;
}

/** @type {Record<string, import("preact").ComponentType<TabProps>>} */
const TABS = { plan: Plan, students: Members, debrief: Debrief, room: Settings };

/** @param {Omit<TabProps, "run"> & {tab: string, onClose: () => void}} props */
export function ClassDialog({ tab, onClose, ...actions }) {
  const { run, error } = useAction();
  const options = wordedOptions("rooms.tab", Object.keys(TABS));
  return html`<${Dialog} heading=${snapshot.value?.title} look="room-dialog wide" onClose=${onClose}>
    <${Choice} label=${t("rooms.manage")} testid="room-tab" options=${options} value=${tab} onChange=${(/** @type {string} */ tab) => actions.onOpen({ tab })} />
    <${Problem} error=${error} />
    <div class="room-tab stack" key=${tab}><${TABS[tab]} run=${run} ...${actions} /></div>
  <//>`;
}
