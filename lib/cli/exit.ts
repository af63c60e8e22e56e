import { describeError } from "../puzzle/input-error.ts";
import { detailsOf, type Outcome } from "../results/outcome.ts";
import { TooManyFiles } from "../testset/target.ts";
import { ClosedPipe, printError } from "./terminal.ts";

/** Where several apply, the highest is the exit status. */
export const Exit = { ok: 0, badInput: 1, usage: 2, ioError: 3 } as const;

export class UsageError extends Error {}

export function exitFor({ status }: Outcome<string>): number {
  if (status === "failed") return Exit.ioError;
  return ["invalid", "disagrees", "missing", "stale"].includes(status) ? Exit.badInput : Exit.ok;
}

/** Reports what a command threw, and sets the exit status. */
export function endWith(error: Error): void {
  // An interruption has set the status already, and the error only says that the work was stopped.
  if (error instanceof ClosedPipe || Number(process.exitCode) > 128) return;
  const isUsage = error instanceof UsageError || error instanceof TooManyFiles;
  printError(describeError("fire-escape", isUsage ? { code: "usage", message: error.message } : detailsOf(error)));
  process.exitCode = isUsage ? Exit.usage : Exit.ioError;
}
