import { inParallel, Turns } from "../../lib/pipeline/batch.ts";
import type { Outcome } from "../../lib/pipeline/outcome.ts";
import { type SweepReport, sweepReport } from "../../lib/pipeline/report.ts";
import { type Clock, CONCURRENCY, Invocation, isOurInput, log } from "../invocation.ts";

interface Batch {
  BatchInput: { bucket: string };
  /** Objects of the listing, or the keys that an earlier try left unfinished. */
  Items: ({ Key: string } | string)[];
}

export async function handler({ BatchInput: { bucket }, Items }: Batch, context?: Clock): Promise<SweepReport> {
  const keys = Items.map((item) => (typeof item === "string" ? item : item.Key)).filter(isOurInput);
  const [invocation, turns] = [new Invocation(context), new Turns()];
  const work = (key: string): Promise<Outcome> => turns.take(key, () => invocation.reconcile(bucket, key));
  const outcomes: Outcome[] = [];
  const unfinished: string[] = [];
  for await (const outcome of inParallel(keys, CONCURRENCY, work)) {
    if (outcome.error?.code === "stopped") unfinished.push(outcome.input);
    else {
      outcomes.push(outcome);
      log(bucket, outcome);
    }
  }
  invocation.end();
  return sweepReport(outcomes, unfinished);
}
