// Making a room, joining one by its code, and going back to an earlier one.
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { language, t } from "../i18n.js";
import { setterOf } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { askFirst } from "./confirm.js";
import { forget, isRefusal, newSecret, readCode, remember, request, seatIn, seats } from "./memberships.js";
import { Button, Field, Problem, submitting } from "./parts.js";
import { seat, takeSeat } from "./room.js";

/** The lobby is open, perhaps to say why something failed. `retry` takes a teacher key. */
export const lobby = signal(/** @type {{error?: unknown, retry?: (key: string) => void} | null} */ (null));
/** The code of the room that this tab has just made. */
export const justMade = signal("");

/** @param {Seat} taken */
export function enter(taken) {
  lobby.value = null;
  if (taken.secret !== seat.peek()?.secret) takeSeat(taken);
}

let isMaking = false;

/**
 * @param {boolean} isHomework
 * @param {string} [key]
 */
export async function makeRoom(isHomework, key, secret = newSecret()) {
  if (isMaking) return;
  isMaking = true;
  const date = new Date().toLocaleDateString(language.peek(), { dateStyle: "long" });
  const title = t(isHomework ? "rooms.title.homework" : "rooms.title.lecture", { date });
  try {
    const body = { title, self_paced: isHomework, teacher_key: key };
    const { code } = (await request({ code: "", secret }, "", { method: "POST", body })).content;
    remember({ code, secret, title, role: "teacher" });
    justMade.value = code;
    enter({ code, secret });
  } catch (error) {
    const retry = (/** @type {string} */ typed) => makeRoom(isHomework, typed, secret);
    lobby.value = { error, retry: isRefusal(error, "teacher_key") ? retry : undefined };
  }
  isMaking = false;
}

/** @param {{name: string, action: string, onSubmit: (text: string) => void, [attribute: string]: unknown}} props */
function OneField({ name, action, onSubmit, ...attributes }) {
  const [text, setText] = useState("");
  return html`<form class="room-line" onSubmit=${submitting(() => onSubmit(text))}>
    <${Field} name=${name} value=${text} onInput=${setText} required ...${attributes} />
    <${Button} name=${action} type="submit" class="primary" />
  </form>`;
}

/** @param {{earlier: Seat}} props */
function EarlierRoom({ earlier }) {
  const { code, title, role, who } = earlier;
  return html`<li class="room-line">
    <button type="button" class="link" data-testid="room-reopen" title=${t("rooms.reopen.help")} onClick=${() => enter(earlier)}>${title}</button>
    <span class="muted">${code} · ${t(`rooms.role.${role}`)} <bdi>${who}</bdi></span>
    <${Button} name="forget" class="quiet" onClick=${async () => (await askFirst(t("rooms.forget.sure"))) && forget(earlier)} />
  </li>`;
}

export function Lobby() {
  if (!lobby.value) return null;
  const { error, retry } = lobby.value;
  /** @param {string} typed */
  const join = (typed) => enter(seatIn(readCode(typed) || "0"));
  return html`<${Dialog} heading=${t("header.rooms")} look="room-dialog" onClose=${() => setterOf(lobby)(null)}>
    <div class="stack">
      <${Problem} error=${error} />
      ${retry && html`<${OneField} name="key" action="make" type="password" onSubmit=${retry} />`}
      <${OneField} name="typedCode" action="join" autocapitalize="characters" spellcheck=${false} maxlength="20" onSubmit=${join} />
      <h3>${t("rooms.forTeachers")}</h3>
      <div class="room-buttons">
        <${Button} name="newLecture" onClick=${() => makeRoom(false)} />
        <${Button} name="newHomework" onClick=${() => makeRoom(true)} />
      </div>
      ${
        seats.value.length > 0 &&
        html`<h3>${t("rooms.earlier")}</h3>
          <ul class="room-list">${seats.value.map((earlier) => html`<${EarlierRoom} earlier=${earlier} />`)}</ul>`
      }
    </div>
  <//>`;
}
