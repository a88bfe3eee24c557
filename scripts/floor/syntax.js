// Syntax that the floor cannot parse. esbuild, whose tables draw on MDN's, would have to rewrite it.
import { transformSync } from "esbuild";
import { FLOOR } from "./support.js";

const TARGETS = [
  `safari${FLOOR.safari}`,
  `ios${FLOOR.safari_ios}`,
  `chrome${FLOOR.chrome}`,
  `firefox${FLOOR.firefox}`,
];

/**
 * @param {string} source
 * @param {string[]} [target] in esbuild's words
 * @returns {import("./support.js").Finding[]}
 */
export function tooNewSyntax(source, target = TARGETS) {
  const problem = `${target.join(", ")} cannot all parse it`;
  try {
    const rewritten = new Set(transformSync(source, { target }).code.split("\n"));
    const changed = transformSync(source)
      .code.split("\n")
      .find((line) => !rewritten.has(line))
      ?.trim();
    if (changed === undefined) return [];
    const line = source.split("\n").findIndex((text) => text.includes(changed)) + 1;
    return [{ line: line || 1, feature: `the syntax of \`${changed.slice(0, 80)}\``, problem }];
  } catch (failure) {
    return failure.errors.map(({ location, text }) => ({
      line: location.line,
      feature: "syntax",
      problem: text,
    }));
  }
}
