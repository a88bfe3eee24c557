// A request of a step that failed: what went wrong, and another try.
import { useEffect, useRef } from "preact/hooks";
import { ApiError, describeError, jittered } from "../api.js";
import { t } from "../i18n.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/html.js";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 30_000;

/** The server read the request and said no, so asking again would not help. @param {unknown} error */
const isRefusal = (error) => error instanceof ApiError && [413, 422].includes(error.status);

/**
 * Tries again by itself, ever more slowly, for as long as it is on show.
 * @param {{error: unknown, retry: () => unknown}} props
 */
export function Problem({ error, retry }) {
  const wait = useRef(FIRST_WAIT_MS);
  useEffect(() => {
    if (isRefusal(error)) return;
    const timer = setTimeout(retry, jittered(wait.current));
    wait.current = Math.min(2 * wait.current, LONGEST_WAIT_MS);
    return () => clearTimeout(timer);
  }, [error]);
  return html`<p class="note warning" role="alert" data-testid="lesson-problem">
    ${
      isRefusal(error)
        ? describeError(error)
        : html`${t("lessons.failed")}${" "}
          <${Button} words="lessons.retry" class="link" data-testid="lesson-retry" onClick=${retry} />`
    }
  </p>`;
}
