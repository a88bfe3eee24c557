// The oldest browsers that the page works in, and what MDN's compatibility data says that they lack.
import { createRequire } from "node:module";

/** @typedef {import("@mdn/browser-compat-data").Identifier} Entry */
/** @typedef {{line: number, feature: string, problem: string}} Finding */

/** @type {import("@mdn/browser-compat-data").CompatData} */
export const MDN = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const FLOOR = { safari: 16.4, safari_ios: 16.4, chrome: 111, chrome_android: 111, firefox: 121 };

/** MDN writes "≤37" for a version that it is unsure of, and false for none. @param {unknown} version */
const numberOf = (version) => Number.parseFloat(String(version).replace("≤", "")) || Infinity;

/**
 * The browsers of the floor that lack a feature, in words; "" if all have it.
 * @param {Entry} entry
 * @param {string[]} [prefixes] vendor prefixes under which the feature is also used
 */
export function lackedBy(entry, prefixes = []) {
  const lacking = Object.entries(FLOOR).flatMap(([browser, oldest]) => {
    const spans = [entry.__compat?.support[browser] ?? { version_added: "1" }]
      .flat()
      .filter((span) => !span.flags && !span.alternative_name)
      .filter((span) => !span.prefix || prefixes.includes(span.prefix))
      .filter((span) => numberOf(span.version_removed) > oldest);
    const since = Math.min(...spans.map((span) => numberOf(span.version_added)));
    if (since <= oldest) return [];
    const { name } = MDN.browsers[browser];
    return since === Infinity ? `${name} lacks it` : `${name} has it from ${since}`;
  });
  return lacking.join(", ");
}

/**
 * Every feature below `entry`, at any depth, as its path and its own entry.
 * @param {Entry | undefined} entry
 * @param {string[]} [path]
 * @returns {[string[], Entry][]}
 */
export function featuresIn(entry, path = []) {
  return Object.entries(entry ?? {})
    .filter(([name]) => name !== "__compat")
    .flatMap(([name, child]) => [[[...path, name], child], ...featuresIn(child, [...path, name])]);
}

/**
 * The problem with a name that could be any of these features: none if one of them is old enough.
 * @param {Entry[]} entries
 * @param {string[]} [prefixes]
 */
export function lackedWhicheverOf(entries, prefixes) {
  const problems = entries.map((entry) => lackedBy(entry, prefixes));
  return problems.every(Boolean) ? (problems[0] ?? "") : "";
}
