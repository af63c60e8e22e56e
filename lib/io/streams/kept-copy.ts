import { type Bytes, unpooled } from "./bytes.ts";

/** Copies a stream as it is read, unless it is larger than `room` bytes. */
export class KeptCopy {
  readonly #chunks: Uint8Array[] = [];
  #room: number;

  constructor(room: number) {
    this.#room = room;
  }

  async *of(source: Bytes): Bytes {
    for await (const chunk of source) {
      this.#room -= chunk.length;
      if (this.#room >= 0) this.#chunks.push(Buffer.from(chunk));
      yield chunk;
    }
  }

  bytes(): Buffer | undefined {
    return this.#room >= 0 ? unpooled(Buffer.concat(this.#chunks)) : undefined;
  }
}
