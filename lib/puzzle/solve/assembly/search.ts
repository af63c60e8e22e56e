// One breadth-first search for the fire and the person, in which a cell belongs to whoever reaches it first.
// The fire moves first, so it wins a tie. It need not enter the person's cells: whatever it could reach through
// one of them, the person reaches sooner.
import { FLOOR, IMPOSSIBLE, personX, personY, planeBytes, reserve, rowBytes, scratch } from "./building";
import { ENTRY, exitsReached, FREE, FREE_EXIT, prepareSpread, spread } from "./spread";

// A multiple of the usual periods of a front in a regular corridor, so that each round there takes as many cells.
const ROUND_SECONDS = 24;

// The queue holds the fire's front, then the person's.
let queue: usize = 0;
let personFront: usize = 0;
let queueEnd: usize = 0;
/** How much of the queue the last round has read. */
let roundBytes: usize = 0;

/** The escape time from a box of the building, whose `left` is a multiple of 8. The person is inside its edge. */
export function searchBox(left: i32, top: i32, columns: i32, rows: i32): i32 {
  // A row of walls above and below, and a wall after each row, so that no step needs a bounds check.
  const stride = usize(columns + 1);
  const cells = scratch() + stride;
  const cellsEnd = cells + usize(rows) * stride;
  queue = (cellsEnd + stride + 31) & ~15;
  reserve(queue + ENTRY * usize(columns * rows + 4));

  personFront = queue;
  for (let y = 0; y < rows; y++) {
    unpackRow(FLOOR + (top + y) * rowBytes + (left >> 3), columns, cells + usize(y) * stride);
  }
  memory.fill(cells - stride, 0, stride);
  memory.fill(cellsEnd, 0, stride);
  const exits =
    markExits(cells, 1, columns) +
    markExits(cellsEnd - stride, 1, columns) +
    markExits(cells + stride, stride, rows - 2) +
    markExits(cells + 2 * stride - 2, stride, rows - 2);

  const start = cells + usize(personY - top) * stride + usize(personX - left);
  store<u8>(start, 0);
  store<usize>(personFront, start);
  queueEnd = personFront + ENTRY;
  prepareSpread(stride);
  return race(stride, exits);
}

/** Turns a row's floor bits into bytes, and queues its fires. */
function unpackRow(bits: usize, columns: i32, row: usize): void {
  const fireBits = bits + planeBytes;
  const bitOfLane = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  const byteOfLane = i8x16(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
  for (let x = 0; x < columns; x += 16) {
    const floor = v128.and(i8x16.swizzle(v128.load32_zero(bits + (x >> 3)), byteOfLane), bitOfLane);
    v128.store(row + x, i8x16.min_u(floor, i8x16.splat(FREE)));
  }
  store<u8>(row + columns, 0);
  for (let x = 0; x < columns; x += 64) {
    let fires = load<u64>(fireBits + (x >> 3)) & (u64(-1) >> max(0, x + 64 - columns));
    for (; fires; fires &= fires - 1, personFront += ENTRY) store<usize>(personFront, row + x + usize(ctz(fires)));
  }
}

/** Marks the free ones among `count` cells of the edge, and returns their number. */
function markExits(first: usize, step: usize, count: i32): i32 {
  let exits = 0;
  for (let cell = first, left = count; left > 0; cell += step, left--) {
    const free = load<u8>(cell);
    store<u8>(cell, free * FREE_EXIT);
    exits += free;
  }
  return exits;
}

/** The race ends when the person is out, or when no exit or no place for the person is left. */
function race(stride: usize, exits: i32): i32 {
  let isSteady = false;
  for (let time = 1; exitsReached < exits && queueEnd > personFront; time += ROUND_SECONDS) {
    const lastRoundBytes = roundBytes;
    // Through a table, since the compiler would otherwise merge both loops into this one and run out of registers.
    const playRound = isSteady ? steadyRound : changingRound;
    const second = playRound(stride);
    if (second) return time + second;
    isSteady = roundBytes === lastRoundBytes;
  }
  return IMPOSSIBLE;
}

const steadyRound = (stride: usize): i32 => inline.always(round(stride, true));
const changingRound = (stride: usize): i32 => inline.always(round(stride, false));

/** Returns the second of this round in which the person reaches an exit, or 0. */
function round(stride: usize, isSteady: bool): i32 {
  let fire = queue;
  let person = personFront;
  let end = queueEnd;
  let second = 1;
  do {
    const nextFire = end;
    const nextPerson = fire < person ? inline.always(spread(fire, person, end, stride, isSteady)) : end;
    const burntExits = exitsReached;
    end = inline.always(spread(person, nextFire, nextPerson, stride, isSteady));
    if (exitsReached > burntExits) return second;
    fire = nextFire;
    person = nextPerson;
  } while (end > person && ++second <= ROUND_SECONDS);
  // Moving the queue back to its start keeps it in the cache.
  roundBytes = fire - queue;
  memory.copy(queue, fire, end - fire);
  personFront = person - roundBytes;
  queueEnd = end - roundBytes;
  return 0;
}
