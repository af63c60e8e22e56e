import { resolve } from "node:path";
import { split } from "shlex";
import { ioError } from "../../io/system-error.ts";
import { printable } from "../../io/text/quoting.ts";
import type { Format } from "../../puzzle/formats.ts";
import { InputError } from "../../puzzle/input-error.ts";
import { isArchive } from "../../results/names.ts";
import { filesInFolder, filesInZip } from "../../tools/judge/class/download.ts";
import { judgeStudent } from "../../tools/judge/class/judge-student.ts";
import { studentsOf } from "../../tools/judge/class/students.ts";
import { type JudgeSettings, judgeSolution } from "../../tools/judge/judge.ts";
import { solutionStems, studentStems } from "../../tools/judge/report/file-names.ts";
import type { Result } from "../../tools/judge/result.ts";
import { filesBelow, isSolution, listed } from "../../tools/judge/solutions.ts";
import { UsageError } from "../exit.ts";
import { localPath } from "../input-file.ts";
import { printError } from "../terminal.ts";

const KINDS = "C, C++, Java, Python or JavaScript, nor an executable; --command runs other languages";
const CLASS_FLAG = "--class reads it as a class, with one student for each entry at its top";

export interface JudgeOptions {
  class?: boolean;
  tests?: string[];
  include?: string[];
  format?: Format;
  seed?: number;
  timeLimit?: number;
  memoryLimit?: number;
  command?: string;
  jobs?: number;
  sandbox?: boolean;
  save?: string;
  json?: boolean;
  csv?: string;
  html?: string;
  feedback?: string;
}

/** A solution or a student: whatever gives one result. */
export interface Submission {
  name: string;
  /** The name of its files in `--save` and `--feedback`, without the extension. */
  stem: string;
  /** No output may replace these. */
  files: string[];
  judge(settings: JudgeSettings): Promise<Result>;
}

export async function submissionsIn(args: string[], options: JudgeOptions): Promise<Submission[]> {
  for (const name of args) {
    if (name.startsWith("s3://")) throw new UsageError(`${name}: solutions are local; only --tests reads S3`);
    if (localPath(name) === "other") throw new UsageError(`${name} is neither a file nor a folder`);
  }
  if (options.class) return studentsIn(args);
  const solutions = await solutionsIn(args, options);
  const stems = solutionStems(solutions);
  return solutions.map((path, index) => ({
    name: path,
    stem: stems[index] as string,
    files: [path],
    judge: (settings) => judgeSolution(path, settings),
  }));
}

async function studentsIn([path = "", ...more]: string[]): Promise<Submission[]> {
  const isFolder = localPath(path) === "folder";
  if (more.length > 0 || !(isFolder || isArchive(path))) throw new UsageError("--class takes one folder or one zip");
  try {
    const students = await studentsOf(await (isFolder ? filesInFolder(path) : filesInZip(path)));
    const [first, second] = students;
    if (!first) throw new UsageError(`${path} holds no student`);
    if (!second) printError(`only one student: if ${printable(first.path)} holds the class, name that as a folder`);
    const stems = studentStems(students.map(({ name }) => name));
    return students.map((student, index) => ({
      name: student.name,
      stem: stems[index] as string,
      // Not the links: a student could point one at an output, and so stop the whole command.
      files: isFolder ? student.files.flatMap((file) => (file.error ? [] : file.path)) : [path],
      judge: (settings) => judgeStudent(student, settings),
    }));
  } catch (error) {
    throw error instanceof InputError ? new UsageError(`${path}: ${error.message}`) : ioError(error, `list ${path}`);
  }
}

/** Each solution once. It names the files in a folder that it passes over, since one may be somebody's work. */
async function solutionsIn(args: string[], { command }: JudgeOptions): Promise<string[]> {
  const byAbsolutePath = new Map<string, string>();
  for (const name of args) {
    const kind = localPath(name);
    const files = kind === "file" ? [name] : listFolder(name);
    const others: string[] = [];
    for (const path of files) {
      if (command === undefined && !(await isSolution(path))) others.push(path);
      else if (!byAbsolutePath.has(resolve(path))) byAbsolutePath.set(resolve(path), path);
    }
    if (others.some(isArchive)) {
      if (kind === "file") throw new UsageError(`${name} is a zip; ${CLASS_FLAG}`);
      printError(`the zips in ${printable(name)} are not opened; ${CLASS_FLAG}`);
    }
    if (others.length === files.length) {
      throw new UsageError(kind === "file" ? `${name} is neither ${KINDS}` : `${name} holds no file in ${KINDS}`);
    }
    if (others.length > 0) printError(`passed over, since the language is unknown: ${printable(listed(others))}`);
  }
  return [...byAbsolutePath.values()];
}

function listFolder(folder: string): string[] {
  try {
    return filesBelow(folder);
  } catch (error) {
    throw ioError(error, `list the solutions in ${folder}`);
  }
}

/** The words of `--command`. They are split as a shell would, before any file name is put in. */
export function templateOf({ command }: JudgeOptions): string[] | undefined {
  if (command === undefined) return undefined;
  if (!command.includes("{}")) throw new UsageError("--command needs {} in place of the file, as in 'pypy3 {}'");
  try {
    return split(command);
  } catch {
    throw new UsageError("--command has a quote that is not closed");
  }
}
