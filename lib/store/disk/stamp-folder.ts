// The hidden folder beside the results. A result's stamp is filed there under the hash of its name, and starts with
// the digest of its content, so an edited result has none.
import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { removeAbandoned, uniqueName } from "../../io/files/temporary-names.ts";
import { renameWhenFree } from "../../io/files/whole-files.ts";
import { codeOf, ifPresent, isMissing } from "../../io/system-error.ts";
import { StoreError } from "../errors.ts";
import { folderOf } from "../keys.ts";
import { decodeStamp, encodeStamp, nameHash, type Stamp } from "../stamp.ts";
import { statsOf } from "./entry.ts";

const TEMPORARY_PREFIX = "draft-";

export interface StampedContent {
  digest: string;
  stamp: Stamp;
}

export function stampFolderOf(resultPath: string): string {
  return `${folderOf(resultPath)}.fire-escape`;
}

/**
 * The stamps of one result: the committed one, and a pending one for each write that is under way or was killed.
 * At every moment, also after a kill, a result of ours has one of them.
 *
 * There is no lock, which a killed run would leave behind. A writer cancels the others by removing the temporary files
 * that they are about to rename. Of two writers at least one sees the other, because each puts a file into `pending/`
 * before it lists that folder.
 */
export class StampFiles {
  readonly #hash: string;
  readonly #folder: string;
  readonly #committed: string;
  // A folder of their own, so that listing them takes no longer beside a million results.
  readonly #pendingFolder: string;
  readonly #writer = uniqueName(TEMPORARY_PREFIX);

  constructor(resultPath: string) {
    this.#hash = nameHash(resultPath);
    this.#folder = stampFolderOf(resultPath);
    this.#committed = `${this.#folder}/${this.#hash}`;
    this.#pendingFolder = `${this.#folder}/pending`;
  }

  read(digest: string): Stamp | undefined {
    const stamp = stampIn(this.#committed, digest);
    if (stamp) return stamp;
    // Pending first, then committed once more, so that a stamp that is committed meanwhile is not missed.
    const pending = this.#listPending().writers.map((writer) => this.#pendingPath(writer));
    const paths = [...pending, this.#earlierPendingPath(digest), this.#committed];
    return paths.map((path) => stampIn(path, digest)).find(Boolean);
  }

  /** Where to write the result's content. A new result's is in `pending/`, since `create` may put nothing else there. */
  temporaryPath(isNew: boolean): string {
    return isNew ? `${this.#pendingFolder}/${this.#writer}-${this.#hash}` : `${this.#folder}/${this.#writer}`;
  }

  /** Runs `open`, which creates a file in one of the two folders. They are made if they are missing. */
  inFolders<Result>(open: () => Result): Result {
    removeAtExit(this.#pendingFolder);
    try {
      return open();
    } catch (error) {
      if (!isMissing(error)) throw error;
      // Only in a new folder, because some teams commit their stamps.
      if (createFolder(this.#folder)) writeFileSync(`${this.#folder}/.gitignore`, "*\n");
      createFolder(this.#pendingFolder);
      return open();
    }
  }

  /** Lets `change` create the result. A name that never had a stamp has none to lose, so its first is committed at once. */
  create(next: StampedContent, change: () => void): void {
    if (this.#commitFirst(lineOf(next))) change();
    else this.update(next, undefined, change);
  }

  /** Lets `change` replace or remove the result. `replaced` is the digest of the result before it. */
  update(next: StampedContent | undefined, replaced: string | undefined, change: () => void): void {
    const pending = this.#pendingPath(this.#writer);
    let others: string[];
    try {
      // A removal commits an empty stamp. Deleting the committed one could not be cancelled.
      this.inFolders(() => writeFileSync(pending, next ? lineOf(next) : ""));
      // Once a committed stamp exists, `create` takes its short way only for a writer that the listing below shows.
      this.#commitFirst("");
      const { writers, newResults } = this.#listPending();
      others = writers.filter((other) => other !== this.#writer);
      // From here on no other writer can put its result in place.
      for (const other of others) rmSync(`${this.#folder}/${other}`, { force: true });
      for (const path of newResults) if (path !== this.temporaryPath(true)) rmSync(path, { force: true });
      change();
    } catch (error) {
      rmSync(pending, { force: true });
      throw error;
    }
    // Only now, since one of these may have been the stamp of the result before. None can then be committed over ours.
    for (const other of others) rmSync(this.#pendingPath(other), { force: true });
    if (replaced) rmSync(this.#earlierPendingPath(replaced), { force: true });
    ifPresent(() => renameWhenFree(pending, this.#committed));
  }

  /** False if the name has had a stamp already. */
  #commitFirst(line: string): boolean {
    try {
      writeFileSync(this.#committed, line, { encoding: "utf8", flag: "wx" });
      return true;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
      return false;
    }
  }

  /** Who has a pending stamp for this result, and the temporary files of those who are creating it. */
  #listPending(): { writers: string[]; newResults: string[] } {
    const names = ifPresent(() => readdirSync(this.#pendingFolder)) ?? [];
    return {
      writers: names
        .filter((name) => name.startsWith(`${this.#hash}-`))
        .map((name) => name.slice(this.#hash.length + 1)),
      newResults: names
        .filter((name) => name.endsWith(`-${this.#hash}`))
        .map((name) => `${this.#pendingFolder}/${name}`),
    };
  }

  #pendingPath(writer: string): string {
    return `${this.#pendingFolder}/${this.#hash}-${writer}`;
  }

  /** Where a killed run of the first release left its pending stamp. */
  #earlierPendingPath(digest: string): string {
    return `${this.#committed}-${digest}`;
  }
}

/** Removes the temporary files of killed runs. A live writer on another machine that loses its file starts again. */
export function removeAbandonedFiles(stampFolder: string): void {
  for (const folder of [stampFolder, `${stampFolder}/pending`]) removeAbandoned(folder, TEMPORARY_PREFIX);
}

/** False if it was there already. */
function createFolder(path: string): boolean {
  try {
    mkdirSync(path);
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    if (statsOf(path)?.isDirectory() === false) {
      throw new StoreError("name-taken", `${path} must be a folder, for the stamps; remove it`);
    }
    return false;
  }
}

function lineOf({ digest, stamp }: StampedContent): string {
  return `${digest} ${encodeStamp(stamp)}\n`;
}

function stampIn(path: string, digest: string): Stamp | undefined {
  const [stamped, stamp = ""] = ifPresent(() => readFileSync(path, "utf8"))?.split(/\s/) ?? [];
  return stamped === digest ? decodeStamp(stamp) : undefined;
}

const pendingFolders = new Set<string>();

/** Not after each write, which would take as long again as writing the stamp. */
function removeAtExit(pendingFolder: string): void {
  if (pendingFolders.size === 0) process.once("exit", removePendingFolders);
  pendingFolders.add(pendingFolder);
}

function removePendingFolders(): void {
  for (const folder of pendingFolders) {
    try {
      rmdirSync(folder);
    } catch {
      // It holds a stamp of another run, or that run has removed it.
    }
  }
}
