// Parts of the page that are fetched when first needed, each with its strings and stylesheet.

import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { whenReachable } from "../api.js";
import { loadStrings, t } from "../i18n.js";
import { Button } from "./controls.js";
import { html } from "./html.js";
import { useLoaded } from "./use-loaded.js";

/**
 * A part named "zspace" brings locales/<language>/zspace.json and css/zspace.css.
 * @template Module
 * @typedef {{name: string, load: () => Promise<Module>}} Part
 */

const sheets = /** @type {Map<string, Promise<unknown>>} */ (new Map());

/** @param {string} path below static/ */
export function loadStylesheet(path) {
  if (!sheets.has(path)) {
    const href = new URL(`../../${path}`, import.meta.url).href;
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    const loading = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
    sheets.set(path, loading);
    document.head.append(link);
  }
  return sheets.get(path);
}

const loaded = /** @type {Map<Part<any>, any>} */ (new Map());

/**
 * @template Module
 * @param {Part<Module>} part
 * @returns {Promise<Module>}
 */
export async function loadPart(part) {
  if (!loaded.has(part)) {
    // Strings can be asked for twice and a module cannot, so they find out whether the server is there.
    await loadStrings(part.name).catch(() => whenReachable().then(() => loadStrings(part.name)));
    const [module] = await Promise.all([part.load(), loadStylesheet(`css/${part.name}.css`)]);
    loaded.set(part, module);
  }
  return loaded.get(part);
}

/** A part that is fetched when its summary is opened. @param {{words: string, testid: string, part: Part<any>}} props */
export function LazyDetails({ words, testid, part }) {
  const [isOpen, setOpen] = useState(false);
  return html`<details data-testid=${testid} open=${isOpen} onToggle=${(/** @type {any} */ event) => setOpen(event.currentTarget.open)}>
    <summary data-testid=${words} title=${t(`${words}.help`)}>${t(`${words}.name`)}</summary>
    ${isOpen && html`<${Lazy} part=${part} />`}
  </details>`;
}

/** Without the server, a reload would leave only the browser's error page. */
const reload = () => whenReachable().then(() => location.reload());

/**
 * Renders the default export of a part, and keeps its faults from taking the rest of the page down.
 * @param {{part: Part<{default: import("preact").ComponentType<any>}>, [prop: string]: unknown}} props
 */
export function Lazy({ part, ...props }) {
  const { error, isCurrent } = useLoaded(() => loadPart(part), [part]);
  const [fault] = useErrorBoundary((error) => console.error(error));
  useEffect(() => void (error && console.error(error)), [error]);
  if (fault || (isCurrent && error)) {
    // Browsers remember a failed module until the page is loaded again.
    return html`<p class="note warning" role="alert">${t("part.failed")}${" "}
      <${Button} words="part.reload" class="link" onClick=${reload} /></p>`;
  }
  return loaded.has(part)
    ? html`<${loaded.get(part).default} ...${props} />`
    : html`<div class="loading" aria-busy="true"></div>`;
}
