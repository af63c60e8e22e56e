import type { Kind } from "../results/names.ts";
import type { Listed, ListOptions, Store } from "../store/store.ts";

/** A row of a target's listing. */
export interface Found extends Listed {
  /** What the keys of the target start with. If the target is a file, that is its folder. */
  folder: string;
  kind: Kind;
  /** The user named this very file. */
  isNamed: boolean;
}

/** A file, a folder or a prefix that the user named. */
export interface Target {
  readonly name: string;
  readonly store: Store;
  readonly isLocal: boolean;
  /** The same for a key however the user spelled the target. In a bucket it is the address. */
  absolutePath(key: string): string;
  /** A key as people write it: a path, or an s3:// address. */
  address(key: string): string;
  files(options: ListOptions): AsyncIterable<Found>;
}

/** The targets are beyond what one command can hold in memory. */
export class TooManyFiles extends Error {}
