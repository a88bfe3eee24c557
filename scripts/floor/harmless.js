// Features that the floor lacks and does not miss. A CSS property stands for its keywords too.

/** @type {{feature: string, reason: string, file?: string}[]} */
const HARMLESS = [
  { feature: "cursor", reason: "An iPhone has no pointer." },
  { feature: "resize", reason: "The box keeps its first size." },
  { feature: "overflow-anchor", reason: "Only the browsers that have it move the scroll position." },
  { feature: "scrollbar-width", reason: "The scroll bar has its usual width." },
  { feature: "text-size-adjust", reason: "Only phones enlarge text, and they have it." },
  { feature: "-webkit-tap-highlight-color", reason: "Only the browsers that have it highlight a tap." },
  { feature: "forced-color-adjust", reason: "Safari does not force colours." },
  { feature: "user-select", file: "uplot.css", reason: "A chart's words can be selected." },
  { feature: "Error.captureStackTrace", file: "fflate.js", reason: "It checks first." },
  { feature: "moveBefore()", file: "preact.js", reason: "It checks first." },
  { feature: "Symbol.dispose", file: "preact-signals.js", reason: 'It then uses the key "undefined".' },
];

/** @param {string} used @param {string} path */
export const isHarmless = (used, path) =>
  HARMLESS.some(({ feature, file = "" }) => `${used}: `.startsWith(`${feature}: `) && path.endsWith(file));
