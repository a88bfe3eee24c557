// A drag asks as fast as the server answers, which with a whole class leaves no room for anything else.

/** A drag still refits nearly 12 times a second. */
const SLOWEST_PERIOD_MS = 85;
const JITTER_MS = 8;

let quickest = Infinity;
let newest = 0;

/** @param {PerformanceEntry[]} entries */
function note(entries) {
  for (const entry of /** @type {PerformanceResourceTiming[]} */ (entries)) {
    const isAnsweredFit = entry.name.includes("/api/v1/train/") && entry.responseStart > 0;
    if (isAnsweredFit) newest = entry.responseStart - entry.requestStart;
  }
}

const timings = new PerformanceObserver((list) => note(list.getEntries()));
timings.observe({ type: "resource" });

/**
 * How long the server took to answer the newest fit, by the browser's own record. A clock in the page
 * would also count the page's drawing, and take a slow device for a busy server.
 */
export function newestWait() {
  note(timings.takeRecords());
  return newest;
}

/**
 * How long to pause after an answer that the server took `ms` over. A distant server is always slow, and
 * needs no pause. A busy one is slower than it has been.
 * @param {number} ms
 * @param {number} [passed] since the request was made, with the page's own delays
 */
export function pauseAfter(ms, passed = ms) {
  quickest = Math.min(quickest, ms);
  const queued = ms - quickest;
  return queued < JITTER_MS ? 0 : Math.max(Math.min(5 * queued, SLOWEST_PERIOD_MS - passed), 0);
}
