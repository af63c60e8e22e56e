// Synchronous calls: on a local disk they take a fraction of the time of a trip through the thread pool.
import { readSync } from "node:fs";
import type { Range } from "../pipeline/store.ts";
import type { Bytes } from "../puzzle/decode.ts";

const CHUNK_BYTES = 2 ** 18;
const MOST_BUSY_MS = 2;
let lastBreath = 0;

/** Lets signals, timers and the search thread's answers in, which synchronous work would keep out. */
export async function breathe(): Promise<void> {
  if (Date.now() - lastBreath < MOST_BUSY_MS && Date.now() >= lastBreath) return;
  await new Promise(setImmediate);
  lastBreath = Date.now();
}

/** A range of an open file, or less if the file ends sooner. Without a range, all from its current position. */
export async function* fileBytes(descriptor: number, range?: Range): Bytes {
  const length = range ? range.end - range.start : Number.POSITIVE_INFINITY;
  const buffer = Buffer.allocUnsafe(Math.min(length, CHUNK_BYTES));
  for (let done = 0; done < length; ) {
    const read = readSync(
      descriptor,
      buffer,
      0,
      Math.min(buffer.length, length - done),
      range ? range.start + done : null,
    );
    if (read === 0) return;
    done += read;
    yield buffer.subarray(0, read);
    await breathe();
  }
}
