// Checks clean rows sixteen cells at a time and packs them into the planes. Whatever is not clean is left
// untouched for the parser, which handles every other form and reports the errors.
import { FLOOR, height, personX, planeBytes, rowBytes, setCell, setPerson, width } from "./building";

// With fewer rows, pairs save less time than it takes to prepare them.
const MIN_ROWS_FOR_PAIRS = 64;

let personSymbol: i32 = -1;
let fireSymbol: i32 = -1;

/** Where the last call stopped. */
export let stoppedAt: usize = 0;

export function stopAt(position: usize): void {
  stoppedAt = position;
}

/** With -1 for both, only rows of walls and floor are clean. */
export function setSymbols(person: i32, fire: i32): void {
  personSymbol = person;
  fireSymbol = fire;
}

/** The position after the LF or CRLF at `at`, or 0 if neither stands there. */
export function afterLineEnd(at: usize, end: usize): usize {
  const feed = at + usize(load<u8>(at) === 0x0d);
  return feed < end && load<u8>(feed) === 0x0a ? feed + 1 : 0;
}

/** Packs sixteen cells, and returns a bit for each that is wall, floor or fire. */
function packCells(cells: v128, floorBits: usize, toFire: i32, fire: i32): i32 {
  const isFloor = i8x16.eq(cells, i8x16.splat(0x2e));
  const isFire = v128.and(i8x16.eq(cells, i8x16.splat(i8(fire))), i32x4.splat(~fire >> 31));
  store<u16>(floorBits, i8x16.bitmask(isFloor));
  store<u16>(floorBits + toFire, i8x16.bitmask(isFire));
  return i8x16.bitmask(v128.or(v128.or(isFloor, isFire), i8x16.eq(cells, i8x16.splat(0x23))));
}

/** For a row with other cells than wall, floor and fire. True if the only such cell is the building's first person. */
function takePerson(row: usize, y: i32): bool {
  const bits = FLOOR + y * rowBytes;
  let found = -1;
  for (let x = 0; x < width; x += 16) {
    const at = bits + (x >> 3);
    const others = ~packCells(v128.load(row + x), at, planeBytes, fireSymbol) & ((1 << min(width - x, 16)) - 1);
    if (!others) continue;
    if (found >= 0 || others & (others - 1)) return false;
    found = x + ctz(others);
    store<u16>(at, i32(load<u16>(at)) | others);
  }
  if (personX >= 0 || i32(load<u8>(row + found)) !== personSymbol) return false;
  setPerson(found, y);
  return true;
}

/** Takes the building's rows from `firstRow` on, for as long as they are clean and whole. Returns how many. */
export function takeRows(start: usize, end: usize, firstRow: i32): i32 {
  // Local copies, because the compiled code would read a global again after every store.
  const columns = width;
  const rows = height;
  const toFire = planeBytes;
  const fire = fireSymbol;
  const lastX = (columns - 1) & ~15;
  const inRow = (1 << (columns - lastX)) - 1;
  let row = start;
  let y = firstRow;

  for (; y < rows && row + columns < end; y++) {
    if (columns <= 8 && rows - y > MIN_ROWS_FOR_PAIRS) {
      y += takePairs(row, end, y);
      row = stoppedAt;
    }
    const next = afterLineEnd(row + columns, end);
    if (!next) break;
    let clean = 0xffff;
    let bits = FLOOR + y * rowBytes;
    for (let text = row; text < row + lastX; text += 16, bits += 2) {
      clean &= inline.always(packCells(v128.load(text), bits, toFire, fire));
    }
    clean &= inline.always(packCells(v128.load(row + lastX), bits, toFire, fire)) | ~inRow;
    if (clean !== 0xffff && !takePerson(row, y)) break;
    row = next;
  }
  stoppedAt = row;
  return y - firstRow;
}

/** Takes clean rows of up to eight cells, two in a vector, while they end as the first does. It leaves the last row. */
function takePairs(start: usize, end: usize, firstRow: i32): i32 {
  const columns = width;
  const toFire = planeBytes;
  const fire = fireSymbol;
  const isCrlf = load<u8>(start + columns) === 0x0d;
  const lineEnd = isCrlf ? 0x0a0d : 0x0a;
  const step = columns + 1 + i32(isCrlf);
  const maxRows = min(height - 1 - firstRow, i32(end - start) / step);
  let taken = -2;
  let flaws = 0;
  // With a second way out of the loop, V8 would compute its constants again in each turn.
  do {
    taken += 2;
    const row = start + taken * step;
    const cells = v128.load64_lane(row + step, v128.load64_zero(row), 1);
    const others = ~inline.always(packCells(cells, FLOOR + firstRow + taken, toFire, fire));
    const wrongEnds = (load<i32>(row + columns) ^ lineEnd) | (load<i32>(row + step + columns) ^ lineEnd);
    flaws = (others & (0x101 * ((1 << columns) - 1))) | (wrongEnds & (isCrlf ? 0xffff : 0xff));
  } while (!(flaws | i32(taken + 2 > maxRows)));
  stoppedAt = start + taken * step;
  return taken;
}

/**
 * For a row that is not clean: takes up to `maxCells` walls, floors and fires for (x, y) and on, with any spaces and tabs
 * between them. Returns how many, and stops right after the last.
 */
export function takeCells(start: usize, end: usize, x: i32, y: i32, maxCells: i32): i32 {
  let taken = 0;
  let after = start;
  for (let at = start; at < end && taken < maxCells; at++) {
    const byte = i32(load<u8>(at));
    if (i32(byte === 0x23) | i32(byte === 0x2e) | i32(byte === fireSymbol)) {
      inline.always(setCell(x + taken++, y, byte === 0x2e, byte === fireSymbol));
      after = at + 1;
    } else if (byte !== 0x20 && byte !== 0x09) break;
  }
  stoppedAt = after;
  return taken;
}
