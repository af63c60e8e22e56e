import { Readable } from "node:stream";
import yazl from "yazl";
import type { Bytes } from "../../puzzle/decode.ts";

// A fixed time, so that equal answers give an equal zip.
const MEMBER = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };
// Deflating less than this saves nothing worth its time.
const LEAST_TO_DEFLATE = 1024;

/** Streams a zip of the given files. */
export async function* pack(files: Iterable<[string, Buffer | Bytes]>): Bytes {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  let reading: Readable | undefined;
  zip.on("error", (error: Error) => output.destroy(error));
  for (const [name, content] of files) {
    const isKept = content instanceof Buffer;
    const compress = !isKept || content.length >= LEAST_TO_DEFLATE;
    zip.addReadStreamLazy(name, { ...MEMBER, compress }, (ready) => {
      reading = Readable.from(content, { objectMode: false });
      reading.on("error", (error) => output.destroy(error));
      ready(null, reading);
    });
  }
  zip.end();
  try {
    yield* output;
  } finally {
    reading?.destroy();
  }
}
