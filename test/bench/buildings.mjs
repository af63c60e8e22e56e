// Buildings that fit no shortcut, and that `generate` does not draw. Each gives its rows as arrays of characters.
const SIDE = 1000;
const ZIGZAG_SPACING = 6;
// Rocks of this size and number cover half of the floor.
const [MAX_ROCK_SIDE, CELLS_PER_ROCK] = [8, 29];

const drawn = (cellAt) => Array.from({ length: SIDE }, (_, y) => Array.from({ length: SIDE }, (_, x) => cellAt(x, y)));

/** One corridor, five cells wide, that winds between diagonal walls. The fire is behind the person. */
export function zigzag(random) {
  const last = SIDE - 2;
  const rows = drawn((x, y) => {
    if (Math.min(x, y) === 0 || Math.max(x, y) > last) return "#";
    const wall = (x + y) / ZIGZAG_SPACING;
    const isGap = wall % 2 === 1 ? y === 1 || x === last : x === 1 || y === last;
    return Number.isInteger(wall) && !isGap ? "#" : ".";
  });
  rows[last][last + 1] = ".";
  rows[1][1] = "*";
  rows[1][3 + random(3)] = "@";
  return rows;
}

/** Overlapping blocks of rock, the person near the middle, and up to two fires. */
export function rocks(random) {
  const rows = drawn(() => ".");
  for (let count = SIDE ** 2 / CELLS_PER_ROCK; count > 0; count--) {
    const [x, y, width, height] = [random(SIDE), random(SIDE), 1 + random(MAX_ROCK_SIDE), 1 + random(MAX_ROCK_SIDE)];
    for (const row of rows.slice(y, y + height)) row.fill("#", x, x + width);
  }
  for (let fires = random(3); fires > 0; fires--) rows[random(SIDE)][random(SIDE)] = "*";
  const middle = () => 0.4 * SIDE + random(0.2 * SIDE);
  const [x, y] = [middle(), middle()];
  // A start inside a rock would be answered at once.
  rows[y].fill(".", x - MAX_ROCK_SIDE, x + MAX_ROCK_SIDE)[x] = "@";
  return rows;
}

/** A file of buildings that `draw` makes, the same for the same seed. */
export function fileOf(draw, cases, seed) {
  let state = seed + 1;
  const random = (bound) => {
    state = (state * 48_271) % (2 ** 31 - 1);
    return state % bound;
  };
  const building = () => [`${SIDE} ${SIDE}`, ...draw(random).map((row) => row.join(""))];
  return `${[cases, ...Array.from({ length: cases }, building).flat()].join("\n")}\n`;
}
