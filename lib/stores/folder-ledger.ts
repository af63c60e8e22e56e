// The hidden folder beside the results. It holds their stamps, and the drafts from which results are renamed.
import { closeSync, mkdirSync, opendirSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { baseName } from "../pipeline/names.ts";
import { decodeStamp, encodeStamp, nameHash, type Stamp } from "../pipeline/stamp.ts";
import { codeOf, isMissing } from "./folder-faults.ts";

const LEDGER = ".fire-escape";
// Process ids repeat, above all in containers.
const DRAFT_PREFIX = `draft-${process.pid}-${Date.now().toString(36)}-`;
let drafts = 0;

export function ledgerOf(resultPath: string): string {
  return resultPath.slice(0, resultPath.length - baseName(resultPath).length) + LEDGER;
}

/**
 * A stamp is filed under the result's name and the digest of its content. So an edited result has none, and the stamp
 * of a new result can be in place before the result is, without touching that of the old one.
 */
function stampPath(resultPath: string, digest: string): string {
  return `${ledgerOf(resultPath)}/${nameHash(resultPath)}-${digest.slice(0, 32)}`;
}

export function readStamp(resultPath: string, digest: string): Stamp | undefined {
  try {
    return decodeStamp(readFileSync(stampPath(resultPath, digest), "utf8").trimEnd());
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

export function writeStamp(resultPath: string, digest: string, stamp: Stamp, isInUse: boolean): void {
  const [path, text] = [stampPath(resultPath, digest), `${encodeStamp(stamp)}\n`];
  if (!isInUse) {
    writeFileSync(path, text);
    return;
  }
  const draft = openDraft(resultPath);
  try {
    writeFileSync(draft.descriptor, text);
  } finally {
    closeSync(draft.descriptor);
  }
  renameSync(draft.path, path);
}

export function removeStamp(resultPath: string, digest: string): void {
  rmSync(stampPath(resultPath, digest), { force: true });
}

export function openDraft(resultPath: string): { path: string; descriptor: number } {
  const path = `${ledgerOf(resultPath)}/${DRAFT_PREFIX}${drafts++}`;
  try {
    return { path, descriptor: openSync(path, "wx") };
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    try {
      mkdirSync(ledgerOf(resultPath));
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
    return { path, descriptor: openSync(path, "wx") };
  }
}

/** Removes what killed runs left. A live writer on another machine that loses its draft starts again. */
export function removeAbandonedDrafts(ledger: string): void {
  try {
    const folder = opendirSync(ledger, { bufferSize: 1024 });
    try {
      for (let entry = folder.readSync(); entry; entry = folder.readSync()) {
        if (isAbandonedDraft(entry.name)) rmSync(`${ledger}/${entry.name}`, { force: true });
      }
    } finally {
      folder.closeSync();
    }
  } catch {
    // No ledger, or one that cannot be changed. Neither is a reason to stop.
  }
}

function isAbandonedDraft(name: string): boolean {
  if (!name.startsWith("draft-") || name.startsWith(DRAFT_PREFIX)) return false;
  const owner = Number(name.split("-")[1]);
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(owner, 0);
    return owner === process.pid;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}
