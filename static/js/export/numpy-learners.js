// Each learner as a Python function `train(Z, y)`. They mirror app/learn/, and tests hold the two equal.
import { t } from "../i18n.js";
import { indent, literal } from "./literals.js";

/**
 * @typedef {import("../state/workspace.js").Learner & {seed: number, steps: number | null}} Options
 *   every option spelt out; `steps` is null if each call of `train` gives its own
 */

/** Python source from its lines; those that do not apply are false or empty. @param {unknown[]} parts */
export const lines = (...parts) => parts.filter(Boolean).join("\n");

/**
 * @param {string} head
 * @param {unknown[]} body
 */
export const block = (head, ...body) => `${head}:\n${indent(lines(...body))}`;

/** @param {string} name */
export const comment = (name) => `# ${t(`code.${name}`)}`;

/**
 * @param {boolean} isPlain whether Z has a few columns of like size, which need no care
 * @returns {string}
 */
export function leastSquares(isPlain) {
  const careful = `${comment("unitColumns")}
lengths = np.linalg.norm(Z, axis=0)
lengths[lengths == 0] = 1
U, s, Vt = np.linalg.svd(Z / lengths, full_matrices=False)
rank = np.sum(s > max(Z.shape) * np.finfo(float).eps * s[0])
c = U[:, :rank].T @ y / s[:rank]
if rank == Z.shape[1]:
    return Vt.T @ c / lengths
return np.linalg.pinv(Vt[:rank] * lengths, rcond=0) @ c`;
  return block(
    "def least_squares(Z, y)",
    comment("pseudoInverse"),
    isPlain ? "return np.linalg.lstsq(Z, y, rcond=None)[0]" : careful,
  );
}

/** @param {Options} options */
function ridge({ weight_decay }) {
  return block(
    `def train(Z, y, decay=${weight_decay})`,
    comment("ridge"),
    "extra = np.sqrt(decay) * np.eye(Z.shape[1])",
    "return least_squares(np.vstack([Z, extra]), np.append(y, np.zeros(len(extra))))",
  );
}

/** @param {Options} options */
function signature({ eta, steps, weight_decay }) {
  const decay = weight_decay ? `, decay=${weight_decay}` : "";
  return `def train(Z, y, max_steps${steps === null ? "" : `=${steps}`}, eta=${eta}${decay})`;
}

/** @param {Options} options */
function start({ model, init }) {
  const hasRows = model === "multinomial";
  if (init === "zero") return hasRows ? "w = np.zeros((K, Z.shape[1]))" : "w = np.zeros(Z.shape[1])";
  if (init === "regression") {
    return hasRows
      ? "w = np.array([least_squares(Z, np.where(y == k, 1, -1)) for k in range(K)])"
      : "w = least_squares(Z, y)";
  }
  const given = hasRows ? literal(init) : literal(init.flat());
  return `w = np.array(${hasRows && !Array.isArray(init[0]) ? `[${given}] * K` : given}, dtype=float)`;
}

/** The server's compiled loops draw from numpy's legacy generator. @param {Options} options */
const seeding = ({ order, seed }) =>
  order !== "cycle" && `random = np.random.RandomState(${seed % 2 ** 32}).random`;

/** @param {Options} options */
function perceptron(options) {
  const [isPocket, isCyclic] = [options.model === "pocket", options.order === "cycle"];
  const mistakes = block(
    "def mistakes(Z, y, w)",
    comment("termByTerm"),
    "s = sum(w[j] * Z[:, j] for j in range(len(w)))",
    "return np.flatnonzero(np.where(s > 0, 1, -1) != y)",
  );
  const train = block(
    signature(options),
    seeding(options),
    start(options),
    isPocket && "pocket, fewest = w, len(mistakes(Z, y, w))",
    isCyclic && "n = -1",
    block(
      "for _ in range(max_steps)",
      "wrong = mistakes(Z, y, w)",
      block("if len(wrong) == 0", "break"),
      isCyclic
        ? `n = next(iter(wrong[wrong > n]), wrong[0])  ${comment("nextMistake")}`
        : `n = wrong[int(random() * len(wrong))]  ${comment("randomMistake")}`,
      "w = w + eta * y[n] * Z[n]",
      isPocket && block("if (count := len(mistakes(Z, y, w))) < fewest", "pocket, fewest = w, count"),
    ),
    isPocket ? "return pocket" : "return w",
  );
  return [mistakes, train];
}

/** E_in and its derivatives, as Python expressions in Z, y and w. */
const LOGISTIC = {
  helper: block("def theta(s)", "return np.exp(-np.logaddexp(0, -s))  # 1 / (1 + e^-s)"),
  error: "np.logaddexp(0, -y * (Z @ w)).mean()",
  gradient: "(theta(-y * (Z @ w)) * -y) @ Z / len(Z)",
  pointGradient: "theta(-y[n] * (Z[n] @ w)) * -y[n] * Z[n]",
  hessian: "H = Z.T * (theta(Z @ w) * theta(-Z @ w)) @ Z / len(Z)",
};

const MULTINOMIAL = {
  helper: block(
    "def softmax(s)",
    "e = np.exp(s - s.max(axis=-1, keepdims=True))",
    "return e / e.sum(axis=-1, keepdims=True)",
  ),
  error: "np.logaddexp.reduce(w @ Z.T - (w[y] * Z).sum(axis=1)).mean()",
  gradient: "(softmax(Z @ w.T) - np.eye(K)[y]).T @ Z / len(Z)",
  pointGradient: "np.outer(softmax(w @ Z[n]) - np.eye(K)[y[n]], Z[n])",
  hessian: `P = softmax(Z @ w.T)
H = np.block([
    [Z.T * (P[:, k] * ((k == m) - P[:, m])) @ Z / len(Z) for m in range(K)]
    for k in range(K)
])`,
};

/**
 * @param {Options} options
 * @param {string} gradient
 */
function stochasticSteps(options, gradient) {
  const pick = {
    cycle: "n = step % len(Z)",
    random: "n = int(random() * len(Z))",
    shuffle: `${comment("shuffle")}
i = step % len(Z)
j = i + int(random() * (len(Z) - i))
deck[i], deck[j] = deck[j], deck[i]
n = deck[i]`,
  }[/** @type {string} */ (options.order)];
  return lines(
    seeding(options),
    options.order === "shuffle" && "deck = list(range(len(Z)))",
    block("for step in range(max_steps)", pick, `gradient = ${gradient}`, "w = w - eta * gradient"),
  );
}

/**
 * @param {Options} options
 * @param {string} hessian
 */
function newtonStep({ model, weight_decay }, hessian) {
  const hasRows = model === "multinomial";
  return lines(
    hessian,
    weight_decay && "H += 2 * decay / len(Z) * np.eye(len(H))",
    hasRows ? "direction = solve(H, gradient.ravel()).reshape(w.shape)" : "direction = solve(H, gradient)",
    hasRows && !weight_decay && `direction -= direction.mean(axis=0)  ${comment("centre")}`,
    "rate = eta",
    block("while not objective(w - rate * direction) <= objective(w) * (1 + 1e-13)", "rate /= 2"),
    "w = w - rate * direction",
  );
}

const solve = () =>
  block(
    "def solve(H, gradient)",
    comment("solve"),
    "size = np.sqrt(np.where(np.diag(H) > 1e-200, np.diag(H), 1))",
    "H = H / np.outer(size, size)",
    "lowest = np.linalg.eigvalsh(H)[0]",
    "ridge = next(r for r in (0, 1e-12, 1e-9, 1e-6, 1e-3, 1) if lowest + r > 1e-14)",
    "return np.linalg.solve(H + ridge * np.eye(len(H)), gradient / size) / size",
  );

/** @param {Options} options */
function descent(options) {
  const { model, optimizer, weight_decay, tolerance = 1e-8 } = options;
  const { helper, error, gradient, pointGradient, hessian } = model === "logistic" ? LOGISTIC : MULTINOMIAL;
  const [penalty, pull] = weight_decay
    ? [" + decay / len(Z) * np.sum(w**2)", " + 2 * decay / len(Z) * w"]
    : ["", ""];
  const isNewton = optimizer === "newton";
  const batchSteps = block(
    "for _ in range(max_steps)",
    `gradient = ${gradient}${pull}`,
    block(`if np.linalg.norm(gradient) <= ${tolerance}`, "break"),
    optimizer === "gd" && "w = w - eta * gradient",
    optimizer === "normalized-gd" && "w = w - eta / np.linalg.norm(gradient) * gradient",
    isNewton && newtonStep(options, hessian),
  );
  const train = block(
    signature(options),
    isNewton && `${block("def objective(w)", `return ${error}${penalty}`)}\n`,
    start(options),
    optimizer === "sgd" ? stochasticSteps(options, pointGradient + pull) : batchSteps,
    "return w",
  );
  return [helper, ...(isNewton ? [solve()] : []), train];
}

/**
 * @param {Options} options
 * @returns {{functions: string[], name: string, needsLeastSquares: boolean}} `name` is the one to call
 */
export function learnerCode(options) {
  const { model, init, weight_decay } = options;
  if (model === "linear-regression" || model === "regression-classifier") {
    const [name, functions] = weight_decay ? ["train", [ridge(options)]] : ["least_squares", []];
    return { functions, name, needsLeastSquares: true };
  }
  const functions = model === "pla" || model === "pocket" ? perceptron(options) : descent(options);
  return { functions, name: "train", needsLeastSquares: init === "regression" };
}
