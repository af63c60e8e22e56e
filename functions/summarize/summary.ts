import { addReport, emptyReport, keepFirst, keyOf, type Report } from "../batch-report.ts";
import type { Batch } from "./batches.ts";

/** The counts cover the whole run. The lists hold the first examples. */
export interface Summary extends Report {
  batches: number;
  failedBatches: { count: number; causes: string[] };
  unfinished: { count: number; keys: string[] };
}

export async function summarize(batches: AsyncIterable<Batch>): Promise<Summary> {
  const summary: Summary = {
    ...emptyReport(),
    batches: 0,
    failedBatches: { count: 0, causes: [] },
    unfinished: { count: 0, keys: [] },
  };
  for await (const { Items, reports = [], failure } of batches) {
    summary.batches++;
    for (const report of reports) addReport(summary, report);
    if (failure !== undefined) {
      summary.failedBatches.count++;
      keepFirst(summary.failedBatches.causes, [failure]);
    }
    summary.unfinished.count += Items.length;
    keepFirst(summary.unfinished.keys, Items.map(keyOf));
  }
  return summary;
}

export function problemCount({ totals }: Summary): number {
  return totals.invalid + totals.disagrees + totals.failed;
}

export function needsAttention(summary: Summary): boolean {
  return problemCount(summary) + summary.failedBatches.count + summary.unfinished.count > 0;
}
