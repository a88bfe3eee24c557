// Which class is +1, chosen again after the import.
import { t } from "../i18n.js";
import { className } from "../plot/marks.js";
import { data, edit } from "../state/store.js";
import { CLASS_SLOTS, classesOf } from "../state/workspace.js";
import { Select } from "../ui/controls.js";
import { html } from "../ui/html.js";

/** @typedef {{classes: string[], y: (number | null)[], test: (number | null)[]}} Origins null is one of the rest */

const MOST_LISTED = 200;
const ALL = -1;

/** The record of "one against the rest", unless other classes have been drawn in since. @param {Data} data */
const recordOf = ({ oneVsRest, y }) => (y.every((slot) => slot < 2) ? oneVsRest : null);

/** The slot of the class that stands against the rest. @param {Data} data */
const chosenSlot = ({ labels, oneVsRest }) => Number(labels?.[1] === oneVsRest?.classes[oneVsRest.chosen]);

/**
 * Each point's own class, also where it is shown as one of the rest.
 * @param {Data} data
 * @returns {Origins}
 */
function originsOf(data) {
  const record = recordOf(data);
  if (!record) {
    const slots = classesOf([...data.y, ...data.test.y]);
    const [y, test] = [data, data.test].map((points) => points.y.map((slot) => slots.indexOf(slot)));
    return { classes: slots.map((slot) => className(data.labels, slot)), y, test };
  }
  const { classes, chosen } = record;
  const own = chosenSlot(data);
  /** Points that were added by hand have no entry. @type {(slots: number[], known: Origins["y"]) => Origins["y"]} */
  const completed = (slots, known) =>
    slots.map((slot, row) => (slot === own ? chosen : known[row] === chosen ? null : (known[row] ?? null)));
  return { classes, y: completed(data.y, record.y), test: completed(data.test.y, record.test) };
}

/** @param {Partial<Data> & {y: number[]}} changes @param {number[]} testY */
function relabel(changes, testY) {
  const before = data.peek();
  edit({ data: { ...before, ...changes, test: { ...before.test, y: testY } }, weights: null });
}

/** @param {Origins} origins @param {number} chosen */
function setAgainstRest(origins, chosen) {
  const [y, test] = [origins.y, origins.test].map((own) =>
    own.map((index) => (chosen === ALL ? Number(index) : Number(index === chosen))),
  );
  const labels = chosen === ALL ? origins.classes : [t("import.rest"), origins.classes[chosen]];
  relabel({ y, labels, oneVsRest: chosen === ALL ? null : { ...origins, chosen } }, test);
}

/** @param {number[]} slots the two in use */
function swapSigns([minus, plus]) {
  const { y, test, labels } = data.peek();
  /** @param {number} slot */
  const other = (slot) => (slot === minus ? plus : slot === plus ? minus : slot);
  const names = labels ?? Object.assign([], { [minus]: "-1", [plus]: "1" });
  const length = Math.max(names.length, plus + 1);
  relabel(
    { y: y.map(other), labels: Array.from({ length }, (_, slot) => names[other(slot)] ?? "") },
    test.y.map(other),
  );
}

/** @param {{origins: Origins}} props */
function AgainstRest({ origins }) {
  const { classes, y, test } = origins;
  const chosen = recordOf(data.value)?.chosen ?? ALL;
  const canShowAll = classes.length <= CLASS_SLOTS && !y.includes(null) && !test.includes(null);
  const options = [
    ...(canShowAll ? [{ value: ALL, label: t("import.keep.all", { count: classes.length }) }] : []),
    ...classes
      .map((name, value) => ({ value, label: t("import.againstRest", { name }) }))
      .filter((_, index) => index < MOST_LISTED || index === chosen),
  ];
  return html`<${Select} label=${t("import.keep")} help=${t("import.keep.rest.help")} testid="against-rest" options=${options}
    value=${chosen} onChange=${(/** @type {number} */ value) => setAgainstRest(origins, value)} />`;
}

export default function ClassChoice() {
  const { y, labels } = data.value;
  const [origins, slots] = [originsOf(data.value), classesOf(y)];
  const signs = slots.map((slot, sign) => ({
    value: slot,
    label: labels ? className(labels, slot) : ["-1", "1"][sign],
  }));
  // With another class drawn in, "the rest" would pass for a class of its own.
  const hasOrigins = !data.value.oneVsRest || recordOf(data.value);
  return html`${hasOrigins && origins.classes.length > 2 && html`<${AgainstRest} origins=${origins} />`}
    ${
      slots.length === 2 &&
      html`<${Select} label=${t("import.plusOne")} help=${t("import.positive.help")} testid="positive-class" options=${signs}
        value=${slots[1]} onChange=${() => swapSigns(slots)} />`
    }`;
}
