// A solution runs from a copy, so that it cannot find the tests or other solutions next to its own file.
import { accessSync, constants, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { bytesOf, collect } from "../../../io/streams/bytes.ts";
import { ioError } from "../../../io/system-error.ts";
import { InputError } from "../../../puzzle/input-error.ts";
import { decode } from "../../../puzzle/parse/decode.ts";
import { folded } from "../../../store/keys.ts";
import type { Limits } from "../run/limits.ts";
import type { Job, Run, Runner } from "../run/runner.ts";
import { asSaved } from "./as-saved.ts";
import { languageOf } from "./languages.ts";
import type { Source } from "./recipe.ts";

const COMPILER_LIMITS = { seconds: 30, megabytes: 2048, outputBytes: 2 ** 20 };
/** The copies have a folder of their own, so that no name of theirs meets one of ours or looks like an option. */
const COPIES = "copied-sources";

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
  const language = languageOf(path);
  const ownRecipe = template ? undefined : language?.recipe;
  const load = async (file: string, what: string): Promise<Source> => {
    const saved = read(file, what);
    const bytes = ownRecipe ? await decoded(saved) : saved;
    const text = language ? new TextDecoder().decode(bytes) : "";
    return { path: join(COPIES, relative(root, file)), bytes, text };
  };
  const solution = await load(path, "it");
  const helpers = await Promise.all(names.map((name) => load(join(root, name), name)));
  const sources = { solution, helpers, folder, searchPath: foldersUpTo(COPIES, dirname(solution.path)) };
  const recipe = ownRecipe ? await ownRecipe(sources) : asSaved(sources, template, runner);

  const helperPaths = helpers.map(({ path }) => path);
  const copy = recipe.name ? freePath(dirname(solution.path), recipe.name, helperPaths) : solution.path;
  for (const source of [{ ...solution, path: copy }, ...helpers]) {
    write(folder, source.path, recipe.contentOf?.(source) ?? source.bytes);
  }
  for (const [name, content] of Object.entries(recipe.otherFiles ?? {})) write(folder, name, content);

  const withoutFolders = (message: string) => message.replaceAll(folder + sep, "").replaceAll(COPIES + sep, "");
  const withOwnName = (message: string) => withoutFolders(message).split(basename(copy)).join(basename(path));
  const run = await runCompiler(recipe.compile?.(copy, ...helperPaths) ?? [], runner, folder);
  if (run?.exceeded) throw new CompileError(`the compiler was stopped at its ${run.exceeded} limit`);
  if (run && run.status !== 0) {
    const cause = run.errors.includes("\ufffd") ? "The file is not UTF-8, which matters outside comments.\n" : "";
    throw new CompileError(cause + withOwnName(run.errors || run.output));
  }
  const [program = "", ...args] = recipe.command(copy, limits.megabytes);
  const { needs, environment } = recipe;
  const command = [executable(program), ...args];
  return { command, needs, environment, folder, limits, source: solution.text, withOwnName };
}

/** The first run that succeeds, or else the first run. */
async function runCompiler(commands: string[][], runner: Runner, folder: string): Promise<Run | undefined> {
  let first: Run | undefined;
  for (const command of commands) {
    const run = await runner.run({ command, folder, limits: COMPILER_LIMITS, input: "", isCompiler: true });
    first ??= run;
    if (run.status === 0 || first.exceeded) return run;
  }
  return first;
}

function freePath(folder: string, name: string, taken: string[]): string {
  const path = join(folder, name);
  return taken.some((other) => folded(other) === folded(path)) ? freePath(folder, `_${name}`, taken) : path;
}

function foldersUpTo(top: string, folder: string): string[] {
  return folder.length <= top.length ? [folder] : [folder, ...foldersUpTo(top, dirname(folder))];
}

function write(folder: string, path: string, content: string | Buffer): void {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content, { mode: 0o755 });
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

function read(path: string, what: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw ioError(error, `read ${what}`);
  }
}

/** Comments in another encoding, such as CP949, become replacement characters, which compilers ignore there. */
async function decoded(saved: Buffer): Promise<Buffer> {
  try {
    return await collect(decode(bytesOf(saved)));
  } catch (error) {
    throw error instanceof InputError ? new CompileError(error.message) : error;
  }
}
