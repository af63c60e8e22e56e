import { existsSync, lstatSync, readdirSync, rmSync } from "node:fs";
import { join, parse } from "node:path";
import { checkWritable, writeFiles } from "../../io/files/output-files.ts";
import { isFolder } from "../../io/files/paths.ts";
import { ioError } from "../../io/system-error.ts";
import { counted, grouped } from "../../io/text/numbers.ts";
import { printable, quote } from "../../io/text/quoting.ts";
import { solveText } from "../../puzzle/answers.ts";
import type { Format } from "../../puzzle/formats.ts";
import { MAX_CELLS } from "../../puzzle/limits.ts";
import { answerText, fileText } from "../../puzzle/writer.ts";
import { completeSet, isNameInSet } from "../../tools/generate/complete-set.ts";
import { FAMILIES, familyChunks, type Size } from "../../tools/generate/families.ts";
import { Exit, UsageError } from "../exit.ts";
import { interruptionSignal } from "../interruption.ts";
import { OutputGuard, refuseObstacle } from "../output-guard.ts";
import { print, printError } from "../terminal.ts";

interface GenerateOptions {
  list?: boolean;
  family?: string;
  size?: string;
  cases?: number;
  format: Format;
  seed: number;
  force?: boolean;
}

/** What is kept beside an input: the answers that came with it, and the results of `run`. */
const RESULT_EXTENSIONS = [".ans", ".out", ".err"];

export async function generate(out: string | undefined, options: GenerateOptions): Promise<number> {
  if (options.list) {
    if (out !== undefined) throw new UsageError("--list writes nothing, and takes no name");
    const width = Math.max(...FAMILIES.map(({ name }) => name.length));
    await print(FAMILIES.map(({ name, description }) => `${name.padEnd(width)}  ${description}\n`).join(""));
    return Exit.ok;
  }
  if (!out) throw new UsageError("name a folder for a complete set, or a file and its --family");
  if (out.startsWith("s3://")) throw new UsageError(`${out}: generate writes to the local disk only`);
  if (/\.(zip|gz)$/i.test(out)) throw new UsageError(`${out}: generate writes plain files, not archives`);
  try {
    return await (options.family === undefined ? writeSet(out, options) : writeFamily(out, options.family, options));
  } catch (error) {
    throw ioError(error, `write ${out}`);
  }
}

async function writeSet(
  folder: string,
  { format, seed, size, cases, force = false }: GenerateOptions,
): Promise<number> {
  if (size !== undefined || cases !== undefined) throw new UsageError("--size and --cases need --family");
  if (folder === "-" || (/\.(in|txt)$/i.test(folder) && !isFolder(folder))) {
    throw new UsageError(`${folder}: one file needs --family; a complete set goes into a folder`);
  }
  refuseObstacle(folder, "folder");
  const earlier = earlierSetIn(folder);
  const obstacle = earlier.find((path) => !lstatSync(path).isFile());
  if (obstacle) throw new UsageError(`${obstacle} is in the way, and is not a plain file`);
  if (earlier.length > 0 && !force) throw new UsageError(`${earlier[0]} exists; --force replaces the whole set`);
  checkWritable(folder, "folder");

  const tests = completeSet(format, seed).map(({ name, buildings }) => {
    const text = fileText(format, buildings);
    return { path: join(folder, name), text, answers: solveText(text) };
  });
  const files = tests.flatMap(({ path, text, answers }) => [
    { path: `${path}.in`, content: text },
    { path: `${path}.ans`, content: answerText(answers) },
  ]);
  const stale = earlier.filter((path) => !files.some((file) => file.path === path));
  await writeFiles(files, { replace: force, signal: interruptionSignal() });
  for (const path of stale) rmSync(path);

  const answers = tests.flatMap((test) => test.answers);
  const impossible = answers.filter((answer) => answer === null).length;
  const contents = `${grouped(answers.length)} cases, ${grouped(impossible)} of them IMPOSSIBLE`;
  printError(`wrote ${tests.length} inputs and their answers to ${printable(folder)}: ${contents}`);
  if (stale.length > 0) printError(`removed ${counted(stale.length, "file")} of the earlier set`);
  return Exit.ok;
}

/** The files that `generate` wrote in any format and with any seed, and their results. */
function earlierSetIn(folder: string): string[] {
  const isOfSet = ({ name, ext }: ReturnType<typeof parse>) =>
    isNameInSet(name) && [".in", ...RESULT_EXTENSIONS].includes(ext);
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  return names.filter((name) => isOfSet(parse(name))).map((name) => join(folder, name));
}

async function writeFamily(out: string, name: string, options: GenerateOptions): Promise<number> {
  const { format, seed, cases = 1, force = false } = options;
  const family = FAMILIES.find((known) => known.name === name);
  if (!family) {
    throw new UsageError(`unknown family ${quote(name)}; choose ${FAMILIES.map((known) => known.name).join(", ")}`);
  }
  if (format === "4179" && cases > 1) throw new UsageError("a 4179 file holds one case; 11624 has the same symbols");
  const size = options.size === undefined ? undefined : parseSize(options.size);
  const chunks = familyChunks(family, { format, seed, cases, size });
  if (out === "-") {
    for (const chunk of chunks) await print(chunk);
    return Exit.ok;
  }

  if (isFolder(out) || /[\\/]$/.test(out)) throw new UsageError(`${out} is a folder; --family writes one file`);
  refuseObstacle(out, "file");
  new OutputGuard([2]).claimFile("generate", out, { replace: force });
  await writeFiles([{ path: out, content: chunks }], { replace: force, signal: interruptionSignal() });
  printError(`wrote ${printable(out)}: ${counted(grouped(cases), "case")}`);
  const stem = out.slice(0, out.length - parse(out).ext.length);
  for (const path of RESULT_EXTENSIONS.map((extension) => stem + extension)) {
    if (path !== out && existsSync(path)) printError(`${printable(path)} is older than this input, and may not fit it`);
  }
  return Exit.ok;
}

function parseSize(text: string): Size {
  const [width = 0, height = 0] = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (width < 1 || height < 1) {
    throw new UsageError(`--size ${quote(text)}: expected a width and a height from 1, such as 1000x500`);
  }
  if (width * height > MAX_CELLS) {
    throw new UsageError(`--size ${quote(text)} passes the limit of ${grouped(MAX_CELLS)} cells in a case`);
  }
  return [width, height];
}
