import { KeyedMutex } from "../../io/concurrency/keyed-mutex.ts";
import { inParallel } from "../../io/concurrency/parallel.ts";
import { answer } from "../../results/answer.ts";
import { isInput, leftOutNotices, resultNames } from "../../results/names.ts";
import type { Outcome } from "../../results/outcome.ts";
import { prune } from "../../results/prune.ts";
import { newReadLimiter } from "../../results/solving/read-limiter.ts";
import { asFolder, baseName } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { addressed, outcomeOf } from "../../testset/outcomes.ts";
import { type StoredFile, type StoredTest, scan, strayResults, type TestSet } from "../../testset/scan.ts";
import { UsageError } from "../exit.ts";
import { interruptionSignal } from "../interruption.ts";
import { Reporter } from "../reporter.ts";
import { concurrencyIn, s3Address, targetsOf } from "../targets.ts";
import { printOnce } from "../terminal.ts";
import { printNotices } from "../test-set.ts";

interface RunOptions {
  json?: boolean;
  force?: boolean;
  dryRun?: boolean;
  prune?: boolean;
  watch?: boolean;
  every?: number;
  include?: string[];
  concurrency?: number;
}

export async function run(args: string[], options: RunOptions): Promise<number> {
  const { force, dryRun, include, watch, every } = options;
  const isService = watch === true && args.some(s3Address);
  if (every !== undefined && !isService) throw new UsageError("--every is only for --watch on an s3:// prefix");
  const signal = interruptionSignal();
  const names = isService ? args.map(watchedPrefix) : args;
  const targets = await targetsOf(names, { signal, include, tidy: !dryRun, mayBeEmpty: watch });
  const concurrency = options.concurrency ?? concurrencyIn(targets);
  const reporter = new Reporter({ json: options.json, progress: !watch, signal });
  const mutex = new KeyedMutex();
  // Reads from a disk are synchronous, so they take turns anyway.
  const limiter = targets.every(({ isLocal }) => isLocal) ? undefined : newReadLimiter();

  function answerTest(set: TestSet, test: StoredTest, store: Store): Promise<Outcome<string> | undefined> {
    const onArchive = (members: string[]): void => leftOutNotices(test.input.name, members).forEach(printOnce);
    return outcomeOf(set, test, (key, { given, listing }) =>
      mutex.run(resultNames(key).answers, () =>
        answer(store, key, { given, listing, force, dryRun, limiter, onArchive }),
      ),
    );
  }

  async function pruneResult({ key, target }: StoredFile, store: Store): Promise<Outcome<string>[]> {
    return (await prune(store, key, { force, dryRun, limiter })).map((outcome) => addressed(outcome, target));
  }

  if (watch) {
    const work = { answerTest, pruneResult: options.prune ? pruneResult : undefined, concurrency };
    await (await import("../watch.ts")).watch(targets, work, { everySeconds: every, signal, reporter });
  } else {
    const set = await scan(targets);
    await reporter.addTests(set, concurrency, (test) => answerTest(set, test, test.input.target.store));
    const strays = options.prune && !signal.aborted ? strayResults(set) : [];
    for await (const outcomes of inParallel(strays, concurrency, (file) => pruneResult(file, file.target.store))) {
      await reporter.addEach(outcomes);
    }
    printNotices(set);
  }
  const remark = signal.aborted && !watch ? " (interrupted)" : dryRun ? " (dry run: nothing was written)" : "";
  return reporter.finish(remark);
}

/** With its slash, so that no pass asks for an object of that name. */
function watchedPrefix(argument: string): string {
  const address = s3Address(argument);
  if (!address) throw new UsageError("--watch takes either local targets or s3:// prefixes, not both");
  if (isInput(baseName(address.prefix))) {
    throw new UsageError(`${argument}: --watch takes a prefix, not one object; if this is a prefix, end it with /`);
  }
  return asFolder(argument);
}
