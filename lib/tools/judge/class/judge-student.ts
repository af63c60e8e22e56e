import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { collect } from "../../../io/streams/bytes.ts";
import { codeOf, ioError } from "../../../io/system-error.ts";
import { grouped } from "../../../io/text/numbers.ts";
import { InputError } from "../../../puzzle/input-error.ts";
import { isArchive } from "../../../results/names.ts";
import { detailsOf } from "../../../results/outcome.ts";
import { isHidden } from "../../../store/keys.ts";
import { languageOf } from "../compile/languages.ts";
import { type JudgeSettings, judgeSolution } from "../judge.ts";
import { type JudgedRun, tokensOf } from "../judged-run.ts";
import { notJudged, type Result } from "../result.ts";
import type { SharedDisk } from "../run/disk.ts";
import { newFolder, removeFolder } from "../run/workspace.ts";
import { isExecutable, listed } from "../solutions.ts";
import type { JudgeTest } from "../tests.ts";
import { type Choice, choose, likelyHelpers } from "./choose.ts";
import { filesInZip, type SubmittedFile } from "./download.ts";
import type { Source } from "./imports.ts";
import type { Student } from "./students.ts";

const MAX_FILES = 2000;
const MAX_MEGABYTES = { submission: 256, solution: 32 };
const MAX_NAME_LENGTH = 1024;
const BAD_NAME = "no file can have this name here";
const BAD_NAME_CODES = ["ENAMETOOLONG", "EEXIST", "ENOTDIR", "EISDIR", "EINVAL", "ERR_INVALID_ARG_VALUE"];
const HEAD_BYTES = 2 ** 18;
/** What an IDE adds to a project. These hold sources too, some named `main`. A student may work in `venv` itself. */
const GENERATED = /(^|\/)(\w*env\d*\/(bin|scripts|lib(64)?|include)|site-packages|__pycache__|CMakeFiles)(\/|$)/i;
/** With `--command`, any other file may be a solution. */
const DOCUMENT = /\.(txt|md|pdf|docx?|hwpx?|pptx?|html?|png|jpe?g|in|out|ans|zip)$/i;
const OTHER_LANGUAGE = /\.(kt|rs|go|cs|swift|rb|ts|php|scala|hs|ml|lua|pl|pas|dart|jl|r|d|zig|nim|vb|fs|ipynb)$/i;

/** A result, and how good it is beside those of the student's other solutions. */
interface Attempt {
  result: Result;
  score: number;
}

/** Never throws, so that one student's files cost nobody else their result. */
export async function judgeStudent(student: Student, settings: JudgeSettings): Promise<Result> {
  const unjudged = notJudged(student.path, settings.tests.length);
  let folder: string | undefined;
  try {
    folder = newFolder(settings.runner.workspace, "student");
    const opened = await withZipsOpened(student.files, folder, settings.runner.disk);
    const { files, candidates } = await readHeads(opened, settings);
    const unbuilt = settings.template ? [] : files.filter(({ name }) => OTHER_LANGUAGE.test(name));
    const advice = unbuilt.length > 0 && `judge cannot build the language of ${namesOf(unbuilt)}; --command can run it`;
    let best: Attempt | undefined;
    for (const choice of choose(candidates, files)) {
      const attempt = await tryOne(choice, files, join(folder, "files"), settings);
      if (!best || attempt.score > best.score || attempt.result.verdict === "AC") best = attempt;
      if (best.result.verdict === "AC") break;
    }
    const message = advice || (files.length > 0 ? `no solution among ${namesOf(files)}` : "no files");
    const result = best?.result ?? { ...unjudged, error: { code: "no-solution", message } };
    if (advice && result.verdict) result.notes = [...(result.notes ?? []), `${advice}.`];
    return { ...result, student: student.name };
  } catch (error) {
    return { ...unjudged, student: student.name, error: faultOf(error) };
  } finally {
    if (folder) removeFolder(folder);
  }
}

function faultOf(error: unknown): NonNullable<Result["error"]> {
  const { code, message } = detailsOf(error);
  return { code: error instanceof InputError ? "refused" : code, message };
}

async function tryOne(choice: Choice, files: Source[], root: string, settings: JudgeSettings): Promise<Attempt> {
  const { solution } = choice;
  const rightEscapes = new Map<JudgeTest, number>();
  const onTest = (test: JudgeTest, run: JudgedRun) => rightEscapes.set(test, countRightEscapes(run));
  const judge = (helpers: Source[]): Promise<Result> =>
    judgeWith(solution, helpers, root, { ...settings, onTest }).catch((error: unknown) => ({
      ...notJudged(solution.path, settings.tests.length),
      error: faultOf(error),
    }));
  let { helpers } = choice;
  let result = await judge(helpers);
  const likely = result.verdict === "CE" ? likelyHelpers(choice, files) : [];
  if (likely.length > helpers.length) {
    helpers = likely;
    result = await judge(helpers);
  }
  const others = choice.others.filter((file) => !helpers.includes(file));
  if (others.length > 0) result.notes = [...(result.notes ?? []), `${solution.name} counted, not ${namesOf(others)}.`];
  // A source that the machine could not judge may be right, so no other file's failure may stand for the student.
  const errorScore = solution.isSource && result.error?.code !== "refused" ? Number.POSITIVE_INFINITY : -1;
  const score = result.error ? errorScore : [...rightEscapes.values()].reduce((sum, count) => sum + count, 0);
  return { result: { ...result, solution: solution.path }, score };
}

/** Cases without an escape are left out, since a stub that prints IMPOSSIBLE gets those right. */
function countRightEscapes({ expected, output }: JudgedRun): number {
  const got = tokensOf(output);
  return tokensOf(expected).filter((answer, index) => answer !== "IMPOSSIBLE" && answer === got[index]).length;
}

async function judgeWith(solution: Source, helpers: Source[], root: string, settings: JudgeSettings): Promise<Result> {
  checkSize([solution, ...helpers], MAX_MEGABYTES.solution);
  for (const file of [solution, ...helpers]) await unpack(file, join(root, file.name), settings.runner.disk);
  return judgeSolution(join(root, solution.name), settings, { root, names: helpers.map(({ name }) => name) });
}

const namesOf = (files: SubmittedFile[]): string => listed(files.map(({ name }) => name));

/** A zip inside a student's zip stays closed, so a zip that holds itself does no harm. */
async function withZipsOpened(files: SubmittedFile[], folder: string, disk: SharedDisk): Promise<SubmittedFile[]> {
  const handedIn = checked(files);
  let opened = handedIn.filter(({ name }) => !isArchive(name));
  for (const [index, zip] of handedIn.filter(({ name }) => isArchive(name)).entries()) {
    const copy = join(folder, String(index));
    await unpack(zip, copy, disk);
    const members = await filesInZip(copy, zip.path).catch(failedOn(zip));
    opened = checked([
      ...opened,
      ...members.map((file) => ({ ...file, name: `${zip.name}/${file.name.normalize()}` })),
    ]);
  }
  return opened;
}

/** The student's own files. It throws if one is refused, or if they are too much to unpack. */
function checked(files: SubmittedFile[]): SubmittedFile[] {
  const isClutter = (name: string) => name.endsWith("/") || isHidden(name) || GENERATED.test(name);
  const outside = files.find(({ name }) => name.split("/").includes(".."));
  if (outside) throw refusal(outside, "this path leads outside the submission (path traversal)");
  const own = files.filter(({ name }) => !isClutter(name));
  for (const file of own) {
    if (file.error) failedOn(file)(file.error);
    if (file.name.length > MAX_NAME_LENGTH) throw refusal(file, BAD_NAME);
  }
  if (own.length > MAX_FILES) throw new InputError("too-large", `more files than the limit of ${grouped(MAX_FILES)}`);
  checkSize(own, MAX_MEGABYTES.submission);
  return own;
}

/** Reading a zip's member stops at the size that it declares, so this stops a zip bomb. */
function checkSize(files: SubmittedFile[], limit: number): void {
  const megabytes = Math.ceil(files.reduce((sum, { size }) => sum + size, 0) / 2 ** 20);
  if (megabytes <= limit) return;
  const message = `too large: ${grouped(megabytes)} MB unpacked, and the limit is ${limit} MB (${namesOf(files)})`;
  throw new InputError("too-large", message);
}

async function readHeads(
  submitted: SubmittedFile[],
  { template }: JudgeSettings,
): Promise<{ files: Source[]; candidates: Source[] }> {
  const files: Source[] = [];
  const candidates: Source[] = [];
  for (const file of submitted) {
    const head = await collect(file.read(), HEAD_BYTES).catch(failedOn(file));
    const isSource = languageOf(file.name) !== undefined || (template !== undefined && !head.includes(0));
    // Without its byte order mark and its zero bytes, the ASCII of a UTF-16 file can be searched too.
    const source = { ...file, isSource, text: head.toString().replace(/^[\ufeff\ufffd]+|\0/g, "") };
    files.push(source);
    if (template ? !DOCUMENT.test(file.name) : isSource || isExecutable(file.name, head)) candidates.push(source);
  }
  return { files, candidates };
}

async function unpack(file: SubmittedFile, path: string, disk: SharedDisk): Promise<void> {
  const write = () => mkdir(dirname(path), { recursive: true }).then(() => writeFile(path, file.read()));
  await disk.share(() => write().catch(failedOn(file)));
}

function refusal({ name }: SubmittedFile, reason: string): InputError {
  return new InputError("not-text", `${name.slice(0, MAX_NAME_LENGTH)}: ${reason}`);
}

/** Puts the file's name into an error. */
function failedOn(file: SubmittedFile): (error: unknown) => never {
  return (error) => {
    if (error instanceof InputError) throw refusal(file, error.message);
    throw BAD_NAME_CODES.includes(codeOf(error) ?? "") ? refusal(file, BAD_NAME) : ioError(error, `copy ${file.name}`);
  };
}
