// An executable, or a solution for `--command`. Nothing is decoded or compiled.
import { delimiter, join, resolve } from "node:path";
import which from "which";
import { IoError } from "../../../io/system-error.ts";
import { quote } from "../../../io/text/quoting.ts";
import { type Runner, SOLUTION_PATH } from "../run/runner.ts";
import type { Recipe, Sources } from "./recipe.ts";
import { findTool } from "./tools.ts";

const INTERPRETER = /^(\/usr(\/local)?)?\/s?bin\/[^/]+$|\/(python|pypy|node|ruby|perl|php|lua|bash|zsh|sh)[\d.]*$/;

export function asSaved({ solution, folder }: Sources, template: string[] | undefined, runner: Runner): Recipe {
  return {
    command(copy) {
      const path = join(folder, copy);
      const [program = "", ...args] = (template ?? ["{}"]).map((word) => word.split("{}").join(path));
      return [program === path ? path : findTool(program), ...args];
    },
    needs: template ? template.flatMap(pathsIn) : interpreterOf(solution.bytes, runner),
  };
}

/** What a word of `--command` may name: `/my tool`, `--jar=/a.jar:/b.jar`, `-I/lib`, or `node /run.js` for a shell. */
function pathsIn(word: string): string[] {
  const parts = [word, ...word.split(/[=:,'"]/), ...word.split(/[\s=:,'";&|()<>]/)];
  return parts
    .flatMap((part) => /^(?:-\w+|@)?(\/.*)/.exec(part)?.[1] ?? findForSolution(part))
    .map((path) => resolve(path));
}

const findForSolution = (program: string): string[] =>
  [which.sync(program, { path: SOLUTION_PATH.join(delimiter), nothrow: true })].filter((path) => path !== null);

/** It throws for an executable that this machine cannot start, which would otherwise look like a crash. */
function interpreterOf(bytes: Buffer, { sandbox }: Runner): string[] {
  if (process.platform === "win32") return [];
  const firstLine = bytes.toString("utf8", 0, 256);
  const interpreter = /^#![ \t]*(?:\S*\/env[ \t]+(?:-S[ \t]*)?)?([^ \t\n]+)/.exec(firstLine)?.[1];
  const isMachO = /^(cffaedfe|cafebabe)$/.test(bytes.toString("hex", 0, 4));
  // The sandbox shows what is returned, so a script must not get just any program of the user's by naming it.
  const found = findForSolution(interpreter ?? "").filter((path) => !sandbox || INTERPRETER.test(path));
  if (interpreter && found.length === 0) {
    throw new IoError(`its interpreter ${quote(interpreter)} is not in the system's folders; --command can name one`);
  }
  if (!interpreter && isMachO !== (process.platform === "darwin")) {
    throw new IoError("it was compiled for another system; judge its source");
  }
  return found;
}
