import { stringify } from "csv-stringify/sync";
import { printable } from "../../../io/text/quoting.ts";
import type { Result } from "../result.ts";
import { firstFailure, reasonOf } from "./wording.ts";

const COLUMNS = "solution language verdict passed total seconds megabytes failed_test mistakes hint error student";

export function toCsv(results: Result[], tests: string[]): string {
  const rows = results.map((result) => {
    const { solution, language, verdict, passed, total, seconds, megabytes, mistakes, hint } = result;
    return [
      ...[solution, language, verdict, passed, total, seconds, megabytes, firstFailure(result)?.input],
      ...[mistakes?.join(" "), hint, result.error?.message, result.student],
      ...tests.map((_, index) => result.tests[index]?.verdict),
      reasonOf(result),
    ];
  });
  return stringify([[...COLUMNS.split(" "), ...tests, "reason"], ...rows], {
    // Without it Excel reads Korean names in the system's code page.
    bom: true,
    escape_formulas: true,
    // Where the separator is a semicolon, one inside a name would start a new cell.
    quoted_match: /[;\s]/,
    record_delimiter: "windows",
    cast: { string: printable },
  });
}
