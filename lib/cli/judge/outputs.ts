// The files of --save, --feedback, --csv and --html.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, parse } from "node:path";
import { type OutputFile, writeFiles } from "../../io/files/output-files.ts";
import { isFile } from "../../io/files/paths.ts";
import { ioError } from "../../io/system-error.ts";
import { printable } from "../../io/text/quoting.ts";
import { toCsv } from "../../tools/judge/report/csv.ts";
import { feedbackMark, feedbackPage, reportPage } from "../../tools/judge/report/html.ts";
import type { Setup } from "../../tools/judge/report/section.ts";
import type { Result } from "../../tools/judge/result.ts";
import { checkLocal, OutputGuard, refuseObstacle } from "../output-guard.ts";
import { printError } from "../terminal.ts";
import type { JudgeOptions, Submission } from "./arguments.ts";

const savedFiles = (folder: string, stem: string) => [join(folder, `${stem}.in`), join(folder, `${stem}.ans`)] as const;
const feedbackFile = (folder: string, stem: string): string => join(folder, `${stem}.html`);

/** Refuses a bad output now, and not after an hour of judging. The tests are still to be added to the guard. */
export function guardOutputs({ save, feedback, csv, html }: JudgeOptions, submissions: Submission[]): OutputGuard {
  const guard = new OutputGuard();
  for (const path of new Set(submissions.flatMap(({ files }) => files))) guard.protect(path, "a solution");
  const claim = (flag: string, path: string | undefined, filesOf = (path: string) => [path]) => {
    if (path === undefined) return;
    checkLocal(flag, path);
    for (const file of filesOf(path)) {
      refuseObstacle(file, "file");
      guard.claimFile(flag, file, { replace: true });
    }
  };
  claim("--save", save, (folder) => submissions.flatMap(({ stem }) => savedFiles(folder, stem)));
  claim("--feedback", feedback, (folder) => submissions.map(({ stem }) => feedbackFile(folder, stem)));
  claim("--csv", csv);
  claim("--html", html);
  return guard;
}

/** An output that cannot be written does not keep the others from being written. */
export async function writeOutputs(
  { save, feedback, csv, html, class: isClass }: JudgeOptions,
  submissions: Submission[],
  results: Result[],
  setup: Setup,
): Promise<void> {
  const steps: (() => Promise<void>)[] = [];
  const tests = setup.tests.map(({ name }) => name);
  const stems = submissions.map(({ stem }) => stem);
  if (csv) steps.push(() => write({ path: csv, content: toCsv(results, tests) }));
  if (html) steps.push(async () => write({ path: html, content: await reportPage(results, stems, setup) }));
  for (const [index, stem] of stems.entries()) {
    const result = results[index] as Result;
    if (save) steps.push(() => updateSaved(save, stem, result));
    if (feedback) steps.push(() => writeFeedback(feedback, stem, result, setup));
  }
  if (feedback && isClass) steps.push(async () => pagesOfOthers(feedback, stems).forEach(remove));
  const failures: unknown[] = [];
  for (const step of steps) await step().catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

async function write(...files: OutputFile[]): Promise<void> {
  await writeFiles(files, { replace: true });
  printError(`wrote ${printable(files.map(({ path }) => path).join(" and "))}`);
}

async function writeFeedback(folder: string, stem: string, result: Result, setup: Setup): Promise<void> {
  await write({ path: feedbackFile(folder, stem), content: await feedbackPage(result, stem, setup) });
}

async function updateSaved(folder: string, stem: string, { counterexample, student, verdict }: Result): Promise<void> {
  const [input, answers] = savedFiles(folder, stem);
  if (counterexample) {
    await write({ path: input, content: counterexample.input }, { path: answers, content: counterexample.expected });
  }
  // Only a student's name stays the same from run to run. A solution's depends on what else is judged.
  if (student !== undefined && verdict === "AC") [input, answers].filter(isFile).forEach(remove);
}

/** The pages that an earlier run wrote for students who are not in this class. */
function pagesOfOthers(folder: string, stems: string[]): string[] {
  try {
    return readdirSync(folder).flatMap((file) => {
      const [path, { name, ext }] = [join(folder, file), parse(file)];
      const isOther = ext === ".html" && !stems.includes(name.normalize()) && isFile(path);
      return isOther && readFileSync(path).includes(feedbackMark(name)) ? path : [];
    });
  } catch (error) {
    throw ioError(error, `look for old pages in ${folder}`);
  }
}

function remove(path: string): void {
  try {
    rmSync(path);
  } catch (error) {
    throw ioError(error, `remove ${path}`);
  }
  printError(`removed ${printable(path)}`);
}
