import { grouped } from "../../io/text/numbers.ts";
import { clip, quote } from "../../io/text/quoting.ts";
import { InputError, type Position } from "../input-error.ts";
import { MAX_CELLS, MAX_TITLE_LINES } from "../limits.ts";
import { hasPerson, isBinary, isFence, isOnlyCells, isOnlyNumbers } from "./text-line.ts";

const EXPECTED = "expected the number of cases or a size line";

/** The lines above the first number line. */
export class Title {
  #first: { text: string; line: number } | undefined;
  #lines = 0;
  #hasFence = false;

  /** Throws unless `text` may be one more line of the title. */
  add(text: string, line: number): void {
    if (isBinary(text)) throw new InputError("not-text", "this seems to be binary data, not text");
    if (isOnlyNumbers(text)) {
      const fix = "The count is one whole number on its own line. A size line holds two.";
      throw new InputError("bad-header", `${EXPECTED}, but found ${quote(text)}`, { line, fix });
    }
    if (isOnlyCells(text) && hasPerson(text)) {
      const fix = this.#first && `The lines from ${quote(this.#first.text)} on were read as a title.`;
      throw new InputError("bad-header", `${EXPECTED} above the grid`, { line, excerpt: clip(text), fix });
    }
    this.#first ??= { text, line };
    if (isFence(text) && !this.#hasFence) this.#hasFence = true;
    else if (++this.#lines > MAX_TITLE_LINES) {
      const message = `${EXPECTED} after at most ${MAX_TITLE_LINES} lines of title, but found ${quote(text)}`;
      throw new InputError("bad-header", message, { line });
    }
  }

  /** The error for a file that has ended without a number line. */
  errorAtEnd(): InputError {
    if (!this.#first) return new InputError("empty", "the file is empty");
    const { text, line } = this.#first;
    return new InputError("bad-header", `${EXPECTED}, but found only text`, { line, excerpt: clip(text) });
  }
}

/** The two sizes as numbers, once they are known to be within the limits. */
export function checkedSizes([first, second]: [string, string], where: Position): [number, number] {
  const sizes = (): string => `${clip(first)} × ${clip(second)}`;
  if (first === "0" || second === "0") {
    throw new InputError("bad-header", `expected two sizes of at least 1, but found ${sizes()}`, where);
  }
  if (Number(first) * Number(second) > MAX_CELLS) {
    throw new InputError("too-large", `${sizes()} is more than the limit of ${grouped(MAX_CELLS)} cells`, where);
  }
  return [Number(first), Number(second)];
}
