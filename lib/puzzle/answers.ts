import type { Bytes } from "../io/streams/bytes.ts";
import type { Format } from "./formats.ts";
import { readCases, readCasesSync } from "./parse/read-cases.ts";
import { AnswerQueue } from "./solve/answer-queue.ts";

/**
 * Solves a whole file that is already in memory.
 *
 * @returns the least time for each case, with `null` for IMPOSSIBLE
 * @throws {InputError} if the text is refused
 * @example
 * solveText("1\n3 1\n*@.\n"); // [1]
 */
export function solveText(text: string): (number | null)[] {
  if (typeof text !== "string") throw new TypeError("solveText takes a string; give bytes to solveStream");
  const queue = new AnswerQueue({ mayUseThread: false });
  readCasesSync(text, queue);
  const lines = queue.takeReady().split("\n").slice(0, -1);
  return lines.map((line) => (line === "IMPOSSIBLE" ? null : Number(line)));
}

/**
 * Solves a file as it streams, in memory that does not grow with it, and yields the answers as lines of text.
 *
 * @throws {InputError} if the file is refused; answers to the cases before the error may have been yielded
 * @example
 * await pipeline(createReadStream("big.in"), solveStream, createWriteStream("big.out"));
 */
export async function* solveStream(
  source: AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>,
): AsyncGenerator<Buffer, void> {
  yield* solveBytes(asBytes(source));
}

async function* asBytes(source: Parameters<typeof solveStream>[0]): Bytes {
  const chunks = typeof source === "string" || source instanceof Uint8Array ? [source] : source;
  for await (const chunk of chunks) yield typeof chunk === "string" ? Buffer.from(chunk) : chunk;
}

/**
 * Yields the answers, and returns the number of cases. `onChunk` gets the size of each chunk after
 * decompression, and may throw to stop the work.
 */
export async function* solveBytes(
  source: Bytes,
  onChunk?: (bytes: number) => void,
  onFormat?: (format: Format) => void,
): AsyncGenerator<Buffer, number> {
  const queue = new AnswerQueue({ mayUseThread: true }, onFormat);
  let cases = 0;
  for await (cases of readCases(source, queue, onChunk)) {
    if (queue.isFull) await queue.allSearched();
    const ready = queue.takeReady();
    if (ready) yield Buffer.from(ready, "latin1");
  }
  await queue.allSearched();
  const rest = queue.takeReady();
  if (rest) yield Buffer.from(rest, "latin1");
  return cases;
}
