import { counted } from "../../io/text/numbers.ts";
import { AT_AND_STAR, type CellSymbol, type Symbols, sizeOrder } from "../formats.ts";
import { InputError } from "../input-error.ts";
import type { Kernel } from "../solve/kernel.ts";

// How far past the announced cells an invalid grid is read in order to say what is wrong with it.
const SURPLUS_CELLS = 2 ** 20;

interface Row {
  length: number;
  line: number;
}

export interface SizeLine {
  first: number;
  second: number;
  line: number;
  case: number;
}

/**
 * The rows of one case, stored in the kernel and checked against the size line.
 *
 * Which size is the width is only known once the file has shown a person or a fire. Until then the first row decides,
 * and an error in the shape is not reported yet.
 */
export class Grid {
  readonly #kernel: Kernel;
  readonly #sizes: SizeLine;
  #symbols: Symbols | undefined;
  #width = 0;
  #height = 0;
  #rows = 0;
  #cellsInRow = 0;
  #cellsSeen = 0;
  #firstRow: Row | undefined;
  /** The first row that is not as long as the first. */
  #unevenRow: Row | undefined;
  #firstSurplusLine: number | undefined;

  constructor(kernel: Kernel, sizes: SizeLine, symbols: Symbols | undefined) {
    this.#kernel = kernel;
    this.#sizes = sizes;
    this.#kernel.setPerson(-1, -1);
    this.useSymbols(symbols);
  }

  get height(): number {
    return this.#height;
  }

  get hasAllRows(): boolean {
    return this.#rows >= this.#height;
  }

  get isComplete(): boolean {
    return this.#rows === this.#height && this.#rowsFitWidth && this.#kernel.personRow >= 0;
  }

  /** The bytes of a clean row with its CRLF, or 0 if the kernel cannot take the next row. */
  get cleanRowBytes(): number {
    return this.#rowsFitWidth && this.#rows < this.#height ? this.#width + 2 : 0;
  }

  get #rowsFitWidth(): boolean {
    return this.#firstRow ? this.#firstRow.length === this.#width && !this.#unevenRow : this.#symbols !== undefined;
  }

  /** How many cells of this row the kernel can store. The first row may turn out to be of either size. */
  get #rowCapacity(): number {
    if (this.#rows === 0) return Math.max(this.#width, this.#height);
    return this.#rows < this.#height ? this.#width : 0;
  }

  useSymbols(symbols: Symbols | undefined): void {
    const { first, second } = this.#sizes;
    const widthFirst = symbols?.widthFirst ?? this.#firstRow?.length !== second;
    this.#symbols = symbols;
    this.#width = widthFirst ? first : second;
    this.#height = widthFirst ? second : first;
    this.#kernel.setShape(this.#width, this.#height);
  }

  takeCleanRows(start: number, end: number, line: number): number {
    const taken = this.cleanRowBytes > 0 ? this.#kernel.takeRows(start, end, this.#rows) : 0;
    if (taken > 0) this.#firstRow ??= { length: this.#width, line };
    this.#rows += taken;
    this.#cellsSeen += taken * this.#width;
    return taken;
  }

  /** Lets the kernel take the plain cells that follow in this row. Returns whether there were any. */
  takeCells(start: number, end: number): boolean {
    const taken = this.#kernel.takeCells(
      start,
      end,
      this.#cellsInRow,
      this.#rows,
      this.#rowCapacity - this.#cellsInRow,
    );
    this.#cellsInRow += taken;
    this.#cellsSeen += taken;
    return taken > 0;
  }

  addCell({ kind }: CellSymbol, line: number, column: number): void {
    const x = this.#cellsInRow++;
    const y = this.#rows;
    if (kind === "person") {
      if (this.#kernel.personRow >= 0) {
        const message = `a second person; the first is in row ${this.#kernel.personRow + 1} of this grid`;
        throw new InputError("bad-person", message, { line, column, case: this.#sizes.case });
      }
      this.#kernel.setPerson(x, y);
    }
    if (x < this.#rowCapacity) this.#kernel.setCell(x, y, kind === "floor" || kind === "person", kind === "fire");
    if (++this.#cellsSeen > this.#width * this.#height + SURPLUS_CELLS || x > this.#rowCapacity + SURPLUS_CELLS) {
      this.#countRow(line);
      throw this.#shapeError("oversized", line);
    }
  }

  endRow(line: number): void {
    this.#countRow(line);
    const error = this.#symbols && this.#shapeError("reading", line);
    if (error) throw error;
  }

  /** What is wrong with this grid, which has ended at `line` without being complete. */
  errorAtEnd(line: number): InputError {
    const person = this.#symbols?.person ?? "@ or J";
    const where = { line: this.#sizes.line, case: this.#sizes.case };
    return (
      this.#shapeError("ended", line) ??
      new InputError("bad-person", `no person; a grid holds exactly one ${person}`, where)
    );
  }

  #countRow(line: number): void {
    const row = { length: this.#cellsInRow, line };
    this.#cellsInRow = 0;
    if (!this.#firstRow) {
      this.#firstRow = row;
      this.useSymbols(this.#symbols);
    }
    if (row.length !== this.#firstRow.length) this.#unevenRow ??= row;
    if (++this.#rows > this.#height) this.#firstSurplusLine ??= line;
  }

  #shapeError(state: "reading" | "ended" | "oversized", line: number): InputError | undefined {
    const [width, height, rows, first] = [this.#width, this.#height, this.#rows, this.#firstRow];
    const mayBeSwapped = first?.length === height && width !== height && !this.#unevenRow && rows <= width;
    if (mayBeSwapped && state === "reading") return undefined;
    if (mayBeSwapped && rows === width) return this.#swapped();

    const row = first && first.length !== width ? first : this.#unevenRow;
    const isCutOff = state === "oversized" && row?.line === line;
    if (row && !(isCutOff && this.#firstSurplusLine)) {
      const length = `${isCutOff ? "at least " : ""}${counted(row.length, "cell")}`;
      return this.#badRow(`the row has ${length}, but the size line says ${width}`, row.line);
    }
    if (this.#firstSurplusLine) return surplusRow(height, this.#firstSurplusLine, this.#sizes.case);
    if (state === "ended" && rows < height) {
      return this.#badRow(`the grid ends after ${counted(rows, "row")}, but the size line says ${height}`, line);
    }
    return undefined;
  }

  #swapped(): InputError {
    const { first, second, line } = this.#sizes;
    const found = `the grid has ${counted(this.#width, "row")} of ${counted(this.#height, "cell")}`;
    const order = sizeOrder(this.#symbols ?? AT_AND_STAR);
    const fix = `In this format the size line gives ${order}: write "${second} ${first}".`;
    return this.#badRow(`the sizes ${first} and ${second} are swapped: ${found}`, line, fix);
  }

  #badRow(message: string, line: number, fix?: string): InputError {
    return new InputError("bad-row", message, { line, case: this.#sizes.case, fix });
  }
}

export function surplusRow(height: number, line: number, caseNumber: number): InputError {
  const message = `the grid has at least ${height + 1} rows, but the size line says ${height}`;
  return new InputError("bad-row", message, { line, case: caseNumber });
}
