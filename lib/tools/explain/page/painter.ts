import { Cell } from "../../../puzzle/building.ts";
import { NEVER } from "../../../puzzle/reference-search.ts";
import type { Explanation } from "../explanation.ts";
import {
  EXIT_PATH,
  FIRE_COLOUR,
  FLAME_PATH,
  INK,
  MIN_NUMBERED_CELL,
  PALETTE,
  PAPER,
  ROUTE_COLOUR,
} from "../palette.ts";
import { type Position, positionOf } from "../positions.ts";
import { type Moment, shader } from "../raster.ts";
import { RouteShape } from "../route-shape.ts";
import { Bitmap, contextOf } from "./bitmap.ts";
import { MAX_CELL_PIXELS, type Point, type Viewport } from "./viewport.ts";

// More flames than this would hide the building. The bitmap still shows each fire as a dot.
const MAX_FLAMES = 100;
// How many pixels a line is drawn past the edge of the view.
const OVERHANG = 20;
const FONT = "13px system-ui, sans-serif";
const [FLAME, EXIT] = [new Path2D(FLAME_PATH), new Path2D(EXIT_PATH)];

/** Draws the building as it is in a given second. */
export class Painter {
  /** In pixels. A smaller cell has no room for the longest of the fire's times. */
  readonly minNumberedCell: number;
  readonly #context: CanvasRenderingContext2D;
  readonly #bitmap: Bitmap;
  readonly #explanation: Explanation;
  readonly #view: Viewport;
  readonly #routeShape: RouteShape;

  constructor(canvas: HTMLCanvasElement, explanation: Explanation, view: Viewport) {
    this.#context = contextOf(canvas);
    this.#explanation = explanation;
    this.#bitmap = new Bitmap(explanation);
    this.#view = view;
    this.#routeShape = new RouteShape(explanation);
    this.#context.font = FONT;
    const { width } = this.#context.measureText(`${explanation.lastFireTime ?? 0}`.replace(/./g, "0"));
    this.minNumberedCell = Math.min(Math.max(Math.ceil(width) + 6, MIN_NUMBERED_CELL), MAX_CELL_PIXELS);
  }

  personAt(second: number): Position {
    return this.#routeShape.positionAt(this.#stepsBy(second));
  }

  paint(second: number): void {
    const { answer, verdict, route, building, fires, fireTimes } = this.#explanation;
    const { cell } = this.#view;
    this.#clear();

    const walked = this.#stepsBy(second);
    const isCaught = answer === null && second >= (fireTimes[route[walked] as number] as number);
    const isDense = this.#routeShape.isDense(cell);
    const moment = { second, showReach: !isCaught };
    this.#paintCells(moment, isDense);
    if (!isDense) {
      const thickness = Math.max(cell / 8, 3);
      this.#paintLine(this.#routeShape.line(walked, answer ?? route.length - 1), thickness / 2, [5, 5]);
      this.#paintLine(this.#routeShape.line(0, walked), thickness, []);
    }
    if (cell >= this.minNumberedCell) this.#paintDetails(moment);
    else if (fires.length <= MAX_FLAMES) {
      for (const fire of fires) this.#paintFlame(this.#view.centreOf(positionOf(building, fire)), 18);
    }
    if (verdict === "escape" || verdict === "fire-first") {
      const exit = this.#view.centreOf(this.#routeShape.positionAt(route.length - 1));
      this.#paintShape(EXIT, exit, Math.max(cell / 2.5, 16), [PAPER, ROUTE_COLOUR, 3]);
    }
    this.#paintPerson(this.personAt(second), isCaught);
  }

  /** Fits the canvas each time, since a move to another screen changes the density without a resize. */
  #clear(): void {
    const [{ canvas }, { x, y }] = [this.#context, this.#view];
    const [width, height] = [Math.round(x.length * devicePixelRatio), Math.round(y.length * devicePixelRatio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#context.clearRect(0, 0, x.length, y.length);
  }

  #stepsBy(second: number): number {
    return Math.min(second, this.#explanation.answer ?? this.#explanation.safeCells - 1);
  }

  #paintCells(moment: Moment, showsRoute: boolean): void {
    const context = this.#context;
    const { x, y, region: inView } = this.#view;
    const scales: Point = [x.scale * devicePixelRatio, y.scale * devicePixelRatio];
    const { canvas, region, isSmoothed } = this.#bitmap.draw(inView, scales, moment, showsRoute);
    const box = [x.edgeOf(region.left), y.edgeOf(region.top), region.width * x.scale, region.height * y.scale] as const;
    context.imageSmoothingEnabled = isSmoothed;
    context.drawImage(canvas, ...box);
    this.#setPen("#8c959f", 1);
    context.strokeRect(...box);
  }

  /** Grid lines, the fire's times and its sources. */
  #paintDetails(moment: Moment): void {
    const context = this.#context;
    const { building, fireTimes } = this.#explanation;
    const { x, y, cell: size, region } = this.#view;
    const shadeOf = shader(this.#explanation, moment);
    context.font = FONT;
    context.textBaseline = "top";
    this.#setPen(`${INK}22`, 1);
    for (let row = region.top; row < region.top + region.height; row++) {
      for (let column = region.left; column < region.left + region.width; column++) {
        const cell = row * building.width + column;
        if (building.cells[cell] === Cell.wall) continue;
        const [left, top] = [x.edgeOf(column), y.edgeOf(row)];
        context.strokeRect(left, top, size, size);
        if (building.cells[cell] === Cell.fire) this.#paintFlame([left + size / 2, top + size / 2], size / 2);
        if (fireTimes[cell] === NEVER) continue;
        // A patch of the cell's own colour keeps the route from running through the time.
        const time = `${fireTimes[cell]}`;
        context.fillStyle = `rgb(${PALETTE[shadeOf(cell)]})`;
        context.fillRect(left + 1, top + 1, Math.min(context.measureText(time).width + 3, size - 2), 13);
        context.fillStyle = INK;
        context.fillText(time, left + 3, top + 2, size - 6);
      }
    }
  }

  #paintFlame(centre: Point, size: number): void {
    this.#paintShape(FLAME, centre, size, [FIRE_COLOUR, PAPER, 2]);
  }

  #paintShape(shape: Path2D, [x, y]: Point, size: number, [fill, line, thickness]: [string, string, number]): void {
    const context = this.#context;
    context.save();
    context.transform(size / 20, 0, 0, size / 20, x, y);
    context.fillStyle = fill;
    context.fill(shape);
    this.#setPen(line, thickness);
    context.stroke(shape);
    context.restore();
  }

  #paintLine(positions: Position[], thickness: number, dashes: number[]): void {
    const { x, y } = this.#view;
    // Dashes out of view take time too. Each segment is horizontal or vertical, so clamping its ends clips it to the view.
    const clamped = (pixel: number, length: number) => Math.min(Math.max(pixel, -OVERHANG), length + OVERHANG);
    const isBeyond = (pixel: number, length: number) => pixel === -OVERHANG || pixel === length + OVERHANG;
    const path = new Path2D();
    let previous: [x: number, y: number] | undefined;
    for (const [row, column] of positions) {
      const [left, top] = [clamped(x.centreOf(column), x.length), clamped(y.centreOf(row), y.length)];
      const isHidden =
        (previous?.[0] === left && isBeyond(left, x.length)) || (previous?.[1] === top && isBeyond(top, y.length));
      if (isHidden) path.moveTo(left, top);
      else path.lineTo(left, top);
      previous = [left, top];
    }
    this.#setPen(PAPER, thickness + 2, dashes);
    this.#context.stroke(path);
    this.#setPen(ROUTE_COLOUR, thickness, dashes);
    this.#context.stroke(path);
  }

  #paintPerson(position: Position, isCaught: boolean): void {
    const context = this.#context;
    const [x, y] = this.#view.centreOf(position);
    const radius = Math.min(Math.max(this.#view.cell / 4, 7), 14);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fillStyle = isCaught ? INK : ROUTE_COLOUR;
    context.fill();
    for (const arm of isCaught ? [-0.4 * radius, 0.4 * radius] : []) {
      context.moveTo(x - arm, y - 0.4 * radius);
      context.lineTo(x + arm, y + 0.4 * radius);
    }
    this.#setPen(PAPER, 2);
    context.stroke();
  }

  #setPen(colour: string, thickness: number, dashes: number[] = []): void {
    Object.assign(this.#context, { strokeStyle: colour, lineWidth: thickness, lineJoin: "round" });
    this.#context.setLineDash(dashes);
  }
}
