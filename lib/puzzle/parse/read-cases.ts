import type { Bytes } from "../../io/streams/bytes.ts";
import { Kernel } from "../solve/kernel.ts";
import { decode } from "./decode.ts";
import { type CaseSink, Parser } from "./parser.ts";
import { Scanner } from "./scanner.ts";

function newReader(sink: CaseSink): { kernel: Kernel; parser: Parser; scanner: Scanner } {
  const kernel = Kernel.acquire();
  const parser = new Parser(kernel, sink);
  return { kernel, parser, scanner: new Scanner(kernel, parser) };
}

export function readCasesSync(text: string, sink: CaseSink): void {
  const { kernel, scanner } = newReader(sink);
  try {
    scanner.push(Buffer.from(text));
    scanner.end();
  } finally {
    kernel.release();
  }
}

/** Passes a file's cases to `sink`. Yields their number so far, after each chunk and at the end of the file. */
export async function* readCases(
  source: Bytes,
  sink: CaseSink,
  onChunk?: (bytes: number) => void,
): AsyncIterable<number> {
  const { kernel, parser, scanner } = newReader(sink);
  try {
    const text = decode(source);
    for await (const chunk of text) {
      onChunk?.(chunk.length);
      try {
        scanner.push(chunk);
      } catch (error) {
        await text.throw(error);
      }
      yield parser.cases;
    }
    scanner.end();
    yield parser.cases;
  } finally {
    kernel.release();
  }
}
