import { needsAttention, type Outcome, STATUSES, type Status } from "../lib/results/outcome.ts";

const MAX_EXAMPLES = 100;
// A batch's report must fit into a state of 256 KiB, beside its unfinished keys.
const MAX_PROBLEM_BYTES = 32 * 1024;
// Unfinished keys cannot be left out, so problems give way to them. The rest of 256 KiB is for the totals.
const MAX_LIST_BYTES = 255 * 1024;

/** An object of the listing, or a key that an earlier round left unfinished. */
export type BatchItem = { Key: string; Etag?: string; Size?: number } | string;

export function keyOf(item: BatchItem): string {
  return typeof item === "string" ? item : item.Key;
}

export interface Report {
  totals: Record<Status, number>;
  /** The first outcomes that need attention. */
  problems: Outcome[];
}

export interface SweepReport extends Report {
  /** The keys that there was no time for. */
  unfinished: string[];
}

export function emptyReport(): Report {
  return { totals: Object.fromEntries(STATUSES.map((status) => [status, 0])) as Report["totals"], problems: [] };
}

export function addReport(sum: Report, { totals, problems }: Report): void {
  for (const status of STATUSES) sum.totals[status] += totals[status];
  keepFirst(sum.problems, problems);
}

export function keepFirst<T>(examples: T[], more: T[]): void {
  examples.push(...more.slice(0, MAX_EXAMPLES - examples.length));
}

/** Adds a round's outcomes to the earlier reports, so that a batch's state does not grow with its rounds. */
export function sweepReport(outcomes: Outcome[], unfinished: string[], earlier: Report[] = []): SweepReport {
  const sum = emptyReport();
  for (const report of earlier) addReport(sum, report);
  for (const { status } of outcomes) sum.totals[status]++;
  keepFirst(sum.problems, outcomes.filter(needsAttention));

  const room = Math.min(MAX_PROBLEM_BYTES, MAX_LIST_BYTES - Buffer.byteLength(JSON.stringify(unfinished)));
  let bytes = "[]".length;
  const problems = sum.problems.filter((problem) => {
    bytes += Buffer.byteLength(`${JSON.stringify(problem)},`);
    return bytes <= room;
  });
  return { totals: sum.totals, problems, unfinished };
}
