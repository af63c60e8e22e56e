// Moves a front, of the fire or of the person, on by one second.
import { BOTTOM, CELLS, ENTRY, EXITS, FREE, LEFT, neighboursInTile, REACHED, RIGHT, TILE, TOP } from "./tiles";

/** A front of at most this many entries is taken to be in corridors. */
export const NARROW: usize = 4;

/** Counts up, for the search to read and reset. */
export let exitsReached: i32 = 0;

export function resetExits(): void {
  exitsReached = 0;
}

/** Notes that `cells` are reached, and lists their tile if they are the first in it. */
function reach(end: usize, tile: usize, cells: u64): usize {
  const before = load<u64>(tile, REACHED);
  const fresh = cells & load<u64>(tile, FREE);
  store<u64>(tile, before | fresh, REACHED);
  store<usize>(end, tile);
  return end + ENTRY * (usize(before === 0) & usize(fresh !== 0));
}

/** For wide fronts: no branch depends on the walls, and each tile is listed once. */
function spreadWide(front: usize, frontEnd: usize, next: usize, tileRow: usize): usize {
  let end = next;
  for (let entry = front; entry < frontEnd; entry += ENTRY) {
    const tile = load<usize>(entry);
    const cells = load<u64>(entry, CELLS);
    end = reach(end, tile - tileRow, cells << 56);
    end = reach(end, tile - TILE, (cells & LEFT) << 7);
    end = reach(end, tile, neighboursInTile(cells));
    end = reach(end, tile + TILE, (cells & RIGHT) >> 7);
    end = reach(end, tile + tileRow, cells >> 56);
  }
  for (let entry = next; entry < end; entry += ENTRY) {
    const tile = load<usize>(entry);
    take(entry, tile, load<u64>(tile, REACHED));
    store<u64>(tile, 0, REACHED);
  }
  return end;
}

function take(entry: usize, tile: usize, cells: u64): void {
  store<u64>(entry, cells, CELLS);
  store<u64>(tile, load<u64>(tile, FREE) ^ cells, FREE);
  const exits = cells & load<u64>(tile, EXITS);
  if (exits) exitsReached += i32(popcnt(exits));
}

function claim(end: usize, tile: usize, cells: u64): usize {
  const fresh = cells & load<u64>(tile, FREE);
  if (!fresh) return end;
  store<usize>(end, tile);
  take(end, tile, fresh);
  return end + ENTRY;
}

/** For corridors, where branches are predictable and skip most of the work. A tile may be listed twice. */
function spreadNarrow(front: usize, frontEnd: usize, next: usize, tileRow: usize): usize {
  let end = next;
  for (let entry = front; entry < frontEnd; entry += ENTRY) {
    const tile = load<usize>(entry);
    const cells = load<u64>(entry, CELLS);
    end = claim(end, tile, neighboursInTile(cells));
    if (cells & TOP) end = claim(end, tile - tileRow, cells << 56);
    if (cells & BOTTOM) end = claim(end, tile + tileRow, cells >> 56);
    if (cells & LEFT) end = claim(end, tile - TILE, (cells & LEFT) << 7);
    if (cells & RIGHT) end = claim(end, tile + TILE, (cells & RIGHT) >> 7);
  }
  return end;
}

/** Writes the following front to `next` and returns its end. `tileRow` is the size of a row of tiles. */
export function spread(front: usize, frontEnd: usize, next: usize, tileRow: usize): usize {
  return frontEnd - front <= NARROW * ENTRY
    ? spreadNarrow(front, frontEnd, next, tileRow)
    : spreadWide(front, frontEnd, next, tileRow);
}
