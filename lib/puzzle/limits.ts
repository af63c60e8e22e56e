import { grouped } from "../io/text/numbers.ts";
import type { Building } from "./building.ts";
import type { Format } from "./formats.ts";
import { InputError } from "./input-error.ts";

export const MAX_CELLS = 25_000_000;
export const MAX_TITLE_LINES = 20;
/** For a title line, a number line and a run of white space. */
export const MAX_TEXT_BYTES = 2 ** 20;

// The limits in the puzzle's statement. The solver accepts larger inputs.
export const MAX_JUDGE_SIDE = 1000;
export const MAX_CASES_IN_5427 = 100;

/** The error for case `number` of a file with `cases` cases, if it or the file exceeds a limit of the statement. */
export function limitError(format: Format, building: Building, number: number, cases: number): InputError | undefined {
  const { width, height } = building;
  if (format === "5427" && cases > MAX_CASES_IN_5427) {
    const message = `it holds ${grouped(cases)} cases, and 5427 allows ${MAX_CASES_IN_5427}; split it`;
    return new InputError("not-strict", message);
  }
  if (Math.max(width, height) <= MAX_JUDGE_SIDE) return undefined;
  const message = `a side must be at most ${grouped(MAX_JUDGE_SIDE)}, but the building is ${width} wide and ${height} high`;
  return new InputError("not-strict", message, { case: number });
}
