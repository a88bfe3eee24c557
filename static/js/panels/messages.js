// What floats over the page: announcements, the state of the connection, and explanations of controls.
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { connection } from "../api.js";
import { t } from "../i18n.js";
import { announcement, isExplaining, isStale } from "../state/interface.js";
import { withSubscripts } from "../ui/controls.js";
import { useListener } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { IconButton } from "../ui/icons.js";

const ANNOUNCEMENT_MS = 10_000;

function dismiss() {
  announcement.value = null;
}

function Announcement() {
  const current = announcement.value;
  useEffect(() => {
    if (current?.kind !== "info") return;
    const timer = setTimeout(dismiss, ANNOUNCEMENT_MS);
    return () => clearTimeout(timer);
  }, [current]);
  if (!current) return null;
  const { text, kind, action } = current;
  const act = () => {
    dismiss();
    action?.run();
  };
  return html`<div class="message ${kind}" data-testid="announcement">
    <span>${withSubscripts(text)}</span>
    ${action && html`<button type="button" class="link" title=${action.label} onClick=${act}>${action.label}</button>`}
    <${IconButton} icon="close" label=${t("close")} onClick=${dismiss} />
  </div>`;
}

/** Shows the `title` of whatever is touched, focused or pointed at, since a tooltip needs a mouse. */
function Explanation() {
  const sentence = useSignal("");
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useListener(["focusin", "pointerdown", "pointerover"], ({ target }) => {
    const text = target.closest(".plot") ? t("plot.keys") : target.closest("[title]")?.getAttribute("title");
    if (text) sentence.value = text;
  });
  // Showing it anew lifts it above a dialog that has opened since.
  useLayoutEffect(() => {
    box.current?.togglePopover?.(false);
    box.current?.togglePopover?.(true);
  });
  return html`<div ref=${box} popover="manual" class="message explanation" data-testid="explanation">
    <span>${withSubscripts(sentence.value || t("header.help.on"))}</span>
  </div>`;
}

/** One message says that the page is waiting, and whether the result on show is therefore an old one. */
function Connection() {
  const state = connection.value === "ok" && isStale.value ? "waiting" : connection.value;
  if (state === "ok") return null;
  return html`<div class="message ${state}" data-testid="connection"><span>
    ${t(`connection.${state}`)}${" "}${isStale.value && html`<span data-testid="stale">${t("connection.stale")}</span>`}
  </span></div>`;
}

export function Messages() {
  return html`<div class="messages" role="status">
    <${Connection} />
    <${Announcement} />
    ${isExplaining.value && html`<${Explanation} />`}
  </div>`;
}
