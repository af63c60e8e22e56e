import { KeyedMutex } from "../../io/concurrency/keyed-mutex.ts";
import { inParallel } from "../../io/concurrency/parallel.ts";
import { grouped } from "../../io/text/numbers.ts";
import { dryRunStore } from "../../results/dry-run.ts";
import { isInput, resultNames } from "../../results/names.ts";
import { failedOutcome, type Outcome } from "../../results/outcome.ts";
import { isInTarget } from "../../results/pairing/classify.ts";
import { needsResult } from "../../results/solving/skipping.ts";
import { Destination } from "../../results/submit/destination.ts";
import { leftoversAmong, removeLeftover } from "../../results/submit/mirror.ts";
import { submitInput } from "../../results/submit/submit.ts";
import { StoreError } from "../../store/errors.ts";
import { asFolder, baseName } from "../../store/keys.ts";
import { type S3Store, s3Store } from "../../store/s3/s3-store.ts";
import { outcomeOf } from "../../testset/outcomes.ts";
import { type StoredFile, type StoredTest, scan, type TestSet, withResults } from "../../testset/scan.ts";
import { fingerprint, sourcesOf } from "../../testset/watcher.ts";
import { Exit, UsageError } from "../exit.ts";
import { localPath } from "../input-file.ts";
import { interruptionSignal } from "../interruption.ts";
import { Reporter } from "../reporter.ts";
import { asKey, folderKey, s3Address, targetsOf } from "../targets.ts";
import { printOnce, showProgress } from "../terminal.ts";
import { printNotices } from "../test-set.ts";

const MAX_ROUNDS = 5;

interface SubmitOptions {
  timeout: number;
  force?: boolean;
  delete?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export async function submit(args: string[], options: SubmitOptions): Promise<number> {
  const { timeout, force, dryRun, json } = options;
  const [paths, remote] = [args.slice(0, -1).map(asKey), s3Address(args.at(-1) ?? "")];
  if (!remote || paths.length === 0) {
    throw new UsageError("expected one or more files or folders, then s3://bucket/prefix");
  }
  for (const path of paths) checkPath(path, options);
  const signal = interruptionSignal();
  const targets = await targetsOf(paths, { signal, tidy: !dryRun });
  const folders = new Set(targets.filter(({ name }) => localPath(name) === "folder"));
  const prefix = asFolder(remote.prefix);
  const keyOf = ({ key, target }: StoredFile): string =>
    prefix + (folders.has(target) ? key.slice(folderKey(target.name).length) : baseName(key));
  const set = await scan(targets, { versions: true });
  checkKeysDiffer(withResults(set), keyOf);

  const address = (key: string): string => `s3://${remote.bucket}/${key}`;
  const bucket = dryRun ? dryRunBucket(s3Store(remote.bucket, signal), address) : s3Store(remote.bucket, signal);
  const destination = new Destination(bucket, { address, timeoutSeconds: timeout, force, dryRun });
  const listed = folders.size > 0 && set.tests.length > 0 ? await destination.list(prefix) : [];
  const reporter = new Reporter({ json, progress: false, signal });

  const refusal = options.delete && (await reasonToDeleteNothing(set));
  if (options.delete && !refusal) {
    // A dangling link may stand for a whole folder.
    const keysOf = (file: StoredFile): string[] => (file.error ? [keyOf(file), `${keyOf(file)}/`] : [keyOf(file)]);
    const held = new Set([...set.files.values()].filter(isInTarget).flatMap(keysOf));
    const removals = inParallel(leftoversAmong(listed, prefix, held), bucket.concurrency, async (object) => {
      const outcome = await removeLeftover(bucket, object, force);
      if (outcome?.status === "deleted") destination.forget(object.key);
      return outcome && { ...outcome, input: address(outcome.input) };
    });
    await reporter.addEach(removals);
  }

  /** For each input, the version of its local N.out that its outcome was made from. */
  const seenResults = new Map<string, string | undefined>();
  async function hasOtherResult({ input: { key, target } }: StoredTest): Promise<boolean> {
    if (dryRun || !seenResults.has(key)) return false;
    const result = await target.store.statResult(resultNames(key).answers).catch(() => undefined);
    return result?.version !== seenResults.get(key);
  }

  const mutex = new KeyedMutex();
  function submitTest(set: TestSet, test: StoredTest): Promise<Outcome<string> | undefined> {
    const { input } = test;
    const [key, disk] = [keyOf(input), dryRun ? dryRunStore(input.target.store) : input.target.store];
    const submission = {
      path: input.key,
      key,
      isNamed: input.scope === "named",
      isInFolder: folders.has(input.target),
      onResult: (version: string | undefined) => seenResults.set(input.key, version),
    };
    seenResults.delete(input.key);
    return outcomeOf(set, test, (_, { given }) =>
      mutex.run(resultNames(key).answers, () => submitInput(disk, { ...submission, given }, destination, force)),
    );
  }
  const outcomes = await untilUnchanged(set, submitTest, hasOtherResult);
  if (signal.aborted) await reporter.addEach([...outcomes.values()]);
  else await reporter.addTests(set, 1, async ({ input }) => outcomes.get(input.path));
  printNotices(set);
  if (refusal) await reporter.printError(`nothing was deleted, since ${refusal}`);
  const status = await reporter.finish(
    signal.aborted ? " (interrupted)" : dryRun ? " (dry run: nothing was changed)" : "",
  );
  return Math.max(status, refusal ? Exit.badInput : Exit.ok);
}

/** Submits the tests, and then again those that were edited meanwhile. Gives the last outcome for each input's path. */
async function untilUnchanged(
  first: TestSet,
  submitTest: (set: TestSet, test: StoredTest) => Promise<Outcome<string> | undefined>,
  hasOtherResult: (test: StoredTest) => Promise<boolean>,
): Promise<Map<string, Outcome<string> | undefined>> {
  const outcomes = new Map<string, Outcome<string> | undefined>();
  const submitted = new Map<string, string>();
  for (let [set, round] = [first, 0]; ; set = await scan(first.targets, { versions: true })) {
    const due: StoredTest[] = [];
    for (const test of set.tests.filter(({ input }) => first.files.has(input.path))) {
      const isEdited = submitted.get(test.input.path) !== fingerprint(sourcesOf(test));
      if (isEdited || (await hasOtherResult(test))) due.push(test);
    }
    if (due.length === 0 || round++ === MAX_ROUNDS) {
      const error = new StoreError("unsettled", "the input or its answers kept changing during the work");
      for (const { input } of due) outcomes.set(input.path, failedOutcome(input.name, error));
      return outcomes;
    }
    // All start now, so that no upload waits for an earlier result.
    await Promise.all(
      due.map(async (test) => {
        submitted.set(test.input.path, fingerprint(sourcesOf(test)));
        outcomes.set(test.input.path, await submitTest(set, test));
        showProgress(`${grouped(outcomes.size)} of ${grouped(first.tests.length)} inputs so far`);
      }),
    );
  }
}

function checkPath(path: string, options: SubmitOptions): void {
  const kind = localPath(path);
  if (kind === "other") throw new UsageError(`${path} is neither a file nor a folder`);
  if (kind === "file" && options.delete) throw new UsageError(`${path} is a file, but --delete mirrors only folders`);
  if (kind === "file" && !isInput(baseName(path))) {
    throw new UsageError(`${path}: the function only answers *.in, *.txt, either with .gz, and *.zip`);
  }
}

function checkKeysDiffer(tests: StoredTest[], keyOf: (file: StoredFile) => string): void {
  const names = new Map<string, string>();
  for (const { input } of tests) {
    const [key, other] = [keyOf(input), names.get(keyOf(input))];
    if (other) throw new UsageError(`two files are named ${baseName(key)}, and ${input.name} would replace ${other}`);
    names.set(key, input.name);
  }
}

/** A wrong path or a folder that is not mounted must not empty the bucket. */
async function reasonToDeleteNothing(set: TestSet): Promise<string | undefined> {
  const isUnread = (file: StoredFile): boolean =>
    file.kind !== "left-out" && file.error !== undefined && file.error.code !== "dangling-link";
  if ([...set.files.values()].filter(isInTarget).some(isUnread)) return "a folder could not be read whole";
  for (const { input } of withResults(set)) {
    const entry = await input.target.store.stat(input.key);
    if (entry && (await needsResult(entry))) return undefined;
  }
  return "the folders hold no input";
}

function dryRunBucket(bucket: S3Store, address: (key: string) => string): S3Store {
  async function put(key: string): Promise<string> {
    printOnce(`would upload ${address(key)}`);
    return "";
  }
  return { ...dryRunStore(bucket), put };
}
