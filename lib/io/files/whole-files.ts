import { linkSync, mkdirSync, renameSync, rmSync, unlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { codeOf, ifPresent } from "../system-error.ts";
import { isFolder, nearestExisting, realPath } from "./paths.ts";
import { removeAbandoned, uniqueName } from "./temporary-names.ts";

/** The leading dot keeps a temporary output from being taken for a test. */
export const TEMPORARY_PREFIX = ".fire-escape-temporary-";
const RENAME_PAUSES_MS = [10, 30, 100, 300, 1000];
const tidiedFolders = new Set<string>();

/** A file or a folder that is built out of sight, on the same disk as its target, and then renamed. */
export class TemporaryOutput {
  /** Links are resolved, because a rename would replace the link itself. */
  readonly target: string;
  /** Private to the user. `discard` removes it with all that it holds. */
  readonly folder: string;
  /** Where to build. It ends in the target's own names, so a name that the file system refuses fails here already. */
  readonly path: string;

  constructor(target: string) {
    this.target = realPath(target);
    const parent = isFolder(this.target) ? this.target : nearestExisting(dirname(this.target));
    if (!tidiedFolders.has(parent)) removeAbandoned(parent, TEMPORARY_PREFIX);
    tidiedFolders.add(parent);
    this.folder = join(parent, uniqueName(TEMPORARY_PREFIX));
    this.path = join(this.folder, "new", relative(parent, this.target));
    mkdirSync(this.folder, 0o700);
    try {
      mkdirSync(dirname(this.path), { recursive: true });
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  /** Missing folders are made only now, so that a failure before this leaves none behind. */
  publish({ replace }: { replace: boolean }): void {
    mkdirSync(dirname(this.target), { recursive: true });
    (replace ? renameWhenFree : moveWithoutReplacing)(this.path, this.target);
  }

  discard(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export function moveWithoutReplacing(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch (error) {
    if (codeOf(error) === "EEXIST") throw error;
    // Some file systems have no hard links.
    renameWhenFree(from, to);
    return;
  }
  ifPresent(() => unlinkSync(from));
}

/**
 * Windows refuses a rename for as long as a virus scanner or an editor has either file open. `check` runs before each
 * try, which no library allows: that editor may have saved the file.
 */
export function renameWhenFree(from: string, to: string, check?: () => void): void {
  for (const pause of [...RENAME_PAUSES_MS, undefined]) {
    check?.();
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!pause || (codeOf(error) !== "EPERM" && codeOf(error) !== "EBUSY")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}
