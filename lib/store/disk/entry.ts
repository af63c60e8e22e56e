import { closeSync, fstatSync, lstatSync, openSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename } from "node:path";
import type { Bytes, Range } from "../../io/streams/bytes.ts";
import { fileBytes } from "../../io/streams/file-bytes.ts";
import { codeOf, ifPresent, isMissing } from "../../io/system-error.ts";
import { PreconditionFailed, StoreError, throwIfStopped } from "../errors.ts";
import { baseName, folded } from "../keys.ts";
import type { Entry } from "../store.ts";
import { diskError } from "./errors.ts";

const CLOCK_TICK_MS = { fine: 20, wholeSeconds: 2000 };

/** The time of the last change is in it because no program can set that back. */
export function versionOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size}-${mtimeMs}-${ctimeMs}-${ino}`;
}

/** Follows links. A link that leads nowhere still holds its name, and is returned itself. */
export function statsOf(path: string): Stats | undefined {
  let own: Stats | undefined;
  try {
    own = lstatSync(path, { throwIfNoEntry: false });
    return own?.isSymbolicLink() ? statSync(path) : own;
  } catch (error) {
    if (isMissing(error) || codeOf(error) === "ELOOP") return own;
    throw diskError(error, `stat ${path}`);
  }
}

/** The path with the file's name as the disk spells it, which may differ on one that ignores letter case. */
export function spelledAsOnDisk(path: string): string {
  const name = baseName(path);
  const real = basename(ifPresent(() => realpathSync.native(path)) ?? name);
  // A link resolves to another file, whose name says nothing about the link's.
  if (real === name || folded(real) !== folded(name) || lstatSync(path).isSymbolicLink()) return path;
  return path.slice(0, path.length - name.length) + real;
}

export function fileEntry(path: string, stats: Stats, signal: AbortSignal | undefined): Entry {
  return {
    key: path,
    version: versionOf(stats),
    size: stats.isFile() ? stats.size : 0,
    signal,
    read: (range) => readVersion(path, stats, range, signal, untilTickEnds(stats)),
  };
}

/** A second edit within one tick of the disk's clock would keep the version, so the read waits for the tick to end. */
function untilTickEnds({ ctimeMs }: Stats): number {
  const tick = ctimeMs % 1000 === 0 ? CLOCK_TICK_MS.wholeSeconds : CLOCK_TICK_MS.fine;
  const age = Date.now() - ctimeMs;
  return Math.abs(age) < tick ? tick - age : 0;
}

export async function* readVersion(path: string, stats: Stats, range?: Range, signal?: AbortSignal, waitMs = 0): Bytes {
  if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
  if (!stats.isFile()) throw new StoreError("name-taken", `${path} is not a regular file`);
  const { start, end } = range ?? { start: 0, end: stats.size };
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    let at = start;
    for await (const chunk of fileBytes(descriptor, { start, end })) {
      throwIfStopped(signal);
      // Before the chunk is passed on, so that a mix of two versions is never refused as a bad input.
      if (versionOf(fstatSync(descriptor)) !== versionOf(stats)) break;
      at += chunk.length;
      yield chunk;
    }
    if (at < end) throw new PreconditionFailed(`read ${path}`);
  } catch (error) {
    throw diskError(error, `read ${path}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
