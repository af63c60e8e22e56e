// Turns the cells in view into pixels, without the moiré that scaling gives to the regular walls of a maze.
import { PALETTE, type Rgb, Shade, type Shader } from "../palette.ts";
import { positionOf } from "../positions.ts";
import { sizedContext } from "./elements.ts";
import { building, explanation, routeShape, view } from "./scene.ts";
import type { Axis } from "./viewport.ts";

// In pixels of the screen. Below this size, cells are drawn in blocks.
const MIN_CELL = 2;
// Below this size, rounding cells to whole pixels makes visible stripes.
const MIN_ROUNDED_CELL = 12;
// In a block's mean colour a burnt cell counts this many times, or the walls around it would turn it grey.
const BURNT_WEIGHT = 4;
const [UNBURNT, BURNT] = [1, 2];
const PIXELS = new Uint32Array(Uint8Array.from(PALETTE.flatMap((rgb) => [...rgb, 255])).buffer);

const [small, enlarged] = [document.createElement("canvas"), document.createElement("canvas")];

/** The mean of two pixels, for all four channels at once. */
const mean = (a: number, b: number): number => (a & b) + (((a ^ b) & 0xfefefefe) >>> 1);

/** Along one axis: `count` blocks of `size` cells, from the cell `first`. The last may reach past the building. */
type Blocks = Record<"first" | "size" | "count", number>;

function blocksInView({ scale, visible: [from, end] }: Axis): Blocks {
  const cell = scale * devicePixelRatio;
  // A block's sides are even, so that in a maze, with walls in every other row, all blocks hold as many walls.
  const size = cell < MIN_CELL ? 2 * Math.ceil(0.6 / cell) : 1;
  const first = from - (from % size);
  return { first, size, count: Math.ceil((end - first) / size) };
}

/** Draws the cells, and a frame with the context's pen. A route that is too dense for a line is drawn here too. */
export function paintCells(context: CanvasRenderingContext2D, shadeOf: Shader, second: number): void {
  const { x, y } = view;
  const [columns, rows] = [blocksInView(x), blocksInView(y)];
  const image = meanColours(columns, rows, shadeOf);
  // The route and the fires colour their whole block, so that they stay visible when zoomed out.
  if (routeShape.isDense(view.cell)) markRoute(image, columns, rows, second);
  if (columns.size * rows.size > 1) markFires(image, columns, rows);
  sizedContext(small, image.width, image.height).putImageData(image, 0, 0);

  const cell = Math.min(x.scale, y.scale) * devicePixelRatio;
  const [width, height] = [columns.count * columns.size * x.scale, rows.count * rows.size * y.scale];
  const box = [x.edgeOf(columns.first), y.edgeOf(rows.first), width, height] as const;
  const isSmoothed = cell < MIN_ROUNDED_CELL;
  context.imageSmoothingEnabled = isSmoothed;
  context.drawImage(isSmoothed && cell >= MIN_CELL ? enlargedBy(Math.floor(cell)) : small, ...box);
  context.strokeRect(...box);
}

/** Enlarging by a whole number leaves smoothing only the fraction to blur. */
function enlargedBy(factor: number): HTMLCanvasElement {
  const context = sizedContext(enlarged, small.width * factor, small.height * factor);
  context.imageSmoothingEnabled = false;
  context.drawImage(small, 0, 0, enlarged.width, enlarged.height);
  return enlarged;
}

/** Each block gets the mean colour of up to 4 × 4 of its cells, taken at a random offset to avoid moiré. */
function meanColours(columns: Blocks, rows: Blocks, shadeOf: Shader): ImageData {
  const { width, height } = building;
  const image = new ImageData(columns.count, rows.count);
  const { data } = image;
  const [across, down] = [Math.min(columns.size, width, 4), Math.min(rows.size, height, 4)];
  let at = 0;
  for (let top = rows.first; top < rows.first + rows.count * rows.size; top += rows.size) {
    for (let left = columns.first; left < columns.first + columns.count * columns.size; left += columns.size) {
      const noise = Math.imul(Math.imul(top, 0x9e3779b1) ^ Math.imul(left, 0x85ebca6b), 0xc2b2ae35);
      const x = Math.min(left + ((noise >>> 8) % (columns.size - across + 1)), width - across);
      const y = Math.min(top + ((noise >>> 18) % (rows.size - down + 1)), height - down);
      let [red, green, blue, total] = [0, 0, 0, 0];
      for (let row = y; row < y + down; row++) {
        for (let column = x; column < x + across; column++) {
          const shade = shadeOf(row * width + column);
          const colour = PALETTE[shade] as Rgb;
          const weight = shade >= Shade.heat ? BURNT_WEIGHT : 1;
          red += weight * colour[0];
          green += weight * colour[1];
          blue += weight * colour[2];
          total += weight;
        }
      }
      data[at++] = red / total;
      data[at++] = green / total;
      data[at++] = blue / total;
      data[at++] = 255;
    }
  }
  return image;
}

/** Where the route fills an area it would hide the fire. So it only tints that area, and only until it burns. */
function markRoute({ data, width }: ImageData, columns: Blocks, rows: Blocks, second: number): void {
  const { route, fireTimes } = explanation;
  const pixels = new Uint32Array(data.buffer);
  const marks = new Uint8Array(pixels.length);
  const step = Math.ceil(Math.min(columns.size, rows.size) / 2);
  for (let at = 0; at < route.length; at += step) {
    const cell = route[at] as number;
    const pixel = pixelOf(cell, columns, rows);
    if (pixel !== undefined) marks[pixel] = (fireTimes[cell] as number) <= second ? BURNT : UNBURNT;
  }
  const { isEverywhere } = routeShape;
  const colour = PIXELS[Shade.route] as number;
  for (let pixel = 0; pixel < marks.length; pixel++) {
    if (!marks[pixel]) continue;
    const old = pixels[pixel] as number;
    const isArea =
      isEverywhere || (marks[pixel - 1] && marks[pixel + 1] && marks[pixel - width] && marks[pixel + width]);
    if (!isArea) pixels[pixel] = colour;
    else if (marks[pixel] === UNBURNT) pixels[pixel] = mean(old, mean(old, colour));
  }
}

function markFires({ data }: ImageData, columns: Blocks, rows: Blocks): void {
  const pixels = new Uint32Array(data.buffer);
  for (const fire of explanation.fires) {
    const pixel = pixelOf(fire, columns, rows);
    if (pixel !== undefined) pixels[pixel] = PIXELS[Shade.heat] as number;
  }
}

function pixelOf(cell: number, columns: Blocks, rows: Blocks): number | undefined {
  const [row, column] = positionOf(building, cell);
  const [x, y] = [Math.floor((column - columns.first) / columns.size), Math.floor((row - rows.first) / rows.size)];
  return x < 0 || x >= columns.count || y < 0 || y >= rows.count ? undefined : y * columns.count + x;
}
