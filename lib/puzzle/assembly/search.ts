// One breadth-first search for the fire and the person, in which a cell belongs to whoever reaches it first.
// The fire moves first, so it wins a tie. It need not enter the person's cells: whatever it could reach through
// one of them, the person reaches sooner.
import { FLOOR, IMPOSSIBLE, personX, personY, planeBytes, reserve, rowBytes } from "./building";
import { exitsReached, NARROW, resetExits, spread } from "./spread";
import { append, ENTRY, EXITS, FREE, gather, LEFT, REACHED, TILE, TOP } from "./tiles";

/** The escape time from a box of the building, whose `left` is a multiple of 8. The person is inside its edge. */
export function searchBox(left: i32, top: i32, columns: i32, rows: i32): i32 {
  const across = usize(columns + 7) >> 3;
  const down = usize(rows + 7) >> 3;
  // Tiles without free cells surround the box, so that no step needs a bounds check.
  const tileRow = (across + 1) * TILE;
  const border = FLOOR + 2 * planeBytes;
  const tiles = border + tileRow;
  const frontBytes = (across * down + 5 * NARROW + 1) * ENTRY;
  let fire = tiles + (down + 1) * tileRow;
  reserve(fire + 3 * frontBytes + 8 * rowBytes);
  let person = fire + frontBytes;
  let spare = person + frontBytes;
  let fireEnd = fire;
  let exitsLeft = 0;

  for (let tile = border; tile < tiles; tile += TILE) {
    clear(tile);
    clear(tile + (down + 1) * tileRow);
  }
  for (let y = 0; y < rows; y += 8) {
    const inRows = u64(-1) >> (8 * max(0, y + 8 - rows));
    const edgeRows = (y === 0 ? TOP : 0) | (y + 8 >= rows ? TOP << (8 * (rows - 1 - y)) : 0);
    let tile = tiles + usize(y >> 3) * tileRow;
    for (let x = 0; x < columns; x += 8, tile += TILE) {
      const inBox = inRows & (LEFT * (0xff >> max(0, x + 8 - columns)));
      const edge = edgeRows | (x === 0 ? LEFT : 0) | (x + 8 >= columns ? LEFT << (columns - 1 - x) : 0);
      const at = FLOOR + (top + y) * rowBytes + ((left + x) >> 3);
      const free = gather(at, rowBytes) & inBox;
      store<u64>(tile, free, FREE);
      store<u64>(tile, 0, REACHED);
      store<u64>(tile, edge, EXITS);
      exitsLeft += i32(popcnt(free & edge));
      fireEnd = append(fireEnd, tile, gather(at + planeBytes, rowBytes) & inBox);
    }
    clear(tile);
  }

  const startTile = tiles + usize((personY - top) >> 3) * tileRow + usize((personX - left) >> 3) * TILE;
  const start = u64(1) << (8 * ((personY - top) & 7) + (personX & 7));
  store<u64>(startTile, load<u64>(startTile, FREE) ^ start, FREE);
  let personEnd = append(person, startTile, start);

  for (let time = 2; exitsLeft > 0 && personEnd > person; time++) {
    resetExits();
    if (fireEnd > fire) {
      const burnt = fire;
      fireEnd = spread(fire, fireEnd, spare, tileRow);
      fire = spare;
      spare = burnt;
      exitsLeft -= exitsReached;
      resetExits();
    }
    const passed = person;
    personEnd = spread(person, personEnd, spare, tileRow);
    person = spare;
    spare = passed;
    if (exitsReached) return time;
  }
  return IMPOSSIBLE;
}

function clear(tile: usize): void {
  v128.store(tile, i64x2.splat(0));
}
