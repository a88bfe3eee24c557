// CSS that the floor lacks. What stands inside @supports is the author's to fall back from.
import { parse, walk } from "css-tree";
import { featuresIn, lackedWhicheverOf, MDN } from "./support.js";

/** @typedef {import("./support.js").Entry} Entry */

const { properties, selectors, types, "at-rules": atRules } = MDN.css;
// Outermost first, so that a message speaks of round() itself, and not of a part of shape().
const TYPES = featuresIn(types).sort(([one], [other]) => one.length - other.length);
/** Words that MDN files under another name. */
const FILED_UNDER = [
  [/^(un)?safe$/, "safe_unsafe"],
  [/^cq(w|h|i|b|min|max)$/, "container_query_length_units"],
];

/** @param {[string[], Entry][]} features @param {string} word */
function named(features, word) {
  const name = FILED_UNDER.find(([pattern]) => pattern.test(word))?.[1] ?? word;
  return features.filter(([path]) => path.at(-1) === name).map(([, entry]) => entry);
}

/**
 * What a node uses: its name in a message, and the features of MDN's that it could be.
 * @param {import("css-tree").CssNode} node
 * @param {import("css-tree").WalkContext} around
 * @returns {[string, (Entry | undefined)[]] | undefined}
 */
function usedBy(node, { declaration, rule }) {
  const ofProperty = () => featuresIn(properties[declaration?.property]);
  switch (node.type) {
    case "Declaration":
      return [node.property, [properties[node.property]]];
    case "Identifier":
      return [`${declaration?.property}: ${node.name}`, named(ofProperty(), node.name)];
    case "Function":
      return [`${node.name}()`, named([...TYPES, ...ofProperty()], node.name)];
    case "Dimension":
      return [`the unit ${node.unit}`, named(featuresIn(types.length), node.unit)];
    case "PseudoClassSelector":
      return [`:${node.name}`, [selectors[node.name]]];
    case "PseudoElementSelector":
      return [`::${node.name}`, [selectors[node.name]]];
    case "Atrule":
      return [`@${node.name}`, [atRules[node.name]]];
    case "Feature":
      return [`@${node.kind} (${node.name})`, [atRules[node.kind]?.[node.name]]];
    case "Block":
      return rule && node.children.some(isNested) ? ["nesting", [selectors.nesting]] : undefined;
  }
}

/** css-tree leaves a nested rule unparsed unless it begins with &. @param {import("css-tree").CssNode} node */
const isNested = (node) => node.type !== "Declaration";

/**
 * @param {string} source
 * @returns {import("./support.js").Finding[]}
 */
export function tooNewStyles(source) {
  const findings = [];
  walk(parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    const [feature, entries = []] = usedBy(node, this) ?? [];
    const hasTwin = this.block?.children.some((other) => other.property === `-webkit-${node.property}`);
    const problem = lackedWhicheverOf(entries.filter(Boolean), hasTwin ? ["-webkit-"] : []);
    if (problem) findings.push({ line: node.loc.start.line, feature, problem });
  });
  return findings;
}
