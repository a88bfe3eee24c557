// The check of the browser floor, run on files that are known to be too new or old enough.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";

const CANVAS = 'const context = document.createElement("canvas").getContext("2d");';

/** Each file's text, and what must be said of it. */
const TOO_NEW = {
  "reset.js": [
    `${CANVAS}\ncontext?.reset();`,
    /:2: CanvasRenderingContext2D\.reset: Safari has it from 17\.2/,
  ],
  "parameter.js": [
    "/** @param {CanvasRenderingContext2D} pen */\nexport const wipe = (pen) => pen.reset();",
    /:2: CanvasRenderingContext2D\.reset/,
  ],
  "any.js": ["AbortSignal.any([]);", /:1: AbortSignal\.any: Safari has it from 17\.4/],
  "round.css": ["a {\n  width: round(down, var(--side), 2px);\n}", /:2: round\(\): Chrome has it from 125/],
  "static.js": ["Object.groupBy([], String);", /Object\.groupBy/],
  "instance.js": ["new Set().union(new Set());", /Set\.union/],
  "iterator.js": ["new Map().keys().map(String);", /Iterator\.map/],
  "inherited.js": ['document.createElement("p").checkVisibility();', /Element\.checkVisibility/],
  "global.js": ["requestIdleCallback(() => {});", /requestIdleCallback/],
  "window.js": ["window.requestIdleCallback(() => {});", /requestIdleCallback/],
  "intl.js": ["new Intl.Segmenter();", /Intl\.Segmenter: Firefox has it from 125/],
  "minified.js": ["export default(a,b)=>a.isSubsetOf(b)", /isSubsetOf\(\)/],
  "flag.js": ["\nexport const letters = /[a-z]/v;", /:2: the syntax of .*a-z/],
  "using.js": ["{\n  using file = open();\n}", /:2: the syntax of `using/],
  "old-browser.js": ["var f = () => 1;", /es5 cannot/],
  "property.css": ["a { field-sizing: content }", /field-sizing/],
  "keyword.css": ["a { grid-template-rows: subgrid }", /subgrid: Chrome has it from 117/],
  "variable.css": ["a { --ink: light-dark(red, blue) }", /light-dark\(\)/],
  "selector.css": ["a:popover-open { top: 0 }", /:popover-open/],
  "at-rule.css": ["@starting-style { a { top: 0 } }", /@starting-style/],
  "nested.css": ["a { top: 0; b { top: 0 } }", /nesting/],
  "unprefixed.css": ["a { backdrop-filter: none }", /backdrop-filter/],
};
const OLD_ENOUGH = {
  "form.js": 'document.createElement("form").reset();',
  "own.js": "const sets = { union() {} };\nsets.union();\nexport const join = (other) => other.union();",
  "guarded.js": "document.body.togglePopover?.(true);",
  "recent.js": "await fetch('', { signal: AbortSignal.timeout([1].toSorted().at(0)) });\n/(?<=a)b/.test('');",
  "supports.css": "@supports (width: round(1px, 1px)) { a { width: round(1px, 1px) } }",
  "prefixed.css": "a:has(b) { backdrop-filter: none; -webkit-backdrop-filter: none; width: 1cqw }",
};

const folder = mkdtempSync(join(tmpdir(), "floor-"));
for (const [name, text] of Object.entries({ ...TOO_NEW, ...OLD_ENOUGH })) {
  // As modules, the scripts do not see each other's names.
  const ending = name.endsWith(".js") && name !== "old-browser.js" ? "\nexport {};" : "";
  writeFileSync(join(folder, name), [text].flat()[0] + ending);
}
const { status, stderr } = spawnSync(process.execPath, ["scripts/floor/check.js", folder], {
  encoding: "utf8",
});
rmSync(folder, { recursive: true });

/** @param {string} name */
const saidOf = (name) =>
  stderr
    .split("\n")
    .filter((line) => line.includes(join(basename(folder), `${name}:`)))
    .join("\n");

test("a finding fails the check, which says what to do", () => {
  assert.equal(status, 1);
  assert.match(stderr, /use something older/);
});
for (const [name, [, message]] of Object.entries(TOO_NEW))
  test(`${name} is too new`, () => assert.match(saidOf(name), message));
for (const name of Object.keys(OLD_ENOUGH))
  test(`${name} is old enough`, () => assert.equal(saidOf(name), ""));
