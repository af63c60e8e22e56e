import { existsSync } from "node:fs";
import { availableParallelism, tmpdir, totalmem } from "node:os";
import { inParallel } from "../../io/concurrency/parallel.ts";
import { removeAbandoned, uniqueName } from "../../io/files/temporary-names.ts";
import { jsonLine, printable } from "../../io/text/quoting.ts";
import { describeErrorIn } from "../../results/outcome.ts";
import type { SolvedTest } from "../../testset/check.ts";
import type { JudgeSettings } from "../../tools/judge/judge.ts";
import { resultText, tableText } from "../../tools/judge/report/text.ts";
import { totalsText } from "../../tools/judge/report/wording.ts";
import { type Result, STUDENT_FAULTS } from "../../tools/judge/result.ts";
import { Runner } from "../../tools/judge/run/runner.ts";
import { NoSandbox, Sandbox } from "../../tools/judge/run/sandbox.ts";
import { newFolder, removeFolder } from "../../tools/judge/run/workspace.ts";
import { generatedTests, givenTest, type JudgeTest } from "../../tools/judge/tests.ts";
import { Exit, UsageError } from "../exit.ts";
import { interruptionSignal } from "../interruption.ts";
import { type JudgeOptions, type Submission, submissionsIn, templateOf } from "../judge/arguments.ts";
import { guardOutputs, writeOutputs } from "../judge/outputs.ts";
import { hideProgress, logProgress, outputScreen, printError, printIfRead, showProgress } from "../terminal.ts";
import { findTests, solveTests } from "../test-set.ts";

const BYTES_PER_JOB = 2 ** 31;
const WORKSPACE_PREFIX = "fire-escape-judge-";

export async function judge(args: string[], options: JudgeOptions): Promise<number> {
  const submissions = await submissionsIn(args, options);
  const template = templateOf(options);
  const guard = guardOutputs(options, submissions);
  const signal = interruptionSignal();
  // Cleaning up is quick, and a second Ctrl-C must not cut it short.
  for (const name of ["SIGINT", "SIGQUIT"]) process.on(name, () => {});
  const found = options.tests && (await findTests(options.tests, { include: options.include, signal }));
  const sandbox = sandboxFor([...args, ...(options.tests ?? [])], options, submissions.length);

  removeAbandoned(tmpdir(), WORKSPACE_PREFIX);
  const workspace = newFolder(tmpdir(), uniqueName(WORKSPACE_PREFIX));
  try {
    const { format = "5427", seed = 1 } = options;
    const tests = found ? [] : await generatedTests(workspace, format, seed);
    if (found) {
      const onSolved = async (test: SolvedTest) => void tests.push(await givenTest(workspace, test, format));
      const status = await solveTests(found, guard, signal, { format: options.format, onSolved });
      if (status !== Exit.ok) {
        printError("nothing was judged, since not every test can be used");
        return status;
      }
      checkFormats(tests);
    }

    const runner = new Runner(workspace, sandbox, signal);
    const settings = { runner, tests, seconds: options.timeLimit, megabytes: options.memoryLimit, template };
    const results = await judgeAll(submissions, settings, options, signal);
    signal.throwIfAborted();
    await writeOutputs(options, submissions, results, { ...settings, seed: found ? undefined : seed });
    if (results.some(({ error }) => error && !STUDENT_FAULTS.includes(error.code))) return Exit.ioError;
    return results.every(({ verdict }) => verdict === "AC") ? Exit.ok : Exit.badInput;
  } finally {
    removeFolder(workspace);
  }
}

/** Only a lone solution, which is likely to be the user's own, runs without a sandbox unless that was asked for. */
function sandboxFor(hiddenPaths: string[], options: JudgeOptions, solutions: number): Sandbox | undefined {
  try {
    return options.sandbox === false ? undefined : new Sandbox(hiddenPaths.filter(existsSync));
  } catch (error) {
    if (options.sandbox || !(error instanceof NoSandbox)) throw error;
    if (options.class || solutions > 1) {
      throw new UsageError(`${error.message} --no-sandbox runs the solutions with your rights, over all your files.`);
    }
    printError(`the solution runs with your rights, since ${error.message}`);
    return undefined;
  }
}

function checkFormats(tests: JudgeTest[]): void {
  const formats = new Set(tests.flatMap(({ format, expected }) => (expected ? format : [])));
  if (formats.size === 0) throw new UsageError("--tests names no test with a case, so nothing can be judged");
  if (formats.size > 1) printError(`the tests mix the formats ${[...formats].join(", ")}; each keeps its own`);
}

/** Prints the results in order as they come, and then the table. */
async function judgeAll(
  submissions: Submission[],
  settings: Omit<JudgeSettings, "onStep">,
  { json, jobs = fairJobs() }: JudgeOptions,
  signal: AbortSignal,
): Promise<Result[]> {
  const screen = outputScreen();
  const isAlone = submissions.length === 1;
  const results: Result[] = [];
  let done = 0;
  const judgeOne = async ({ name, judge }: Submission) => {
    const progress = (step: string) => `${done} of ${submissions.length} done; ${printable(name)}: ${step}`;
    const onStep = (step: string) => showProgress(isAlone ? `${printable(name)}: ${step}` : progress(step));
    const result = await judge({ ...settings, onStep });
    done++;
    // Results are printed in order, so one slow student would keep a log silent.
    if (result.student !== undefined && !signal.aborted) logProgress(progress(result.verdict ?? "not judged"));
    return result;
  };
  // An error must not leave this loop while other solutions still run in the workspace.
  const printFailures: unknown[] = [];
  for await (const result of inParallel(submissions, jobs, judgeOne)) {
    hideProgress();
    if (signal.aborted) continue;
    results.push(result);
    const text = json ? `${jsonLine(result)}\n` : await resultText(result, screen, { isAlone });
    await printIfRead(text).catch((error: unknown) => printFailures.push(error));
    if (result.error?.code === "internal") printError(describeErrorIn(result.solution, result.error));
  }
  if (printFailures.length > 0) throw printFailures[0];
  if (signal.aborted) printError(`interrupted after ${results.length} of ${submissions.length}; no file was written`);
  else if (!isAlone) {
    if (!json) await printIfRead(`\n${tableText(results, screen)}`);
    printError(totalsText(results));
  }
  return results;
}

/** Two threads of one core slow each other, which shows in processor time, and so does swapping. */
function fairJobs(): number {
  return Math.max(Math.floor(Math.min(availableParallelism() / 2, totalmem() / BYTES_PER_JOB)), 1);
}
