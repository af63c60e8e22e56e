// Synchronous calls take a fraction of the time of a call through the thread pool, and the system reads ahead anyway.
import { readSync } from "node:fs";
import { yieldToEventLoop } from "../concurrency/event-loop.ts";
import type { Bytes, Range } from "./bytes.ts";

// Small enough to be still in the processor's cache when it is used.
const CHUNK_BYTES = 2 ** 18;
// A large buffer starts 16 bytes into a page, and on AMD processors the system takes three times as long to copy there.
const LEAD_BYTES = 1008;

/** A range of an open file, or less if the file ends sooner. Without a range, all from its current position. */
export async function* fileBytes(descriptor: number, range?: Range): Bytes {
  const length = range ? range.end - range.start : Number.POSITIVE_INFINITY;
  const buffer =
    length < CHUNK_BYTES
      ? Buffer.allocUnsafe(length)
      : Buffer.allocUnsafe(LEAD_BYTES + CHUNK_BYTES).subarray(LEAD_BYTES);
  for (let done = 0; done < length; ) {
    const position = range ? range.start + done : null;
    const bytes = readSync(descriptor, buffer, 0, Math.min(buffer.length, length - done), position);
    if (bytes === 0) return;
    done += bytes;
    yield buffer.subarray(0, bytes);
    await yieldToEventLoop();
  }
}
