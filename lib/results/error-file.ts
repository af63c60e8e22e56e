import { collect } from "../io/streams/bytes.ts";
import type { ErrorDetails } from "../puzzle/input-error.ts";
import { baseName } from "../store/keys.ts";
import type { Entry } from "../store/store.ts";
import { isArchive } from "./names.ts";
import { describeErrorIn } from "./outcome.ts";
import type { Refusal } from "./solving/job.ts";

// Error files that are already stored are known by this line, so it can never change.
const SIGNATURE = "-- written by fire-escape, which removes this file once the fault is mended";

/** `errors` is not empty. The file names the input by its base name, so that it stays true when the folder moves. */
export function refusalOf(inputKey: string, errors: ErrorDetails[]): Refusal {
  const invalid = errors.find(({ code }) => code !== "mismatch");
  const paragraphs = errors.map((error) => `${describeErrorIn(baseName(inputKey), error)}\n  code: ${error.code}\n`);
  return {
    error: invalid ?? (errors[0] as ErrorDetails),
    errorFile: [...paragraphs, `${SIGNATURE}\n`].join("\n"),
  };
}

/** The error in a stamp, with its excerpt and its fix, for which only the error file has room. */
export function storedError(error: ErrorDetails, errorFile: string): ErrorDetails {
  const paragraph = errorFile.split("\n\n").find((text) => text.endsWith(`\n  code: ${error.code}`));
  const lines = paragraph?.split("\n").slice(1, -1) ?? [];
  const excerpt = lines.filter((line) => line.startsWith("    ")).map((line) => line.slice(4));
  const fix = lines.find((line) => !line.startsWith("    "))?.slice(2);
  return { ...error, ...(excerpt.length > 0 && { excerpt: excerpt.join("\n") }), ...(fix && { fix }) };
}

/** Names --force where it would replace the answers that differ: text, which a case shows, and not in a zip. */
export function withForceHint(inputKey: string, error: ErrorDetails): ErrorDetails {
  if (error.code !== "mismatch" || error.case === undefined || isArchive(inputKey)) return error;
  return { ...error, fix: 'If those answers are only out of date, replace them with "fire-escape run --force".' };
}

export async function isSigned(file: Entry): Promise<boolean> {
  if (file.size < SIGNATURE.length) return false;
  // With room for line ends that a transfer has converted or added.
  const tail = await collect(file.read({ start: Math.max(0, file.size - SIGNATURE.length - 8), end: file.size }));
  return tail.toString("latin1").trimEnd().endsWith(SIGNATURE);
}
