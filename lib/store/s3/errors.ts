import { AccessDenied, PreconditionFailed, StoreError, throwIfStopped } from "../errors.ts";
import { likelyCause, type SdkError } from "./causes.ts";

export function statusOf(error: unknown): number | undefined {
  return (error as SdkError | undefined)?.$metadata?.httpStatusCode;
}

/** True if a condition failed on a second or later try, so that an earlier try may have been carried out. */
export function failedOnRetry(error: unknown): boolean {
  return error instanceof PreconditionFailed && Number((error.cause as SdkError | undefined)?.$metadata?.attempts) > 1;
}

/** What a failed request means. `doing` completes "could not …". */
export function s3Error(error: unknown, doing: string, bucket: string, signal: AbortSignal | undefined): unknown {
  throwIfStopped(signal);
  if (isBug(error)) return error;
  const { name, code, message } = error as SdkError;
  const status = statusOf(error);
  if (name === "InvalidObjectState") {
    return new StoreError("archived", `could not ${doing}: the object is archived; restore it first`);
  }

  // The reply to a HEAD has no body, so the SDK knows no more than its status.
  const said = /^Unknown/.test(name) || /^Unknown/.test(message) ? "" : ` ${name}: ${message}`;
  const reason = status ? `S3 answered ${status}${said}` : withoutPassword(message) || code || name;
  const cause = likelyCause(error as SdkError, bucket);
  const text = `could not ${doing}: ${reason}${cause ? ` (${cause})` : ""}`;
  if (status === 403) return new AccessDenied("outage", text, { cause: error });
  const hasChanged = name !== "NoSuchBucket" && (status === 404 || status === 409 || status === 412);
  return hasChanged ? new PreconditionFailed(text, { cause: error }) : new StoreError("outage", text, { cause: error });
}

/** Node quotes the whole address of a proxy that refuses a request. */
function withoutPassword(message: string): string {
  return message.replace(/\/\/[^/\s]*@/g, "//");
}

/** Node's own errors have a code, and the SDK marks whatever passed through a request. */
function isBug(error: unknown): boolean {
  const isProgrammingError = [TypeError, RangeError, ReferenceError].some((kind) => error instanceof kind);
  return isProgrammingError && !(error as SdkError).code && !(error as SdkError).$metadata;
}
