// The colours, shapes and sizes that the SVG picture and the page share. Colours differ in lightness, or as blue and
// orange do, so that colour-blind readers can tell them apart.
import { Cell } from "../../puzzle/building.ts";
import type { Explanation } from "./explanation.ts";

export const Colour = {
  ink: "#16191d",
  paper: "#ffffff",
  wall: "#30363d",
  floor: "#f3f5f8",
  reach: "#b4d5fb",
  route: "#0b57d0",
  fire: "#c21807",
} as const;

/** A building of one long row is stretched to this many pixels, or it could not be seen. */
export const MIN_SIDE_PIXELS = 24;
/** A cell of at least this many pixels shows its fire time. */
export const MIN_NUMBERED_CELL = 28;

/** A flame, 20 high around the origin. */
export const FLAME_PATH = "M0-10C1-5 7-3 7 3A7 7 0 0 1-7 3C-7 0-5-3-4-4C-4-2-3-1-2-1C-3-4-2-8 0-10z";

/** A diamond, 20 high around the origin. */
export const EXIT_PATH = "M0-10L10 0L0 10L-10 0z";

export type Rgb = [red: number, green: number, blue: number];

/** From the first cells to burn to the last. */
export const HEAT_STOPS = ["#e4502b", "#fba648", "#fdeaa6"];
const HEAT_STEPS = 128;

/** Indices of `PALETTE`. The fire's shades start at `heat`. */
export const Shade = { wall: 0, floor: 1, reach: 2, route: 3, heat: 4 } as const;

export const PALETTE: Rgb[] = [
  ...[Colour.wall, Colour.floor, Colour.reach, Colour.route].map(rgbOf),
  ...Array.from({ length: HEAT_STEPS + 1 }, (_, step) => heatAt(step / HEAT_STEPS)),
];

/** Gives a cell's index of `PALETTE`. */
export type Shader = (cell: number) => number;

/** The building in one second. `showsReach` tints the cells that the person could have reached by then. */
export function shaderAt(explanation: Explanation, second: number, { showsReach = false } = {}): Shader {
  const { building, fireTimes, walkTimes, lastFireTime } = explanation;
  const { cells } = building;
  return (cell) => {
    if (cells[cell] === Cell.wall) return Shade.wall;
    const fireTime = fireTimes[cell] as number;
    if (fireTime <= second) return Shade.heat + Math.floor((fireTime * HEAT_STEPS) / (lastFireTime || 1));
    return showsReach && (walkTimes[cell] as number) <= second ? Shade.reach : Shade.floor;
  };
}

function heatAt(fraction: number): Rgb {
  const place = fraction * (HEAT_STOPS.length - 1);
  const from = rgbOf(HEAT_STOPS[Math.floor(place)] as string);
  const to = rgbOf(HEAT_STOPS[Math.ceil(place)] as string);
  return from.map((level, channel) => Math.round(level + ((to[channel] as number) - level) * (place % 1))) as Rgb;
}

function rgbOf(hex: string): Rgb {
  return [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)) as Rgb;
}
