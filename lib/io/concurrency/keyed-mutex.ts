/** Runs the work for each key one at a time, in the order of the calls. */
export class KeyedMutex {
  readonly #latest = new Map<string, Promise<unknown>>();

  async run<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const running = this.#latest.get(key)?.then(work, work) ?? work();
    this.#latest.set(key, running);
    try {
      return await running;
    } finally {
      if (this.#latest.get(key) === running) this.#latest.delete(key);
    }
  }
}
