import yauzl from "yauzl";
import { type Bytes, collect, type Range } from "../../io/streams/bytes.ts";
import type { Entry } from "../../store/store.ts";

const BLOCK_BYTES = 2 ** 20;
const [BLOCKS_READ_AHEAD, MAX_CACHED_BLOCKS] = [4, 16];

type Read = { start: number; bytes: Promise<Buffer> };

/** Reads a stored zip in blocks, so that members which are read in their order share requests. */
export class BlockReader extends yauzl.RandomAccessReader {
  readonly file: Entry;
  /** The last error that `read` handed to yauzl. */
  readError: unknown;
  /** For the start of each block, the read that holds it. The oldest comes first. */
  readonly #blocks = new Map<number, Read>();

  constructor(file: Entry) {
    super();
    this.file = file;
  }

  /** A range, or less where the file ends. */
  async *cached({ start, end }: Range): Bytes {
    for (let at = start; at < Math.min(end, this.file.size); at += BLOCK_BYTES - (at % BLOCK_BYTES)) {
      const blockStart = at - (at % BLOCK_BYTES);
      const read = this.#readOf(blockStart);
      yield (await read.bytes).subarray(at - read.start, Math.min(end, blockStart + BLOCK_BYTES) - read.start);
    }
  }

  /** The same, with a request of its own. */
  async *uncached({ start, end }: Range): Bytes {
    const range = { start, end: Math.min(end, this.file.size) };
    // A copy, because streams keep their chunks and the store reuses its buffer.
    if (start < range.end) for await (const chunk of this.file.read(range)) yield Buffer.from(chunk);
  }

  /** All that yauzl needs to read the directory. */
  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    collect(this.cached({ start: position, end: position + length })).then(
      (bytes) => done(null, bytes.copy(buffer, offset)),
      (error) => {
        this.readError = error;
        done(error);
      },
    );
  }

  #readOf(start: number): Read {
    const blocks = this.#blocks;
    if (!blocks.has(start)) {
      // A reader that has had the block before will probably want the next ones too.
      const wanted = blocks.has(start - BLOCK_BYTES) ? BLOCKS_READ_AHEAD : 1;
      let end = start;
      while (end < Math.min(start + wanted * BLOCK_BYTES, this.file.size) && !blocks.has(end)) end += BLOCK_BYTES;
      const bytes = collect(this.file.read({ start, end: Math.min(end, this.file.size) }));
      for (let at = start; at < end; at += BLOCK_BYTES) blocks.set(at, { start, bytes });
      for (const oldest of blocks.keys()) if (blocks.size > MAX_CACHED_BLOCKS) blocks.delete(oldest);
    }
    return blocks.get(start) as Read;
  }
}
