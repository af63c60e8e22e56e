import type { Bytes } from "../../io/streams/bytes.ts";
import { InputError } from "../input-error.ts";
import { lfsPointerError } from "./lfs-pointer.ts";
import { isBinary } from "./text-line.ts";

const HEAD_BYTES = 512;
const NO_BYTES = Buffer.alloc(0);
const MAX_BYTES_TO_FIND_DAMAGE = 2 ** 27;

/** The text is refused only for its encoding, so callers must not skip it as something other than test data. */
export class UnsupportedEncoding extends InputError {
  constructor(encoding: string) {
    super("not-text", `this seems to be ${encoding}`, { fix: "Save it as UTF-8." });
  }
}

/**
 * Decompresses gzip and turns UTF-16 into UTF-8. Any other text passes as it is.
 * A reader that refuses the text passes its error to `throw`, which rethrows it unless the gzip proves corrupt.
 */
export async function* decode(source: Bytes, isUnpacked = false): AsyncGenerator<Uint8Array, void> {
  const chunks = source[Symbol.asyncIterator]();
  try {
    const head = await firstBytes(chunks);
    const bytes = prepend(head, chunks);
    if (isGzip(head) && !isUnpacked) yield* decode((await import("./gunzip.ts")).gunzip(bytes), true);
    else yield* await asUtf8(head.subarray(0, HEAD_BYTES), bytes);
  } catch (error) {
    // Damage to a gzip file first shows as an invalid row, and only at its end as a wrong checksum.
    if (isUnpacked && error instanceof InputError) await readToChecksum(chunks);
    throw error;
  } finally {
    await chunks.return?.();
  }
}

/** Throws if the gzip is damaged. `gunzip` marks a correct checksum with an empty chunk. */
async function readToChecksum(chunks: AsyncIterator<Uint8Array>): Promise<void> {
  for (let bytes = 0; bytes < MAX_BYTES_TO_FIND_DAMAGE; ) {
    const next = await chunks.next();
    if (next.done || next.value.length === 0) return;
    bytes += next.value.length;
  }
}

const isGzip = (head: Buffer): boolean => head[0] === 0x1f && head[1] === 0x8b;
const startsAsText = (head: Buffer): boolean => /^[ -~]*[\r\n][^\0]{3}/.test(head.toString("latin1", 0, HEAD_BYTES));

/** Enough bytes to tell the type of file, and no more, since a pipe may be slow to give them. */
async function firstBytes(chunks: AsyncIterator<Uint8Array>): Promise<Buffer> {
  let head = NO_BYTES;
  while (head.length < HEAD_BYTES && !isGzip(head) && !startsAsText(head)) {
    const next = await chunks.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  return head;
}

async function asUtf8(head: Buffer, bytes: Bytes): Promise<Bytes> {
  const hex = head.toString("hex", 0, 4);
  if (/^(fffe0000|0000feff)/.test(hex)) throw new UnsupportedEncoding("UTF-32 text");
  if (/^(fffe|feff)/.test(hex)) return transcode(bytes, head[0] === 0xff ? "utf-16le" : "utf-16be");
  if (/^((?!00)..00){2}|^(00(?!00)..){2}/.test(hex))
    throw new UnsupportedEncoding("UTF-16 text without its byte order mark");
  if (isGzip(head)) throw notText("a gzip file inside a gzip file", "Compress it only once.");
  const pointerError = lfsPointerError(head);
  if (pointerError) throw pointerError;
  // PDF and RTF start with text, which the parser would read as a title.
  const text = head.toString("latin1");
  if (/^(%PDF-|\{\\rtf)/.test(text) || (isBinary(text) && !startsAsText(head))) await refuseKnownType(head);
  return bytes;
}

/** The parser refuses any other binary data. */
async function refuseKnownType(head: Buffer): Promise<void> {
  const type = await (await import("file-type")).fileTypeFromBuffer(head).catch(() => undefined);
  if (!type) return;
  if (type.ext === "zip") throw notText("a zip archive", 'Give it a name in ".zip" and use run or check.');
  const name = type.ext.toUpperCase();
  if (type.ext === "tar") throw notText("a tar archive", "Unpack it, or pack its files as a zip.");
  if (/compress|x-(rar|xz|bzip|lz)|zstd/.test(type.mime)) {
    throw notText(`a compressed file (${name})`, "Unpack it, or pack it as zip or gzip.");
  }
  throw notText(`a file of type ${name}`, "Save the test data as plain text.");
}

const notText = (kind: string, fix: string) => new InputError("not-text", `this seems to be ${kind}`, { fix });

async function* prepend(first: Uint8Array, rest: AsyncIterator<Uint8Array>): Bytes {
  yield first;
  for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
}

async function* transcode(source: Bytes, encoding: string): Bytes {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of source) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}
