import { BASE } from "../api.js";
import { chooseLanguage, LANGUAGES, language, t } from "../i18n.js";
import { isUnfolded } from "../state/folds.js";
import {
  announce,
  isEmbedded,
  isExplaining,
  isInLessons,
  isPractising,
  isProjecting,
  roomCall,
} from "../state/interface.js";
import { canRedo, canUndo, redo, undo } from "../state/store.js";
import { Button, flipperOf, setterOf } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon, IconButton } from "../ui/icons.js";
import { Lazy } from "../ui/lazy.js";
import { openDialog, SHARE } from "./dialogs.js";
import { FoldButton } from "./fold.js";

const EMBED = { name: "share", load: () => import("../share/embed.js") };
const EXPORT = { name: "export", load: () => import("../export/index.js") };

/** @param {Event & {currentTarget: HTMLSelectElement}} event */
function switchLanguage({ currentTarget }) {
  chooseLanguage(/** @type {import("../i18n.js").Language} */ (currentTarget.value)).catch(() => {
    currentTarget.value = language.value;
    announce(t("language.failed"), "error");
  });
}

/** @param {{icon: string, state: import("@preact/signals").Signal<boolean>}} props */
function Toggle({ icon, state }) {
  return html`<${IconButton} icon=${icon} label=${t(`header.${icon}`)} title=${t(`header.${icon}.help`)} data-testid=${icon}
    aria-pressed=${state.value} onClick=${flipperOf(state)} />`;
}

/** @param {{name: string, call: typeof roomCall.value}} props */
const RoomButton = ({ name, call }) =>
  html`<${Button} words="header.${name}" class="quiet ${name}" data-testid=${name} onClick=${() => setterOf(roomCall)(call)} />`;

function Navigation() {
  return html`<nav aria-label=${t("nav.name")}>
    <a href="#/" title=${t("nav.playground.help")} aria-current=${!isInLessons.value && !isPractising.value && "page"}>${t("nav.playground")}</a>
    <a href="#/lessons" title=${t("nav.lessons.help")} data-testid="nav-lessons" aria-current=${isInLessons.value && "page"}>${t("nav.lessons")}</a>
    <a href="#/practice" title=${t("nav.practice.help")} data-testid="nav-practice" aria-current=${isPractising.value && "page"}>${t("nav.practice")}</a>
  </nav>`;
}

/** What is needed less often. Where there is room, the language stays in view when the rest is folded. */
function Menu() {
  return html`<div class="menu ${isUnfolded("menu") ? "" : "folded"}">
    ${!isEmbedded && html`<${RoomButton} name="present" call="present" /><${RoomButton} name="rooms" call="list" />`}
    <${Button} words="header.export" class="quiet" data-testid="export" onClick=${() => openDialog(EXPORT)} />
    ${!isEmbedded && html`<a href=${new URL("docs", BASE).href} title=${t("nav.api.help")}>API</a>`}
    <${Toggle} icon="projector" state=${isProjecting} />
    <${Toggle} icon="help" state=${isExplaining} />
    <select data-testid="language" aria-label=${t("header.language")} title=${t("header.language")} value=${language.value} onChange=${switchLanguage}>
      ${Object.entries(LANGUAGES).map(([code, name]) => html`<option value=${code} lang=${code}>${name}</option>`)}
    </select>
  </div>`;
}

export function Header() {
  return html`<header class="header">
    <h1><img src=${new URL("../../icon.svg", import.meta.url).href} alt="" /><span>Linear Lab</span></h1>
    ${isEmbedded ? html`<${Lazy} part=${EMBED} />` : html`<${Navigation} />`}
    <div class="actions">
      <${IconButton} icon="undo" label=${t("header.undo")} data-testid="undo" disabled=${!canUndo.value} onClick=${undo} />
      <${IconButton} icon="redo" label=${t("header.redo")} data-testid="redo" disabled=${!canRedo.value} onClick=${redo} />
      <button type="button" class="quiet share" data-testid="share" title=${t("header.share.help")} onClick=${() => openDialog(SHARE)}>
        <${Icon} name="share" /><span>${t("header.share")}</span>
      </button>
      ${!isEmbedded && html`<${FoldButton} name="menu" icon="more" />`}
    </div>
    <${Menu} />
  </header>`;
}
