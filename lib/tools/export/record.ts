// A package lists its exported files in comments at the end of problem.yaml, which git carries and every judge ignores.
import { createHash } from "node:crypto";
import { appendFileSync, createReadStream, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";

export const SETTINGS = "problem.yaml";
const HEADING = "# Exported files, with checksums. `fire-escape export --force` removes no others, and no changed one.";

/** The paths of the files at and below `names`. A link counts as a file, so none of them lies outside `folder`. */
export function filesIn(folder: string, names = readdirSync(folder)): string[] {
  return names.toSorted().flatMap((name) => {
    const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? name : [];
    const children = readdirSync(join(folder, name)).map((child) => `${name}/${child}`);
    return filesIn(folder, children);
  });
}

export async function addRecord(folder: string): Promise<void> {
  const lines = ["", HEADING];
  for (const name of filesIn(folder)) if (name !== SETTINGS) lines.push(`# ${await checksum(folder, name)} ${name}`);
  appendFileSync(join(folder, SETTINGS), `${lines.join("\n")}\n`);
}

/** Those of `files` that are as the record in `settings` has them. */
export async function unchangedFiles(folder: string, files: string[], settings: string): Promise<string[]> {
  const present = new Set(files.filter((name) => lstatSync(join(folder, name)).isFile()));
  const unchanged: string[] = [];
  for (const [, recorded, name = ""] of settings.matchAll(/^# ([\da-f]{16}) (\S+)$/gm)) {
    if (present.has(name) && (await checksum(folder, name)) === recorded) unchanged.push(name);
  }
  return unchanged;
}

/** Git may check a file out with CRLF, which is no change. */
async function checksum(folder: string, name: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const text of createReadStream(join(folder, name), "latin1")) hash.update(text.replaceAll("\r", ""));
  return hash.digest("hex").slice(0, 16);
}
