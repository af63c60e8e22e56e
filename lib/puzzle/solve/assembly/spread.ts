// Moves a front, of the fire or of the person, on by one second.
//
// The search has a byte for each cell, and a front is a run of their addresses in a queue.

/** What a cell's byte holds until someone reaches it. Then it is 0, like a wall. */
export const FREE: u8 = 0x01;
export const FREE_EXIT: u8 = 0x11;

export const ENTRY: usize = 4;

// Indexed by four bits that say which neighbours are free. An entry lists the offsets of those neighbours.
const STEPS = memory.data(16 * 16, 16);
let stepsStride: usize = 0;

/** How many exits the fire and the person have reached in this search. */
export let exitsReached: i32 = 0;

export function prepareSpread(stride: usize): void {
  exitsReached = 0;
  if (stride === stepsStride) return;
  stepsStride = stride;
  for (let free: usize = 0; free < 16; free++) {
    for (let side: usize = 0, at = STEPS + 16 * free; side < 4; side++) {
      store<usize>(at, side === 0 ? 0 - stride : side === 1 ? usize(-1) : side === 2 ? 1 : stride);
      at += ENTRY * ((free >> side) & 1);
    }
  }
}

/** Queues the free neighbours of a front, which must not be empty, and returns the queue's new end. */
export function spread(front: usize, frontEnd: usize, queueEnd: usize, stride: usize, isSteady: bool): usize {
  return isSteady
    ? inline.always(spreadWithBranches(front, frontEnd, queueEnd, stride))
    : inline.always(spreadWithTable(front, frontEnd, queueEnd, stride));
}

/** No branch depends on the walls, so irregular ones cost no more than open floor. */
function spreadWithTable(front: usize, frontEnd: usize, queueEnd: usize, stride: usize): usize {
  let end = queueEnd;
  let entry = front;
  do {
    const left = load<usize>(entry) - 1;
    const above = left - stride;
    const below = left + stride;
    // One bit for each free neighbour, and four bits higher one for each that is an exit.
    const around =
      u32(load<u8>(above, 1)) + 2 * u32(load<u8>(left)) + 4 * (u32(load<u8>(left, 2)) + 2 * u32(load<u8>(below, 1)));
    store<u8>(above, 0, 1);
    store<u8>(left, 0);
    store<u8>(left, 0, 2);
    store<u8>(below, 0, 1);
    const free = around & 15;
    v128.store(end, i32x4.add(v128.load32_splat(entry), v128.load(free << 4, STEPS)));
    end += ENTRY * popcnt(free);
    if (around > 15) exitsReached += popcnt(around >> 4);
    entry += ENTRY;
  } while (entry < frontEnd);
  return end;
}

/** The faster loop where the processor can predict its branches. */
function spreadWithBranches(front: usize, frontEnd: usize, queueEnd: usize, stride: usize): usize {
  let exits = 0;
  let end = queueEnd;
  let entry = front;
  do {
    const cell = load<usize>(entry);
    const above = load<u8>(cell - stride);
    if (above) end = enter(end, cell - stride);
    const left = load<u8>(cell - 1);
    if (left) end = enter(end, cell - 1);
    const right = load<u8>(cell + 1);
    if (right) end = enter(end, cell + 1);
    const below = load<u8>(cell + stride);
    if (below) end = enter(end, cell + stride);
    exits += (i32(above) + left + right + below) >> 4;
    entry += ENTRY;
  } while (entry < frontEnd);
  exitsReached += exits;
  return end;
}

function enter(end: usize, cell: usize): usize {
  store<u8>(cell, 0);
  store<usize>(end, cell);
  return end + ENTRY;
}
