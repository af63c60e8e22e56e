import { setTimeout as sleep } from "node:timers/promises";

const PAUSE_MS = { first: 100, max: 1000 };
const AT_ONCE = 8;

interface Waiter {
  /** Ends the wait unless there is nothing yet. */
  look(): Promise<void>;
  giveUp(): void;
}

/** Waits for many results that come roughly in order, at little more than one look for each. */
export class Poller {
  readonly #waiters = new Set<Waiter>();
  readonly #timeoutMs: number;
  #deadline = 0;
  #hasGivenUp = false;
  #isRunning = false;

  constructor(timeoutSeconds: number) {
    this.#timeoutMs = 1000 * timeoutSeconds;
  }

  /** Calls `look` until it gives a result. Undefined once no waiter has had a result for the whole timeout. */
  wait<Result>(look: () => Promise<Result | undefined>): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      const waiter: Waiter = {
        look: async () => {
          try {
            const result = await look();
            if (result === undefined) return;
            this.#deadline = performance.now() + this.#timeoutMs;
            resolve(result);
          } catch (error) {
            reject(error);
          }
          this.#waiters.delete(waiter);
        },
        giveUp: () => resolve(undefined),
      };
      this.#waiters.add(waiter);
      if (!this.#isRunning) void this.#run();
    });
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    // A waiter that is added after a timeout is checked once, and gets no timeout of its own.
    if (!this.#hasGivenUp) this.#deadline = performance.now() + this.#timeoutMs;
    for (let pause = PAUSE_MS.first, maxMisses = AT_ONCE; ; pause = Math.min(1.5 * pause, PAUSE_MS.max)) {
      const [waiters, startedAt, deadline] = [[...this.#waiters], performance.now(), this.#deadline];
      // Look at all before giving up, since any result extends the time.
      await this.#lookAt(waiters, this.#deadline <= startedAt ? Number.POSITIVE_INFINITY : maxMisses);
      this.#hasGivenUp = this.#deadline <= startedAt;
      for (const waiter of this.#hasGivenUp ? waiters : []) if (this.#waiters.delete(waiter)) waiter.giveUp();
      if (this.#waiters.size === 0) break;
      // While nothing comes, look further each time: the first results may never come.
      maxMisses = this.#deadline === deadline ? 2 * maxMisses : AT_ONCE;
      await sleep(Math.max(0, Math.min(pause, this.#deadline - performance.now())));
    }
    this.#isRunning = false;
  }

  async #lookAt(waiters: Waiter[], maxMisses: number): Promise<void> {
    for (let start = 0, misses = 0; start < waiters.length && misses < maxMisses; start += AT_ONCE) {
      const group = waiters.slice(start, start + AT_ONCE);
      await Promise.all(group.map((waiter) => waiter.look()));
      misses += group.filter((waiter) => this.#waiters.has(waiter)).length;
    }
  }
}
