// A solution runs from a copy, so that it cannot find the tests or other solutions next to its own file.
import { accessSync, constants, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, extname, join, relative, resolve, sep } from "node:path";
import which from "which";
import { bytesOf, collect } from "../../../io/streams/bytes.ts";
import { IoError, ioError } from "../../../io/system-error.ts";
import { quote } from "../../../io/text/quoting.ts";
import { InputError } from "../../../puzzle/input-error.ts";
import { decode } from "../../../puzzle/parse/decode.ts";
import type { Limits } from "../run/limits.ts";
import { type Job, type Run, type Runner, SOLUTION_PATH } from "../run/runner.ts";
import { languageOf } from "./languages.ts";
import type { Recipe, Source } from "./recipe.ts";
import { findTool } from "./tools.ts";

const COMPILER_LIMITS = { seconds: 30, megabytes: 2048, outputBytes: 2 ** 20 };
/** The copies have a folder of their own, so that no name of theirs meets one of ours or looks like an option. */
const COPIES = "copied-sources";
const INTERPRETER = /^(\/usr(\/local)?)?\/s?bin\/[^/]+$|\/(python|pypy|node|ruby|perl|php|lua|bash|zsh|sh)[\d.]*$/;

export class CompileError extends Error {}

export interface Program extends Pick<Job, "command" | "needs" | "environment" | "folder"> {
  limits: Limits;
  /** The solution's text, or nothing if its language is unknown. */
  source: string;
  /** Puts the solution's own name in place of the copy's. */
  withOwnName(message: string): string;
}

/** The files that a solution imports. `names` are relative to `root`, and the solution lies below `root` too. */
export interface Helpers {
  root: string;
  names: string[];
}

export interface CompileOptions {
  runner: Runner;
  /** An empty folder for the program. */
  folder: string;
  limits: Limits;
  /** The words of `--command`. */
  template: string[] | undefined;
  helpers?: Helpers | undefined;
}

/** Throws a CompileError for the solution's fault, and an IoError for the machine's. */
export async function compile(path: string, options: CompileOptions): Promise<Program> {
  const { runner, folder, limits, template, helpers: { root, names } = { root: dirname(path), names: [] } } = options;
  const bytes = read(path);
  const language = languageOf(path);
  const folders = foldersUpTo(COPIES, join(COPIES, relative(root, dirname(path))));
  const [ownFolder = COPIES] = folders;
  const helpers = names.map((name): [string, Buffer] => [join(COPIES, name), read(join(root, name), name)]);
  const withoutFolders = (message: string) => message.replaceAll(folder + sep, "").replaceAll(COPIES + sep, "");
  if (template || !language) {
    const needs = template ? template.flatMap(pathsIn) : interpreterOf(bytes, runner);
    write(folder, [[join(ownFolder, basename(path)), bytes], ...helpers], 0o755);
    const copy = join(folder, ownFolder, basename(path));
    const [program = "", ...args] = (template ?? ["{}"]).map((word) => word.split("{}").join(copy));
    const command = [program === copy ? executable(copy) : findTool(program), ...args];
    const source = language ? bytes.toString() : "";
    return { command, needs, folder, limits, source, withOwnName: withoutFolders };
  }

  const solution = await decoded(bytes);
  const isTaken = (name: string) =>
    helpers.some(([path]) => path.toLowerCase() === join(ownFolder, name).toLowerCase());
  const pathFor = (name: string): string => (isTaken(name) ? pathFor(`_${name}`) : join(ownFolder, name));
  const recipe = await language.recipe({
    solution,
    extension: extname(path).toLowerCase(),
    folders,
    pathFor,
    helpers: await Promise.all(helpers.map(async ([path, bytes]) => ({ path, ...(await decoded(bytes)) }))),
  });
  write(folder, recipe.files, 0o644);
  const copy = basename(recipe.files[0]?.[0] ?? "");
  const withOwnName = (message: string) => withoutFolders(message).split(copy).join(basename(path));
  const { status, exceeded, errors, output } = await runCompiler(recipe, runner, folder);
  if (exceeded) throw new CompileError(`the compiler was stopped at its ${exceeded} limit`);
  if (status !== 0) {
    const cause = errors.includes("\ufffd") ? "The file is not UTF-8, which matters outside comments.\n" : "";
    throw new CompileError(cause + withOwnName(errors || output));
  }
  const [program = "", ...args] = recipe.command(folder, limits.megabytes);
  const environment = recipe.environment?.(folder) ?? {};
  const command = [executable(program), ...args];
  // A program may need the libraries of its compiler.
  const needs = [...recipe.compile.slice(0, 1), ...(recipe.libraries ?? [])];
  return { command, needs, environment, folder, limits, source: solution.text, withOwnName };
}

/** The first run that succeeds, or else the first run. */
async function runCompiler({ compile, alternatives = [] }: Recipe, runner: Runner, folder: string): Promise<Run> {
  const run = (command: string[]): Promise<Run> =>
    runner.run({ command, folder, limits: COMPILER_LIMITS, input: "", isCompiler: true });
  const first = await run(compile);
  if (first.status === 0 || first.exceeded) return first;
  for (const command of alternatives) {
    const other = await run(command);
    if (other.status === 0) return other;
  }
  return first;
}

function foldersUpTo(top: string, folder: string): string[] {
  return folder.length <= top.length ? [folder] : [folder, ...foldersUpTo(top, dirname(folder))];
}

function write(folder: string, files: Recipe["files"], mode: number): void {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode });
  }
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

/** A temporary folder that is mounted with `noexec` would otherwise look like a crash. */
function executable(path: string): string {
  try {
    accessSync(path, constants.X_OK);
    return path;
  } catch (error) {
    throw ioError(error, "run a program in the temporary folder, which TMPDIR can move");
  }
}

function read(path: string, what = "it"): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw ioError(error, `read ${what}`);
  }
}

/** Comments in another encoding, such as CP949, become replacement characters, which compilers ignore there. */
async function decoded(saved: Buffer): Promise<Source> {
  try {
    const bytes = await collect(decode(bytesOf(saved)));
    return { bytes, text: new TextDecoder().decode(bytes) };
  } catch (error) {
    throw error instanceof InputError ? new CompileError(error.message) : error;
  }
}
