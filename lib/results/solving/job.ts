import type { Bytes } from "../../io/streams/bytes.ts";
import type { ErrorDetails } from "../../puzzle/input-error.ts";
import type { Entry } from "../../store/store.ts";

/** One version of an input that needs a result. */
export interface Job {
  readonly input: Entry;
  /** Someone else's answers, which are to be compared in place of writing any. */
  readonly theirAnswers: Entry | undefined;
  /** The most bytes that the input may have, also once unpacked. */
  readonly limit?: number | undefined;
  /** The most bytes that it may unpack to while other inputs are being read. */
  readonly share?: number | undefined;
  /** Is given the paths of all members of a zip, once its directory has been read. */
  readonly onArchive?: ((members: string[]) => void) | undefined;
  writeAnswers(body: Bytes): Promise<void>;
}

export interface Refusal {
  error: ErrorDetails;
  errorFile: string;
  /** The limit on the input's size, if that is the only cause. */
  limit?: number | undefined;
}

export type Finding = { status: "solved" | "agrees"; cases?: number } | { status: "skipped" } | Refusal;
