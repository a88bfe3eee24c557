// How the widget fits in with the notebook around it: its language, and light or dark.
import { useLayoutEffect, useState } from "preact/hooks";
import { paletteOf } from "../static/js/plot/colors.js";

/** @type {{css: string, strings: Record<string, Record<string, string>>}} */
// @ts-expect-error: scripts/widget.js fills this in.
const { css, strings } = BUNDLED;

const tag = navigator.languages.find((each) => /^(en|zh)\b/i.test(each)) ?? "en";
const chinese = /hant|^zh-(tw|hk|mo)/i.test(tag) ? "zh-Hant" : "zh-Hans";
export const language = /^en/i.test(tag) ? "en" : chinese;

/** @type {import("../static/js/plot/plot.js").Words} */
export const words = (key, params = {}) =>
  (strings[language][key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(params[name]));

/**
 * Every kind of notebook names its themes in its own way, but all have light text in a dark one.
 * @param {Element} element
 */
function isInDarkTheme(element) {
  const [red, green, blue] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 3 * 128;
}

/**
 * Styles the host's shadow root by the notebook's theme, which need not be the system's.
 * @param {HTMLElement} host
 */
export function usePalette(host) {
  const [palette, setPalette] = useState(/** @type {ReturnType<typeof paletteOf> | null} */ (null));
  useLayoutEffect(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    host.shadowRoot?.adoptedStyleSheets.push(sheet);
    const darkRules = [...sheet.cssRules]
      .filter((rule) => rule instanceof CSSMediaRule)
      .filter(({ conditionText }) => conditionText.includes("prefers-color-scheme"));
    function follow() {
      if (!host.isConnected) return;
      for (const { media } of darkRules) media.mediaText = isInDarkTheme(host) ? "all" : "not all";
      const next = paletteOf(host);
      setPalette((current) => (current?.paper === next.paper ? current : next));
    }
    // A change of size tells when the notebook puts the widget into its page.
    const [sizes, themes] = [new ResizeObserver(follow), new MutationObserver(follow)];
    sizes.observe(host);
    for (const each of [document.documentElement, document.body]) themes.observe(each, { attributes: true });
    return () => {
      sizes.disconnect();
      themes.disconnect();
    };
  }, []);
  return palette;
}
