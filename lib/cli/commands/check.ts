import { inParallel } from "../../io/concurrency/parallel.ts";
import { counted, grouped } from "../../io/text/numbers.ts";
import { type CheckOptions, checkTest } from "../../testset/check.ts";
import { openTests } from "../../testset/open-tests.ts";
import { Exit } from "../exit.ts";
import { Reporter } from "../reporter.ts";
import { printError } from "../terminal.ts";
import { findTests, printPassedOver } from "../test-set.ts";

const CONCURRENCY = 8;

interface Options extends CheckOptions {
  json?: boolean;
  complete?: boolean;
  include?: string[];
}

export async function check(args: string[], options: Options): Promise<number> {
  const set = await findTests(args, options);
  const reporter = new Reporter(options);
  const empty = new Set(set.targets);
  let unanswered = 0;
  const verdicts = inParallel(openTests(set, options), CONCURRENCY, async (test) => {
    const verdict = await checkTest(test, options);
    for (const target of verdict ? test.targets : []) empty.delete(target);
    if (verdict?.status === "unanswered") unanswered++;
    return verdict;
  });
  await reporter.addEach(verdicts);
  const status = Math.max(await reporter.finish(), reporter.inputs > 0 ? Exit.ok : Exit.badInput);
  printPassedOver(set, empty);
  if (!options.complete) return status;

  const gaps = set.passedOver.filter(({ isGap }) => isGap).length;
  const reasons = [
    reporter.inputs === 0 && "no inputs",
    unanswered > 0 && `${counted(grouped(unanswered), "input")} without answers`,
    gaps > 0 && `${counted(grouped(gaps), "file")} not checked`,
  ].filter(Boolean);
  if (reasons.length === 0) return status;
  printError(`the set is not complete: ${reasons.join(", ")}`);
  return Math.max(status, Exit.badInput);
}
