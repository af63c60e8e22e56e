import { bytesOf } from "../../lib/io/streams/bytes.ts";
import { s3Store } from "../../lib/store/s3/s3-store.ts";
import { type LambdaContext, log } from "../environment.ts";
import { batchesOf, type ManifestAddress } from "./batches.ts";
import { describe } from "./message.ts";
import { needsAttention, summarize } from "./summary.ts";

interface RunEnded {
  /** The execution's name. */
  run: string;
  startedAt: string;
  /** Lists the files in which Step Functions wrote the result of each batch. */
  manifest: ManifestAddress;
}

/** Sums up a run and stores the summary. The state machine sends `message` if the run needs attention. */
export async function handler({ run, startedAt, manifest }: RunEnded, context?: LambdaContext) {
  const summary = { run, startedAt, ...(await summarize(batchesOf(manifest))) };
  const { Bucket } = manifest;
  // The time comes first so that a listing is in order.
  const Key = `summaries/${startedAt.replaceAll(":", "")}-${run}.json`;
  await s3Store(Bucket).put(Key, bytesOf(`${JSON.stringify(summary, null, 2)}\n`), "application/json");

  const address = `s3://${Bucket}/${Key}`;
  const { totals, failedBatches, unfinished } = summary;
  const counts = { totals, failedBatches: failedBatches.count, unfinished: unfinished.count };
  log(needsAttention(summary) ? "WARN" : "INFO", { run, startedAt, ...counts, summary: address }, context);
  return { summary: address, needsAttention: needsAttention(summary), message: describe(summary, address) };
}
