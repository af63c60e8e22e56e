import { createReadStream, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isFile } from "../../io/files/paths.ts";
import { collect } from "../../io/streams/bytes.ts";
import { languageOf } from "./compile/languages.ts";

/** A script, ELF and Mach-O. */
const EXECUTABLE_MAGIC = /^(2321|7f454c46|cffaedfe|cafebabe)/;
const NEVER_SOLUTIONS = /^(\..*|__MACOSX|__pycache__|node_modules)$/;
const MAX_LISTED = 10;

export const inNaturalOrder = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });

/** "a.kt, b.kt and 3 more" */
export function listed(names: string[]): string {
  const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : "";
  return names.slice(0, MAX_LISTED).join(", ") + more;
}

/** Every file below a folder, in natural order. Hidden files and links to folders are left out. */
export function filesBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NEVER_SOLUTIONS.test(name))
    .sort((a, b) => inNaturalOrder(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesBelow(path);
      // A dangling link stays, so that it is reported.
      return !existsSync(path) || isFile(path) ? [path] : [];
    });
}

export async function isSolution(path: string): Promise<boolean> {
  if (languageOf(path)) return true;
  // The caller names an unreadable file among those that are no solutions.
  return isExecutable(path, await collect(createReadStream(path), 4).catch(() => Buffer.alloc(0)));
}

/** By content, because a zip loses the permission to execute and some file systems give it to every file. */
export function isExecutable(path: string, head: Buffer): boolean {
  if (process.platform === "win32") return /\.exe$/i.test(path);
  return !/\.(class|o)$/.test(path) && EXECUTABLE_MAGIC.test(head.toString("hex", 0, 4));
}
