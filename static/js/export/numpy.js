// The current run as a script that needs numpy alone: the server's code, around the page's points.
import { t } from "../i18n.js";
import { aboutModel, baseOf, isDecomposition, isIterative } from "../state/learners.js";
import { testPoints, trainRequest } from "../state/request.js";
import { labeller } from "./files.js";
import { literal } from "./literals.js";

/** Python source from its lines; those that do not apply are false or empty. @param {unknown[]} parts */
const lines = (...parts) => parts.filter(Boolean).join("\n");

/** @param {string} name */
const comment = (name) => `# ${t(`code.${name}`)}`;

/**
 * @param {Run} run
 * @param {boolean} withTest
 */
const hasTestPoints = ({ setup }, withTest) => withTest && testPoints(setup).y.length > 0;

/**
 * @param {Run} run
 * @param {boolean} withTest
 */
function points(run, withTest) {
  const { setup } = run;
  const { hypothesis, held_out, validation_rows } = run.answer;
  const { classes, weights } = hypothesis;
  const [isRegression, hasRows] = [hypothesis.kind === "regression", Array.isArray(weights[0])];
  /** @param {number} y */
  const target = (y) => (isRegression ? y : hasRows ? classes.indexOf(y) : 2 * classes.indexOf(y) - 1);
  /** @type {(points: Points, suffix: string) => string} */
  const arrays = ({ X, y }, suffix) =>
    `X${suffix} = np.array(${literal(X)}, dtype=float)\ny${suffix} = np.array(${literal(y.map(target))})`;
  const names = isRegression ? [] : classes.map(labeller(setup.data));
  const isRenamed = names.some((name, index) => name !== target(classes[index]));
  const unused = [held_out && "held_out", validation_rows && "validation_rows"].filter(Boolean).join(" + ");
  return lines(
    isRenamed && `classes = ${literal(names)}  ${comment(hasRows ? "classNumbers" : "classSigns")}`,
    setup.data.columns && `inputs = ${literal(setup.data.columns.inputs.slice(0, setup.data.inputs))}`,
    hasRows && `K = ${classes.length}`,
    arrays(setup.data, ""),
    hasTestPoints(run, withTest) && arrays(testPoints(setup), "_test"),
    held_out &&
      `held_out = ${literal(held_out)}  ${comment("heldOut")}
X_test, y_test = X[held_out], y[held_out]`,
    validation_rows &&
      `validation_rows = ${literal(validation_rows)}
X_val, y_val = X[validation_rows], y[validation_rows]`,
    unused && `X, y = np.delete(X, ${unused}, axis=0), np.delete(y, ${unused})`,
  );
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
 * Asks for the code, which the server copies from the course's own functions.
 * @param {Run} run
 * @param {boolean} withTest
 */
export function sourceRequest(run, withTest) {
  const { setup, learner, answer } = run;
  const body = {
    learner,
    transform: trainRequest(setup).body.transform,
    inputs: setup.data.inputs,
    seed: setup.seed,
    steps: stepsTaken(run),
    // A fold's inputs may be off scale where those of all the points are not.
    off_scale: Boolean(answer.scaled_steps || setup.validation?.folds),
    test: hasTestPoints(run, withTest) || Boolean(answer.held_out),
    validation: setup.validation,
  };
  return { route: "learners/source", body };
}

/**
 * @param {Run} run
 * @param {boolean} withTest
 * @param {{definitions: string, run: string}} source the answer to `sourceRequest`
 */
export function numpyScript(run, withTest, source) {
  const { learner } = run;
  const definitions = lines(
    `# ${aboutModel(baseOf(learner).model)}`,
    isDecomposition(learner) && `# ${aboutModel(learner.model)}`,
    source.definitions,
  );
  const running = lines(stepsTaken(run) && comment("cutShort"), source.run);
  return `${[definitions, points(run, withTest), running].join("\n\n")}\n`;
}
