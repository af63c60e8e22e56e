import { inParallel } from "../io/concurrency/parallel.ts";
import { counted, grouped } from "../io/text/numbers.ts";
import { jsonLine, printable } from "../io/text/quoting.ts";
import type { TextColour } from "../io/text/screen.ts";
import { describeErrorIn, type Outcome } from "../results/outcome.ts";
import { type StoredTest, type TestSet, targetsHolding } from "../testset/scan.ts";
import { annotate } from "./annotations.ts";
import { Exit, exitFor } from "./exit.ts";
import { LineBuffer } from "./line-buffer.ts";
import { flushErrors, hideProgress, painted, printError, showProgress } from "./terminal.ts";

const PROGRESS_MS = 200;
const COLOUR_OF: Record<string, TextColour> = {
  solved: "green",
  agrees: "green",
  invalid: "red",
  disagrees: "red",
  failed: "red",
  unanswered: "yellow",
  missing: "yellow",
  stale: "yellow",
  pruned: "yellow",
  deleted: "yellow",
};

interface ReporterOptions {
  json?: boolean | undefined;
  progress?: boolean;
  signal?: AbortSignal;
  /** Outcomes with this status are in the totals, but get no line. */
  onlyCounted?: string | undefined;
}

/** Prints outcomes as they come, with progress on a terminal, and the totals at the end. */
export class Reporter {
  readonly #options: ReporterOptions;
  readonly #lines = new LineBuffer();
  readonly #totals = new Map<string, number>();
  readonly #progress: NodeJS.Timeout | undefined;
  #inputs = 0;
  #exitStatus: number = Exit.ok;

  constructor(options: ReporterOptions) {
    this.#options = options;
    if (options.progress === false) return;
    const show = (): void => showProgress(`${this.#summary()} so far`);
    this.#progress = setInterval(show, PROGRESS_MS).unref();
    show();
  }

  get inputs(): number {
    return this.#inputs;
  }

  async add(outcome: Outcome<string>): Promise<void> {
    // An interrupted input has no outcome.
    if (outcome.error?.code === "stopped") return;
    this.#inputs++;
    this.#totals.set(outcome.status, (this.#totals.get(outcome.status) ?? 0) + 1);
    this.#exitStatus = Math.max(this.#exitStatus, exitFor(outcome));
    if (outcome.status === this.#options.onlyCounted) return;
    if (process.stdout.isTTY) hideProgress();
    await this.#lines.add(this.#options.json ? jsonLine(outcome) : lineFor(outcome));
    // A line that is held back could land in the middle of the progress line.
    if (process.stdout.isTTY) await this.flush();
    if (outcome.error && !this.#options.json) await this.printError(describeErrorIn(outcome.input, outcome.error));
    annotate(outcome);
  }

  /** Adds the outcome of each test, and names the targets that have none. */
  async addTests(
    set: TestSet,
    concurrency: number,
    work: (test: StoredTest) => Promise<Outcome<string> | undefined>,
  ): Promise<void> {
    const { signal } = this.#options;
    const empty = new Set(set.targets);
    function* untilInterrupted(): Iterable<StoredTest> {
      for (const test of set.tests) if (!signal?.aborted) yield test;
    }
    const outcomes = inParallel(untilInterrupted(), concurrency, async (test) => {
      const outcome = await work(test);
      if (outcome && empty.size > 0) for (const target of targetsHolding(test)) empty.delete(target);
      return outcome;
    });
    await this.addEach(outcomes);
    for (const { name } of signal?.aborted ? [] : empty) await this.printError(`${printable(name)}: no inputs`);
  }

  async addEach(outcomes: AsyncIterable<Outcome<string> | undefined> | (Outcome<string> | undefined)[]): Promise<void> {
    for await (const outcome of outcomes) if (outcome) await this.add(outcome);
    await this.flush();
  }

  /** Prints the outcomes that are still held back. */
  flush(): Promise<void> {
    return this.#lines.flush();
  }

  async printError(line: string): Promise<void> {
    await this.flush();
    printError(line);
    await flushErrors();
  }

  /** Prints the totals, and returns the exit status. */
  async finish(remark = ""): Promise<number> {
    clearInterval(this.#progress);
    await this.flush();
    hideProgress();
    if (this.#inputs > 0 || remark) printError(this.#summary() + remark);
    return this.#exitStatus;
  }

  #summary(): string {
    const totals = [...this.#totals].map(([status, count]) => `${grouped(count)} ${status}`);
    return `${counted(grouped(this.#inputs), "input")}${totals.length > 0 ? ": " : ""}${totals.join(", ")}`;
  }
}

function lineFor({ input, status, result, cases }: Outcome<string>): string {
  const label = painted(status.padEnd(10), COLOUR_OF[status] ?? "dim", process.stdout);
  const relation = status === "agrees" ? "=" : "→";
  const target = result === undefined ? "" : ` ${relation} ${printable(result)}`;
  return `${label} ${printable(input)}${target}${cases === undefined ? "" : ` (${counted(grouped(cases), "case")})`}`;
}
