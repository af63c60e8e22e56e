// Emulates Lambda: warm processes that take one event at a time, deadlines, and retries.
import { type ChildProcess, fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { on, once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { namedError } from "./execute.ts";
import { ROOT } from "./programs.ts";
import type { Reply, Request } from "./runtime.ts";
import type { FunctionSettings } from "./synthesize.ts";

const MAX_PROCESSES = 4;
const RETRIES = 2;
// Lambda waits one minute before the first retry, and two before the second.
const RETRY_DELAY_MS = 1000;
const MAX_STDERR_CHARACTERS = 1000;

/** What Lambda puts into a dead-letter queue. */
export interface DeadLetter {
  Body: unknown;
  MessageAttributes: { RequestID: string; ErrorCode: number; ErrorMessage: string };
}

type AsyncResult = { result: unknown } | { deadLetter: DeadLetter };

export class LocalFunction {
  readonly #settings: FunctionSettings;
  readonly #environment: Record<string, string>;
  readonly #limit = pLimit(MAX_PROCESSES);
  readonly #stopped = new AbortController();
  #processes: FunctionProcess[] = [];

  /** The function sees `environment` and its own variables, and none of the user's. */
  constructor(settings: FunctionSettings, environment: Record<string, string>) {
    this.#settings = settings;
    const fromLambda = { AWS_LAMBDA_FUNCTION_NAME: settings.name, _HANDLER: settings.handler };
    this.#environment = { ...settings.environment, ...fromLambda, ...environment };
  }

  /** Throws what the function threw, `Sandbox.Timedout` or `Runtime.ExitError`. */
  invoke(event: unknown, requestId: string = randomUUID()): Promise<unknown> {
    return this.#limit(() => {
      this.#stopped.signal.throwIfAborted();
      return this.#idleProcess().call(event, requestId, this.#settings.timeoutSeconds);
    });
  }

  /** As Lambda handles a rule's event: it retries a failure, and in the end makes the event a dead letter. */
  async invokeWithRetries(event: unknown, delayMs = RETRY_DELAY_MS): Promise<AsyncResult> {
    const RequestID = randomUUID();
    for (let retries = 0; ; retries++) {
      try {
        return { result: await this.invoke(event, RequestID) };
      } catch (error) {
        const MessageAttributes = { RequestID, ErrorCode: 200, ErrorMessage: (error as Error).message };
        if (retries === RETRIES) return { deadLetter: { Body: event, MessageAttributes } };
      }
      await sleep(delayMs * (retries + 1), undefined, { ref: false });
    }
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    await Promise.all(this.#processes.map((worker) => worker.kill()));
  }

  #idleProcess(): FunctionProcess {
    this.#processes = this.#processes.filter((worker) => worker.isAlive);
    const warm = this.#processes.find((worker) => !worker.isBusy);
    if (warm) return warm;
    const started = new FunctionProcess(this.#settings, this.#environment);
    this.#processes.push(started);
    return started;
  }
}

/** As Lambda starts Node: a tenth of the memory goes to the two semi-spaces, and the rest to the old space. */
function heapFlags(memoryMb: number): string[] {
  const newSpace = Math.floor(memoryMb / 10);
  return [`--max-semi-space-size=${Math.floor(newSpace / 2)}`, `--max-old-space-size=${memoryMb - newSpace}`];
}

class FunctionProcess {
  isBusy = false;
  readonly #child: ChildProcess;
  readonly #closed: Promise<unknown>;
  #stderr = "";

  constructor({ code: cwd, memoryMb }: FunctionSettings, env: Record<string, string>) {
    const runtime = join(ROOT, "dist/local/runtime.mjs");
    this.#child = fork(runtime, {
      cwd,
      env,
      execArgv: heapFlags(memoryMb),
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#closed = once(this.#child, "close").catch((error: Error) => (this.#stderr = error.message));
    this.#child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-MAX_STDERR_CHARACTERS);
    });
  }

  get isAlive(): boolean {
    return this.#child.connected && !this.#child.killed;
  }

  async call(event: unknown, requestId: string, seconds: number): Promise<unknown> {
    this.isBusy = true;
    this.#stderr = "";
    const timer = setTimeout(() => this.kill(), seconds * 1000);
    const replies = on(this.#child, "message", { close: ["close"] });
    // Sending fails only if the process has ended, which also ends `replies`.
    this.#child.send({ event, requestId, deadline: Date.now() + seconds * 1000 } satisfies Request, () => {});
    const reply: Reply | undefined = (await replies.next()).value?.[0];
    await replies.return?.();
    clearTimeout(timer);
    this.isBusy = false;
    if (reply && "result" in reply) return reply.result;
    if (reply) throw namedError(reply.error.name, reply.error.message);
    if (this.#child.killed) throw namedError("Sandbox.Timedout", `Task timed out after ${seconds} seconds`);
    const status = this.#child.signalCode ?? this.#child.exitCode;
    throw namedError("Runtime.ExitError", `Runtime exited with ${status}\n${this.#stderr}`.trimEnd());
  }

  async kill(): Promise<void> {
    this.#child.kill("SIGKILL");
    await this.#closed;
  }
}
