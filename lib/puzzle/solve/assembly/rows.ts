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
  const isNarrow = width <= 8 && height >= MIN_ROWS_FOR_PAIRS;
  let y = firstRow;
  let lastRow = y;
  stoppedAt = start;
  do {
    if (isNarrow) y += takePairs(end, y);
    lastRow = isNarrow ? min(y + 2, height) : height;
    y = takeSingleRows(end, y, lastRow);
  } while (y === lastRow && y < height);
  return y - firstRow;
}

/** Returns the row at which it stopped, at most `rowsEnd`. */
function takeSingleRows(end: usize, firstRow: i32, rowsEnd: i32): i32 {
  // Local copies, because the compiled code would read a global again after every store.
  const columns = width;
  const step = rowBytes;
  const toFire = planeBytes;
  const fire = fireSymbol;
  const lastX = (columns - 1) & ~15;
  const inRow = (1 << (columns - lastX)) - 1;
  let row = stoppedAt;
  let y = firstRow;

  for (let rowBits = FLOOR + y * step; y < rowsEnd && row + columns < end; y++, rowBits += step) {
    const next = load<u8>(row + columns) === 0x0a ? row + columns + 1 : afterLineEnd(row + columns, end);
    if (!next) break;
    let clean = 0xffff;
    let bits = rowBits;
    for (let text = row; text < row + lastX; text += 16, bits += 2) {
      clean &= inline.always(packCells(v128.load(text), bits, toFire, fire));
    }
    clean &= inline.always(packCells(v128.load(row + lastX), bits, toFire, fire)) | ~inRow;
    if (clean !== 0xffff && !takePerson(row, y)) break;
    row = next;
  }
  stoppedAt = row;
  return y;
}

/** Two rows of up to eight cells fill one vector. Takes those without a person that end as the first does. */
function takePairs(end: usize, firstRow: i32): i32 {
  const columns = width;
  const toFire = planeBytes;
  const fire = fireSymbol;
  const isCrlf = load<u8>(stoppedAt + columns) === 0x0d;
  const lineEnd = isCrlf ? 0x0a0d : 0x0a;
  const inLineEnd = isCrlf ? 0xffff : 0xff;
  const inRows = 0x101 * ((1 << columns) - 1);
  const step = columns + 1 + i32(isCrlf);
  const most = min(height - firstRow, i32(end - stoppedAt) / step) & ~1;
  if (most === 0) return 0;
  let row = stoppedAt;
  let bits = FLOOR + firstRow;
  const bitsEnd = bits + most;
  let flaws = 0;
  // With a second way out of the loop, V8 would compute the constants above again in each turn.
  do {
    const cells = v128.load64_lane(row + step, v128.load64_zero(row), 1);
    const wrongEnds = (load<i32>(row + columns) ^ lineEnd) | (load<i32>(row + step + columns) ^ lineEnd);
    flaws = (~inline.always(packCells(cells, bits, toFire, fire)) & inRows) | (wrongEnds & inLineEnd);
    row += 2 * step;
    bits += 2;
  } while (!(flaws | i32(bits === bitsEnd)));
  const taken = i32(bits - FLOOR) - firstRow - (flaws ? 2 : 0);
  stoppedAt += taken * step;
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
