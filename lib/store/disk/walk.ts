import { type Dirent, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { sep } from "node:path";
import { isMissing } from "../../io/system-error.ts";
import { StoreError } from "../errors.ts";
import { asFolder, baseName, fileBehindPlaceholder, isHidden, reaches } from "../keys.ts";
import type { Listed, ListOptions } from "../store.ts";
import { statsOf, versionOf } from "./entry.ts";
import { diskError } from "./errors.ts";

/** The files below `root`, which is empty or ends in `/`. Links are followed, each folder once. */
export function walk(root: string, { shallow, versions }: ListOptions = {}): AsyncGenerator<Listed, void> {
  const linked = new Set<string>();
  let realRoot: string | undefined;

  function leadsElsewhere(link: string): boolean {
    realRoot ??= realFolder(root || ".");
    const target = realFolder(link);
    if (leadsBack(realRoot, target) || [...linked].some((seen) => reaches(seen, target))) return false;
    linked.add(target);
    return true;
  }

  /** A file, a folder to visit, or nothing. */
  function examine(key: string, entry: Dirent): Listed | "visit" | undefined {
    try {
      if (entry.name.includes("\ufffd") && !statsOf(key)) {
        const error = new StoreError("bad-name", "its name is not UTF-8; rename it");
        return { key: entry.isDirectory() ? `${key}/` : key, error };
      }
      const stats = entry.isSymbolicLink() || versions ? statsOf(key) : undefined;
      const kind = stats ?? entry;
      if (kind.isFile())
        return stats && versions ? { key, version: versionOf(stats), modifiedMs: stats.ctimeMs } : { key };
      if (kind.isSymbolicLink()) return { key, error: danglingLink(key) };
      if (!kind.isDirectory()) return undefined;
      return shallow || (entry.isSymbolicLink() && !leadsElsewhere(key)) ? { key: `${key}/` } : "visit";
    } catch (error) {
      // A link that cannot be followed may lead to a folder of inputs, whatever its name.
      return unlisted(`${key}/`, error);
    }
  }

  async function* visit(folder: string): AsyncGenerator<Listed, void> {
    try {
      const entries = readdirSync(folder || ".", { withFileTypes: true });
      for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const key = folder + entry.name;
        const isShown = !isHidden(entry.name) || (entry.isFile() && fileBehindPlaceholder(entry.name));
        const found = isShown ? examine(key, entry) : undefined;
        if (found === "visit") yield* visit(`${key}/`);
        else if (found) yield found;
      }
    } catch (error) {
      const found = unlisted(folder, error);
      if (found) yield found;
    }
  }
  return visit(root);
}

/** What is gone by now is no error. */
function unlisted(folder: string, error: unknown): Listed | undefined {
  const storeError = diskError(error, `list ${folder}`);
  if (storeError instanceof StoreError) return { key: folder, error: storeError };
  if (isMissing(error)) return undefined;
  throw error;
}

export function danglingLink(path: string): StoreError {
  return new StoreError("dangling-link", `${baseName(path)} is a dangling link: ${readlinkSync(path)} does not exist`);
}

/** A link to a folder above or within the root leads to nothing new, or round in a loop. Both are real folders. */
function leadsBack(root: string, target: string): boolean {
  return root.startsWith(target) || reaches(root, target);
}

/** Without links, with `/` between its segments and at its end. */
export function realFolder(path: string): string {
  return asFolder(realpathSync(path).replaceAll(sep, "/"));
}
