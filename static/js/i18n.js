// Every string of the page comes from static/locales/<language>/<namespace>.json.
import { batch, signal } from "@preact/signals";
import { readStored, writeStored } from "./state/storage.js";

/** @typedef {"en" | "zh-Hans" | "zh-Hant"} Language */

/** @type {Record<Language, string>} */
export const LANGUAGES = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文" };

/**
 * The first of the browser's languages that the page speaks.
 * @param {readonly string[]} tags
 * @returns {Language}
 */
function preferredLanguage(tags) {
  const tag = tags.find((candidate) => /^(en|zh)\b/i.test(candidate)) ?? "en";
  if (/^en/i.test(tag)) return "en";
  return /hant|^zh-(tw|hk|mo)/i.test(tag) ? "zh-Hant" : "zh-Hans";
}

export const language = signal(preferredLanguage([String(readStored("language")), ...navigator.languages]));
const strings = signal(/** @type {Record<string, string>} */ ({}));
const namespaces = new Set(["page", "server"]);
let wanted = language.value;

/**
 * @param {Language} lang
 * @param {string} namespace
 * @returns {Promise<Record<string, string>>}
 */
async function fetchStrings(lang, namespace) {
  const response = await fetch(new URL(`../locales/${lang}/${namespace}.json`, import.meta.url));
  if (!response.ok) throw new Error(`No ${lang} strings for ${namespace}`);
  return response.json();
}

/** @param {string} namespace */
export async function loadStrings(namespace) {
  namespaces.add(namespace);
  const lang = wanted;
  const loaded = await fetchStrings(lang, namespace);
  if (lang === wanted) strings.value = { ...strings.value, ...loaded };
}

/** @param {Language} lang */
export async function showLanguage(lang) {
  wanted = lang;
  const loaded = await Promise.all([...namespaces].map((name) => fetchStrings(lang, name))).catch((error) => {
    wanted = language.value;
    throw error;
  });
  if (lang !== wanted) return;
  document.documentElement.lang = lang;
  batch(() => {
    strings.value = Object.assign({}, strings.value, ...loaded);
    language.value = lang;
  });
}

/** @param {Language} lang */
export async function chooseLanguage(lang) {
  await showLanguage(lang);
  writeStored("language", lang);
}

/** @param {string} key */
export const hasString = (key) => key in strings.value;

/** A placeholder with the English plural that it counts, as in "{n} rows" or "**{n}** more mistakes". */
const COUNTED = new RegExp(
  String.raw`(\{(\w+)\}\**\s(?:(?:more|test|training|boxed|random)\s)?` +
    "(?:class|epoch|fold|input|mistake|number|point|problem|row|sample|step|term|trial|update|vote|weight))e?s\\b",
  "g",
);

/**
 * Makes "{n} rows" into "{n} row" where n is 1.
 * @param {string} text
 * @param {Record<string, unknown>} params
 */
export const withSingulars = (text, params) =>
  text.replace(COUNTED, (plural, singular, name) => (String(params[name]) === "1" ? singular : plural));

/**
 * The string for `key`, with its {placeholders} filled. Where more than a noun changes when `count` is 1,
 * there is a string `<key>.one`.
 * @param {string} key
 * @param {Record<string, unknown>} [params]
 */
export function t(key, params = {}) {
  const text = (String(params.count) === "1" && strings.value[`${key}.one`]) || strings.value[key];
  if (text === undefined) {
    console.error(`Missing string: ${key}`);
    return key;
  }
  return withSingulars(text, params).replace(/\{(\w+)\}/g, (whole, name) =>
    name in params ? String(params[name]) : whole,
  );
}

/** As `t`, for a key that may have no string. @type {(key: string, fallback: string) => string} */
export const tOr = (key, fallback) => (hasString(key) ? t(key) : fallback);

/** @param {string | number} time */
export const formatTime = (time) =>
  new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });
