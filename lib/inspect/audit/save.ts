import { randomUUID } from "node:crypto";
import { linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface NewFile {
  path: string;
  text: string;
}

/** Each file appears whole, and none does before all are on the disk. */
export function saveWhole(files: NewFile[], { replace }: { replace: boolean }): void {
  // The leading dot keeps a draft from being taken for an input.
  const drafts = files.map((file) => ({ ...file, draft: join(dirname(file.path), `.${randomUUID()}.draft`) }));
  for (const { path } of files) mkdirSync(dirname(path), { recursive: true });
  try {
    for (const { draft, text } of drafts) writeFileSync(draft, text);
    for (const { draft, path } of drafts) (replace ? renameSync : placeWithoutReplacing)(draft, path);
  } finally {
    for (const { draft } of drafts) rmSync(draft, { force: true });
  }
}

function placeWithoutReplacing(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") throw error;
    // Some file systems have no hard links.
    renameSync(draft, path);
  }
}
