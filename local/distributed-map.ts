// Emulates a Distributed Map: lists a bucket, executes the item processor on batches, and writes the results.
import { randomUUID } from "node:crypto";
import { PutObjectCommand, paginateListObjectsV2, type S3Client } from "@aws-sdk/client-s3";
import pMap from "p-map";
import type { Execution } from "../functions/summarize/batches.ts";
import { bytesOf, type Definition, namedError, type State } from "./execute.ts";

type Location = { Bucket: string; Prefix?: string };

export interface ItemBatcher {
  MaxItemsPerBatch?: number;
  MaxInputBytesPerBatch?: number;
  BatchInput?: unknown;
}

interface MapState extends State {
  ItemProcessor: Definition;
  ItemReader?: { Resource: string; Arguments: Location };
  ResultWriter?: { Arguments: Location; WriterConfig?: { OutputType: string; Transformation: string } };
  MaxConcurrency?: number;
  ToleratedFailurePercentage?: number;
}

type ExecuteChild = (processor: Definition, input: unknown) => Promise<unknown>;

export async function runMap(state: State, batcher: ItemBatcher, s3: S3Client, executeChild: ExecuteChild) {
  const { ItemReader, ItemProcessor, ResultWriter, MaxConcurrency, ToleratedFailurePercentage } = state as MapState;
  const { OutputType, Transformation } = ResultWriter?.WriterConfig ?? {};
  const readsListing = ItemReader?.Resource.endsWith(":s3:listObjectsV2") && state.ItemBatcher;
  if (!ItemReader || !ResultWriter || !readsListing || OutputType !== "JSONL" || Transformation !== "NONE") {
    throw new Error("only a map that reads batches of a listing and writes JSON lines is supported offline");
  }

  const executions = await pMap(
    inBatches(listing(s3, ItemReader.Arguments), batcher),
    (batch): Promise<Execution> =>
      executeChild(ItemProcessor, batch).then(
        (output) => ({ Status: "SUCCEEDED", Output: JSON.stringify(output) }),
        (error: Error) => ({ Status: "FAILED", Input: JSON.stringify(batch), Error: error.name, Cause: error.message }),
      ),
    { concurrency: MaxConcurrency || Number.POSITIVE_INFINITY },
  );
  const withStatus = (status: string) => executions.filter(({ Status }) => Status === status);
  const [succeeded, failed] = [withStatus("SUCCEEDED"), withStatus("FAILED")];
  if (100 * failed.length > (ToleratedFailurePercentage ?? 0) * executions.length) {
    throw namedError("States.ExceedToleratedFailureThreshold", `${failed.length} batches failed: ${failed[0]?.Cause}`);
  }

  const { Bucket, Prefix } = ResultWriter.Arguments;
  const folder = [Prefix, randomUUID()].filter(Boolean).join("/");
  async function put(name: string, lines: object[]): Promise<{ Key: string; Size: number }> {
    const [Key, Body] = [`${folder}/${name}`, lines.map((line) => JSON.stringify(line)).join("\n")];
    await s3.send(new PutObjectCommand({ Bucket, Key, Body }));
    return { Key, Size: Buffer.byteLength(Body) };
  }
  const filesOf = async (lines: Execution[]) => (lines[0] ? [await put(`${lines[0].Status}_0.jsonl`, lines)] : []);
  const ResultFiles = { FAILED: await filesOf(failed), PENDING: [], SUCCEEDED: await filesOf(succeeded) };
  const { Key } = await put("manifest.json", [{ DestinationBucket: Bucket, ResultFiles }]);
  return { ResultWriterDetails: { Bucket, Key } };
}

async function* listing(client: S3Client, location: Location): AsyncGenerator<object> {
  for await (const { Contents = [] } of paginateListObjectsV2({ client }, { ...location })) {
    for (const { ETag, Key, LastModified, Size, StorageClass } of Contents) {
      yield { Etag: ETag, Key, LastModified: Math.floor(Number(LastModified) / 1000), Size, StorageClass };
    }
  }
}

async function* inBatches(items: AsyncIterable<object>, batcher: ItemBatcher) {
  const { BatchInput, MaxItemsPerBatch, MaxInputBytesPerBatch = 256 * 1024 } = batcher;
  const emptyBytes = bytesOf({ BatchInput, Items: [] });
  let Items: object[] = [];
  let bytes = emptyBytes;
  for await (const item of items) {
    const more = bytesOf(item) + ",".length;
    if (Items.length === MaxItemsPerBatch || (Items.length > 0 && bytes + more > MaxInputBytesPerBatch)) {
      yield { BatchInput, Items };
      [Items, bytes] = [[], emptyBytes];
    }
    Items.push(item);
    bytes += more;
  }
  if (Items.length > 0) yield { BatchInput, Items };
}
