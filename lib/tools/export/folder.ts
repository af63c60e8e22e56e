// A package in a folder, which may also hold the user's own files.
import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isFile, isTaken } from "../../io/files/paths.ts";
import { renameWhenFree, type TemporaryOutput } from "../../io/files/whole-files.ts";
import { filesIn, SETTINGS } from "./record.ts";

/**
 * This file lies in a folder while its package is exchanged, so that half a package is known to be ours after a kill.
 * It holds the problem.yaml of both packages, for their records and the uuid.
 */
export const UNFINISHED_MARK = ".fire-escape-unfinished";

/** The text of problem.yaml. It is empty if there is no package. */
export function settingsInFolder(path: string): string {
  const files = [SETTINGS, UNFINISHED_MARK].map((name) => join(path, name)).filter(isFile);
  return files.map((file) => readFileSync(file, "utf8")).join("\n");
}

/**
 * Moves a package's files into a folder that exists, and removes `outdated` from there. problem.yaml leaves first and
 * comes last, so no judge accepts a mix of two packages.
 */
export function exchangePackage({ path, target, folder }: TemporaryOutput, outdated: string[], settings: string): void {
  const built = [...filesIn(path).filter((name) => name !== SETTINGS), SETTINGS];
  const wasFinished = !isTaken(join(target, UNFINISHED_MARK));
  writeFileSync(join(target, UNFINISHED_MARK), `${readFileSync(join(path, SETTINGS))}${settings}`);
  const undo: [string, string][] = [];
  const move = (name: string, from: string, to: string): void => {
    mkdirSync(dirname(join(to, name)), { recursive: true });
    renameWhenFree(join(from, name), join(to, name));
    undo.push([join(to, name), join(from, name)]);
  };
  try {
    for (const name of [SETTINGS, ...outdated, ...built]) if (isTaken(join(target, name))) move(name, target, folder);
    for (const name of built) move(name, path, target);
  } catch (error) {
    for (const [from, to] of undo.reverse()) renameWhenFree(from, to);
    if (wasFinished) rmSync(join(target, UNFINISHED_MARK));
    throw error;
  }
  for (const parent of new Set(outdated.map((name) => dirname(join(target, name))))) {
    if (readdirSync(parent).length === 0) rmdirSync(parent);
  }
  rmSync(join(target, UNFINISHED_MARK));
}
