import { pipeline, Readable } from "node:stream";
import { crc32, createInflateRaw, inflateRawSync } from "node:zlib";
import type yauzl from "yauzl";
import { yieldToEventLoop } from "../../io/concurrency/event-loop.ts";
import { type Bytes, collect } from "../../io/streams/bytes.ts";
import { codeOf } from "../../io/system-error.ts";
import { CorruptArchive, InputError } from "../../puzzle/input-error.ts";
import { throwIfStopped } from "../../store/errors.ts";
import type { Content } from "../../store/store.ts";
import type { BlockReader } from "./block-reader.ts";
import { rawAnswersName } from "./member-names.ts";
import type { RawName } from "./pack.ts";

export const [STORED, DEFLATED] = [0, 8];
const CHUNK_BYTES = 2 ** 17;
const MAX_SMALL_BYTES = 2 ** 20;
const [LOCAL_HEADER_BYTES, LOCAL_HEADER_SIGNATURE] = [30, 0x04034b50];
const BAD_DEFLATE_DATA = ["Z_DATA_ERROR", "Z_BUF_ERROR", "ERR_BUFFER_TOO_LARGE"];

export interface Member extends Content {
  /** Set if the zip's directory alone rules it out. Reading it throws this. */
  readonly refusal?: InputError;
  /** For a link, which is refused: the path that it holds. */
  readonly linkText?: Content;
  /** The name for its answers, if its own is not plain ASCII. */
  readonly rawAnswersName?: RawName | undefined;
}

export function refusedMember(reason: string): Member {
  const refusal = new InputError("not-text", reason);
  const next = (): Promise<never> => Promise.reject(refusal);
  return { size: 0, refusal, read: () => ({ [Symbol.asyncIterator]: () => ({ next }) }) };
}

/** yauzl needs the whole entry to find a member's data, and keeping those would take a kilobyte for each member. */
export class ReadableMember implements Member {
  readonly reader: BlockReader;
  readonly size: number;
  /** Where its local header starts. */
  readonly start: number;
  readonly packedSize: number;
  readonly rawAnswersName: RawName | undefined;
  /** If false, it is read with requests of its own. */
  usesBlocks: boolean;
  readonly #method: number;
  readonly #checksum: number;
  #held: Buffer | undefined;

  constructor(reader: BlockReader, entry: yauzl.Entry) {
    this.reader = reader;
    this.size = entry.uncompressedSize;
    this.start = entry.relativeOffsetOfLocalHeader;
    this.packedSize = entry.compressedSize;
    this.rawAnswersName = rawAnswersName(entry);
    this.usesBlocks = this.isSmall;
    this.#method = entry.compressionMethod;
    this.#checksum = entry.crc32;
  }

  get signal(): AbortSignal | undefined {
    return this.reader.file.signal;
  }

  /** A small member is read in one piece. Any other is streamed. */
  get isSmall(): boolean {
    return this.packedSize <= MAX_SMALL_BYTES;
  }

  /** Copies it to the start of `buffer`, still packed. If it is damaged, `read` reports that later. */
  async hold(buffer: Buffer): Promise<void> {
    try {
      this.#held = buffer.subarray(0, (await collect(this.#packed())).copy(buffer));
    } catch (error) {
      if (!(error instanceof CorruptArchive)) throw error;
    }
  }

  /** Without the checksum, a flipped bit could give a wrong answer. */
  async *read(): Bytes {
    let [seen, sum] = [0, 0];
    try {
      for await (const chunk of await this.#unpacked()) {
        // Thousands of small members may be read from memory, with no turn for a timer or Ctrl-C.
        await yieldToEventLoop();
        throwIfStopped(this.signal);
        seen += chunk.length;
        sum = crc32(chunk, sum);
        // Before the last chunk is passed on, so that damage to a small member is not taken for a typing mistake.
        if (seen > this.size || (seen === this.size && sum !== this.#checksum)) break;
        yield chunk;
      }
    } catch (error) {
      throw BAD_DEFLATE_DATA.includes(codeOf(error) ?? "")
        ? new CorruptArchive("zip", (error as Error).message)
        : error;
    }
    if (seen !== this.size || sum !== this.#checksum) {
      throw new CorruptArchive("zip", "this member does not match its checksum");
    }
  }

  async #unpacked(): Promise<Bytes | Buffer[]> {
    const whole = this.isSmall ? (this.#held ?? (await collect(this.#packed()))) : undefined;
    const packed = whole ? [whole] : this.#packed();
    if (this.#method === STORED) return packed;
    if (whole && this.size < CHUNK_BYTES) {
      // Setting up streams would take many times as long as inflating.
      return [inflateRawSync(whole, { chunkSize: this.size + 64, maxOutputLength: CHUNK_BYTES })];
    }
    const inflate = createInflateRaw({ chunkSize: CHUNK_BYTES });
    // Reading from the last stream throws the error of any.
    return pipeline(Readable.from(packed, { objectMode: false }), inflate, () => {});
  }

  async *#packed(): Bytes {
    const read = (start: number, length: number): Bytes =>
      this.reader[this.usesBlocks ? "cached" : "uncached"]({ start, end: start + length });
    const header = await collect(read(this.start, LOCAL_HEADER_BYTES));
    if (header.length < LOCAL_HEADER_BYTES || header.readUInt32LE() !== LOCAL_HEADER_SIGNATURE) {
      throw new CorruptArchive("zip", "this member is not where the directory says");
    }
    // The name and the extra field lie between the header and the data.
    yield* read(this.start + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28), this.packedSize);
  }
}
