// Bundles the notebook widget into the Python package: `npm run widget`. With --check, it only compares.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { licencesOf } from "./licences.js";

const OUT = "linear_lab/drawing/bundle";
const LANGUAGES = ["en", "zh-Hans", "zh-Hant"];
const USED_STRINGS = /^(plot\.(name|keys)|class\.(group|name)|ink\.help|prompt\.secondClass|tool\.|widget\.)/;

/** @param {string} language */
function stringsOf(language) {
  const entries = ["page", "widget"].flatMap((part) =>
    Object.entries(JSON.parse(readFileSync(`static/locales/${language}/${part}.json`, "utf8"))),
  );
  return [language, Object.fromEntries(entries.filter(([key]) => USED_STRINGS.test(key)))];
}

/** @type {import("esbuild").BuildOptions} */
const OPTIONS = { bundle: true, minify: true, write: false, charset: "utf8", preserveSymlinks: true };

// anywidget loads one module from a blob, so that module must hold the styles and the strings too.
const styles = await build({ ...OPTIONS, entryPoints: ["widget/widget.css"] });
const bundled = { css: styles.outputFiles[0].text, strings: Object.fromEntries(LANGUAGES.map(stringsOf)) };
const script = await build({
  ...OPTIONS,
  entryPoints: ["widget/widget.js"],
  format: "esm",
  metafile: true,
  define: { BUNDLED: JSON.stringify(bundled) },
  banner: { js: "// Made from widget/ by `npm run widget`. Its libraries' licences are in LICENSES.txt." },
});
const packages = Object.keys(script.metafile.inputs).flatMap(
  (path) => path.match(/(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/) ?? [],
);
const files = {
  "widget.js": script.outputFiles[0].text,
  "LICENSES.txt": licencesOf([...new Set(packages)].sort()),
};

mkdirSync(OUT, { recursive: true });
for (const [name, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) writeFileSync(`${OUT}/${name}`, text);
  else if (readFileSync(`${OUT}/${name}`, "utf8") !== text) {
    console.error(`${OUT}/${name} is stale. Run: npm run widget`);
    process.exitCode = 1;
  }
}
