import { InputError } from "../input-error.ts";
import { MAX_TEXT_BYTES } from "../limits.ts";
import type { Kernel } from "../solve/kernel.ts";
import { characterAt, isBlank, MAX_CHARACTER_BYTES } from "./characters.ts";
import type { Parser } from "./parser.ts";

const [LF, CR, CTRL_Z, SPACE] = [0x0a, 0x0d, 0x1a, 0x20];
const BYTE_ORDER_MARK = 0xfeff;
// Small enough to be still in the processor's cache when the kernel reads it.
const SLICE_BYTES = 2 ** 18;

/** Splits chunks of bytes into characters and line ends, the same way wherever the chunks end. */
export class Scanner {
  readonly #kernel: Kernel;
  readonly #parser: Parser;
  #inputEnd: number;
  #line = 1;
  #column = 0;
  #carriageReturns = 0;
  #whiteSpaceBytes = 0;

  constructor(kernel: Kernel, parser: Parser) {
    this.#kernel = kernel;
    this.#parser = parser;
    this.#inputEnd = kernel.inputStart;
  }

  push(chunk: Uint8Array): void {
    const start = this.#kernel.inputStart;
    for (let from = 0; from < chunk.length; from += SLICE_BYTES) {
      const slice = chunk.subarray(from, from + SLICE_BYTES);
      this.#kernel.bytes.set(slice, this.#inputEnd);
      this.#inputEnd += slice.length;
      const rest = this.#scan(false);
      if (rest > start) this.#kernel.bytes.copyWithin(start, rest, this.#inputEnd);
      this.#inputEnd -= rest - start;
    }
  }

  end(): void {
    if (this.#inputEnd > this.#kernel.inputStart && this.#kernel.bytes[this.#inputEnd - 1] === CTRL_Z) this.#inputEnd--;
    this.#scan(true);
    this.#parser.endLine(this.#line);
    this.#parser.end();
  }

  /** Returns where the bytes start that can only be understood together with the next chunk. */
  #scan(isLast: boolean): number {
    const end = this.#inputEnd;
    let at = this.#kernel.inputStart;
    while (at < end) {
      const byte = this.#kernel.bytes[at] as number;
      if (byte === LF || byte === CR) {
        this.#endLine(byte);
        at++;
        continue;
      }
      if (this.#column === 0 && byte > SPACE) {
        const lines = this.#parser.takeCleanLines(at, end, this.#line);
        if (lines > 0) {
          at = this.#kernel.stoppedAt;
          this.#line += lines;
          this.#carriageReturns = 0;
          this.#whiteSpaceBytes = this.#kernel.bytes[at - 2] === CR ? 2 : 1;
          continue;
        }
        if (!isLast && end - at < this.#parser.bytesWanted) break;
      }
      const plain = byte > SPACE ? this.#parser.takePlainCells(at, Math.min(end, at + SLICE_BYTES)) : 0;
      if (plain > 0) {
        at += plain;
        this.#column += plain;
        this.#carriageReturns = this.#whiteSpaceBytes = 0;
        continue;
      }
      if (!isLast && (byte >= 0x80 || byte === CTRL_Z) && at + MAX_CHARACTER_BYTES > end) break;
      const [codePoint, length] = byte < 0x80 ? [byte, 1] : characterAt(this.#kernel.bytes, at, end);
      this.#character(codePoint, length);
      at += length;
    }
    return at;
  }

  #character(codePoint: number, bytes: number): void {
    this.#carriageReturns = 0;
    // Editors do not count the byte order mark as a column.
    if (codePoint !== BYTE_ORDER_MARK || this.#column > 0) this.#column++;
    const blank = isBlank(codePoint);
    if (blank) this.#countWhiteSpace(bytes);
    else this.#whiteSpaceBytes = 0;
    this.#parser.character(blank ? SPACE : codePoint, bytes, this.#line, this.#column);
  }

  #endLine(byte: number): void {
    this.#countWhiteSpace(1);
    this.#parser.endLine(this.#line);
    this.#column = 0;
    // Each CR counts at once. An LF then shows that the one or two before it were a single line end.
    if (byte === CR || this.#carriageReturns === 0) this.#line++;
    else if (this.#carriageReturns > 1) this.#line--;
    this.#carriageReturns = byte === CR ? this.#carriageReturns + 1 : 0;
  }

  #countWhiteSpace(bytes: number): void {
    this.#whiteSpaceBytes += bytes;
    if (this.#whiteSpaceBytes > MAX_TEXT_BYTES) {
      throw new InputError("too-large", "a run of white space is longer than the limit of 1 MiB", { line: this.#line });
    }
  }
}
