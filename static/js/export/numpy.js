// The current run as a script that needs numpy alone, and holds only what this run uses.
import { t } from "../i18n.js";
import { featuresOf } from "../math/hypothesis.js";
import { baseOf, isDecomposition, isIterative, withDefaults } from "../state/learners.js";
import { testPoints } from "../state/request.js";
import { labeller } from "./files.js";
import { literal } from "./literals.js";
import { block, comment, learnerCode, leastSquares, lines } from "./numpy-learners.js";
import { numpyTerm } from "./numpy-terms.js";

/** @typedef {import("../state/trainer.js").Run} Run */

/** @param {Run} run */
function phi({ setup: { data, transform }, answer }) {
  const scaling = transform.scale && "X = (X - center) / half_range";
  if (!transform.terms && transform.degree > 2) {
    return block(
      `def phi(X, Q=${transform.degree})`,
      scaling,
      comment("products"),
      "products = [p for q in range(1, Q + 1) for p in combinations_with_replacement(X.T, q)]",
      "return np.column_stack([np.ones(len(X))] + [np.prod(p, axis=0) for p in products])",
    );
  }
  return block(
    "def phi(X)",
    scaling,
    data.inputs === 1 ? "x1 = X[:, 0]" : "x1, x2 = X.T",
    `return np.column_stack([${answer.postfix.map(numpyTerm).join(", ")}])`,
  );
}

/** @param {Run} run */
function hasPlainColumns({ setup, answer }) {
  const lengths = featuresOf(answer, setup.data.X).map((column) =>
    Math.sqrt(column.reduce((sum, z) => sum + z * z, 0)),
  );
  return lengths.length <= 10 && Math.max(...lengths) < 100 * Math.min(...lengths);
}

/** @param {import("../math/hypothesis.js").Hypothesis["kind"]} kind */
function error(kind) {
  const head = "def error(X, y)";
  if (kind === "regression") return block(head, "return np.mean((phi(X) @ w - y) ** 2)");
  if (kind === "sign" || kind === "logistic") {
    return block(head, "return np.mean(np.where(phi(X) @ w > 0, 1, -1) != y)");
  }
  const decision = {
    "ova-hard": `guess = np.where((s > 0).sum(axis=1) == 1, s.argmax(axis=1), -1)  ${comment("undecided")}`,
    ovo: `${comment("vote")}
positive, negative = np.eye(K)[np.transpose(pairs)]
votes = (s > 0) @ positive + (s <= 0) @ negative
leads = votes == votes.max(axis=1, keepdims=True)
guess = np.where(leads, s @ (positive - negative), -np.inf).argmax(axis=1)`,
  }[/** @type {string} */ (kind)];
  return block(
    head,
    "s = phi(X) @ w.T",
    decision ?? "guess = s.argmax(axis=1)",
    "return np.mean(guess != y)",
  );
}

/**
 * @param {Run} run
 * @param {boolean} withTest
 */
function points({ setup, answer: { hypothesis, held_out } }, withTest) {
  const { classes, weights } = hypothesis;
  const [isRegression, hasRows] = [hypothesis.kind === "regression", Array.isArray(weights[0])];
  /** @param {number} y */
  const target = (y) => (isRegression ? y : hasRows ? classes.indexOf(y) : 2 * classes.indexOf(y) - 1);
  /** @type {(points: import("../state/workspace.js").Points, suffix: string) => string} */
  const arrays = ({ X, y }, suffix) =>
    `X${suffix} = np.array(${literal(X)}, dtype=float)\ny${suffix} = np.array(${literal(y.map(target))})`;
  const names = isRegression ? [] : classes.map(labeller(setup.data));
  const isRenamed = names.some((name, index) => name !== target(classes[index]));
  const test = testPoints(setup);
  const hasTest = withTest && test.y.length > 0;
  const code = lines(
    isRenamed && `classes = ${literal(names)}  ${comment(hasRows ? "classNumbers" : "classSigns")}`,
    hasRows && `K = ${classes.length}`,
    arrays(setup.data, ""),
    hasTest && arrays(test, "_test"),
    held_out &&
      `held_out = ${literal(held_out)}  ${comment("heldOut")}
X_test, y_test = X[held_out], y[held_out]
X, y = np.delete(X, held_out, axis=0), np.delete(y, held_out)`,
  );
  return { code, hasEOut: hasTest || Boolean(held_out) };
}

/**
 * The steps of each row of weights, if the server ended a run for a reason that the script cannot see.
 * @param {Run} run
 */
function stepsTaken({ learner, answer: { stopped, steps, trace } }) {
  if (!isIterative(learner) || !["work_limit", "diverged"].includes(stopped)) return null;
  return trace?.classifiers?.map(({ step }) => step[step.length - 1]) ?? [steps];
}

/**
 * @param {string} model
 * @param {string} train the function's name
 * @param {number[] | null} steps for each row of weights, if they are not the same for all
 */
function training(model, train, steps) {
  /** @param {string} row */
  const limit = (row) => (steps ? `, steps[${row}]` : "");
  const call = {
    ova: `w = np.array([${train}(Z, np.where(y == k, 1, -1)${limit("k")}) for k in range(K)])`,
    ovo: `pairs = [(b, a) for a in range(K) for b in range(a + 1, K)]
w = np.zeros((len(pairs), Z.shape[1]))
for row, (positive, negative) in enumerate(pairs):
    duel = (y == positive) | (y == negative)
    w[row] = ${train}(Z[duel], np.where(y[duel] == positive, 1, -1)${limit("row")})`,
  }[model];
  return lines(steps && `steps = ${literal(steps)}`, call ?? `w = ${train}(Z, y)`);
}

/**
 * @param {Run} run
 * @param {boolean} withTest
 */
export function numpyScript(run, withTest) {
  const { setup, learner, answer } = run;
  const base = withDefaults(baseOf(learner));
  const taken = stepsTaken(run);
  const stepsByRow = isDecomposition(learner) ? taken : null;
  const steps = stepsByRow ? null : (taken?.[0] ?? base.max_steps);
  const { functions, name, needsLeastSquares } = learnerCode({ ...base, seed: setup.seed, steps });
  const { code, hasEOut } = points(run, withTest);
  const transform = phi(run);

  const heading = lines(
    `# ${t(`model.${base.model}.help`)}`,
    isDecomposition(learner) && `# ${t(`model.${learner.model}.help`)}`,
    transform.includes("combinations") && "from itertools import combinations_with_replacement\n",
    "import numpy as np",
  );
  const running = lines(
    setup.transform.scale &&
      `low, high = X.min(axis=0), X.max(axis=0)
center, half_range = (low + high) / 2, np.where(high > low, (high - low) / 2, 1)`,
    "Z = phi(X)",
    taken && comment("cutShort"),
    training(learner.model, name, stepsByRow),
    'print("w =", w.tolist())',
    'print("E_in =", error(X, y))',
    hasEOut && 'print("E_out =", error(X_test, y_test))',
  );
  const definitions = [
    transform,
    ...(needsLeastSquares ? [leastSquares(hasPlainColumns(run))] : []),
    ...functions,
    error(answer.hypothesis.kind),
  ];
  return `${[heading, ...definitions, code].join("\n\n\n")}\n\n${running}\n`;
}
