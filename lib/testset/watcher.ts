// What `run --watch` remembers between two scans of a folder or a bucket. It has no timer and prints nothing.
import { inParallel } from "../io/concurrency/parallel.ts";
import { inputNamesOf, resultKeys, resultNames } from "../results/names.ts";
import type { Outcome } from "../results/outcome.ts";
import { isRetryable } from "../store/errors.ts";
import type { Listing } from "../store/listing.ts";
import type { Entry, Store } from "../store/store.ts";
import { listingOf, type StoredFile, type StoredTest, strayResults, type TestSet } from "./scan.ts";

const MAX_BACK_OFF_MS = 300_000;

/** Both functions must go through the store that they are given. */
export interface Work {
  answerTest(set: TestSet, test: StoredTest, store: Store): Promise<Outcome<string> | undefined>;
  pruneResult?: ((result: StoredFile, store: Store) => Promise<Outcome<string>[]>) | undefined;
  concurrency: number;
}

interface Clock {
  /** The time between two passes, from which the back-off grows. */
  intervalMs: number;
  /** In milliseconds. */
  now(): number;
}

/** A test to answer or a result to prune, and the files that decide its outcome. */
interface Task {
  file: StoredFile;
  /** The input and its given answers. */
  sources: StoredFile[];
  /** Its results, and the other inputs that have the same result names. */
  results: (StoredFile | undefined)[];
  run(store: Store): Promise<Outcome<string>[]>;
}

/** The last work on a task. */
interface Visit {
  /** The fingerprints of the task's files. */
  sources: string;
  results: string;
  /** How often in a row it was worked on with these fingerprints. */
  tries: number;
  /** When to work on it again although nothing has changed. Infinite once it is settled. */
  dueAt: number;
  /** Sums up the last outcome that was reported. */
  reported: string | undefined;
}

export class Watcher {
  readonly #work: Work;
  readonly #clock: Clock;
  readonly #visits = new Map<string, Visit>();

  constructor(work: Work, clock: Clock) {
    this.#work = work;
    this.#clock = clock;
  }

  /** Works on what has changed, and yields the outcomes that are news. A task waits while one of its files `isBusy`. */
  async *pass(set: TestSet, isBusy: (file: StoredFile) => boolean): AsyncGenerator<Outcome<string>, void> {
    const tasks = tasksIn(set, this.#work);
    const due = tasks.filter((task) => {
      const last = this.#visits.get(task.file.path);
      if (isUnchanged(task, last) && last.dueAt > this.#clock.now()) return false;
      return ![...task.sources, ...task.results].some((file) => file && isBusy(file));
    });
    // A file that is missing from an incomplete scan may still be there.
    const isComplete = !set.tests.some(({ input }) => input.error && isBusy(input));
    const paths = new Set(tasks.map(({ file }) => file.path));
    for (const path of isComplete ? this.#visits.keys() : []) if (!paths.has(path)) this.#visits.delete(path);
    for await (const outcomes of inParallel(due, this.#work.concurrency, (task) => this.#visit(task, set)))
      yield* outcomes;
  }

  async #visit(task: Task, set: TestSet): Promise<Outcome<string>[]> {
    const { path, target } = task.file;
    const { intervalMs, now } = this.#clock;
    const { store, seen } = observed(target.store, listingOf(set, target));
    const outcomes = await task.run(store);

    const last = this.#visits.get(path);
    const tries = isUnchanged(task, last) ? last.tries + 1 : 1;
    const mayRecover = outcomes.some(({ error }) => error && isRetryable(error.code));
    // A task is repeated until its files are as the listing showed them. Otherwise a new result that is deleted before
    // the next scan would leave the listing unchanged, and never be restored.
    const isSettled = !seen.wrote && !seen.differs && !mayRecover;
    const backOffMs = Math.min((2 ** (tries - 1) - 1) * intervalMs, MAX_BACK_OFF_MS);
    const dueAt = isSettled ? Number.POSITIVE_INFINITY : now() + backOffMs;

    // A server that goes down fails every key in work. So a failure is news only if it recurs after a good listing.
    const isHeldBack = mayRecover && tries === 1;
    const [sources, results] = [fingerprint(task.sources), fingerprint(task.results)];
    const summary = outcomes.map(({ status, error }) => error?.code ?? status.replace("solved", "current")).join();
    const lastReported = sources === last?.sources ? last.reported : undefined;
    this.#visits.set(path, { sources, results, tries, dueAt, reported: isHeldBack ? lastReported : summary });
    if (isHeldBack) return outcomes.filter(({ status }) => status !== "failed");
    return seen.wrote || summary !== lastReported ? outcomes : [];
  }
}

function tasksIn(set: TestSet, { answerTest, pruneResult }: Work): Task[] {
  const rivals = new Map<string, StoredFile[]>();
  const tasks = set.tests.map((test): Task => {
    const { input } = test;
    const ours = resultNames(input.path).answers;
    const sameNames = rivals.get(ours) ?? [];
    rivals.set(ours, sameNames);
    sameNames.push(input);
    async function run(store: Store): Promise<Outcome<string>[]> {
      const outcome = await answerTest(set, test, store);
      if (outcome?.status !== "gone") return outcome ? [outcome] : [];
      // A file that the user named stays in the scan after it is deleted.
      const pruned = resultKeys(input.key).map((key) => pruneResult?.({ ...input, key }, store) ?? []);
      return (await Promise.all(pruned)).flat();
    }
    return {
      file: input,
      sources: sourcesOf(test),
      get results() {
        return [...sameNames, ...resultKeys(input.path).map((path) => set.files.get(path))];
      },
      run,
    };
  });
  if (!pruneResult) return tasks;
  const prunings = strayResults(set).map((file): Task => {
    // An input that is no test, such as a dangling link, keeps its result from being pruned.
    const results = inputNamesOf(file.path).map((path) => set.files.get(path));
    return { file, sources: [file], results, run: (store) => pruneResult(file, store) };
  });
  return tasks.concat(prunings);
}

/** The input and its answers, but for the file that has the name of its result. */
export function sourcesOf({ input, answers }: StoredTest): StoredFile[] {
  const ours = resultNames(input.path).answers;
  return [input, ...answers.filter(({ path }) => path !== ours)];
}

function isUnchanged({ sources, results }: Task, last: Visit | undefined): last is Visit {
  return fingerprint(sources) === last?.sources && fingerprint(results) === last.results;
}

/** With the time, because an upload of the same bytes keeps the ETag and drops the stamp. */
export function fingerprint(files: (StoredFile | undefined)[]): string {
  return files.map((file) => file && `${file.key} ${file.version} ${file.modifiedMs} ${file.error?.code}`).join();
}

/** A view of `store` that notes whether it was changed, and whether it showed something else than the listing did. */
function observed(store: Store, listing: Listing): { store: Store; seen: { wrote: boolean; differs: boolean } } {
  const seen = { wrote: false, differs: false };
  const compared = <Result extends Entry | undefined>(key: string, entry: Result): Result => {
    seen.differs ||= entry?.version !== listing.versionOf(key);
    return entry;
  };
  const noteWrite = (): void => {
    seen.wrote = true;
  };
  const view: Store = {
    ...store,
    stat: async (key, options) => compared(key, await store.stat(key, options)),
    statResult: async (key) => compared(key, await store.statResult(key)),
    write: (...args) => store.write(...args).then(noteWrite),
    remove: (result) => store.remove(result).then(noteWrite),
  };
  return { store: view, seen };
}
