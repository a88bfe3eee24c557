// Names each pinned run by its model, and by whatever tells it from the others.
import { formatNumber, formatTerm, formatVector } from "../../format.js";
import { t, tOr } from "../../i18n.js";
import { baseOf, isDecomposition, nameOfModel, withDefaults } from "../../state/learners.js";

/** @typedef {{learner: Learner, setup: {transform: Transform}}} PinnedRun as much of one as its name needs */

const MOST_LISTED = 4;

/** A pin may come from a link, with options that the page has no word for. @type {(kind: string, value: unknown) => string} */
const word = (kind, value) => tOr(`${kind}.${value}`, String(value));

/** @type {Record<string, (value: any) => string>} */
const OPTIONS = {
  optimizer: (value) => word("optimizer", value),
  eta: (value) => (value ? `η\u00a0${formatNumber(Number(value))}` : t("training.pin.automatic")),
  weight_decay: (value) => `λ\u00a0${formatNumber(Number(value))}`,
  order: (value) => word("order", value),
  decision: (value) => word("decision", value),
  init(value) {
    if (!Array.isArray(value)) return t("training.pin.from", { start: value === "regression" ? "w_LIN" : 0 });
    const start = value.flat().map(Number);
    return start.length > MOST_LISTED
      ? t("init.given")
      : t("training.pin.from", { start: formatVector(start) });
  },
  max_steps: (count) => t("training.pin.steps", { count }),
};

/** @param {PinnedRun} run */
function modelName({ learner }) {
  const name = nameOfModel(baseOf(learner).model);
  return isDecomposition(learner) ? `${nameOfModel(learner.model)} ${name}` : name;
}

/** @param {PinnedRun} run */
function transformName({ setup }) {
  const { degree, terms, scale, mixed = true } = setup.transform;
  const listed =
    terms &&
    (terms.length > MOST_LISTED
      ? t("training.pin.terms", { count: terms.length })
      : `(${terms.map(formatTerm).join(", ")})`);
  const remarks = [
    !terms && !mixed && degree > 1 && t("training.pin.powers"),
    scale && t("training.pin.scaled"),
  ];
  return [listed ?? `Q\u00a0=\u00a0${degree}`, ...remarks.filter(Boolean)].join(", ");
}

/** @param {PinnedRun} run */
const optionsOf = ({ learner }) =>
  /** @type {Record<string, unknown>} */ ({ ...withDefaults(learner), ...withDefaults(baseOf(learner)) });

/** @param {PinnedRun[]} runs */
export function namesOf(runs) {
  const transformsDiffer = new Set(runs.map(transformName)).size > 1;
  return runs.map((run) => {
    const own = optionsOf(run);
    const rivals = runs
      .filter((other) => other !== run && modelName(other) === modelName(run))
      .map(optionsOf);
    /** @type {(rival: Record<string, unknown>, name: string) => boolean} */
    const differs = (rival, name) =>
      name in own && name in rival && String(rival[name]) !== String(own[name]);
    // The table gives the steps, so their limit is named only where nothing else differs.
    const telling = rivals.flatMap((rival) =>
      Object.keys(OPTIONS)
        .filter((name) => differs(rival, name))
        .filter((name, index) => name !== "max_steps" || !index),
    );
    const details = Object.keys(OPTIONS)
      .filter((name) => telling.includes(name))
      .map((name) => OPTIONS[name](own[name]));
    return [modelName(run), ...details, ...(transformsDiffer ? [transformName(run)] : [])].join(" · ");
  });
}
