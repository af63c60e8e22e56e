import { pipeline } from "node:stream";
import { json } from "node:stream/consumers";
import split from "split2";
import type { Bytes } from "../../lib/io/streams/bytes.ts";
import { s3Store } from "../../lib/store/s3/s3-store.ts";
import type { BatchItem, Report } from "../batch-report.ts";

export interface ManifestAddress {
  Bucket: string;
  /** A map that had no items may name no manifest. */
  Key?: string;
}

/** How a batch ended, as infra/run-states.ts leaves it. */
export interface Batch {
  /** The keys that no round finished: as listed if the first round failed, else as sweep returned them. */
  Items: BatchItem[];
  /** Together they cover the rounds that returned. */
  reports?: Report[];
  failure?: string;
}

interface Manifest {
  ResultFiles: Record<string, { Key: string }[]>;
}

/** A line of a result file. `Input` and `Output` hold JSON. */
export interface Execution {
  Status: string;
  Input?: string;
  Output?: string;
  Error?: string;
  Cause?: string;
}

/** Streams the batches of a run from its result files, which reach 5 GB each. */
export async function* batchesOf({ Bucket, Key }: ManifestAddress): AsyncGenerator<Batch> {
  if (Key === undefined) return;
  const manifest = (await json(read(Bucket, Key))) as Manifest;
  for (const file of Object.values(manifest.ResultFiles).flat()) {
    // Not node:readline: on Node 24 it also ends a line at U+2028, which a key may hold and JSON need not escape.
    const lines = pipeline(read(Bucket, file.Key), split(), () => {});
    for await (const line of lines) if (line.trim()) yield batchOf(JSON.parse(line));
  }
}

function batchOf(execution: Execution): Batch {
  if (execution.Status === "SUCCEEDED" && execution.Output) return JSON.parse(execution.Output);
  return {
    Items: execution.Input ? JSON.parse(execution.Input).Items : [],
    failure: [execution.Status, execution.Error, execution.Cause].filter(Boolean).join(": "),
  };
}

async function* read(bucket: string, key: string): Bytes {
  const file = await s3Store(bucket).stat(key);
  if (!file) throw Object.assign(new Error(`s3://${bucket}/${key} is missing`), { name: "NotFound" });
  yield* file.read();
}
