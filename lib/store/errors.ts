import { IoError } from "../io/system-error.ts";

const MAX_TRIES = 3;

/** A key no longer holds what was seen there, so the state must be read again. */
export class PreconditionFailed extends Error {
  override readonly name = "PreconditionFailed";
}

type StoreErrorCode = "outage" | "unsettled" | "stopped" | "archived" | "name-taken" | "bad-name" | "dangling-link";

export function isRetryable(code: string): boolean {
  return code === "outage" || code === "unsettled" || code === "stopped";
}

/** An I/O error, or another reason why the store cannot serve an input. */
export class StoreError extends IoError {
  override readonly name = "StoreError";
  readonly code: StoreErrorCode;

  constructor(code: StoreErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The credentials do not reach this key. */
export class AccessDenied extends StoreError {}

/** For a key that is only a guess. It may be too long for a name, or lie outside the prefix that may be read. */
export function ignoreOutOfReach(error: unknown): undefined {
  const isOutOfReach = error instanceof AccessDenied || (error instanceof StoreError && error.code === "bad-name");
  if (!isOutOfReach) throw error;
}

/** Calls `read` again if a file is replaced while it is being read. */
export async function retryIfChanged<Result>(read: () => Promise<Result>): Promise<Result> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof PreconditionFailed)) throw error;
    }
  }
  throw keptChanging();
}

export function keptChanging(): StoreError {
  return new StoreError("unsettled", "the input or its answers kept changing during the work");
}

export function throwIfStopped(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new StoreError("stopped", `stopped early: ${signal.reason}`);
}
