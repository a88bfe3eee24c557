// The tab's settings in the workspace. They may come from a link, so each is checked.
import { computed } from "@preact/signals";
import { changeViewSettings, views } from "../../state/store.js";

export const VIEWS = ["chart", "compare", "surface"];
export const X_AXES = ["steps", "examples"];

/** @type {import("@preact/signals").ReadonlySignal<Record<string, any>>} */
export const stored = computed(() => views.value.training ?? {});

/** @param {Record<string, unknown>} changes */
export const change = (changes) => changeViewSettings("training", changes);

/**
 * The stored value of a setting if it is one of `allowed`, else the first of those.
 * @template Value
 * @param {string} name
 * @param {Value[]} allowed
 */
export const chosen = (name, allowed) => allowed.find((value) => value === stored.value[name]) ?? allowed[0];

export const xAxis = computed(() => chosen("x", X_AXES));
export const isLogX = computed(() => stored.value.logX === true);
