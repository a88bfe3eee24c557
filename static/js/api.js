// Calls to the server. They wait out a busy or absent server, so callers see only answers and refusals.
import { computed, signal } from "@preact/signals";
import { formatNumber } from "./format.js";
import { hasString, t } from "./i18n.js";

/** Where the application is mounted, with a trailing slash. */
export const BASE = new URL(document.documentElement.dataset.base ?? "./", location.href);
/** Whether that address leads here only on this computer. */
export const IS_LOCAL = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(BASE.hostname);

const trouble = signal(/** @type {"busy" | "lost" | null} */ (null));
/** How many calls have gone unanswered for long enough to say so. */
const overdue = signal(0);
export const connection = computed(() => trouble.value ?? (overdue.value ? "waiting" : "ok"));

const OVERDUE_MS = 1500;
const ANSWER_TIMEOUT_MS = 90_000;
const ABORT_STALE_MS = 2000;
const MOST_FAILED_TRIES = 4;

/** @typedef {{type: string, msg: string, loc?: (string | number)[], ctx?: Record<string, unknown>}} Refusal */

export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {Refusal[]} detail
   */
  constructor(status, detail) {
    super(detail[0].msg);
    this.status = status;
    this.detail = detail;
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Spreads retries, so that a whole class does not come back in the same instant. @param {number} ms */
export const jittered = (ms) => ms * (1 + Math.random() / 2);

/** @type {Promise<void> | null} */
let reconnecting = null;

async function pollHealth() {
  for (let wait = 400; ; wait = Math.min(wait * 2, 3000)) {
    const response = await fetch(new URL("healthz", BASE), {
      cache: "no-store",
      signal: AbortSignal.timeout(5000),
    }).catch(() => null);
    if (response?.ok) break;
    trouble.value = "lost";
    await pause(jittered(wait));
  }
  trouble.value = null;
  reconnecting = null;
}

/** Resolves once the server answers. Until then the page says that it is lost. */
export function whenReachable() {
  reconnecting ??= pollHealth();
  return reconnecting;
}

/** `AbortSignal.any`, which would need Safari 17.4. @param {AbortSignal[]} signals */
function eitherOf(...signals) {
  const either = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) either.abort();
    signal.addEventListener("abort", () => either.abort(), { signal: either.signal });
  }
  return either.signal;
}

/** @param {Response | null} response */
async function refusalOf(response) {
  const status = response?.status ?? 0;
  const detail = (await response?.json().catch(() => null))?.detail;
  if (Array.isArray(detail) && detail.length) return new ApiError(status, detail);
  const type = status === 413 ? "request_too_large" : "request_failed";
  return new ApiError(status, [{ type, msg: `HTTP ${status}`, ctx: { status } }]);
}

/**
 * @param {string} route below /api/v1/
 * @param {RequestInit} init
 * @returns {Promise<any>}
 */
async function fetchWithRetries(route, init) {
  const url = new URL(`api/v1/${route}`, BASE);
  let failures = 0;
  let refusals = 0;
  for (;;) {
    const timeout = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
    const cancel = init.signal ? eitherOf(init.signal, timeout) : timeout;
    const response = await fetch(url, { ...init, signal: cancel }).catch(() => null);
    const answer = response?.ok ? await response.json().catch(() => null) : null;
    init.signal?.throwIfAborted();
    if (answer !== null) return answer;

    if (response?.status === 503) {
      const asked = Number(response.headers.get("Retry-After")) || 1;
      const seconds = Math.max(asked, Math.min(2 ** refusals++, 16));
      trouble.value = "busy";
      await pause(jittered(seconds * 1000));
      if (trouble.value === "busy") trouble.value = null;
      continue;
    }
    const isCutOff = !response || response.ok || response.status === 502 || response.status === 504;
    if (!isCutOff || ++failures === MOST_FAILED_TRIES) throw await refusalOf(response);
    await whenReachable();
  }
}

/** @type {typeof fetchWithRetries} */
async function call(route, init) {
  let isOverdue = false;
  const timer = setTimeout(() => {
    isOverdue = true;
    overdue.value++;
  }, OVERDUE_MS);
  try {
    return await fetchWithRetries(route, init);
  } finally {
    clearTimeout(timer);
    if (isOverdue) overdue.value--;
  }
}

/** @param {string} route */
export const get = (route) => call(route, {});

/**
 * @param {string} route
 * @param {object | Blob} body sent as JSON, unless it is a file's bytes
 * @param {AbortSignal} [cancel]
 */
export function post(route, body, cancel) {
  const content =
    body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  return call(route, { method: "POST", signal: cancel, ...content });
}

/**
 * Keeps one piece of work in flight, then runs only the newest that came meanwhile.
 * If one task has waited too long, the work in flight is told by `unwanted` to give up. A moving drag
 * keeps replacing the waiting task, so it still sees results, however slow they are.
 * @template Task
 * @param {(task: Task, unwanted: AbortSignal) => Promise<void>} work must not throw
 * @returns {(task: Task) => Promise<void>}
 */
export function newestOnly(work) {
  /** @type {Task[]} */
  let waiting = [];
  /** @type {AbortController | null} */
  let inFlight = null;
  let abortTimer = 0;
  return async (task) => {
    waiting = [task];
    if (inFlight) {
      clearTimeout(abortTimer);
      abortTimer = setTimeout(() => inFlight?.abort(), ABORT_STALE_MS);
      return;
    }
    try {
      while (waiting.length) {
        clearTimeout(abortTimer);
        inFlight = new AbortController();
        await work(/** @type {Task} */ (waiting.pop()), inFlight.signal);
      }
    } finally {
      inFlight = null;
    }
  };
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function formatParam(value) {
  if (Array.isArray(value)) return value.map(formatParam).join(", ");
  return typeof value === "number" && !Number.isInteger(value) ? formatNumber(value) : String(value);
}

/**
 * The page's own wording for a message of the server, or the server's English if it has none.
 * @param {string} key
 * @param {Record<string, unknown> | null | undefined} params
 * @param {string} fallback
 */
function reword(key, params, fallback) {
  if (!hasString(key)) return fallback;
  const formatted = Object.entries(params ?? {}).map(([name, value]) => [name, formatParam(value)]);
  return t(key, Object.fromEntries(formatted));
}

/** @param {unknown} error */
export function describeError(error) {
  if (!(error instanceof ApiError)) return error instanceof Error ? error.message : String(error);
  const { type, ctx, msg, loc } = error.detail[0];
  return reword(`error.${type}`, { field: loc?.at(-1), ...ctx }, msg);
}

/** @param {import("./state/trainer.js").Note} note */
export function describeNote({ code, params, message }) {
  const words = reword(`note.${code}`, params, message);
  return params?.advice ? `${words} ${t(`advice.${params.advice}`)}` : words;
}
