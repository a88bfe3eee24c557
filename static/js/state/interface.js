// Passing state of the page, which no link or file carries.
import { batch, computed, effect, signal } from "@preact/signals";
import { readStored, writeStored } from "./storage.js";

export const isEmbedded = new URLSearchParams(location.search).has("embed");

/** The address's fragment, without its "#". */
export const route = signal(location.hash.slice(1));
addEventListener("hashchange", () => {
  route.value = location.hash.slice(1);
});

/** A fragment that is not one of the page's own "/…" routes is a shared link, until it has been opened. */
export const isOpeningLink = computed(() => route.value !== "" && !route.value.startsWith("/"));
export const isInLessons = computed(() => route.value.startsWith("/lessons"));
export const isPractising = computed(() => route.value.startsWith("/practice"));

/** What is asked of rooms/, which is fetched only then. A tab that was in a room goes back in. */
export const roomCall = signal(
  /** @type {"present" | "list" | "open" | null} */ (readStored("room", "sessionStorage") && "open"),
);
export const wantsRooms = computed(() => !isEmbedded && (roomCall.value || route.value.startsWith("/room")));
/** What a room shows in place of the set-up's controls. */
export const roomPanel = signal(/** @type {unknown} */ (null));
/** What a room says in place of E_out, if it keeps the test points. */
export const roomTestHint = signal("");
export const arePointsLocked = signal(false);

/** A lesson holds the model back until the student has made a prediction. */
export const isWithheld = signal(false);

/** Whether a media query holds, as a signal. @param {string} query */
export function mediaSignal(query) {
  const list = matchMedia(query);
  const holds = signal(list.matches);
  list.addEventListener("change", () => {
    holds.value = list.matches;
  });
  return holds;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Whether the opening example is playing by itself. */
export const isOpening = signal(false);

/** What the plot draws on its way from one hypothesis to the next. */
export const gliding = signal(/** @type {Pick<Scene, "model" | "picture"> | null} */ (null));

/** The figure that is large: "plot", or the name of a tab, which is then the open one. */
export const onStage = signal("plot");
/** The lesson's own figure that the tab "drawings" holds. Without one there is no such tab. */
export const drawing = signal(/** @type {string | null} */ (null));
/** Whether playback shows the algorithm's code, in place of the written-out update. */
export const isCodeOpen = signal(false);

/**
 * @typedef {"caption" | "tools" | "legend" | "playback" | "update" | "scores" | "formula" | "notes" | "views"
 *   | "tablist" | "view-controls"} PagePart
 */
/** The parts of the page that a lesson's step has no need of. */
export const hiddenParts = signal(/** @type {PagePart[]} */ ([]));

/** Whether the result on show is an earlier set-up's. */
export const isStale = signal(false);

export const tool = signal(/** @type {import("../plot/plot.js").Tool} */ ("add"));
/** The class slot of the next point. */
export const inkClass = signal(1);
/** The y of the next point on a surface. */
export const inkValue = signal(0.5);
export const inksTestPoints = signal(false);

/** The place that the student points at, in data units. */
export const probe = signal(/** @type {number[] | null} */ (null));
/** The row of X that the student points at, in the plot or in any other view. */
export const pointed = signal(/** @type {number | null} */ (null));
/** The row of X that is being dragged. */
export const dragged = signal(/** @type {number | null} */ (null));

/** The term of the formula that the student points at. */
export const pointedTerm = signal(/** @type {import("../plot/paint-term.js").TermRef | null} */ (null));

/** @type {(row: number | null, place: number[]) => void} */
export function setPointing(row, place) {
  batch(() => {
    pointed.value = row;
    probe.value = place;
  });
}

export function stopPointing() {
  batch(() => {
    pointed.value = null;
    probe.value = null;
    pointedTerm.value = null;
  });
}

/** The request behind the experiment on screen, as it is before batching. */
export const askedExperiment = signal(
  /** @type {{route: string, body: Record<string, any>} | null} */ (null),
);

/** What the open views draw over the plot. */
export const overlays = signal(/** @type {Overlay[]} */ ([]));
/** Adds something about the pointed row to the readout, such as the digit that it stands for. */
export const pointDetail = signal(/** @type {((x: number[], y: number) => Children) | null} */ (null));

export const isProjecting = signal(!isEmbedded && readStored("projector") === true);
export const isExplaining = signal(false);
effect(() => {
  document.documentElement.toggleAttribute("data-projector", isProjecting.value);
  if (!isEmbedded) writeStored("projector", isProjecting.value);
});

/** @typedef {{text: string, kind: "info" | "error", action?: {label: string, run: () => void}}} Announcement */
export const announcement = signal(/** @type {Announcement | null} */ (null));

/**
 * Shows a message over the page. An error stays until it is dismissed.
 * @param {string} text
 * @param {Announcement["kind"]} kind
 * @param {Announcement["action"]} [action]
 */
export function announce(text, kind = "info", action) {
  announcement.value = { text, kind, action };
}
