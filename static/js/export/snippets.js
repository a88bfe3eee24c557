// The current run as a call to the REST API, or to the Python library.
import { BASE } from "../api.js";
import { t } from "../i18n.js";
import { addressOf } from "../share/link.js";
import { trainRequest } from "../state/request.js";
import { classesOf } from "../state/workspace.js";
import { labeller, WORKSPACE_FILE } from "./files.js";
import { literal } from "./literals.js";

/**
 * The page's own request, with the student's labels, the options first, and no picture.
 * @param {Run} run
 * @param {boolean} withTest
 */
function requestOf({ setup }, withTest) {
  const { route, body } = trainRequest(setup, true);
  const { X, y, test, ...options } = body;
  const labelOf = labeller(setup.data);
  const classes = setup.data.task === "classification" ? classesOf(y).map(labelOf) : [];
  const isOrderObvious = classes.every(
    (label, index) => typeof label === "number" && !(label < Number(classes[index - 1])),
  );
  return {
    url: new URL(`api/v1/${route}`, BASE).href,
    body: {
      ...options,
      view: null,
      ...(isOrderObvious ? {} : { classes }),
      X,
      y: y.map(labelOf),
      ...(test && withTest ? { test: { X: test.X, y: test.y.map(labelOf) } } : {}),
    },
  };
}

/**
 * The shell expands nothing in a quoted here-document, which also has no limit of length.
 * @param {Run} run
 * @param {boolean} withTest
 */
export function curlCommand(run, withTest) {
  const { url, body } = requestOf(run, withTest);
  return `curl -sS '${url.replaceAll("'", "%27")}' \\
    -H 'Content-Type: application/json' --data-binary @- <<'JSON'
${literal(body, "json")}
JSON
`;
}

/**
 * @param {Run} run
 * @param {boolean} withTest
 */
export function httpxSnippet(run, withTest) {
  const { url, body } = requestOf(run, withTest);
  const hasEOut = ["test", "holdout", "held_out"].some((field) => field in body);
  return `import httpx

url = ${literal(url)}
body = ${literal(body)}

response = httpx.post(url, json=body, timeout=60)
if response.is_error:
    raise SystemExit(response.text)
answer = response.json()
print("w =", answer["hypothesis"]["weights"])
print("E_in =", answer["e_in"])
${"validation" in body ? 'print("E_val =", answer["e_val"])\n' : ""}${hasEOut ? 'print("E_out =", answer["e_out"])\n' : ""}`;
}

/**
 * A notebook cell that opens the run with the Python library.
 * @param {Run} run
 * @param {boolean} _withTest a link holds the test points anyway
 * @param {string | null} fragment of the link; null if the work is too large for one
 */
export const notebookCell = (run, _withTest, fragment) => `import linear_lab as ll

${fragment ? "" : `# ${t("code.fromFile")}\n`}work = ll.load(${literal(fragment ? addressOf(fragment) : WORKSPACE_FILE)})
X, y, model = work.X, work.y, work.model
${run.setup.data.inputs > 2 ? "print(model.weights_)" : "ll.plot(model, X, y)"}
`;
