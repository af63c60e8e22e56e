import { finished } from "node:stream";
import { createGunzip, type Gunzip } from "node:zlib";
import type { Bytes } from "../../io/streams/bytes.ts";
import { CorruptArchive } from "../input-error.ts";

/**
 * Never reads ahead, because a read that waits for an open pipe cannot be cancelled.
 * An empty chunk says that the data so far has ended with a correct checksum.
 */
export async function* gunzip(source: Bytes): Bytes {
  const stream = createGunzip({ chunkSize: 2 ** 17 });
  let [bytesIn, bytesOut, tail] = [0, 0, Buffer.alloc(4)];
  try {
    for await (const chunk of source) {
      const hasEnded = stream.bytesWritten < bytesIn;
      for await (const output of hasEnded ? [] : outputUntil(stream, (done) => stream.write(chunk, done))) {
        bytesOut += output.length;
        yield output;
      }
      // zlib drops whatever follows a zero byte after its data. Only padding may be lost that way.
      const unused = chunk.subarray(Math.max(0, stream.bytesWritten - bytesIn));
      if (unused.some((byte) => byte !== 0)) throw new CorruptArchive("gzip", "other data follows its end");
      bytesIn += chunk.length;
      // zlib does not report the end before the input closes, but the last four bytes of a gzip are its size.
      tail = Buffer.concat([tail, chunk.subarray(-4)]).subarray(-4);
      if (tail.readUInt32LE() === bytesOut % 2 ** 32) yield new Uint8Array();
    }
    yield* outputUntil(stream, (done) => finished(stream.end(), done));
  } finally {
    stream.destroy();
  }
}

/** Yields the stream's output until `action` calls back. */
async function* outputUntil(stream: Gunzip, action: (done: () => void) => void): Bytes {
  let isDone = false;
  let wake = (): void => {};
  const onEvent = (): void => wake();
  stream.on("readable", onEvent).on("error", onEvent);
  action(() => {
    isDone = true;
    wake();
  });
  for (;;) {
    if (stream.errored) throw corrupt(stream.errored);
    const output: Buffer | null = stream.read();
    if (output) yield output;
    else if (isDone) break;
    else await new Promise<void>((resolve) => (wake = resolve));
  }
  stream.off("readable", onEvent).off("error", onEvent);
}

function corrupt(error: NodeJS.ErrnoException): Error {
  if (!error.code?.startsWith("Z_")) return error;
  const reason = error.code === "Z_BUF_ERROR" ? "it is cut short, or a stray byte follows it" : error.message;
  return new CorruptArchive("gzip", reason);
}
