// The rooms that this browser has been in, each with the secret that makes it the teacher or one student.
import { signal } from "@preact/signals";
import { ApiError, BASE } from "../api.js";
import { readStored, writeStored } from "../state/storage.js";

/** @typedef {{code: string, secret: string, role?: "teacher" | "student", title?: string, who?: string | null}} Seat */

const TIMEOUT_MS = 10_000;
/** An answer may wait in the heavy lane behind a whole class's. */
const WRITE_TIMEOUT_MS = 90_000;

/** @type {(seat: any) => boolean} */
const isSeat = (seat) => typeof seat?.code === "string" && typeof seat.secret === "string";

/** The newest first. Read afresh, as another tab may have added one. @returns {Seat[]} */
function storedSeats() {
  const stored = readStored("rooms");
  return Array.isArray(stored) ? stored.filter(isSeat) : [];
}

export const seats = signal(storedSeats());

/**
 * @param {Seat} seat
 * @param {Seat[]} replacement
 */
function replace(seat, replacement) {
  const others = storedSeats().filter(({ code, secret }) => code !== seat.code || secret !== seat.secret);
  seats.value = [...replacement, ...others];
  writeStored("rooms", seats.value);
}

/** @param {Seat} seat */
export const remember = (seat) => replace(seat, [seat]);
/** @param {Seat} seat */
export const forget = (seat) => replace(seat, []);

/** @param {Seat} seat */
export const isRemembered = ({ secret }) => storedSeats().some((seat) => seat.secret === secret);

/** A key of browser storage for one person in one room. @type {(name: string, seat: Seat | null) => string} */
export const keyFor = (name, seat) => `${name}.${seat?.code}.${seat?.secret.slice(0, 6)}`;

/** @param {string} typed */
export const readCode = (typed) =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, "");

/** `getRandomValues` works on plain HTTP, where `randomUUID` does not. */
export const newSecret = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} code */
export const seatIn = (code) =>
  storedSeats().find((seat) => seat.code === code) ?? { code, secret: newSecret() };

/** The seat that this tab had before a reload. */
export function lastSeat() {
  const stored = readStored("room", "sessionStorage");
  return isSeat(stored) ? /** @type {Seat} */ (stored) : null;
}

/**
 * One try. It throws an `ApiError`, whose status is 0 if nothing came back.
 * @param {Seat} seat
 * @param {string} path below the room
 * @param {{method?: string, body?: object | Blob, tag?: string}} [options]
 * @returns {Promise<{content: any, tag: string}>} `content` is null if `tag` is still good, and a Blob for a file
 */
export async function request({ code, secret }, path, { method = "GET", body, tag } = {}) {
  const address = ["api/v1/rooms", code, path].filter(Boolean).join("/").replace("/?", "?");
  const isJson = body && !(body instanceof Blob);
  let status = 0;
  let detail = null;
  try {
    const response = await fetch(new URL(address, BASE), {
      method,
      cache: "no-store",
      headers: {
        Authorization: `Bearer ${secret}`,
        ...(isJson ? { "Content-Type": "application/json" } : {}),
        ...(tag ? { "If-None-Match": tag } : {}),
      },
      body: isJson ? JSON.stringify(body) : body,
      signal: AbortSignal.timeout(method === "GET" ? TIMEOUT_MS : WRITE_TIMEOUT_MS),
    });
    if (response.status === 304) return { content: null, tag: tag ?? "" };
    const isFile = !response.headers.get("content-type")?.includes("json");
    const content = await (isFile ? response.blob() : response.json());
    if (response.ok) return { content, tag: response.headers.get("etag") ?? "" };
    [status, detail] = [response.status, content.detail];
  } catch {
    // The request or its answer was lost, which is told below.
  }
  const type = status === 0 || status === 502 || status === 504 ? "room_unreachable" : "request_failed";
  throw new ApiError(status, detail ?? [{ type, msg: `HTTP ${status}`, ctx: { status } }]);
}

/** Null if it went through. @param {Promise<unknown>} attempt */
export const refusalOf = (attempt) => attempt.then(() => null).catch((error) => error);

/** Whether trying again may help. @param {unknown} error */
export const isPassing = (error) => error instanceof ApiError && [0, 502, 503, 504].includes(error.status);

/** @type {(error: unknown, type: string) => boolean} */
export const isRefusal = (error, type) => error instanceof ApiError && error.detail[0].type === type;
