import { createHash } from "node:crypto";
import { closeSync, linkSync, renameSync, rmSync, type Stats, unlinkSync, writeFileSync } from "node:fs";
import type { Stamp } from "../pipeline/stamp.ts";
import { Changed, type Entry, type Listed, type Store, type StoredResult, throwIfStopped } from "../pipeline/store.ts";
import type { Bytes } from "../puzzle/decode.ts";
import { breathe } from "./file-bytes.ts";
import { fileEntry, readVersion, statsOf, versionOf } from "./folder-entry.ts";
import { codeOf, diskFault } from "./folder-faults.ts";
import {
  type Draft,
  ledgerOf,
  openDraft,
  prepareStamp,
  readStamp,
  removeAbandonedDrafts,
  removeStamp,
  settleStamp,
} from "./folder-ledger.ts";
import { walk } from "./folder-walk.ts";

interface FileResult extends StoredResult {
  /** Of its content, if it has a stamp. */
  readonly digest?: string | undefined;
}

interface FolderOptions {
  signal?: AbortSignal | undefined;
  /** Remove the drafts of killed runs from each folder that is looked at. */
  tidy?: boolean;
}

/** The local disk. Keys are paths. */
export class FolderStore implements Store {
  readonly #signal: AbortSignal | undefined;
  readonly #tidied: Set<string> | undefined;

  constructor({ signal, tidy }: FolderOptions = {}) {
    this.#signal = signal;
    this.#tidied = tidy ? new Set() : undefined;
  }

  async look(path: string): Promise<Entry | undefined> {
    await breathe();
    throwIfStopped(this.#signal);
    const stats = statsOf(path);
    return stats?.isFile() ? fileEntry(path, stats, this.#signal) : undefined;
  }

  async lookAtResult(path: string): Promise<FileResult | undefined> {
    this.#tidyOnce(ledgerOf(path));
    const stats = statsOf(path);
    if (!stats) return undefined;
    const entry = fileEntry(path, stats, this.#signal);
    if (!stats.isFile()) return { ...entry, stamp: undefined };
    const digest = await this.#digestOf(path, stats);
    try {
      const stamp = readStamp(path, digest);
      // Another run may have replaced the result and removed this stamp since the digest was taken.
      if (!stamp) throwIfChanged(path, entry);
      return { ...entry, stamp, digest: stamp && digest };
    } catch (error) {
      throw diskFault(error, `read the stamp of ${path}`);
    }
  }

  list(folder: string): AsyncIterable<Listed> {
    return walk(folder);
  }

  async write(path: string, body: Bytes, stamp: Stamp, replacing: FileResult | undefined): Promise<void> {
    let draft: Draft | undefined;
    try {
      const hash = createHash("sha256");
      try {
        for await (const chunk of body) {
          // No sooner, so that a README.txt is skipped without a write, also on a disk that takes none.
          draft ??= openDraft(path);
          writeFileSync(draft.descriptor, chunk);
          hash.update(chunk);
        }
        draft ??= openDraft(path);
      } finally {
        if (draft) closeSync(draft.descriptor);
      }
      const digest = hash.digest("hex");
      throwIfChanged(path, replacing);
      prepareStamp(path, digest, stamp);
      if (replacing) renameSync(draft.path, path);
      else moveWithoutReplacing(draft.path, path);
      settleStamp(path, digest, replacing?.digest);
    } catch (error) {
      if (draft) rmSync(draft.path, { force: true });
      throw diskFault(error, `write ${path}`);
    }
  }

  async remove(result: FileResult): Promise<void> {
    try {
      throwIfChanged(result.key, result);
      unlinkSync(result.key);
      if (result.digest) removeStamp(result.key, result.digest);
    } catch (error) {
      throw diskFault(error, `remove ${result.key}`);
    }
  }

  async #digestOf(path: string, stats: Stats): Promise<string> {
    const hash = createHash("sha256");
    for await (const chunk of readVersion(path, stats, undefined, this.#signal)) hash.update(chunk);
    return hash.digest("hex");
  }

  #tidyOnce(ledger: string): void {
    if (!this.#tidied || this.#tidied.has(ledger)) return;
    this.#tidied.add(ledger);
    removeAbandonedDrafts(ledger);
  }
}

function throwIfChanged(path: string, seen: Entry | undefined): void {
  const stats = statsOf(path);
  if ((stats && versionOf(stats)) !== seen?.version) throw new Changed(path);
}

function moveWithoutReplacing(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch (error) {
    if (codeOf(error) === "EEXIST") throw error;
    // Some file systems have no hard links.
    renameSync(from, to);
    return;
  }
  unlinkSync(from);
}
