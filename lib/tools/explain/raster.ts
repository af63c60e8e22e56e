import { encode } from "fast-png";
import type { Building } from "../../puzzle/building.ts";
import type { Explanation } from "./explanation.ts";
import { PALETTE, Shade, type Shader } from "./palette.ts";
import type { RouteShape } from "./route-shape.ts";

export const MAX_SIDE_PIXELS = 1200;
const DOT_SPACING = 7;

/** A PNG with a pixel for each cell. A larger building is sampled. */
export function toPng(building: Building, shadeOf: Shader): Buffer {
  const [stepX, stepY] = [stepFor(building.width), stepFor(building.height)];
  const [width, height] = [Math.ceil(building.width / stepX), Math.ceil(building.height / stepY)];
  const cellAt = (pixel: number) => Math.floor(pixel / width) * stepY * building.width + (pixel % width) * stepX;
  const data = new Uint8Array(width * height).map((_, pixel) => shadeOf(cellAt(pixel)));
  return Buffer.from(encode({ width, height, data, channels: 1, palette: PALETTE }));
}

/** Colours the safe cells of a route that is too dense to be drawn as a line. One that is everywhere is dotted. */
export function withRoute(shadeOf: Shader, { building, route, safeCells }: Explanation, shape: RouteShape): Shader {
  const isMarked = new Uint8Array(building.cells.length);
  const spacing = shape.isEverywhere ? DOT_SPACING : 1;
  for (let second = 0; second < safeCells; second += spacing) isMarked[route[second] as number] = 1;
  return (cell) => (isMarked[cell] ? Shade.route : shadeOf(cell));
}

/** The sampling step is odd: mazes have walls in every other row, so an even step would meet all of them or none. */
function stepFor(cells: number): number {
  return Math.ceil(cells / MAX_SIDE_PIXELS) | 1;
}
