import { quote } from "../../io/text/quoting.ts";
import { detailsOf } from "../../results/outcome.ts";
import { DEFAULT_LIMITS } from "../default-limits.ts";
import { CompileError, compile, type Helpers } from "./compile/compile.ts";
import { checkMachine } from "./compile/known-good.ts";
import { languageOf } from "./compile/languages.ts";
import type { Observation } from "./diagnose/mistakes.ts";
import { investigate } from "./investigate.ts";
import { CompiledSolution, type JudgedRun } from "./judged-run.ts";
import { COMPILER_LINES, notJudged, type Result, type TestResult, unlessEmpty } from "./result.ts";
import { type Limits, NEAR_SHARE } from "./run/limits.ts";
import type { Runner } from "./run/runner.ts";
import { newFolder, removeFolder } from "./run/workspace.ts";
import type { JudgeTest } from "./tests.ts";

const MISSING_MODULE = /(?:^ModuleNotFoundError: No module named|Error.*: Cannot find (?:module|package)) '(.+?)'/m;

export interface JudgeSettings {
  runner: Runner;
  tests: JudgeTest[];
  /** If given, these replace every language's default limits. */
  seconds: number | undefined;
  megabytes: number | undefined;
  /** The words of `--command`. */
  template: string[] | undefined;
  onStep(step: string): void;
  onTest?(test: JudgeTest, run: JudgedRun): void;
}

/** Never throws: a solution that cannot be judged has a null verdict and an `error`. */
export async function judgeSolution(solution: string, settings: JudgeSettings, helpers?: Helpers): Promise<Result> {
  const { runner, tests, template } = settings;
  const unjudged = notJudged(solution, tests.length, languageOf(solution)?.name ?? (template ? "other" : "executable"));
  try {
    return { ...unjudged, ...(await runner.disk.share(() => compileAndRun(solution, settings, helpers))) };
  } catch (error) {
    return { ...unjudged, error: detailsOf(error) };
  }
}

export function limitsFor(solution: string, { seconds, megabytes, template }: Partial<JudgeSettings>): Limits {
  // A command may run any language, so it gets the limits of the slowest.
  const defaults = template ? DEFAULT_LIMITS.python : (languageOf(solution)?.defaultLimits ?? DEFAULT_LIMITS.native);
  return { seconds: seconds ?? defaults.seconds, megabytes: megabytes ?? defaults.megabytes };
}

async function compileAndRun(solution: string, settings: JudgeSettings, helpers?: Helpers): Promise<Partial<Result>> {
  const { runner, template, onStep } = settings;
  const folder = newFolder(runner.workspace, "program");
  const options = { runner, folder, limits: limitsFor(solution, settings), template, helpers };
  try {
    onStep("compiling");
    const compiled = new CompiledSolution(await compile(solution, options), runner);
    return await runTests(compiled, settings, () => checkMachine(solution, options));
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    await checkMachine(solution, options);
    return { verdict: "CE", stderr: error.message.trimEnd().split("\n", COMPILER_LINES).join("\n") };
  } finally {
    removeFolder(folder);
  }
}

async function runTests(
  compiled: CompiledSolution,
  { tests, onStep, onTest }: JudgeSettings,
  ruleOutMachine: () => Promise<void>,
): Promise<Partial<Result>> {
  const results: TestResult[] = [];
  const seen: Observation[] = [];
  let first: { test: JudgeTest; failure: JudgedRun } | undefined;
  let isCutShort = false;
  for (const test of tests) {
    onStep(`test ${results.length + 1} of ${tests.length}`);
    const run = await compiled.run({ path: test.path }, test.expected);
    onTest?.(test, run);
    const { verdict, seconds, megabytes, output } = run;
    results.push({ input: test.name, verdict, seconds, megabytes });
    if (test.smallCases) seen.push({ cases: test.smallCases, verdict, output: clipped(output) });
    if (!first && hasBrokenDown(run)) await ruleOutMachine();
    if (verdict !== "AC") first ??= { test, failure: run };
    if (verdict !== "TLE" && verdict !== "MLE") continue;
    isCutShort = run.status !== 0;
    break;
  }
  if (first) onStep("looking for the cause");
  const findings = first && (await investigate(compiled, first.test, first.failure, seen, results));
  const missing = first && hasBrokenDown(first.failure) && MISSING_MODULE.exec(first.failure.errors)?.[1];
  const seconds = highest(results.map(({ seconds }) => seconds));
  const megabytes = highest(results.map(({ megabytes }) => megabytes));
  const warnings = isCutShort ? [] : nearLimits(seconds, megabytes, compiled.program.limits);
  return {
    verdict: first?.failure.verdict ?? "AC",
    passed: results.filter(({ verdict }) => verdict === "AC").length,
    seconds,
    megabytes,
    tests: results,
    ...findings,
    ...(missing && { hint: `It imports the module ${quote(missing)}, which is missing here.` }),
    notes: unlessEmpty([...(findings?.notes ?? []), ...warnings]),
  };
}

/** It crashed or printed nothing, which something other than its algorithm may have caused. */
function hasBrokenDown({ verdict, output }: JudgedRun): boolean {
  return verdict === "RE" || (verdict === "WA" && output === "");
}

/** For figures of runs that ended by themselves. One that was stopped might have needed any amount. */
function nearLimits(seconds: number | null, megabytes: number | null, limits: Limits): string[] {
  const note = (used: number | null, limit: number, unit: string) =>
    used !== null && Math.abs(used - limit) <= NEAR_SHARE * limit
      ? `It needed ${used} ${unit}, close to the limit of ${limit} ${unit}, so another machine may give another verdict.`
      : [];
  return [note(seconds, limits.seconds, "s"), note(megabytes, limits.megabytes, "MB")].flat();
}

/** Keeps more than any mistake's model prints. It copies, because a slice would keep the whole output in memory. */
function clipped(output: string): string {
  return Buffer.from(output.slice(0, 2 ** 16)).toString();
}

function highest(figures: (number | null)[]): number | null {
  const measured = figures.filter((figure) => figure !== null);
  return measured.length > 0 ? measured.reduce((a, b) => Math.max(a, b)) : null;
}
