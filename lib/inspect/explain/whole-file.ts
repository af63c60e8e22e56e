import { randomUUID } from "node:crypto";
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Writes a file that appears whole or not at all. */
export function writeWholeFile(path: string, text: string): void {
  const exists = existsSync(path);
  // A rename would put a plain file in the place of a pipe or a device.
  if (exists && !statSync(path).isFile()) {
    writeFileSync(path, text);
    return;
  }
  const target = exists ? realpathSync(path) : path;
  const draft = join(dirname(target), `.fire-escape-${randomUUID()}`);
  try {
    writeFileSync(draft, text, { flag: "wx" });
    renameSync(draft, target);
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}
