// The link as a QR code, small and over the whole screen.
import { useEffect, useMemo, useState } from "preact/hooks";
import qrcode from "qrcode-generator";
import { t } from "../i18n.js";
import { Dialog } from "../ui/dialog.js";
import { useListener } from "../ui/hooks.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";

/** Bytes in the largest code, at the lowest level of error correction. A code on a screen needs no more. */
export const QR_CAPACITY = 2953;
/** The blank margin that readers need, in modules. */
const QUIET_ZONE = 4;

/** @param {string} text in ASCII */
function drawingOf(text) {
  const code = qrcode(0, "L");
  code.addData(text);
  code.make();
  const places = [...Array(code.getModuleCount()).keys()];
  const squares = places.flatMap((row) =>
    places
      .filter((column) => code.isDark(row, column))
      .map((column) => `M${column + QUIET_ZONE} ${row + QUIET_ZONE}h1v1h-1z`),
  );
  return { side: places.length + 2 * QUIET_ZONE, path: squares.join("") };
}

/** @param {{address: string, testid: string}} props */
export function Code({ address, testid }) {
  const { side, path } = useMemo(() => drawingOf(address), [address]);
  return html`<svg class="qr" viewBox="0 0 ${side} ${side}" role="img" aria-label=${t("share.qr")} data-testid=${testid}>
    <path d=${path} />
  </svg>`;
}

/** Hides the browser's own bars too, where that is allowed; the code fills the window anyway. */
export function enterFullScreen() {
  if (document.fullscreenElement || !document.fullscreenEnabled) return Promise.resolve(false);
  return document.documentElement.requestFullscreen().then(
    () => true,
    () => false,
  );
}

/**
 * @param {{address: string, ownsScreen: boolean, onClose: () => void,
 *   heading?: string, look?: string, children?: unknown}} props
 */
export function LargeCode({ address, ownsScreen, onClose, heading = t("share.scan"), look = "", children }) {
  // The browser keeps the Esc that leaves full screen to itself.
  useListener(["fullscreenchange"], () => ownsScreen && !document.fullscreenElement && onClose());
  useEffect(() => () => void (ownsScreen && document.fullscreenElement && document.exitFullscreen()), []);
  return html`<${Dialog} heading=${heading} look="qr-screen ${look}" onClose=${onClose}>
    <${Code} address=${address} testid="qr-large" />${children}
  <//>`;
}

/** @param {{address: string}} props */
export function QrCode({ address }) {
  const [large, setLarge] = useState(/** @type {{ownsScreen: boolean} | null} */ (null));
  // Full screen comes first: whatever enters the top layer later lies above.
  const enlarge = async () => setLarge({ ownsScreen: await enterFullScreen() });
  return html`<div class="qr-box">
    <button type="button" data-testid="qr-enlarge" title=${t("share.enlarge.help")} onClick=${enlarge}>
      <${Code} address=${address} testid="qr" />
      <span><${Icon} name="fit" />${t("share.enlarge")}</span>
    </button>
    ${large && html`<${LargeCode} address=${address} ownsScreen=${large.ownsScreen} onClose=${() => setLarge(null)} />`}
  </div>`;
}
