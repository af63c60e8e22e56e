import { setMaxListeners } from "node:events";
import { KeyedMutex } from "../lib/io/concurrency/keyed-mutex.ts";
import { answer } from "../lib/results/answer.ts";
import { resultNames } from "../lib/results/names.ts";
import { needsAttention } from "../lib/results/outcome.ts";
import { newReadLimiter } from "../lib/results/solving/read-limiter.ts";
import type { Listing } from "../lib/store/listing.ts";
import type { Store } from "../lib/store/store.ts";
import { type LambdaContext, log, type OpenBucket, replacesAnswers, withinPrefix } from "./environment.ts";
import { type Measured, measure, publishMetrics } from "./metrics.ts";

// Fewer than the command line's, since 20 batches run at once and S3 throttles a prefix until it has scaled up.
export const CONCURRENCY = 16;
// At Lambda's network speed, this much takes under a third of the longest run.
const MAX_INPUT_BYTES = 20e9;
// A gzip or zip of 30 kB can hold a building that takes 150 MB to search, and a function may have only 512.
const MAX_SHARED_GROWTH = 2 * 2 ** 20;
// Time to abort unfinished uploads and to return.
const RESERVE_MS = { min: 1000, max: 20_000 };
const CHECK_EVERY_MS = 50;

/** Answers keys for as long as Lambda allows, and reports their outcomes. */
export class Invocation {
  readonly #mutex = new KeyedMutex();
  readonly #limiter = newReadLimiter();
  readonly #answered = new Map<string, Promise<Measured>>();
  readonly #reported: Measured[] = [];
  readonly #deadline = new AbortController();
  readonly #timer = setInterval(() => this.#checkTime(), CHECK_EVERY_MS).unref();
  readonly #openBucket: OpenBucket;
  readonly #context: LambdaContext | undefined;
  readonly #checkTime: () => void;

  constructor(openBucket: OpenBucket, context: LambdaContext | undefined) {
    this.#openBucket = openBucket;
    this.#context = context;
    const remainingMs = (): number => context?.getRemainingTimeInMillis?.() ?? Number.POSITIVE_INFINITY;
    const reserveMs = Math.min(Math.max(remainingMs() / 4, RESERVE_MS.min), RESERVE_MS.max);
    this.#checkTime = () => remainingMs() <= reserveMs && this.#deadline.abort("the function is out of time");
    // Each request in flight listens.
    setMaxListeners(0, this.#deadline.signal);
  }

  open(bucket: string): Store {
    return withinPrefix(this.#openBucket(bucket, this.#deadline.signal));
  }

  /**
   * Once time is nearly up, the outcome is `failed` with the code `stopped`. A key is answered only once, because all
   * that an event reports has happened before the invocation began.
   */
  answer(bucket: string, key: string, listing?: Listing): Promise<Measured> {
    const address = `${bucket}/${key}`;
    const answered =
      this.#answered.get(address) ??
      this.#mutex.run(resultNames(key).answers, () => this.#answer(bucket, key, listing));
    this.#answered.set(address, answered);
    return answered;
  }

  #answer(bucket: string, key: string, listing: Listing | undefined): Promise<Measured> {
    this.#checkTime();
    const options = {
      force: replacesAnswers(),
      limit: MAX_INPUT_BYTES,
      maxSharedGrowth: MAX_SHARED_GROWTH,
      listing,
      limiter: this.#limiter,
    };
    return measure(this.open(bucket), key, (measured) => answer(measured, key, options));
  }

  /** Logs an outcome, and keeps it for the metrics. */
  report(bucket: string, measured: Measured): void {
    const { outcome } = measured;
    const level = outcome.status === "failed" ? "ERROR" : needsAttention(outcome) ? "WARN" : "INFO";
    log(level, { bucket, ...outcome }, this.#context);
    this.#reported.push(measured);
  }

  hasReported(measured: Measured): boolean {
    return this.#reported.includes(measured);
  }

  end(): void {
    clearInterval(this.#timer);
    publishMetrics(this.#reported);
  }
}
