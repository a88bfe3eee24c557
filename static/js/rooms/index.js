// Rooms: #/room/<code> joins one, and #/room/<code>/<secret> is a private link.
import { effect, untracked } from "@preact/signals";
import { ApiError } from "../api.js";
import { loadStrings, t } from "../i18n.js";
import { roomCall, route } from "../state/interface.js";
import { html } from "../ui/html.js";
import { Lazy, loadStylesheet } from "../ui/lazy.js";
import { enter, hasLectureToday, Lobby, lobby, makeRoom } from "./room-list.js";
import { delay } from "./outbox.js";
import { Button, Problem } from "./parts.js";
import { seat, snapshot, takeSeat, trouble } from "./room.js";
import { forget, isPassing, lastSeat, seatIn } from "./memberships.js";
import { goTo } from "./borrowed-playground.js";
import { Student } from "./student.js";

await Promise.all([
  loadStrings("share"),
  ...["share", "room-door", "room-screens"].map((name) => loadStylesheet(`css/${name}.css`)),
]);

const TEACHER = { name: "rooms", load: () => import("./teacher.js") };

/** The secret of the last private link, which must be somebody's. */
let linkedSecret = "";
let isMaking = false;

/** @param {string} path */
function openAddress(path) {
  const [, , written = "", secret] = path.split("/");
  roomCall.value = "open";
  goTo("/"); // At once, since the address bar may be on the projector.
  const code = written.replace(/[^a-z0-9]/gi, "").toUpperCase();
  linkedSecret = secret?.replace(/[^!-~]/g, "") ?? "";
  if (code) enter(linkedSecret ? { code, secret: linkedSecret } : seatIn(code));
  else lobby.value = {};
}

async function present() {
  if (isMaking) return;
  isMaking = true;
  await makeRoom(false);
  isMaking = false;
}

if (!route.peek().startsWith("/room/")) takeSeat(lastSeat());

effect(() => {
  const path = route.value;
  if (path.startsWith("/room")) untracked(() => openAddress(path));
});

effect(() => {
  const [call, role] = [roomCall.value, snapshot.value?.role];
  // A teacher's own screen answers Present, with the code.
  if (!call || call === "open" || (call === "present" && role === "teacher")) return;
  roomCall.value = "open";
  if (call === "present" && !seat.peek() && !hasLectureToday()) present();
  else lobby.value = {};
});

effect(() => {
  const [mine, seen] = [seat.peek(), snapshot.value];
  const isNobodys = mine?.secret === linkedSecret && seen?.role === "student" && !seen.me;
  const error = isNobodys ? new ApiError(401, [{ type: "secret_needed", msg: "" }]) : trouble.value;
  if (!mine || !error || isPassing(error)) return;
  if (isNobodys) forget(mine);
  takeSeat(null);
  lobby.value = { error };
});

export default function Rooms() {
  const [mine, role] = [seat.value, snapshot.value?.role];
  const inside =
    role === "teacher"
      ? html`<${Lazy} key=${mine?.secret} part=${TEACHER} />`
      : role
        ? html`<${Student} key=${mine?.secret} />`
        : html`<div class="room-bar" aria-busy=${!trouble.value}><p>${t("rooms.entering")}</p>
            <${Button} name="leave" onClick=${() => takeSeat(null)} /></div>`;
  return html`${mine && html`<div class="room-trouble"><${Problem} error=${trouble.value ?? delay.value} /></div>`}
    ${mine && inside}
    <${Lobby} />`;
}
