import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { GetObjectCommand, type GetObjectCommandOutput } from "@aws-sdk/client-s3";
import type { Bytes, Range } from "../../io/streams/bytes.ts";
import { PreconditionFailed } from "../errors.ts";
import { type Connection, TRIES } from "./client.ts";
import { s3Error } from "./errors.ts";
import { OtherLength, versionOf } from "./quirks.ts";

// A long download may break more than a few times, as long as it gets this far in between.
const PROGRESS_BYTES = 64 * 2 ** 20;
const PAUSE_MS = 100;

type ObjectVersion = { Bucket: string; Key: string; IfMatch: string };

/**
 * Streams one version of an object. The SDK retries a request, but a body that breaks is resumed here.
 * Without a range it goes on to the end of the body, whatever `size` says.
 */
export async function* download(
  { client, silenceMs }: Connection,
  object: ObjectVersion,
  size: number,
  range?: Range,
  signal?: AbortSignal,
): Bytes {
  const { start, end } = range ?? { start: 0, end: Number.POSITIVE_INFINITY };
  const doing = `read ${object.Key}`;
  let at = start;
  // A body that the server unpacks has other offsets than the stored bytes.
  let hasStoredLength = false;
  for (let breaks = 0; at < end; ) {
    const from = at;
    const Range = range || (hasStoredLength && from < size) ? `bytes=${from}-${Math.min(end, size) - 1}` : undefined;
    const reply: GetObjectCommandOutput = await client
      .send(new GetObjectCommand({ ...object, Range }), { abortSignal: signal })
      .catch((error: unknown) => Promise.reject(s3Error(error, doing, object.Bucket, signal)));
    const body = reply.Body as Readable;
    try {
      // Not every server honours If-Match and Range.
      const version = versionOf(reply.ETag);
      if (version && version !== versionOf(object.IfMatch)) throw new PreconditionFailed(doing);
      const [, first = 0, total] = /(\d+)-\d+\/(\d+)?/.exec(reply.ContentRange ?? "") ?? [];
      let offset = Number(first);
      if (offset > from) throw new Error("the server sent another range");
      if (Number(total ?? size) !== size) throw new OtherLength(doing);
      hasStoredLength ||= reply.ContentLength === size;
      for await (const chunk of body as AsyncIterable<Buffer>) {
        const wanted = chunk.subarray(Math.max(0, at - offset), Math.max(0, end - offset));
        offset += chunk.length;
        at += wanted.length;
        if (wanted.length === 0) continue;
        const pausedAt = performance.now();
        yield wanted;
        // A connection that timed out while the reader was busy does not count against the network.
        if (performance.now() - pausedAt > silenceMs / 2) breaks = 0;
      }
      if (range && !reply.ContentRange && offset !== size) throw new OtherLength(doing);
      const expected = range?.end ?? (reply.ContentRange ? size : (reply.ContentLength ?? size));
      if (at < expected) throw new Error(`the body ended ${expected - at} bytes early`);
      return;
    } catch (error) {
      if (error instanceof PreconditionFailed) throw error;
      breaks = at - from >= PROGRESS_BYTES ? 1 : breaks + 1;
      if (breaks >= TRIES || signal?.aborted) throw s3Error(error, doing, object.Bucket, signal);
      await sleep(PAUSE_MS * breaks);
    } finally {
      // An unread body would keep its socket.
      body.destroy();
    }
  }
}
