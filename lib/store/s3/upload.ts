// Not @aws-sdk/lib-storage, which can neither put a body's digest into its metadata nor look again before completing.
import { createHash } from "node:crypto";
import {
  AbortMultipartUploadCommand,
  type CompletedPart,
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  PutObjectCommand,
  UploadPartCommand,
} from "@aws-sdk/client-s3";
import type { Bytes } from "../../io/streams/bytes.ts";
import type { Connection } from "./client.ts";
import { s3Error } from "./errors.ts";
import { type Condition, PART_BYTES, versionOf } from "./quirks.ts";

const CLEAN_UP_MS = 10_000;

/** Wraps the one request that makes the object appear. */
export type Commit = <Reply>(send: (condition?: Condition) => Promise<Reply>) => Promise<Reply>;

interface Upload {
  Bucket: string;
  Key: string;
  ContentType?: string;
  commit?: Commit;
  /** `md5` is given if the body goes up in one piece. */
  metadata?(md5: string | undefined): Record<string, string>;
}

interface Uploaded {
  /** Ceph gives none for an upload in parts. */
  version: string | undefined;
  /** Known too late for the metadata, which goes before the first part. */
  md5OfParts?: string;
}

/** Uploads a stream of unknown length, whole or not at all. */
export async function upload(
  connection: Connection,
  target: Upload,
  body: Bytes,
  signal?: AbortSignal,
): Promise<Uploaded> {
  const { Bucket, Key, ContentType, metadata, commit = (send) => send() } = target;
  const [client, options] = [connection.client, { abortSignal: signal }];
  const fail = (error: unknown): Promise<never> => Promise.reject(s3Error(error, `write ${Key}`, Bucket, signal));
  const Parts: CompletedPart[] = [];
  const whole = createHash("md5");
  let UploadId: string | undefined;
  try {
    for await (const { Body, isLast } of partsOf(body)) {
      const md5 = createHash("md5").update(Body).digest();
      const piece = { Bucket, Key, Body, ContentMD5: md5.toString("base64") };
      if (isLast && !UploadId) {
        const Metadata = metadata?.(md5.toString("hex"));
        const { ETag } = await commit((condition) =>
          client.send(new PutObjectCommand({ ...piece, ...condition, ContentType, Metadata }), options).catch(fail),
        );
        return { version: versionOf(ETag) };
      }
      if (!UploadId) {
        const create = new CreateMultipartUploadCommand({ Bucket, Key, ContentType, Metadata: metadata?.(undefined) });
        // Not cut short by the signal, which could leave an upload whose id nobody knows.
        ({ UploadId } = await client.send(create).catch(fail));
      }
      whole.update(Body);
      const PartNumber = Parts.length + 1;
      const part = new UploadPartCommand({ ...piece, UploadId, PartNumber });
      const { ETag } = await client.send(part, options).catch(fail);
      Parts.push({ ETag, PartNumber });
    }
    const { ETag } = await commit((condition) => {
      const request = { Bucket, Key, UploadId, MultipartUpload: { Parts }, ...condition };
      return connection.patientClient().send(new CompleteMultipartUploadCommand(request), options).catch(fail);
    });
    return { version: versionOf(ETag), md5OfParts: whole.digest("hex") };
  } catch (error) {
    if (UploadId) {
      const abort = new AbortMultipartUploadCommand({ Bucket, Key, UploadId });
      // If this fails too, the bucket's lifecycle rule removes the parts.
      await client.send(abort, { abortSignal: AbortSignal.timeout(CLEAN_UP_MS) }).catch(() => {});
    }
    throw error;
  }
}

/** A part's bytes are overwritten by the next part, so that memory does not wait for the garbage collector. */
async function* partsOf(body: Bytes): AsyncIterable<{ Body: Buffer; isLast: boolean }> {
  let buffer = Buffer.alloc(0);
  let filled = 0;
  for await (const chunk of body) {
    if (filled + chunk.length > buffer.length) {
      buffer = Buffer.concat([buffer.subarray(0, filled)], Math.ceil(1.5 * (filled + chunk.length)));
    }
    buffer.set(chunk, filled);
    filled += chunk.length;
    for (; filled > PART_BYTES; filled -= PART_BYTES) {
      yield { Body: buffer.subarray(0, PART_BYTES), isLast: false };
      buffer.copyWithin(0, PART_BYTES, filled);
    }
  }
  yield { Body: buffer.subarray(0, filled), isLast: true };
}
