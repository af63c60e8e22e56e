// The drawings behind `generate --family`. The benchmark runs on them, so a change to what one draws, or to the order
// in which it takes random numbers, makes earlier measurements incomparable.
import type { Building } from "../../puzzle/building.ts";
import { MAX_JUDGE_SIDE } from "../../puzzle/limits.ts";
import * as layouts from "./layouts.ts";
import { FIRE, FLOOR, Plan, WALL } from "./plan.ts";
import { between, type Random } from "./random.ts";
import { transposed } from "./symmetry.ts";

const RING_SPACING = 3;
const DIAGONAL_SPACING = 8;
const CAVE_SMOOTHINGS = 3;
const CAVE_ENTRANCE = 12;

export type Draw = (width: number, height: number, random: Random) => Building;

export const open: Draw = (width, height, random) => withPersonAndFires(new Plan(width, height), 1, 4, random);

export const rubble: Draw = (width, height, random) =>
  withPersonAndFires(new Plan(width, height).sprinkle(WALL, 300, random), 1, 4, random);

export const tiny: Draw = (width, height, random) =>
  withPersonAndFires(new Plan(width, height).sprinkle(WALL, 300, random), 0, 3, random);

export const inferno: Draw = (width, height, random) =>
  new Plan(width, height).sprinkle(WALL, 100, random).sprinkle(FIRE, 10, random).placePersonNearMiddle(random);

export const hall: Draw = (width, height, random) => asHall(new Plan(width, height), random);

export const pillars: Draw = (width, height, random) =>
  asHall(new Plan(width, height).sprinkle(WALL, 5, random), random);

export function tooLate(width: number, height: number): Plan {
  const plan = layouts.twinCorridors(width, height).placePerson(2, 1);
  return plan.set((width - 3) | 1, 1, FIRE);
}

/** Puts the person near the middle, and starts from `minFires` to `maxFires` fires at random places. */
function withPersonAndFires(plan: Plan, minFires: number, maxFires: number, random: Random): Plan {
  return plan.placePersonNearMiddle(random).ignite(between(minFires, maxFires, random), random);
}

/** Puts a wall with one door around the plan, and adds the person and up to two fires. */
function asHall(plan: Plan, random: Random): Plan {
  plan.fence().set(0, 1 + random(plan.height - 2), FLOOR);
  return withPersonAndFires(plan, 0, 2, random);
}

export function offices(width: number, height: number, random: Random): Plan {
  const plan = layouts.offices(width, height, random);
  for (const x of [0, width - 1]) plan.set(x, 1 + random(height - 2), FLOOR);
  for (const y of [0, height - 1]) plan.set(1 + random(width - 2), y, FLOOR);
  return withPersonAndFires(plan, 1, 3, random);
}

export function maze(width: number, height: number, random: Random): Plan {
  const odd = (side: number) => layouts.oddCoordinate(side, random);
  const plan = layouts.maze(width, height, random).set(0, odd(height), FLOOR).set(odd(width), 0, FLOOR);
  return withPersonAndFires(plan, 0, 2, random);
}

export function snake(width: number, height: number, random: Random): Plan {
  const plan = new Plan(width, height).fence();
  let y = 2;
  for (; y < height - 2; y += 2) plan.fill(1, y, width - 2, y, WALL).set(y % 4 ? width - 2 : 1, y, FLOOR);
  plan.set(y % 4 ? width - 1 : 0, y - 1, FLOOR).set(1, 1, FIRE);
  return plan.placePerson(2 + random(width - 3), 1);
}

/** This and `tall` do not use `transposed`, which would hold two of the largest buildings in memory. */
export function upright(width: number, height: number, random: Random): Plan {
  const plan = new Plan(width, height).fence();
  let x = 2;
  for (; x < width - 2; x += 2) plan.fill(x, 1, x, height - 2, WALL).set(x, x % 4 ? height - 2 : 1, FLOOR);
  plan.set(x - 1, x % 4 ? height - 1 : 0, FLOOR).set(1, 1, FIRE);
  return plan.placePerson(1, 2 + random(height - 3));
}

/** Digs the corridor from the door inwards, and puts the fire and the person near its inner end. */
export function spiral(width: number, height: number): Plan {
  const plan = new Plan(width, height, WALL).set(0, 1, FLOOR);
  let lastSteps: [number, number][] = Array(6).fill([0, 1]);
  // The innermost turn may touch the one around it. A fire there could cut ahead of the person, so it starts earlier.
  let hasMetItself = false;
  for (let [x, y, dx, dy, turns] = [0, 1, 1, 0, 0]; turns < 2; ) {
    const isWallAhead = (steps: number) => plan.get(x + steps * dx, y + steps * dy) === WALL;
    if (plan.isInner(x + dx, y + dy) && isWallAhead(1) && isWallAhead(2)) {
      [x, y, turns] = [x + dx, y + dy, 0];
      plan.set(x, y, FLOOR);
      if (hasMetItself) continue;
      lastSteps = [...lastSteps.slice(1), [x, y]];
      hasMetItself = plan.get(x - dy, y + dx) === FLOOR;
    } else [dx, dy, turns] = [-dy, dx, turns + 1];
  }
  const [start, , fire] = lastSteps as [[number, number], unknown, [number, number]];
  return plan.set(...fire, FIRE).placePerson(...start);
}

export function comb(width: number, height: number, random: Random): Plan {
  const plan = new Plan(width, height).fence();
  for (let x = 2; x < width - 1; x += 2) plan.fill(x, 2, x, height - 1, WALL);
  plan.set((width - 3) | 1, height - 1, FLOOR);
  return plan.set(1, 1 + random(height - 2), FIRE).placePerson(3, 1);
}

export function wide(width: number, height: number, random: Random): Plan {
  const plan = new Plan(width, height).fence().set(width - 1, 1, FLOOR);
  return plan.set(1, 1, FIRE).placePerson(3 + random(Math.min(width - 4, MAX_JUDGE_SIDE)), 1);
}

export function tall(width: number, height: number, random: Random): Plan {
  const plan = new Plan(width, height).fence().set(1, height - 1, FLOOR);
  return plan.set(1, 1, FIRE).placePerson(1, 3 + random(Math.min(height - 4, MAX_JUDGE_SIDE)));
}

export function rings(width: number, height: number, random: Random): Plan {
  const plan = new Plan(width, height);
  for (let inset = 0; 2 * (inset + RING_SPACING) < Math.min(width, height); inset += RING_SPACING) {
    const x = inset % 2 ? inset : width - 1 - inset;
    plan.fence(inset).set(x, between(inset + 1, height - 2 - inset, random), FLOOR);
  }
  return plan.placePerson(width >> 1, height >> 1);
}

export function lattice(width: number, height: number, random: Random): Plan {
  const plan = new Plan(width, height);
  for (let y = 0; y < height; y += 2) for (let x = 0; x < width; x += 2) plan.set(x, y, WALL);
  return asHall(plan, random);
}

export function diagonal(width: number, height: number, random: Random): Plan {
  const plan = layouts.diagonalWalls(width, height, DIAGONAL_SPACING, (left, right) => between(left, right, random));
  plan.set(width - 1, height - 2, FLOOR);
  return plan.set(1, 1, FIRE).placePerson(3, 3);
}

export function caves(width: number, height: number, random: Random): Plan {
  let plan = new Plan(width, height).sprinkle(WALL, 450, random).fence();
  for (let round = 0; round < CAVE_SMOOTHINGS; round++) plan = smoothed(plan);
  for (const left of [0, 0, width - CAVE_ENTRANCE, width - CAVE_ENTRANCE]) {
    const y = 1 + random(height - 2);
    plan.fill(left, y, left + CAVE_ENTRANCE - 1, y, FLOOR);
  }
  return withPersonAndFires(plan, 0, 2, random);
}

/** An inner cell becomes a wall if most cells of the 3 × 3 block around it are walls, and floor otherwise. */
function smoothed({ width, height, cells }: Plan): Plan {
  const plan = new Plan(width, height).fence();
  const wallsAround = (at: number): number =>
    Number(cells[at - 1] === WALL) + Number(cells[at] === WALL) + Number(cells[at + 1] === WALL);
  for (let y = 1; y < height - 1; y++) {
    for (let at = y * width + 1; at < (y + 1) * width - 1; at++) {
      if (wallsAround(at - width) + wallsAround(at) + wallsAround(at + width) > 4) plan.cells[at] = WALL;
    }
  }
  return plan;
}

export function winding(width: number, height: number, random: Random): Building {
  return random(2) ? windingRows(width, height, random) : transposed(windingRows(height, width, random));
}

function windingRows(width: number, height: number, random: Random): Plan {
  const plan = new Plan(width, height).fence();
  const breadth = 3 + random(10);
  let isRightwards = true;
  for (let y = breadth + 1; y < height - 2; y += breadth + 1) {
    if (isRightwards) plan.fill(1, y, width - 2 - breadth, y, WALL);
    else plan.fill(1 + breadth, y, width - 2, y, WALL);
    isRightwards = !isRightwards;
  }
  plan.set(isRightwards ? width - 1 : 0, height - 2, FLOOR);
  return plan.set(1, 1, FIRE).placePerson(2 + random(width - 3), 1);
}
