// Kinds of building beyond the eight families, chosen to defeat the kernel's shortcuts.
import { FIRE, FLOOR, families, PERSON, Plan, WALL } from "./generate.mjs";

function transposed(plan) {
  const turned = new Plan(plan.height, plan.width);
  for (let y = 0; y < plan.height; y++) for (let x = 0; x < plan.width; x++) turned.set(y, x, plan.get(x, y));
  return turned;
}

/** A corridor of `width` cells with a door at the far end, and as many cells as a square of side `n`. */
function strip(n, width, random) {
  const length = Math.floor((n * n) / (width + 2));
  const plan = new Plan(length, width + 2).fence().set(length - 1, 1, FLOOR);
  return plan.set(1, 1, FIRE).set(3 + random(n), 1, PERSON);
}

export const shapes = {
  /** One corridor that winds outwards from the middle, with the fire behind the person. */
  spiral(n) {
    const plan = new Plan(n, n, WALL);
    const isWall = (x, y) => x > 0 && y > 0 && x < n - 1 && y < n - 1 && plan.get(x, y) === WALL;
    const way = [[0, 1]];
    plan.set(0, 1, FLOOR);
    for (let [dx, dy, turns] = [1, 0, 0]; turns < 2; ) {
      const [x, y] = way.at(-1);
      if (isWall(x + dx, y + dy) && plan.get(x + 2 * dx, y + 2 * dy) === WALL) {
        plan.set(x + dx, y + dy, FLOOR);
        way.push([x + dx, y + dy]);
        turns = 0;
      } else [dx, dy, turns] = [-dy, dx, turns + 1];
    }
    return plan.set(...way.at(-4), FIRE).set(...way.at(-6), PERSON);
  },
  /** Dead ends off one long corridor, with the door at the end of the last. */
  comb(n, r) {
    const plan = new Plan(n, n).fence();
    for (let x = 2; x < n - 1; x += 2) for (let y = 2; y < n; y++) plan.set(x, y, WALL);
    return plan
      .set((n - 3) | 1, n - 1, FLOOR)
      .set(1, 1 + r(n - 2), FIRE)
      .set(3, 1, PERSON);
  },
  /** The snake on its side, so that each step is in another row. */
  upright: (n, r) => transposed(families.snake(n, r)),
  /** The fire comes down a winding corridor of its own, and reaches the only door one second too late. */
  "too-late"(n) {
    const plan = new Plan(n | 1, n).fence();
    const middle = n >> 1;
    for (let y = 1; y < n - 2; y++) plan.set(middle, y, WALL);
    for (let y = 2; y < n - 2; y += 2) {
      const gap = y % 4 ? middle - 1 : 1;
      for (let x = 1; x < middle; x++) if (x !== gap) plan.set(x, y, WALL).set(2 * middle - x, y, WALL);
    }
    return plan
      .set(middle, n - 1, FLOOR)
      .set(2, 1, PERSON)
      .set(2 * middle - 1, 1, FIRE);
  },
  /** The hall with a few pillars, so that it is no empty room. */
  pillars: (n, r) =>
    new Plan(n, n)
      .sprinkle(WALL, 5, r)
      .fence()
      .set(0, 1 + r(n - 2), FLOOR)
      .placePerson(r)
      .ignite(r(3), r),
  wide: (n, r) => strip(n, 3, r),
  tall: (n, r) => transposed(strip(n, 3, r)),
};
