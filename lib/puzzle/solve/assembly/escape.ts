// Chooses how to answer. Every shortcut is exact: where its argument does not hold, it leaves the case undecided.
import { height, IMPOSSIBLE, personX, personY, UNDECIDED, width } from "./building";
import { crossOpenFloor } from "./open-floor";
import { searchRooms } from "./room-search";
import { searchBox } from "./search";
import { crossSmallRoom, SMALL_SIDE } from "./small-room";

const RADIUS = 24;
// With smaller rooms than this, the search from cell to cell is faster.
const CELLS_PER_ROOM = 32;
// With rooms as large as this, the search takes less time than handing the building to another thread.
const CELLS_PER_ROOM_AT_ONCE = 256;

/**
 * Searches a box around the person as if it were the whole building.
 *
 * Fire from outside a box only adds danger, so a person who cannot leave the box cannot leave the building.
 * In t seconds the person and a fire together cover 2t cells, so an escape within half the radius stands too.
 */
function searchNearby(): i32 {
  const left = max(0, personX - RADIUS) & ~7;
  const top = max(0, personY - RADIUS);
  const columns = min(width, personX + RADIUS + 1) - left;
  const rows = min(height, personY + RADIUS + 1) - top;
  // An attempt that fails must stay a small part of the whole search.
  if (columns * rows * 16 > width * height) return UNDECIDED;
  const time = searchBox(left, top, columns, rows);
  return time === IMPOSSIBLE || 2 * time <= RADIUS ? time : UNDECIDED;
}

/** The answer if a shortcut gives it, else UNDECIDED. */
export function tryShortcuts(): i32 {
  if (personX === 0 || personY === 0 || personX === width - 1 || personY === height - 1) return 1;
  if (max(width, height) <= SMALL_SIDE) return crossSmallRoom();
  let time = searchNearby();
  if (time === UNDECIDED) time = searchRooms(CELLS_PER_ROOM_AT_ONCE);
  return time === UNDECIDED ? crossOpenFloor() : time;
}

/** The person must not be on the edge. */
export function searchAll(): i32 {
  const time = searchRooms(CELLS_PER_ROOM);
  return time === UNDECIDED ? searchBox(0, 0, width, height) : time;
}

/** For a small case, where a second attempt with rooms would cost more than it can save. */
export function escapeTime(): i32 {
  const time = tryShortcuts();
  return time === UNDECIDED ? searchBox(0, 0, width, height) : time;
}
