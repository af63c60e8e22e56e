import type { Outcome } from "../pipeline/outcome.ts";

/** Where several apply, the highest is the exit status. */
export const Exit = { ok: 0, faultyInput: 1, usage: 2, outsideFault: 3 } as const;

export class UsageError extends Error {}

export function exitFor({ status }: Outcome<string>): number {
  if (status === "failed") return Exit.outsideFault;
  return status === "invalid" || status === "disagrees" ? Exit.faultyInput : Exit.ok;
}
