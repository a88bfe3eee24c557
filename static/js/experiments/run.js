// Running an experiment in batches, so that it shows progress and can be cancelled.
import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { newestOnly, post } from "../api.js";

/** Counted by the server, not timed: a whole class then asks for the same batches, which it runs once. */
const BATCH_WORK = 0.4;
/** A run shorter than this shows neither a progress bar nor half a result. */
const QUICK_MS = 600;

/**
 * @typedef {object} Plan
 * @property {string} route
 * @property {Record<string, any>} body the whole experiment
 * @property {{total: number, opening: number, fields: (first: number, count: number) => object}} [batches]
 *   how to ask for `count` of its `total` trials, and how many to begin with
 * @property {(answers: any[]) => any} [merge]
 * @property {typeof post} [ask] for a batch that takes more than one request
 * @property {object} [rival] what else `ask` sends, so that a change of it runs the plan again
 */
/**
 * @typedef {object} State
 * @property {string} key
 * @property {"running" | "finished" | "cancelled" | "failed"} status
 * @property {boolean} isSlow
 * @property {number} done
 * @property {number} total
 * @property {unknown} error
 * @property {{result: any, body: Record<string, any>, key: string} | null} shown
 */
/** @typedef {{key: string, plan: Plan, answers: any[], done: number, stop: AbortController}} Job */

/** @param {{notes?: {code: string}[]}} answer */
const wasCut = ({ notes }) => notes?.some(({ code }) => code === "experiment_cut");

class Runner {
  state = signal(/** @type {State | null} */ (null));
  /** @type {Job | null} */
  #wanted = null;
  /** @type {Job | null} */
  #inFlight = null;
  /** The size of the last run, if it was quick: as much again is asked for in one go. */
  #quickTotal = 0;
  #queue = newestOnly((/** @type {Job} */ job) => this.#work(job));

  /**
   * A request in flight is left to finish, so that a drag shows results as it goes.
   * @param {string} key
   * @param {Plan} plan
   */
  start(key, plan, answers = /** @type {any[]} */ ([]), done = 0) {
    const job = { key, plan, answers, done, stop: new AbortController() };
    const before = this.state.peek();
    const isSlow = before?.status === "running" && before.isSlow;
    if (isSlow) this.#inFlight?.stop.abort();
    this.#wanted = job;
    const [total, shown] = [plan.batches?.total ?? 1, before?.shown ?? null];
    this.state.value = { key, status: "running", isSlow, done, total, error: null, shown };
    setTimeout(() => this.#report(job, { isSlow: true }), QUICK_MS);
    this.#queue(job);
  }

  cancel() {
    const job = this.#wanted;
    if (!job || this.state.peek()?.status !== "running") return;
    this.#inFlight?.stop.abort();
    job.stop.abort();
    this.#end(job, "cancelled");
  }

  resume() {
    const job = this.#wanted;
    if (job) this.start(job.key, job.plan, job.answers, job.done);
  }

  clear() {
    this.#inFlight?.stop.abort();
    this.#wanted = null;
    this.state.value = null;
  }

  /** @param {Job} job */
  async #work(job) {
    const { route, body, batches, ask = post } = job.plan;
    const total = batches?.total ?? 1;
    const began = performance.now();
    let count = this.#quickTotal || (batches?.opening ?? 1);
    this.#inFlight = job;
    try {
      while (job === this.#wanted && !job.stop.signal.aborted) {
        const part = batches?.fields(job.done, Math.min(count, total - job.done));
        this.#quickTotal = 0;
        const answer = await ask(route, { ...body, ...part }, job.stop.signal);
        job.answers.push(answer);
        job.done += batches ? answer.trials_done : 1;
        if (job.done >= total || wasCut(answer)) {
          if (performance.now() - began < QUICK_MS) this.#quickTotal = total;
          return this.#end(job, "finished");
        }
        const growth = Math.min(BATCH_WORK / answer.work, 10);
        count = Math.ceil(Math.max(answer.trials_done * growth, (batches?.opening ?? 1) / 2));
        const isWorthShowing = this.state.peek()?.isSlow || !this.state.peek()?.shown;
        this.#report(job, { done: job.done, ...(isWorthShowing ? { shown: shownOf(job) } : {}) });
      }
    } catch (error) {
      if (!job.stop.signal.aborted) this.#end(job, "failed", error);
    }
  }

  /**
   * @param {Job} job
   * @param {State["status"]} status
   * @param {unknown} error
   */
  #end(job, status, error = null) {
    const state = this.state.peek();
    if (job === this.#wanted) this.#report(job, { status, error, done: job.done, shown: shownOf(job) });
    else if (state?.status === "running" && status === "finished")
      this.state.value = { ...state, shown: shownOf(job) };
  }

  /**
   * @param {Job} job
   * @param {Partial<State>} changes
   */
  #report(job, changes) {
    const state = this.state.peek();
    if (job === this.#wanted && state?.status === "running") this.state.value = { ...state, ...changes };
  }
}

/** @param {Job} job */
function shownOf({ key, plan, answers }) {
  return answers.length ? { key, body: plan.body, result: plan.merge?.(answers) ?? answers[0] } : null;
}

/**
 * Runs `plan` now, and again whenever its request changes.
 * @param {Plan | null} plan
 */
export function useRun(plan) {
  const runner = useMemo(() => new Runner(), []);
  const key = plan && JSON.stringify([plan.body, plan.rival]);
  useEffect(() => (key && plan ? runner.start(key, plan) : runner.clear()), [key]);
  useEffect(() => () => runner.clear(), []);
  const state = plan && runner.state.value;
  const isCurrent = state?.key === key;
  return {
    plan,
    key,
    status: !plan ? "idle" : state && isCurrent ? state.status : "running",
    isSlow: !!state?.isSlow,
    done: state?.done ?? 0,
    total: state?.total ?? 1,
    error: isCurrent ? state?.error : null,
    /** It may be for an earlier set-up, whose request is `answered`. */
    result: state?.shown?.result ?? null,
    answered: state?.shown?.body ?? null,
    isStale: !!state?.shown && state.shown.key !== key,
    cancel: () => runner.cancel(),
    resume: () => runner.resume(),
  };
}

/** @typedef {ReturnType<typeof useRun>} Run */
