// The current run as a call to the REST API.
import { BASE } from "../api.js";
import { trainRequest } from "../state/request.js";
import { classesOf } from "../state/workspace.js";
import { labeller } from "./files.js";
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
