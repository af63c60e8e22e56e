import type { Building } from "../../../puzzle/building.ts";
import { MIN_SIDE_PIXELS } from "../palette.ts";
import type { Position } from "../positions.ts";

export type Point = [x: number, y: number];

export const MAX_CELL_PIXELS = 72;
/** Room for the person outside the building. */
const MARGIN = 30;
const FOLLOW_REACH = 0.35;

/** Maps the cells of one direction to pixels. */
export class Axis {
  readonly #cells: number;
  length = 0;
  scale = 1;
  origin = 0;

  constructor(cells: number) {
    this.#cells = cells;
  }

  get fittingScale(): number {
    return Math.max(this.length - 2 * MARGIN, MIN_SIDE_PIXELS) / this.#cells;
  }

  /** The cells in view, from `first` up to, and without, `end`. There is always one. */
  get visible(): [first: number, end: number] {
    const first = Math.max(this.cellAt(0), 0);
    return [first, Math.max(Math.min(this.cellAt(this.length) + 1, this.#cells), first + 1)];
  }

  /** What lies under the pixel `anchor` stays there. */
  rescale(scale: number, anchor: number): void {
    const stretched = Math.max(scale, MIN_SIDE_PIXELS / this.#cells);
    this.origin = anchor - ((anchor - this.origin) * stretched) / this.scale;
    this.scale = stretched;
  }

  /** Stops only when the building would leave the view. A tighter bound would move a zoom's anchor. */
  move(pixels: number): void {
    const size = this.#cells * this.scale;
    const kept = Math.min(size, MARGIN);
    this.origin = Math.min(Math.max(this.origin + pixels, kept - size), this.length - kept);
  }

  centre(): void {
    this.origin = (this.length - this.#cells * this.scale) / 2;
  }

  /** Brings a cell within `reach` of the view's middle, as a fraction of its length. */
  approach(cell: number, reach: number): void {
    const offset = this.centreOf(cell) - this.length / 2;
    this.move(-Math.sign(offset) * Math.max(Math.abs(offset) - reach * this.length, 0));
  }

  shows(cell: number): boolean {
    return this.centreOf(cell) >= 0 && this.centreOf(cell) <= this.length;
  }

  cellAt(pixel: number): number {
    return Math.floor((pixel - this.origin) / this.scale);
  }

  edgeOf(cell: number): number {
    return this.origin + cell * this.scale;
  }

  centreOf(cell: number): number {
    if (cell < 0) return this.edgeOf(0) - MARGIN / 2;
    return cell < this.#cells ? this.edgeOf(cell + 0.5) : this.edgeOf(this.#cells) + MARGIN / 2;
  }
}

/** Which part of the building is in view, and where. */
export class Viewport {
  readonly x: Axis;
  readonly y: Axis;
  /** A cell's side in pixels. */
  cell = 1;

  constructor({ width, height }: Building) {
    this.x = new Axis(width);
    this.y = new Axis(height);
  }

  /** The cell size at which the whole building is in view. */
  get minCell(): number {
    return Math.min(this.x.fittingScale, this.y.fittingScale, MAX_CELL_PIXELS);
  }

  get isWhole(): boolean {
    return this.cell <= this.minCell;
  }

  /** Keeps the zoom, and what is in the middle. */
  resize(width: number, height: number): void {
    const wasWhole = this.x.length === 0 || this.isWhole;
    const shift: Point = [(width - this.x.length) / 2, (height - this.y.length) / 2];
    [this.x.length, this.y.length] = [width, height];
    this.zoom(wasWhole ? 0 : this.cell, [0, 0], shift);
  }

  /** Sets a cell's size around the pixel `anchor`, then moves by `shift` pixels. */
  zoom(cell: number, anchor: Point, shift: Point): void {
    this.cell = Math.min(Math.max(cell, this.minCell), MAX_CELL_PIXELS);
    for (const [at, axis] of [this.x, this.y].entries()) {
      axis.rescale(this.cell, anchor[at] as number);
      if (this.isWhole) axis.centre();
      else axis.move(shift[at] as number);
    }
  }

  /** Moves the view just enough to bring a position within `reach` of its middle. A reach of 0 centres it. */
  follow([row, column]: Position, reach = FOLLOW_REACH): void {
    if (this.isWhole) return;
    this.x.approach(column, reach);
    this.y.approach(row, reach);
  }

  shows([row, column]: Position): boolean {
    return this.x.shows(column) && this.y.shows(row);
  }

  centreOf([row, column]: Position): Point {
    return [this.x.centreOf(column), this.y.centreOf(row)];
  }
}
