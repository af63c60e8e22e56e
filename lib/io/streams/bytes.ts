/** A stream of bytes. A chunk may be overwritten as soon as the next one is asked for. */
export type Bytes = AsyncIterable<Uint8Array>;

/** From `start` up to, and without, `end`. */
export interface Range {
  start: number;
  end: number;
}

export async function* bytesOf(content: string | Uint8Array): Bytes {
  yield typeof content === "string" ? Buffer.from(content) : content;
}

/** The first `max` bytes. The rest is not read. */
export async function collect(source: Bytes, max: number = Number.POSITIVE_INFINITY): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of source) {
    chunks.push(Buffer.from(chunk));
    size += chunk.length;
    if (size >= max) break;
  }
  return Buffer.concat(chunks, Math.min(size, max));
}

/** A copy that is cheap to keep. Node cuts small buffers from shared blocks, and each keeps its whole block alive. */
export function unpooled(bytes: Uint8Array): Buffer {
  return Buffer.from(new Uint8Array(bytes).buffer);
}

export async function drain(source: Bytes): Promise<void> {
  for await (const _ of source);
}
