// Built-ins and Web APIs that the floor lacks. Types tell a canvas's `reset` from a form's.
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { featuresIn, lackedBy, lackedWhicheverOf, MDN } from "./support.js";

/** @typedef {import("typescript/ast").Node} Node */
/** @typedef {import("./support.js").Entry} Entry */
/** @typedef {import("typescript/sync").Symbol} TypedSymbol */
/** @typedef {import("typescript/sync").Checker} Checker */

const GLOBAL = "Window";
const LIBRARY_FILE = /\/lib\.[\w.]+\.d\.ts$/;
const MDN_LINK = /\/Web\/API\/(\w+)\/\w+/;

/** For each name, the interfaces that have a member of that name. @type {Map<string, Map<string, Entry>>} */
const OWNERS = new Map();
for (const [path, entry] of [...featuresIn(MDN.api), ...featuresIn(MDN.javascript.builtins)]) {
  const [name, owner = GLOBAL] = path.map((part) => part.replace(/_static$/, "")).reverse();
  const isMember = path.length <= 2 || (path[0] === "Intl" && path.length === 3);
  if (isMember && name !== owner) OWNERS.set(name, (OWNERS.get(name) ?? new Map()).set(owner, entry));
}

const SUSPECTS = new Set(
  [...OWNERS]
    .filter(([, owners]) => [...owners.values()].some((entry) => lackedBy(entry)))
    .map(([name]) => name),
);

/** @param {Node} node @param {Node[]} found */
function namesIn(node, found = []) {
  if (node.kind === SyntaxKind.Identifier) found.push(node);
  node.forEachChild((child) => void namesIn(child, found));
  return found;
}

/** @param {Node} name */
const isMember = (name) =>
  name.parent.kind === SyntaxKind.PropertyAccessExpression && name.parent.name === name;

/** Whether the script itself gives something this name. @param {Node} name */
function isDefinition(name) {
  if (!isMember(name)) return name.parent.name === name || name.parent.propertyName === name;
  const { left, operatorToken } = name.parent.parent;
  return left === name.parent && operatorToken.kind === SyntaxKind.EqualsToken;
}

/** `typeof thing` and `thing.method?.()` are safe where the thing is missing. @param {Node} use */
const isGuarded = (use) =>
  use.parent.kind === SyntaxKind.TypeOfExpression ||
  (use.parent.expression === use && use.parent.questionDotToken);

/** Whether it is worth asking what a name stands for. @param {Node} name */
function isSuspect(name) {
  if (!SUSPECTS.has(name.text)) return false;
  if (isMember(name)) return !isGuarded(name.parent);
  return OWNERS.get(name.text).has(GLOBAL) && !isDefinition(name) && !isGuarded(name);
}

/** @type {Map<TypedSymbol, string>} */
const knownOwners = new Map();

/**
 * MDN's name for the interface that declares a member.
 * @param {TypedSymbol} member
 * @param {Checker} checker
 */
function ownerOf(member, checker) {
  if (!knownOwners.has(member)) {
    const linked = MDN_LINK.exec(member.getDocumentationComment(checker))?.[1];
    const declared = (linked ?? member.getParent()?.name ?? "")
      .replace(/^Readonly|Constructor$|(?<=^Iterator)Object$/g, "")
      .replace(/^\w+\d+(Clamped)?Array$/, "TypedArray");
    knownOwners.set(member, declared);
  }
  return knownOwners.get(member);
}

/**
 * @param {Node} name
 * @param {TypedSymbol | undefined} symbol what it stands for, if its type is known
 * @param {Checker} checker
 * @param {Set<string>} defined the names that this script gives to things of its own
 */
function judge(name, symbol, checker, defined) {
  const owners = OWNERS.get(name.text);
  const declaredIn = symbol?.declarations[0]?.path;
  if (declaredIn && !LIBRARY_FILE.test(declaredIn)) return null;
  if (!isMember(name)) return { feature: name.text, problem: lackedBy(owners.get(GLOBAL)) };

  const use = name.parent;
  const receiver = use.expression.text?.replace(/^(window|globalThis|self)$/, GLOBAL);
  const owner = [declaredIn && ownerOf(symbol, checker), receiver].find((each) => owners.has(each));
  if (owner) return { feature: `${owner}.${name.text}`, problem: lackedBy(owners.get(owner)) };

  // With no type to go by, as in a minified library, a call is too new if all methods of that name are.
  const isCall = use.parent.kind === SyntaxKind.CallExpression && use.parent.expression === use;
  if (!isCall || defined.has(name.text)) return null;
  return { feature: `${name.text}()`, problem: lackedWhicheverOf([...owners.values()]) };
}

/**
 * @param {string[]} files absolute paths
 * @returns {Map<string, import("./support.js").Finding[]>}
 */
export function tooNewApis(files) {
  const typescript = new API();
  try {
    const { options } = typescript.parseConfigFile(`${process.cwd()}/tsconfig.json`);
    const program = typescript.createProgram(files, { ...options, lib: ["lib.esnext.d.ts", ...options.lib] });
    const { checker } = program.getProject();
    /** @param {string} file */
    function findingsIn(file) {
      const script = program.getSourceFile(file);
      const names = namesIn(script);
      const defined = new Set(names.filter(isDefinition).map((name) => name.text));
      const suspects = names.filter(isSuspect);
      const symbols = checker.getSymbolAtLocation(suspects);
      return suspects.flatMap((name, index) => {
        const verdict = judge(name, symbols[index], checker, defined);
        if (!verdict?.problem) return [];
        return { ...verdict, line: script.getLineAndCharacterOfPosition(name.getStart()).line + 1 };
      });
    }
    return new Map(files.map((file) => [file, findingsIn(file)]));
  } finally {
    typescript.close();
  }
}
