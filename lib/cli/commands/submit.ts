import { KeyedMutex } from "../../io/concurrency/keyed-mutex.ts";
import { grouped } from "../../io/text/numbers.ts";
import { dryRunStore } from "../../results/dry-run.ts";
import { isInput, resultNames } from "../../results/names.ts";
import { failedOutcome, type Outcome } from "../../results/outcome.ts";
import { isInTarget } from "../../results/pairing/classify.ts";
import { needsResult } from "../../results/solving/skipping.ts";
import { Destination } from "../../results/submit/destination.ts";
import { removeLeftovers } from "../../results/submit/mirror.ts";
import { submitInput } from "../../results/submit/submit.ts";
import { keptChanging } from "../../store/errors.ts";
import { asFolder, baseName } from "../../store/keys.ts";
import { s3Store } from "../../store/s3/s3-store.ts";
import { outcomeOf } from "../../testset/outcomes.ts";
import { type StoredFile, type StoredTest, scan, type TestSet, withResults } from "../../testset/scan.ts";
import type { Target } from "../../testset/target.ts";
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

/** The key that a local file has in the bucket. */
type KeyOf = (file: StoredFile) => string;

/** A test's outcome, and the files that it was made from. */
interface Submitted {
  outcome: Outcome<string> | undefined;
  /** The fingerprint of the input and its given answers. */
  sources?: string;
  /** The local N.out as it was last seen, unless the input has failed or this is a dry run. */
  result?: { version: string | undefined } | undefined;
}

type SubmitTest = (set: TestSet, test: StoredTest) => Promise<Submitted>;

export async function submit(args: string[], options: SubmitOptions): Promise<number> {
  const { dryRun, json } = options;
  const { paths, bucket, prefix } = parseArguments(args, options);
  const signal = interruptionSignal();
  const targets = await targetsOf(paths, { signal, tidy: !dryRun });
  const folders = new Set(targets.filter(({ name }) => localPath(name) === "folder"));
  const keyOf: KeyOf = ({ key, target }) =>
    prefix + (folders.has(target) ? key.slice(folderKey(target.name).length) : baseName(key));
  const set = await scan(targets, { versions: true });
  checkKeysDiffer(withResults(set), keyOf);

  const destination = destinationIn(bucket, signal, options);
  const listed = folders.size > 0 && set.tests.length > 0 ? await destination.list(prefix) : [];
  const reporter = new Reporter({ json, progress: false, signal });
  const refusal = options.delete && (await reasonToDeleteNothing(set));
  if (options.delete && !refusal) {
    await reporter.addEach(removeLeftovers(destination, listed, prefix, heldKeys(set, keyOf)));
  }
  const submitted = await untilUnchanged(set, submitterTo(destination, keyOf, folders));

  if (signal.aborted) await reporter.addEach([...submitted.values()].map(({ outcome }) => outcome));
  else await reporter.addTests(set, 1, async ({ input }) => submitted.get(input.path)?.outcome);
  printNotices(set);
  if (refusal) await reporter.printError(`nothing was deleted, since ${refusal}`);
  const remark = signal.aborted ? " (interrupted)" : dryRun ? " (dry run: nothing was changed)" : "";
  return Math.max(await reporter.finish(remark), refusal ? Exit.badInput : Exit.ok);
}

function parseArguments(args: string[], options: SubmitOptions): { paths: string[]; bucket: string; prefix: string } {
  const [paths, remote] = [args.slice(0, -1).map(asKey), s3Address(args.at(-1) ?? "")];
  if (!remote || paths.length === 0) {
    throw new UsageError("expected one or more files or folders, then s3://bucket/prefix");
  }
  for (const path of paths) {
    const kind = localPath(path);
    if (kind === "other") throw new UsageError(`${path} is neither a file nor a folder`);
    if (kind === "file" && options.delete) throw new UsageError(`${path} is a file, but --delete mirrors only folders`);
    if (kind === "file" && !isInput(baseName(path))) {
      throw new UsageError(`${path}: the function only answers *.in, *.txt, either with .gz, and *.zip`);
    }
  }
  return { paths, bucket: remote.bucket, prefix: asFolder(remote.prefix) };
}

function checkKeysDiffer(tests: StoredTest[], keyOf: KeyOf): void {
  const names = new Map<string, string>();
  for (const { input } of tests) {
    const [key, other] = [keyOf(input), names.get(keyOf(input))];
    if (other) throw new UsageError(`two files are named ${baseName(key)}, and ${input.name} would replace ${other}`);
    names.set(key, input.name);
  }
}

function destinationIn(bucket: string, signal: AbortSignal, { timeout, force, dryRun }: SubmitOptions): Destination {
  const address = (key: string): string => `s3://${bucket}/${key}`;
  async function announceUpload(key: string): Promise<string> {
    printOnce(`would upload ${address(key)}`);
    return "";
  }
  const real = s3Store(bucket, signal);
  const store = dryRun ? { ...dryRunStore(real), put: announceUpload } : real;
  return new Destination(store, { address, timeoutSeconds: timeout, force, dryRun });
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

/** The keys that `--delete` must spare. A dangling link may stand for a whole folder. */
function heldKeys({ files }: TestSet, keyOf: KeyOf): Set<string> {
  const keysOf = (file: StoredFile): string[] => (file.error ? [keyOf(file), `${keyOf(file)}/`] : [keyOf(file)]);
  return new Set([...files.values()].filter(isInTarget).flatMap(keysOf));
}

function submitterTo(destination: Destination, keyOf: KeyOf, folders: Set<Target>): SubmitTest {
  const { dryRun } = destination.options;
  const mutex = new KeyedMutex();
  return async (set, test) => {
    const { key: path, target, scope } = test.input;
    const disk = dryRun ? dryRunStore(target.store) : target.store;
    const submission = { path, key: keyOf(test.input), isNamed: scope === "named", isInFolder: folders.has(target) };
    let result: Submitted["result"];
    function onResult(version: string | undefined): void {
      if (!dryRun) result = { version };
    }
    const outcome = await outcomeOf(set, test, (_, { given }) =>
      mutex.run(resultNames(submission.key).answers, () =>
        submitInput(disk, { ...submission, given, onResult }, destination),
      ),
    );
    return { outcome, sources: fingerprint(sourcesOf(test)), result };
  };
}

/** Submits the tests, and then again those that were edited meanwhile. Gives the last try for each input's path. */
async function untilUnchanged(first: TestSet, submitTest: SubmitTest): Promise<Map<string, Submitted>> {
  const submitted = new Map<string, Submitted>();
  let [set, due] = [first, first.tests];
  for (let round = 0; round < MAX_ROUNDS && due.length > 0; round++) {
    // All start now, so that no upload waits for an earlier result.
    await Promise.all(
      due.map(async (test) => {
        submitted.set(test.input.path, await submitTest(set, test));
        showProgress(`${grouped(submitted.size)} of ${grouped(first.tests.length)} inputs so far`);
      }),
    );
    set = await scan(first.targets, { versions: true });
    due = [];
    for (const test of set.tests) {
      if (first.files.has(test.input.path) && (await hasChanged(test, submitted.get(test.input.path)))) due.push(test);
    }
  }
  for (const { input } of due) submitted.set(input.path, { outcome: failedOutcome(input.name, keptChanging()) });
  return submitted;
}

/** The last look at a test: true unless its input, its given answers and its N.out are as they were submitted. */
async function hasChanged(test: StoredTest, last: Submitted | undefined): Promise<boolean> {
  if (fingerprint(sourcesOf(test)) !== last?.sources) return true;
  if (!last.result) return false;
  const { key, target } = test.input;
  const result = await target.store.statResult(resultNames(key).answers).catch(() => undefined);
  return result?.version !== last.result.version;
}
