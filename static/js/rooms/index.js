// Rooms: #/room/<code> joins one, and #/room/<code>/<secret> is a private link.
import { effect, untracked } from "@preact/signals";
import { loadStrings, t } from "../i18n.js";
import { goTo } from "../lessons/address.js";
import { roomCall, route } from "../state/interface.js";
import { html } from "../ui/html.js";
import { Lazy, loadStylesheet } from "../ui/lazy.js";
import { Confirmation } from "./confirm.js";
import { isPassing, isRemembered, lastSeat, readCode, seatIn, seats } from "./memberships.js";
import { delay } from "./outbox.js";
import { Button, Problem } from "./parts.js";
import { noteLinkSaved } from "./private-link.js";
import { seat, snapshot, takeSeat, trouble } from "./room.js";
import { enter, Lobby, lobby, makeRoom } from "./room-list.js";
import { Student } from "./student.js";

await Promise.all([
  ...["share", "practice", "panels"].map(loadStrings),
  ...["share", "room-door", "room-screens"].map((name) => loadStylesheet(`css/${name}.css`)),
]);

const TEACHER = { name: "rooms", load: () => import("./teacher.js") };

/** The secret of the last private link, which must be somebody's. */
let linkedSecret = "";

/** @param {string} path */
function openAddress(path) {
  const [, , written = "", secret] = path.split("/");
  roomCall.value = "open";
  goTo("/"); // At once, since the address bar may be on the projector.
  const code = readCode(written);
  linkedSecret = secret?.replace(/[^!-~]/g, "") ?? "";
  if (code) enter(linkedSecret ? { code, secret: linkedSecret } : seatIn(code));
  else lobby.value = {};
  if (code && linkedSecret) noteLinkSaved();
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
  // A teacher who has rooms may want one of them: the lecture that they prepared, or the one that the class is in.
  if (call === "present" && !seat.peek() && !seats.peek().some(({ role }) => role === "teacher"))
    makeRoom(false);
  else lobby.value = {};
});

// No answer of the server's makes the page forget a secret: the server may be the one that is wrong.
effect(() => {
  const [mine, seen, error] = [seat.peek(), snapshot.value, trouble.value];
  if (!mine) return;
  const role = seats.peek().find(({ secret }) => secret === mine.secret)?.role;
  const wasSomebodys = mine.secret === linkedSecret || role === "teacher";
  const isNobodys = wasSomebodys && seen?.role === "student" && !seen.me;
  if (!isNobodys && (!error || isPassing(error) || isRemembered(mine))) return;
  takeSeat(null);
  lobby.value = { error: isNobodys ? new Error(t("rooms.deadLink")) : error };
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
    <${Lobby} />
    <${Confirmation} />`;
}
