import { pipeline, Readable } from "node:stream";
import { crc32, createDeflateRaw, deflateRawSync } from "node:zlib";
import { Zip, type ZipInputFile } from "fflate";
import type { Bytes } from "../../io/streams/bytes.ts";

// A deflated Unix file. The time is fixed, so that equal answers give an equal zip.
const MEMBER = { compression: 8, os: 3, attrs: 0o100664 * 2 ** 16, mtime: new Date(2000, 0, 1) };
const [NAME_IN_HEADER, MADE_BY_IN_DIRECTORY, NAME_IN_DIRECTORY] = [30, 4, 46];

/** A name as another zip has it. `unzip` decodes it by the system in `madeBy`, the zip's "version made by". */
export interface RawName {
  bytes: Buffer;
  isUtf8: boolean;
  madeBy: number;
}

/** Streams a zip of the given files. zlib deflates them, because fflate keeps each member's compressor to the end. */
export async function* pack(files: Iterable<[string | RawName, Buffer | Bytes]>): Bytes {
  const output: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    output.push(chunk);
  });
  const rawNames: (RawName | undefined)[] = [];
  for (const [name, content] of files) {
    const [filename, raw] = typeof name === "string" ? [name] : [placeholder(name), name];
    const member: ZipInputFile = { ...MEMBER, filename, size: 0, crc: 0 };
    const measure = (chunk: Uint8Array): Uint8Array => {
      member.size += chunk.length;
      member.crc = crc32(chunk, member.crc);
      return chunk;
    };
    zip.add(member);
    member.ondata?.(null, new Uint8Array(), false);
    output[0]?.set(raw?.bytes ?? [], NAME_IN_HEADER);
    rawNames.push(raw);
    const deflated =
      content instanceof Buffer
        ? [deflateRawSync(measure(content), { chunkSize: content.length + 64 })]
        : pipeline(Readable.from(content as Bytes).map(measure), createDeflateRaw(), () => {});
    for await (const chunk of deflated) {
      member.ondata?.(null, chunk, false);
      yield Buffer.concat(output.splice(0));
    }
    member.ondata?.(null, new Uint8Array(), true);
    yield Buffer.concat(output.splice(0));
  }
  zip.end();
  yield withRawNames(Buffer.concat(output), rawNames);
}

/** fflate takes only text, so raw names are filled in afterwards. It marks a name as UTF-8 unless it is ASCII. */
function placeholder({ bytes, isUtf8 }: RawName): string {
  return (isUtf8 ? "é" : "ee") + " ".repeat(bytes.length - 2);
}

function withRawNames(directory: Buffer, names: (RawName | undefined)[]): Buffer {
  let entry = directory;
  for (const name of names) {
    name?.bytes.copy(entry, NAME_IN_DIRECTORY);
    if (name) entry.writeUInt16LE(name.madeBy, MADE_BY_IN_DIRECTORY);
    // The lengths of the name, and of the extra field that zip64 needs.
    entry = entry.subarray(NAME_IN_DIRECTORY + entry.readUInt16LE(28) + entry.readUInt16LE(30));
  }
  return directory;
}
