import { inParallel } from "../../lib/io/concurrency/parallel.ts";
import type { Outcome } from "../../lib/results/outcome.ts";
import { type Listing, partialListing } from "../../lib/store/listing.ts";
import { listedObject } from "../../lib/store/s3/lookups.ts";
import { type BatchItem, keyOf, type Report, type SweepReport, sweepReport } from "../batch-report.ts";
import { isOurInput, type LambdaContext, type OpenBucket } from "../environment.ts";
import { CONCURRENCY, Invocation } from "../invocation.ts";

interface Batch {
  /** `isListing` says that the items are a stretch of the bucket's listing, in order and with no key left out. */
  BatchInput: { bucket: string; isListing?: boolean };
  Items: BatchItem[];
  /** What the batch's earlier rounds found, which the reply then includes. */
  reports?: Report[];
}

/**
 * One round of a batch. The first works on inputs together, smallest first. Those that it leaves may only fit alone, so
 * a later round takes one at a time, and gives up on its first if the whole round is too short for it. So every later
 * round ends at least one input, and none can hold up the others for good.
 */
export function sweepHandler(openBucket: OpenBucket) {
  return async ({ BatchInput, Items, reports }: Batch, context?: LambdaContext): Promise<SweepReport> => {
    const { bucket, isListing } = BatchInput;
    const isLaterRound = Boolean(reports?.length);
    const listing = isListing ? listingOf(Items) : undefined;
    const keys = Items.toSorted((a, b) => sizeOf(a) - sizeOf(b))
      .map(keyOf)
      .filter(isOurInput);
    const invocation = new Invocation(openBucket, context);
    const answer = (key: string) => invocation.answer(bucket, key, listing);

    const outcomes: Outcome[] = [];
    const unfinished: string[] = [];
    for await (const measured of inParallel(keys, isLaterRound ? 1 : CONCURRENCY, answer)) {
      const { input, error } = measured.outcome;
      if (error?.code === "stopped") {
        if (!isLaterRound || outcomes.length > 0) {
          unfinished.push(input);
          continue;
        }
        error.fix = 'A whole round is too short for this input. Solve it with "fire-escape run s3://BUCKET/KEY".';
      }
      outcomes.push(measured.outcome);
      invocation.report(bucket, measured);
    }
    invocation.end();
    return sweepReport(outcomes, unfinished, reports);
  };
}

/** The keys that an earlier round left have no size, and so keep their order. */
function sizeOf(item: BatchItem): number {
  return typeof item === "string" ? 0 : (item.Size ?? 0);
}

function listingOf(items: BatchItem[]): Listing | undefined {
  if (!items.every((item) => typeof item === "object")) return undefined;
  return partialListing(items.map(({ Key, Etag }) => listedObject(Key, Etag)));
}
