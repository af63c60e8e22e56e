// A tile is 8 × 8 cells in one 64-bit word, a byte per row, so a few shifts move every cell in it one step.
// A front is a list of entries: the address of a tile, and the cells in it that were reached in the last second.

/** Offsets within a tile: cells that nobody has reached, cells about to be reached, and cells on the edge. */
export const FREE: usize = 0;
export const REACHED: usize = 8;
export const EXITS: usize = 16;
export const TILE: usize = 24;

/** Offsets within an entry, after the tile's address. */
export const CELLS: usize = 4;
export const ENTRY: usize = 12;

export const LEFT: u64 = 0x0101010101010101;
export const RIGHT: u64 = LEFT << 7;
export const TOP: u64 = 0xff;
export const BOTTOM: u64 = TOP << 56;

export function neighboursInTile(cells: u64): u64 {
  return ((cells & ~RIGHT) << 1) | ((cells & ~LEFT) >> 1) | (cells << 8) | (cells >> 8);
}

/** Always writes, but only keeps an entry that has cells: a branch here could not be predicted. */
export function append(end: usize, tile: usize, cells: u64): usize {
  store<usize>(end, tile);
  store<u64>(end, cells, CELLS);
  return end + ENTRY * usize(cells !== 0);
}

/** Reads a tile from a plane. */
export function gather(at: usize, rowBytes: usize): u64 {
  const lower = at + 4 * rowBytes;
  return gatherHalf(at, rowBytes) | (gatherHalf(lower, rowBytes) << 32);
}

function gatherHalf(at: usize, rowBytes: usize): u64 {
  const third = at + 2 * rowBytes;
  return (
    u64(load<u8>(at)) |
    (u64(load<u8>(at + rowBytes)) << 8) |
    (u64(load<u8>(third)) << 16) |
    (u64(load<u8>(third + rowBytes)) << 24)
  );
}
