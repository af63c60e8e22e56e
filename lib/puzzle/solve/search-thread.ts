import type { Worker } from "node:worker_threads";
import { kernelModule, type PackedBuilding, WORKER_PROGRAM } from "./kernel.ts";

// Four million cells: enough to keep the thread busy while the main one works through a chunk.
const MAX_WAITING_BYTES = 2 ** 20;

interface Search {
  buffer: SharedArrayBuffer;
  resolve(time: number): void;
  reject(error: Error): void;
}

/** A second thread, shared by all files in the process. It keeps the process alive only while it has work. */
class SearchThread {
  readonly #waiting: Search[] = [];
  /** Reused, because the thread makes so little garbage that it would free buffers late. */
  readonly #spare: SharedArrayBuffer[] = [];
  #worker: Worker | undefined;
  #isStarted = false;

  /** False until the thread runs, which takes a while, and always on a single core or if it cannot start. */
  get hasRoom(): boolean {
    const waitingBytes = this.#waiting.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
    return this.#worker !== undefined && (this.#waiting.length < 2 || waitingBytes < MAX_WAITING_BYTES);
  }

  start(): void {
    if (this.#isStarted) return;
    this.#isStarted = true;
    // Without the thread, callers search by themselves.
    this.#launch().catch(() => {});
  }

  search(building: PackedBuilding): Promise<number> {
    return new Promise((resolve, reject) => {
      const { length } = building.planes;
      let buffer = this.#spare.pop();
      if (!buffer || buffer.byteLength < length) buffer = new SharedArrayBuffer(2 ** Math.ceil(Math.log2(length)));
      const planes = new Uint8Array(buffer, 0, length);
      planes.set(building.planes);
      this.#waiting.push({ buffer, resolve, reject });
      this.#worker?.ref();
      this.#worker?.postMessage({ ...building, planes });
    });
  }

  #finish({ buffer, resolve }: Search, time: number): void {
    this.#spare.push(buffer);
    resolve(time);
  }

  async #launch(): Promise<void> {
    if (process.getBuiltinModule("node:os").availableParallelism() < 2) return;
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    // The thread prints nothing, and connecting it to this one's output would double the time that this call takes.
    const options = { eval: true, execArgv: [], env: {}, stdout: true, stderr: true };
    const worker = new Worker(WORKER_PROGRAM, { ...options, workerData: kernelModule() });
    worker.on("message", (message: number | "ready") => {
      if (message === "ready") this.#worker = worker;
      else this.#finish(this.#waiting.shift() as Search, message);
      if (this.#waiting.length === 0) worker.unref();
    });
    worker.on("error", (error: Error) => {
      this.#worker = undefined;
      for (const search of this.#waiting.splice(0)) search.reject(error);
    });
    worker.unref();
  }
}

export const searchThread = new SearchThread();
