import type { Format } from "../../puzzle/formats.ts";
import { MAX_JUDGE_SIDE } from "../../puzzle/limits.ts";
import { fileChunks } from "../../puzzle/writer.ts";
import * as draw from "../buildings/families.ts";
import { between, type Random, randomSource } from "../buildings/random.ts";

export type Size = readonly [width: number, height: number];

export interface Family {
  readonly name: string;
  readonly description: string;
  readonly build: draw.Draw;
  /** If absent, the default is the largest size that the statement allows. */
  defaultSize?(random: Random): Size;
}

const BY_NAME: Record<string, Omit<Family, "name">> = {
  open: { build: draw.open, description: "no walls, a few fires" },
  rubble: { build: draw.rubble, description: "three cells in ten are walls" },
  inferno: { build: draw.inferno, description: "one cell in a hundred burns" },
  hall: { build: draw.hall, description: "one room, one door" },
  offices: { build: draw.offices, description: "rooms of 19 by 19 joined by doors, with four ways out" },
  maze: { build: draw.maze, description: "a maze without loops, with two ways out" },
  snake: { build: draw.snake, description: "one corridor that winds row by row, with the fire behind the person" },
  tiny: {
    build: draw.tiny,
    description: "rubble that may have no fire; by default with random sides of 3 to 20",
    defaultSize: (random) => [between(3, 20, random), between(3, 20, random)],
  },
  spiral: { build: draw.spiral, description: "one corridor that winds outwards, with the fire behind the person" },
  comb: { build: draw.comb, description: "dead ends off one corridor, with the door at the end of the last" },
  upright: { build: draw.upright, description: "the snake on its side, so that each step is in another row" },
  "too-late": {
    build: draw.tooLate,
    description: "the fire has a corridor of its own, and reaches the only door one second too late",
  },
  pillars: { build: draw.pillars, description: "the hall with a few pillars" },
  wide: {
    build: draw.wide,
    description: "a passage from left to right, with the fire behind the person; by default 1000x5",
    defaultSize: () => [MAX_JUDGE_SIDE, 5],
  },
  tall: {
    build: draw.tall,
    description: "a passage from top to bottom, with the fire behind the person; by default 5x1000",
    defaultSize: () => [5, MAX_JUDGE_SIDE],
  },
  rings: { build: draw.rings, description: "nested ring corridors, two cells wide, with doors on alternate sides" },
  lattice: { build: draw.lattice, description: "the hall with a pillar on every second cell of every second row" },
  diagonal: { build: draw.diagonal, description: "diagonal walls with one gap each, and the fire behind the person" },
  caves: { build: draw.caves, description: "irregular caves, with four ways out" },
  winding: { build: draw.winding, description: "the snake, 3 to 12 cells wide, either way round" },
};

export const FAMILIES: readonly Family[] = Object.entries(BY_NAME).map(([name, family]) => ({ name, ...family }));

interface FileOptions {
  format: Format;
  seed: number;
  cases: number;
  size?: Size;
}

/** A file of one family, made one building at a time. */
export function familyChunks(family: Family, { format, seed, cases, size }: FileOptions): Generator<Buffer> {
  const random = randomSource(seed);
  return fileChunks(format, cases, () => {
    const [width, height] = size ?? family.defaultSize?.(random) ?? [MAX_JUDGE_SIDE, MAX_JUDGE_SIDE];
    return family.build(width, height, random);
  });
}
