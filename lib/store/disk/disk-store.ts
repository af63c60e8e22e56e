import { createHash } from "node:crypto";
import { closeSync, existsSync, fstatSync, openSync, rmSync, type Stats, unlinkSync, writeFileSync } from "node:fs";
import { yieldToEventLoop } from "../../io/concurrency/event-loop.ts";
import { moveWithoutReplacing, renameWhenFree } from "../../io/files/whole-files.ts";
import type { Bytes } from "../../io/streams/bytes.ts";
import { PreconditionFailed, throwIfStopped } from "../errors.ts";
import type { Stamp } from "../stamp.ts";
import type { Entry, StatOptions, Store, StoredResult } from "../store.ts";
import { fileEntry, readVersion, spelledAsOnDisk, statsOf, versionOf } from "./entry.ts";
import { diskError } from "./errors.ts";
import { removeAbandonedFiles, type StampedContent, StampFiles, stampFolderOf } from "./stamp-folder.ts";
import { danglingLink, walk } from "./walk.ts";

interface FileResult extends StoredResult {
  /** Of its content, if it has a stamp. */
  readonly digest?: string | undefined;
  /** The key as the disk spells it, if that differs. */
  readonly path?: string;
}

interface DiskOptions {
  signal?: AbortSignal | undefined;
  /** Remove the temporary files of killed runs from each folder with a result. */
  tidy?: boolean;
}

/** The local disk. Keys are paths. */
export function diskStore({ signal, tidy }: DiskOptions = {}): Store {
  /** Saves the stat after a write from reading the result and its stamp back. */
  const justWritten = new Map<string, StampedContent & { stats: Stats; path: string }>();
  const tidied = new Set<string>();

  async function stat(path: string, options?: StatOptions): Promise<Entry | undefined> {
    await yieldToEventLoop();
    throwIfStopped(signal);
    const stats = statsOf(path);
    if (options?.danglingLinks && stats?.isSymbolicLink()) throw danglingLink(path);
    return stats?.isFile() ? fileEntry(path, stats, signal) : undefined;
  }

  async function statResult(path: string): Promise<FileResult | undefined> {
    const stampFolder = stampFolderOf(path);
    if (tidy && !tidied.has(stampFolder)) removeAbandonedFiles(stampFolder);
    tidied.add(stampFolder);
    const stats = statsOf(path);
    const written = justWritten.get(path);
    justWritten.delete(path);
    if (!stats) return undefined;
    const { key, version, size, read } = fileEntry(path, stats, signal);
    // No stamp records the version of a result of ours, so reading one need not wait for the clock.
    const readNow: Entry["read"] = (range) => readVersion(path, stats, range, signal);
    const stamped = (stamp?: Stamp, digest?: string, spelled = path): FileResult => ({
      key,
      version,
      size,
      signal,
      read: stamp ? readNow : read,
      stamp,
      digest,
      path: spelled,
    });
    if (!stats.isFile()) return stamped();
    if (written && isSameFile(written.stats, stats)) return stamped(written.stamp, written.digest, written.path);
    const digest = await digestOf(readNow());
    try {
      let stamp = new StampFiles(path).read(digest);
      const spelled = stamp ? path : spelledAsOnDisk(path);
      if (spelled !== path) stamp = new StampFiles(spelled).read(digest);
      // Another run may have replaced the result and removed this stamp since the digest was taken.
      if (!stamp) throwIfChanged(path, { version });
      return stamped(stamp, stamp && digest, spelled);
    } catch (error) {
      throw diskError(error, `read the stamp of ${path}`);
    }
  }

  async function write(key: string, body: Bytes, stamp: Stamp, replacing: FileResult | undefined): Promise<void> {
    const path = replacing?.path ?? key;
    const stamps = new StampFiles(path);
    const temporary = stamps.temporaryPath(!replacing);
    try {
      const { stats, digest } = await writeContent(body, () => stamps.inFolders(() => openSync(temporary, "wx")));
      const check = (): void => throwIfChanged(path, replacing);
      // Before the stamp too, so that a write that is bound to fail neither cancels others nor claims equal answers.
      check();
      if (replacing) stamps.update({ digest, stamp }, replacing.digest, () => renameWhenFree(temporary, path, check));
      else stamps.create({ digest, stamp }, () => createResult(temporary, path));
      justWritten.set(key, { stats, digest, stamp, path });
    } catch (error) {
      if (existsSync(temporary)) rmSync(temporary, { force: true });
      throw diskError(error, `write ${key}`);
    }
  }

  async function remove(result: FileResult): Promise<void> {
    const path = result.path ?? result.key;
    const unlink = (): void => {
      throwIfChanged(path, result);
      unlinkSync(path);
    };
    try {
      if (result.digest) new StampFiles(path).update(undefined, result.digest, unlink);
      else unlink();
    } catch (error) {
      throw diskError(error, `remove ${result.key}`);
    }
  }

  return { concurrency: 8, stat, statResult, list: walk, write, remove };
}

async function digestOf(content: Bytes): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of content) hash.update(chunk);
  return hash.digest("hex");
}

async function writeContent(body: Bytes, open: () => number): Promise<{ stats: Stats; digest: string }> {
  const hash = createHash("sha256");
  let descriptor: number | undefined;
  try {
    for await (const chunk of body) {
      // No sooner, so that a README.txt is skipped without a write, also on a disk that takes none.
      descriptor ??= open();
      writeFileSync(descriptor, chunk);
      hash.update(chunk);
    }
    descriptor ??= open();
    return { stats: fstatSync(descriptor), digest: hash.digest("hex") };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function createResult(temporary: string, path: string): void {
  try {
    moveWithoutReplacing(temporary, path);
  } catch (error) {
    // The result is in place by then, and must get its stamp. A later run removes the temporary file.
    if ((error as NodeJS.ErrnoException).syscall !== "unlink") throw error;
  }
}

/** Moving a file changes its version, so this leaves the time of the last change out. */
function isSameFile(a: Stats, b: Stats): boolean {
  return a.ino === b.ino && a.size === b.size && a.mtimeMs === b.mtimeMs;
}

function throwIfChanged(path: string, seen: Pick<Entry, "version"> | undefined): void {
  const stats = statsOf(path);
  if ((stats && versionOf(stats)) !== seen?.version) throw new PreconditionFailed(path);
}
