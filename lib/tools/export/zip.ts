// A package in a zip, which is always replaced whole.
import { createReadStream, statSync } from "node:fs";
import { join } from "node:path";
import { isFile } from "../../io/files/paths.ts";
import { type Bytes, collect } from "../../io/streams/bytes.ts";
import { InputError } from "../../puzzle/input-error.ts";
import { openArchive } from "../../results/zip/archive.ts";
import { pack } from "../../results/zip/pack.ts";
import { fileEntry } from "../../store/disk/entry.ts";
import { filesIn, SETTINGS } from "./record.ts";

/** The text of problem.yaml. It is empty if there is no package. */
export async function settingsInZip(path: string): Promise<string> {
  if (!isFile(path)) return "";
  try {
    const member = (await openArchive(fileEntry(path, statSync(path), undefined))).get(SETTINGS);
    return member ? (await collect(member.read(), 2 ** 16)).toString() : "";
  } catch (error) {
    if (error instanceof InputError) return "";
    throw error;
  }
}

export function zipOf(folder: string): Bytes {
  function* members(): Generator<[string, Bytes]> {
    for (const name of filesIn(folder)) yield [name, createReadStream(join(folder, name))];
  }
  return pack(members());
}
