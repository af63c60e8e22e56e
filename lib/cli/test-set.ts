// What the commands share about a test set: solving its tests, and saying what was passed over.
import { counted, grouped } from "../io/text/numbers.ts";
import { printable } from "../io/text/quoting.ts";
import { describeErrorIn } from "../results/outcome.ts";
import { type CheckOptions, checkTest } from "../testset/check.ts";
import { openTests } from "../testset/open-tests.ts";
import { scan, type TestSet } from "../testset/scan.ts";
import type { Target } from "../testset/target.ts";
import { annotate } from "./annotations.ts";
import { Exit, exitFor } from "./exit.ts";
import type { OutputGuard } from "./output-guard.ts";
import { targetsOf } from "./targets.ts";
import { printError, printOnce } from "./terminal.ts";

interface TestSetOptions {
  include?: string[] | undefined;
  signal?: AbortSignal | undefined;
}

/** Throws a UsageError for a wrong target or glob. */
export async function findTests(args: string[], { include, signal }: TestSetOptions = {}): Promise<TestSet> {
  return scan(await targetsOf(args, { include, signal }));
}

/** Checks each test, and hands the good ones to `onSolved`. Reports the others, and returns the exit status for those. */
export async function solveTests(
  set: TestSet,
  guard: OutputGuard | undefined,
  signal: AbortSignal | undefined,
  options: CheckOptions,
): Promise<number> {
  const empty = new Set(set.targets);
  let status: number = Exit.ok;
  for await (const test of openTests(set)) {
    const verdict = await checkTest(test, options);
    signal?.throwIfAborted();
    if (!verdict) continue;
    for (const target of test.targets) empty.delete(target);
    guard?.protect(test.name, "a test");
    for (const name of test.answerNames) guard?.protect(name, "a test's answers");
    if (verdict.error) printError(describeErrorIn(test.name, verdict.error));
    annotate(verdict);
    status = Math.max(status, exitFor(verdict));
  }
  printPassedOver(set, empty);
  return status;
}

/** Call it once every test has been read. The `empty` targets hold neither a test nor a test's answers. */
export function printPassedOver({ passedOver, notices }: TestSet, empty: Set<Target>): void {
  notices.forEach(printOnce);
  const named = passedOver.flatMap(({ file, reason }) => (reason ? [{ name: file.name, reason }] : []));
  const names = new Set(named.map(({ name }) => name));
  for (const { name } of empty) if (!names.has(name)) printError(`${printable(name)}: no inputs`);
  if (passedOver.length === 0) return;
  const listed = named.length === 0 ? "" : named.length === passedOver.length ? ":" : ", including:";
  printError(`${counted(grouped(passedOver.length), "other file")} passed over${listed}`);
  // Tests are read several at a time, so these come in no fixed order.
  named.sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const { name, reason } of named) printError(printable(`  ${name}: ${reason}`));
}

/** The short form of `printPassedOver`, for the commands that are about results. */
export function printNotices({ passedOver, notices }: TestSet): void {
  notices.forEach(printOnce);
  for (const { file, reason } of passedOver) {
    if (file.isPlaceholder && file.kind !== "result") printOnce(`${file.name}: ${reason}`);
  }
}
