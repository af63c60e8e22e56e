// `run --watch`: the timer and the messages around a Watcher. A folder is scanned like a bucket, because a disk's
// notifications miss too much: a folder that is replaced, a link that is pointed elsewhere, a network drive.
import { setTimeout as sleep } from "node:timers/promises";
import { printable } from "../io/text/quoting.ts";
import { type StoredFile, scan, type TestSet } from "../testset/scan.ts";
import type { Target } from "../testset/target.ts";
import { Watcher, type Work } from "../testset/watcher.ts";
import type { Reporter } from "./reporter.ts";
import { printNotices } from "./test-set.ts";

const INTERVAL_MS = { folder: 200, bucket: 5000 };
// So that scanning a large folder takes at most about a tenth of a processor.
const PAUSE_PER_SCAN_TIME = 10;
// A file is taken once it has been left alone this long, so that a copy in progress is not refused.
const QUIET_MS = 400;
// Node's timers end at once if they are any longer.
const MAX_SLEEP_MS = 2 ** 31 - 1;

interface WatchOptions {
  everySeconds: number | undefined;
  signal: AbortSignal;
  reporter: Reporter;
}

/** Scans the targets, which are all local or all in buckets, again and again until the signal ends it. */
export async function watch(
  targets: Target[],
  work: Work,
  { everySeconds, signal, reporter }: WatchOptions,
): Promise<void> {
  const isLocal = targets.every((target) => target.isLocal);
  const intervalMs = everySeconds ? 1000 * everySeconds : INTERVAL_MS[isLocal ? "folder" : "bucket"];
  const watcher = new Watcher(work, { intervalMs, now: () => performance.now() });
  let [unreachable, isReady] = [new Map<Target, Error>(), false];

  while (!signal.aborted) {
    const startedAt = performance.now();
    const set = await scan(targets, { versions: true });
    const pauseMs = Math.max(intervalMs, isLocal ? PAUSE_PER_SCAN_TIME * (performance.now() - startedAt) : 0);
    if (signal.aborted) return;

    const before = unreachable;
    unreachable = isLocal ? before : listingErrors(set);
    for (const [target, { message }] of unreachable) {
      if (!before.has(target)) await reporter.printError(`${printable(message)}; trying again until it works`);
    }
    const isFresh = ({ modifiedMs = 0 }: StoredFile): boolean => Math.abs(Date.now() - modifiedMs) < QUIET_MS;
    const isBusy = (file: StoredFile): boolean => (isLocal ? isReady && isFresh(file) : unreachable.has(file.target));
    await reporter.addEach(watcher.pass(set, isBusy));
    printNotices(set);
    for (const target of before.keys()) {
      if (!unreachable.has(target)) await reporter.printError(`${printable(target.name)} can be listed again`);
    }
    if (!isReady && unreachable.size === 0) await reporter.printError("Watching for changes. Press Ctrl-C to stop.");
    isReady ||= unreachable.size === 0;

    const leftMs = Math.min(startedAt + pauseMs - performance.now(), MAX_SLEEP_MS);
    // It rejects only for the signal.
    await sleep(Math.max(0, leftMs), undefined, { signal }).catch(() => {});
  }
}

/** In a bucket, only a listing that failed gives a test with an error. */
function listingErrors({ tests }: TestSet): Map<Target, Error> {
  return new Map(tests.flatMap(({ input: { target, error } }) => (error ? [[target, error] as const] : [])));
}
