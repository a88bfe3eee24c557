// A JSON value as the fragment of a link: "v1.<zlib, in base64url>.<CRC-32>". See docs/workspace.md.
import { Unzlib, zlibSync } from "fflate";
import { t } from "../i18n.js";

const NEWEST_VERSION = 2;
/** Every browser opens an address of this length. */
const LONGEST_FRAGMENT = 32_000;
const MOST_UNPACKED_BYTES = 2_000_000;
/** Deflate packs about 1,000 bytes into one at best, so a piece unpacks to half a megabyte at most. */
const PIECE_BYTES = 512;

// Not anchored at the end: the full stop or bracket that follows a link in a message often comes along.
const SHAPE = /^(?<signed>v(?<version>\d+)\.(?<packed>[\w-]+))\.(?<sum>[0-9a-f]{8})/;

export class DamagedLink extends Error {
  constructor(key = "link.damaged") {
    super(t(key));
  }
}

/**
 * CRC-32, as eight hexadecimal digits. `crypto.subtle` is missing on plain HTTP.
 * @param {string} text
 */
export function checksum(text) {
  let crc = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

/** @param {Uint8Array} bytes */
function toBase64Url(bytes) {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
const fromBase64Url = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

/**
 * @param {unknown} value
 * @param {number} version
 * @returns {string | null} null if it is too large for a link
 */
export function encodeFragment(value, version = 1) {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  if (bytes.length > MOST_UNPACKED_BYTES) return null;
  const signed = `v${version}.${toBase64Url(zlibSync(bytes, { level: 9 }))}`;
  const fragment = `${signed}.${checksum(signed)}`;
  return fragment.length <= LONGEST_FRAGMENT ? fragment : null;
}

/** @param {Uint8Array} packed */
function inflate(packed) {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let size = 0;
  const stream = new Unzlib((piece, isLast) => {
    size += piece.length;
    if (size > MOST_UNPACKED_BYTES) throw new DamagedLink("link.oversized");
    text += decoder.decode(piece, { stream: !isLast });
  });
  for (let start = 0; start < packed.length; start += PIECE_BYTES) {
    stream.push(packed.subarray(start, start + PIECE_BYTES), start + PIECE_BYTES >= packed.length);
  }
  return text;
}

/**
 * @param {string} fragment
 * @returns {any}
 * @throws {Error} whose message is ready to show
 */
export function decodeFragment(fragment) {
  const { signed, version, packed, sum } = fragment.match(SHAPE)?.groups ?? {};
  if (!signed || checksum(signed) !== sum) throw new DamagedLink();
  if (Number(version) > NEWEST_VERSION) throw new Error(t("link.refused", { reason: t("workspace.newer") }));
  try {
    return JSON.parse(inflate(fromBase64Url(packed)));
  } catch (error) {
    throw error instanceof DamagedLink ? error : new DamagedLink();
  }
}
