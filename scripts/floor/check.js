// Usage: node scripts/floor/check.js [FOLDER]. Lists what the oldest browsers that we support would lack.
import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { tooNewApis } from "./apis.js";
import { isHarmless } from "./harmless.js";
import { tooNewStyles } from "./styles.js";
import { FLOOR } from "./support.js";
import { tooNewSyntax } from "./syntax.js";

const ADVICE = `
The page must work from Safari and iOS ${FLOOR.safari}, Chrome ${FLOOR.chrome} and Firefox ${FLOOR.firefox}. For each line above, either
  - use something older;
  - fall back from it: call it as thing.method?.(), or put the CSS inside @supports; or
  - if nothing is lost without it, list it with the reason in scripts/floor/harmless.js.`;

const folder = resolve(process.argv[2] ?? "static");
const files = readdirSync(folder, { recursive: true })
  .map((name) => resolve(folder, name))
  .filter((file) => /\.(js|css)$/.test(file))
  .sort();
const apis = tooNewApis(files.filter((file) => file.endsWith(".js")));

/** @param {string} file */
function findingsIn(file) {
  const source = readFileSync(file, "utf8");
  if (file.endsWith(".css")) return tooNewStyles(source);
  // The notice for older browsers has to run in those browsers.
  return [...tooNewSyntax(source, file.endsWith("old-browser.js") ? ["es5"] : undefined), ...apis.get(file)];
}

const lines = files.flatMap((file) =>
  findingsIn(file)
    .filter(({ feature }) => !isHarmless(feature, file))
    .map(({ line, feature, problem }) => `${relative(".", file)}:${line}: ${feature}: ${problem}`),
);
if (lines.length) {
  console.error([...new Set(lines), ADVICE].join("\n"));
  process.exitCode = 1;
} else console.log(`The oldest supported browsers have what ${files.length} scripts and stylesheets use.`);
