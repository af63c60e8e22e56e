import type { Bytes, Range } from "../io/streams/bytes.ts";
import type { StoreError } from "./errors.ts";
import type { Stamp } from "./stamp.ts";

export interface Content {
  readonly size: number;
  /** Stops `read` at its next chunk. A reader that unpacks the chunks, which may grow a thousandfold, checks it too. */
  readonly signal?: AbortSignal | undefined;
  read(): Bytes;
}

/** One version of a file or object. Reading it throws `PreconditionFailed` once the key holds another. */
export interface Entry extends Content {
  readonly key: string;
  readonly version: string;
  read(range?: Range): Bytes;
}

export interface StoredResult extends Entry {
  /** Absent if fire-escape did not write this very content. */
  readonly stamp: Stamp | undefined;
}

/** A key, or a place whose keys could not be listed. */
export interface Listed {
  key: string;
  error?: StoreError | undefined;
  version?: string | undefined;
  /** When it last changed, by the clock of the server or the disk. */
  modifiedMs?: number | undefined;
}

export interface ListOptions {
  /** Only what lies in the folder itself. A folder in it is listed as a key that ends in `/`. */
  shallow?: boolean | undefined;
  /** Give each key's version and time even where that takes a stat. */
  versions?: boolean | undefined;
}

export interface StatOptions {
  /** Throw `dangling-link` for one, in place of taking it for absent. */
  danglingLinks?: boolean;
}

/** Where inputs and results live. Keys are paths with `/` between their segments. Methods do not use `this`. */
export interface Store {
  /** How many inputs to have in work at once. */
  readonly concurrency: number;
  stat(key: string, options?: StatOptions): Promise<Entry | undefined>;
  statResult(key: string): Promise<StoredResult | undefined>;
  /**
   * Every key below `folder`, which is empty or ends in `/`. In a bucket, any start of a key will do. Hidden keys may be
   * left out. A dangling link comes with an error, and a link to a folder that is not entered as a key that ends in `/`.
   */
  list(folder: string, options?: ListOptions): AsyncIterable<Listed>;
  /**
   * Makes `body` appear whole or not at all, provided that the key still holds `replacing`, or nothing without it.
   * What reading `body` throws is passed on.
   */
  write(key: string, body: Bytes, stamp: Stamp, replacing: StoredResult | undefined): Promise<void>;
  /** Removes the result, provided that its key still holds it. */
  remove(result: StoredResult): Promise<void>;
}
