// Rebuilds static/vendor/ from the versions pinned in package.json: `npm ci && npm run vendor`.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licencesOf } from "./licences.js";

const OUT = "static/vendor";

/** Each bare name that the page imports, with the exports that it takes. */
const MODULES = {
  preact: "*",
  "preact/hooks": "*",
  htm: "{ default }",
  "@preact/signals": "*",
  "d3-contour": "{ contours }",
  uplot: "{ default }",
  katex: "{ default }",
  "qrcode-generator": "{ default }",
  fflate: "{ Unzlib, unzlibSync, zlibSync }",
};
const BUNDLED_INSIDE = ["@preact/signals-core", "d3-array", "internmap"];

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT, { recursive: true });

/** @type {Record<string, string>} */
const importMap = {};
for (const [name, exported] of Object.entries(MODULES)) {
  const file = `${name.replace("@", "").replace("/", "-")}.js`;
  await build({
    stdin: { contents: `export ${exported} from "${name}";`, resolveDir: "." },
    external: name.includes("preact") && name !== "preact" ? ["preact"] : [],
    alias: name === "preact/hooks" ? { [name]: "./node_modules/preact/hooks/dist/hooks.mjs" } : {},
    // uPlot formats in the browser's language as it loads, which throws on a tag such as "C". We format ourselves.
    define: name === "uplot" ? { navigator: '{"language":"en"}' } : {},
    bundle: true,
    minify: true,
    format: "esm",
    outfile: `${OUT}/${file}`,
  });
  importMap[name] = `vendor/${file}`;
}
writeFileSync(`${OUT}/importmap.json`, `${JSON.stringify(importMap, null, 2)}\n`);

cpSync("node_modules/uplot/dist/uPlot.min.css", `${OUT}/uplot.css`);
cpSync("node_modules/katex/dist/katex.min.css", `${OUT}/katex.css`);
cpSync("node_modules/katex/dist/fonts", `${OUT}/fonts`, {
  recursive: true,
  filter: (path) => !/\.(ttf|woff)$/.test(path),
});

const packages = [...Object.keys(MODULES).filter((name) => name !== "preact/hooks"), ...BUNDLED_INSIDE];
writeFileSync(`${OUT}/LICENSES.txt`, licencesOf(packages));
