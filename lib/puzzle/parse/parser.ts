import { counted } from "../../io/text/numbers.ts";
import { clip, quote } from "../../io/text/quoting.ts";
import { AT_AND_STAR, cellSymbol, type Format, formatOf, type Symbols, sizeOrder } from "../formats.ts";
import { InputError } from "../input-error.ts";
import { MAX_TEXT_BYTES } from "../limits.ts";
import type { Kernel } from "../solve/kernel.ts";
import { badCell } from "./bad-cell.ts";
import { Grid, surplusRow } from "./grid.ts";
import { checkedSizes, Title } from "./header.ts";
import { countIn, isBinary, isFence, isOnlyCells, sizesIn, withoutTrailingSpaces } from "./text-line.ts";

const SPACE = 0x20;
const EXCERPT_BEFORE = 32;

export interface CaseSink {
  /** The kernel holds the next case, complete and valid. */
  building(kernel: Kernel, format: Format): void;
  /** If a sink has this method, the kernel solves runs of small cases itself, and `building` does not see them. */
  answers?(lines: string): void;
}

interface Count {
  cases: number;
  /** Absent in a file of one case without a count line. */
  written?: string;
}

/**
 * The grammar of a file: a title, a count, then cases of a size line and rows.
 * The kernel reads clean lines. This class gets the rest, so it reports every error. Lines and columns count from 1.
 */
export class Parser {
  readonly #kernel: Kernel;
  readonly #sink: CaseSink;
  readonly #title = new Title();
  #symbols: Symbols | undefined;
  #count: Count | undefined;
  #grid: Grid | undefined;
  #cases = 0;
  #lastHeight = 0;
  #lastLine = 1;
  #isFenceClosed = false;

  // The cells at the start of a line go to the grid, and the rest of the line is collected in #text.
  readonly #rowTail = new Uint8Array(EXCERPT_BEFORE);
  #rowCharacters = 0;
  #text = "";
  #textBytes = 0;
  #textColumn = 0;

  constructor(kernel: Kernel, sink: CaseSink) {
    this.#kernel = kernel;
    this.#sink = sink;
    kernel.setSymbols(-1, -1);
  }

  get cases(): number {
    return this.#cases;
  }

  /** How many bytes the kernel must see to take the next line, or 0 if it cannot take it. */
  get bytesWanted(): number {
    return this.#grid?.cleanRowBytes ?? 0;
  }

  /** Lets the kernel take clean lines from the start of a line. Returns how many it took. */
  takeCleanLines(start: number, end: number, line: number): number {
    const lines = this.#grid ? this.#grid.takeCleanRows(start, end, line) : this.#takeSmallCases(start, end);
    if (lines > 0) {
      this.#lastLine = line + lines - 1;
      this.#emitCompleteGrid();
    }
    return lines;
  }

  /** Lets the kernel take cells and ASCII blanks within a row, up to a cell. Returns how many bytes it took. */
  takePlainCells(start: number, end: number): number {
    if (this.#textBytes > 0 || !this.#grid?.takeCells(start, end)) return 0;
    const stop = this.#kernel.stoppedAt;
    const tailStart = Math.max(start, stop - EXCERPT_BEFORE);
    this.#rowCharacters += tailStart - start;
    for (const byte of this.#kernel.bytes.subarray(tailStart, stop)) this.#keepForExcerpt(Math.max(byte, SPACE));
    return stop - start;
  }

  /** Every kind of blank arrives as a space. */
  character(codePoint: number, bytes: number, line: number, column: number): void {
    if (this.#textBytes === 0) {
      if (codePoint === SPACE && this.#rowCharacters === 0) return;
      if (this.#grid && (codePoint === SPACE || this.#addCell(this.#grid, codePoint, line, column))) {
        this.#keepForExcerpt(codePoint);
        return;
      }
      this.#textColumn = column;
    }
    this.#text += String.fromCodePoint(codePoint);
    this.#textBytes += bytes;
    if (this.#textBytes > MAX_TEXT_BYTES) this.#refuseLongLine(line);
  }

  endLine(line: number): void {
    if (this.#textBytes > 0) this.#readText(withoutTrailingSpaces(this.#text), line);
    else if (this.#rowCharacters > 0) this.#grid?.endRow(line);
    else return;
    this.#emitCompleteGrid();
    this.#lastLine = line;
    this.#text = "";
    this.#textBytes = this.#rowCharacters = 0;
  }

  end(): void {
    if (!this.#count) throw this.#title.errorAtEnd();
    if (this.#grid) throw this.#grid.errorAtEnd(this.#lastLine);
    if (this.#cases < this.#count.cases) {
      const fix = `Add the missing cases, or change the count to ${this.#cases}.`;
      const message = `the file ends after ${counted(this.#cases, "case")}, but ${describeCount(this.#count)}`;
      throw new InputError("bad-count", message, { line: this.#lastLine, fix });
    }
  }

  #keepForExcerpt(rowCharacter: number): void {
    this.#rowTail[this.#rowCharacters++ % EXCERPT_BEFORE] = rowCharacter;
  }

  #takeSmallCases(start: number, end: number): number {
    if (!this.#sink.answers || !this.#symbols || !this.#count || this.#isFenceClosed) return 0;
    const max = Math.min(this.#count.cases - this.#cases, 2 ** 30);
    const taken = this.#kernel.takeSmallCases(start, end, max, this.#symbols.widthFirst);
    if (!taken) return 0;
    this.#cases += taken.cases;
    this.#lastHeight = taken.lastHeight;
    this.#sink.answers(taken.answers);
    return taken.lines;
  }

  /** False if the character is not a symbol of this file's format. */
  #addCell(grid: Grid, codePoint: number, line: number, column: number): boolean {
    const cell = cellSymbol(codePoint);
    if (!cell) return false;
    if (cell.symbols && cell.symbols !== this.#symbols) {
      if (this.#symbols) return false;
      this.#symbols = cell.symbols;
      this.#kernel.setSymbols(cell.symbols.person.charCodeAt(0), cell.symbols.fire.charCodeAt(0));
      grid.useSymbols(cell.symbols);
    }
    grid.addCell(cell, line, column);
    return true;
  }

  #emitCompleteGrid(): void {
    if (!this.#grid?.isComplete) return;
    this.#lastHeight = this.#grid.height;
    this.#grid = undefined;
    this.#cases++;
    this.#sink.building(this.#kernel, formatOf(this.#symbols ?? AT_AND_STAR, this.#count?.written !== undefined));
  }

  #readText(text: string, line: number): void {
    if (this.#grid) throw this.#errorInGrid(this.#grid, text, line);
    if (this.#count) {
      this.#readBetweenCases(this.#count, text, line);
      return;
    }
    const [written, sizes] = [countIn(text), sizesIn(text)];
    if (written) this.#count = { cases: Number(written), written };
    else if (sizes) {
      this.#count = { cases: 1 };
      this.#beginGrid(sizes, line);
    } else this.#title.add(text, line);
  }

  #readBetweenCases(count: Count, text: string, line: number): void {
    const sizes = sizesIn(text);
    const expectsCase = this.#cases < count.cases && !this.#isFenceClosed;
    if (sizes && expectsCase) this.#beginGrid(sizes, line);
    else if (/^(`{3,}|~{3,})$/.test(text) && !this.#isFenceClosed) this.#isFenceClosed = true;
    else if (isOnlyCells(text) && this.#cases > 0) throw surplusRow(this.#lastHeight, line, this.#cases);
    else if (expectsCase) {
      const order = this.#symbols ? sizeOrder(this.#symbols) : "two whole numbers";
      const message = `expected a size line (${order}), but found ${quote(text)}`;
      throw new InputError("bad-header", message, { line, case: this.#cases + 1 });
    } else if (sizes && !this.#isFenceClosed) {
      const message = `the file holds at least ${counted(this.#cases + 1, "case")}, but ${describeCount(count)}`;
      const fix = count.written
        ? "Correct the count, or remove the extra cases."
        : "Put the number of cases on the first line.";
      throw new InputError("bad-count", message, { line, fix });
    } else {
      const last = this.#cases < count.cases ? "the closing fence" : "the last case";
      throw new InputError("bad-count", `unexpected ${quote(text)} after ${last}`, { line });
    }
  }

  #beginGrid(sizes: [string, string], line: number): void {
    const where = { line, case: this.#cases + 1 };
    const [first, second] = checkedSizes(sizes, where);
    this.#grid = new Grid(this.#kernel, { first, second, ...where }, this.#symbols);
  }

  #errorInGrid(grid: Grid, text: string, line: number): InputError {
    if (this.#rowCharacters === 0 && (grid.hasAllRows || sizesIn(text) || isFence(text))) return grid.errorAtEnd(line);
    let before = this.#rowCharacters > EXCERPT_BEFORE ? "…" : "";
    for (let at = Math.max(0, this.#rowCharacters - EXCERPT_BEFORE); at < this.#rowCharacters; at++) {
      before += String.fromCharCode(this.#rowTail[at % EXCERPT_BEFORE] as number);
    }
    return badCell(before, text, this.#symbols, { line, column: this.#textColumn, case: this.#cases + 1 });
  }

  #refuseLongLine(line: number): never {
    const text = this.#text;
    // If the start of the line already has an error, report that one: it says more than the length does.
    if (this.#grid || (this.#count ? this.#cases > 0 && isOnlyCells(text) : isBinary(text))) this.#readText(text, line);
    throw new InputError("too-large", "the line is longer than the limit of 1 MiB", { line, excerpt: clip(text) });
  }
}

function describeCount({ written }: Count): string {
  return written === undefined ? "without a count line it may hold only 1" : `its count line says ${clip(written)}`;
}
