// Draws the building as it is in a given second.
import { Cell } from "../../../puzzle/building.ts";
import { NEVER } from "../../../puzzle/reference-search.ts";
import { Colour, EXIT_PATH, FLAME_PATH, MIN_NUMBERED_CELL, PALETTE, type Shader, shaderAt } from "../palette.ts";
import { type Position, positionOf } from "../positions.ts";
import { paintCells } from "./bitmap.ts";
import { byId, sizedContext } from "./elements.ts";
import { building, explanation, personAt, routeShape, view } from "./scene.ts";
import { MAX_CELL_PIXELS, type Point } from "./viewport.ts";

// More flames than this would hide the building. The bitmap still shows each fire as a dot.
const MAX_FLAMES = 100;
// How many pixels a line is drawn past the edge of the view.
const OVERHANG = 20;
const FONT = "13px system-ui, sans-serif";
const [FLAME, EXIT] = [new Path2D(FLAME_PATH), new Path2D(EXIT_PATH)];

const { answer, verdict, route, fires, fireTimes, lastFireTime } = explanation;
const context = byId<HTMLCanvasElement>("map").getContext("2d") as CanvasRenderingContext2D;
context.font = FONT;
const longestTime = context.measureText(`${lastFireTime ?? 0}`.replace(/./g, "0")).width;
/** In pixels. A smaller cell has no room for the longest of the fire's times. */
export const minNumberedCell = Math.min(Math.max(Math.ceil(longestTime) + 6, MIN_NUMBERED_CELL), MAX_CELL_PIXELS);

export function paint(second: number): void {
  const { steps, position, isCaught } = personAt(second);
  const shadeOf = shaderAt(explanation, second, { showsReach: !isCaught });
  const { cell } = view;
  clear();
  setPen("#8c959f", 1);
  paintCells(context, shadeOf, second);
  if (!routeShape.isDense(cell)) {
    const thickness = Math.max(cell / 8, 3);
    paintLine(routeShape.line(steps, answer ?? route.length - 1), thickness / 2, [5, 5]);
    paintLine(routeShape.line(0, steps), thickness, []);
  }
  if (cell >= minNumberedCell) paintDetails(shadeOf);
  else if (fires.length <= MAX_FLAMES) {
    for (const fire of fires) paintFlame(view.centreOf(positionOf(building, fire)), 18);
  }
  if (verdict === "escape" || verdict === "fire-first") {
    const exit = view.centreOf(routeShape.positionAt(route.length - 1));
    paintShape(EXIT, exit, Math.max(cell / 2.5, 16), [Colour.paper, Colour.route, 3]);
  }
  paintPerson(position, isCaught);
}

/** Fits the canvas each time, since a move to another screen changes the density without a resize. */
function clear(): void {
  const { x, y } = view;
  sizedContext(context.canvas, Math.round(x.length * devicePixelRatio), Math.round(y.length * devicePixelRatio));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, x.length, y.length);
}

/** Grid lines, the fire's times and its sources. */
function paintDetails(shadeOf: Shader): void {
  const { x, y, cell: size } = view;
  const [[firstColumn, endColumn], [firstRow, endRow]] = [x.visible, y.visible];
  context.font = FONT;
  context.textBaseline = "top";
  setPen(`${Colour.ink}22`, 1);
  for (let row = firstRow; row < endRow; row++) {
    for (let column = firstColumn; column < endColumn; column++) {
      const cell = row * building.width + column;
      if (building.cells[cell] === Cell.wall) continue;
      const [left, top] = [x.edgeOf(column), y.edgeOf(row)];
      context.strokeRect(left, top, size, size);
      if (building.cells[cell] === Cell.fire) paintFlame([left + size / 2, top + size / 2], size / 2);
      if (fireTimes[cell] === NEVER) continue;
      // A patch of the cell's own colour keeps the route from running through the time.
      const time = `${fireTimes[cell]}`;
      context.fillStyle = `rgb(${PALETTE[shadeOf(cell)]})`;
      context.fillRect(left + 1, top + 1, Math.min(context.measureText(time).width + 3, size - 2), 13);
      context.fillStyle = Colour.ink;
      context.fillText(time, left + 3, top + 2, size - 6);
    }
  }
}

function paintFlame(centre: Point, size: number): void {
  paintShape(FLAME, centre, size, [Colour.fire, Colour.paper, 2]);
}

function paintShape(
  shape: Path2D,
  [x, y]: Point,
  size: number,
  [fill, line, thickness]: [string, string, number],
): void {
  context.save();
  context.transform(size / 20, 0, 0, size / 20, x, y);
  context.fillStyle = fill;
  context.fill(shape);
  setPen(line, thickness);
  context.stroke(shape);
  context.restore();
}

function paintLine(positions: Position[], thickness: number, dashes: number[]): void {
  const { x, y } = view;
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
  setPen(Colour.paper, thickness + 2, dashes);
  context.stroke(path);
  setPen(Colour.route, thickness, dashes);
  context.stroke(path);
}

function paintPerson(position: Position, isCaught: boolean): void {
  const [x, y] = view.centreOf(position);
  const radius = Math.min(Math.max(view.cell / 4, 7), 14);
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = isCaught ? Colour.ink : Colour.route;
  context.fill();
  for (const arm of isCaught ? [-0.4 * radius, 0.4 * radius] : []) {
    context.moveTo(x - arm, y - 0.4 * radius);
    context.lineTo(x + arm, y + 0.4 * radius);
  }
  setPen(Colour.paper, 2);
  context.stroke();
}

function setPen(colour: string, thickness: number, dashes: number[] = []): void {
  Object.assign(context, { strokeStyle: colour, lineWidth: thickness, lineJoin: "round" });
  context.setLineDash(dashes);
}
