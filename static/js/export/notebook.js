// The run as a notebook cell, which opens it with the Python library.
import { t } from "../i18n.js";
import { addressOf } from "../share/link.js";
import { WORKSPACE_FILE } from "./files.js";
import { literal } from "./literals.js";

/**
 * @param {Run} run
 * @param {boolean} _withTest a link holds the test points anyway
 * @param {string | null} fragment of the link; null if the work is too large for one
 */
export const notebookCell = (run, _withTest, fragment) => `import linear_lab as ll

${fragment ? "" : `# ${t("code.fromFile")}\n`}work = ll.load(${literal(fragment ? addressOf(fragment) : WORKSPACE_FILE)})
X, y, model = work.X, work.y, work.model
${run.setup.data.inputs > 2 ? "print(model.weights_)" : "ll.plot(model, X, y)"}
`;
