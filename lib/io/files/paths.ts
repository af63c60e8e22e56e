import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ifPresent } from "../system-error.ts";

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** Unlike `existsSync`, this is true for a dangling link too. */
export const isTaken = (path: string): boolean => ifPresent(() => lstatSync(path)) !== undefined;

/** The absolute path with its links resolved, also of a file that does not exist yet. */
export function realPath(path: string): string {
  if (existsSync(path) || path === dirname(path)) return ifPresent(() => realpathSync.native(path)) ?? path;
  return join(realPath(dirname(path)), basename(path));
}

/** The path itself, or the first one above it that exists. */
export function nearestExisting(path: string): string {
  return isTaken(path) || path === dirname(path) ? path : nearestExisting(dirname(path));
}
