import { inParallel } from "../../io/concurrency/parallel.ts";
import { Poller } from "../../io/concurrency/poller.ts";
import { addressed, outcomeOf } from "../../testset/outcomes.ts";
import { listingOf, scan, strayResults, type TestSet, withResults } from "../../testset/scan.ts";
import { statusOfInput, statusOfResult } from "../../testset/status.ts";
import { Exit } from "../exit.ts";
import { Reporter } from "../reporter.ts";
import { concurrencyIn, targetsOf } from "../targets.ts";
import { printNotices } from "../test-set.ts";

interface StatusOptions {
  json?: boolean;
  all?: boolean;
  wait?: number;
  include?: string[];
}

export async function status(args: string[], { json, all, wait, include }: StatusOptions): Promise<number> {
  const targets = await targetsOf(args, { include, mayBeEmpty: wait !== undefined });
  if (wait) await new Poller(wait).wait(async () => ((await hasPendingWork(await scan(targets))) ? undefined : true));
  const set = await scan(targets);
  const reporter = new Reporter({ json, onlyCounted: all ? undefined : "current" });
  await reporter.addTests(set, concurrencyIn(targets), (test) =>
    outcomeOf(set, test, async (key, options) => (await statusOfInput(test.input.target.store, key, options)).outcome),
  );
  const hasTests = reporter.inputs > 0;
  const orphans = inParallel(strayResults(set), concurrencyIn(targets), async ({ key, target }) => {
    const { outcome } = await statusOfResult(target.store, key);
    return outcome && addressed(outcome, target);
  });
  await reporter.addEach(orphans);
  printNotices(set);
  return Math.max(await reporter.finish(), hasTests ? Exit.ok : Exit.badInput);
}

/** True if `run` would write something, or the first test is still to come. */
async function hasPendingWork(set: TestSet): Promise<boolean> {
  const statuses = inParallel(withResults(set), concurrencyIn(set.targets), ({ input: { key, target } }) =>
    statusOfInput(target.store, key, { given: [], listing: listingOf(set, target) }),
  );
  for await (const { isPending } of statuses) if (isPending) return true;
  return set.tests.length === 0;
}
