// Finds out why a test failed: the counter-example, the mistake's name and the hint.
import { createReadStream } from "node:fs";
import { limitError } from "../../puzzle/limits.ts";
import { endingNote, endOfStderr, hiddenCrashHint } from "./diagnose/ending.ts";
import { differs, isFlakyOn } from "./diagnose/flakiness.ts";
import { inputOutputHint } from "./diagnose/hints.ts";
import { mistakesOf, type Observation } from "./diagnose/mistakes.ts";
import { patternHint } from "./diagnose/patterns.ts";
import { type CompiledSolution, describeExit, isWrong, type JudgedRun, type Sample } from "./judged-run.ts";
import { type Result, type TestResult, unlessEmpty, VERDICT_NAMES } from "./result.ts";
import { shrink } from "./shrink/shrink.ts";
import { casesIn, type JudgeTest } from "./tests.ts";

const SHRINK_SECONDS = 30;
const MAX_GOT_CHARACTERS = 2 ** 16;
const FLAKY = "It is flaky: it answers differently each time on the same input.";

type Findings = Pick<Result, "counterexample" | "mistakes" | "hint" | "flaky" | "notes" | "stderr">;

/** `smallest` is the run on the counter-example. */
type Cause = Pick<Findings, "mistakes" | "hint" | "flaky"> & { smallest?: Sample; notes: string[] };

/** `failure` is the run of `test`, the first of `results` that failed. `seen` holds the runs of the small tests. */
export async function investigate(
  solution: CompiledSolution,
  test: JudgeTest,
  failure: JudgedRun,
  seen: Observation[],
  results: TestResult[],
): Promise<Findings> {
  const { smallest, mistakes, hint, flaky, ...cause } = await findCause(solution, test, failure, seen);
  // The input, the output, the ending and standard error are shown together, so they come from one run.
  const shown = smallest ?? failure;
  const isUnexplained = !mistakes && !hint;
  const notes = [
    endingNote(shown, solution.program.limits),
    shown.verdict === failure.verdict ? undefined : otherVerdictNote(test, failure),
    ...cause.notes,
    laterLimitNote(results),
    isUnexplained && test.purpose ? `The test ${test.name} is built to catch ${test.purpose}.` : undefined,
  ].filter((note) => note !== undefined);
  const got = shown.output.slice(0, MAX_GOT_CHARACTERS);
  const counterexample = smallest && { input: smallest.input, expected: smallest.expected, got };
  return { counterexample, mistakes, hint, flaky, notes: unlessEmpty(notes), stderr: endOfStderr(shown) || undefined };
}

async function findCause(
  solution: CompiledSolution,
  test: JudgeTest,
  failure: JudgedRun,
  seen: Observation[],
): Promise<Cause> {
  const { format } = test;
  const cases = isWrong(failure) ? (test.smallCases ?? (await casesIn(createReadStream(test.path)))) : [];
  if (cases.length === 0) {
    const hint = failure.exceeded === "clock" ? undefined : await inputOutputHint(solution, format, failure);
    return { hint: hint ?? hiddenCrashHint(failure), notes: [] };
  }

  const deadline = performance.now() + 1000 * SHRINK_SECONDS;
  const again = await solution.sample(format, cases);
  const { smallest, isMinimal } = await shrink(
    isWrong(again) ? again : { ...again, ...failure },
    (fewer) => solution.sample(format, fewer),
    () => performance.now() > deadline,
  );
  const isStrict = smallest.cases.every((building, at, all) => !limitError(format, building, at + 1, all.length));
  const isFlaky = differs(failure, again) || (await isFlakyOn(solution, smallest));

  // A fault of input or output, or chance, would spoil the comparison with the mistakes. The other hints yield to it.
  let hint = (await inputOutputHint(solution, format, smallest)) ?? (isFlaky ? FLAKY : undefined);
  const mistakes = hint ? [] : await mistakesOf(solution, smallest, seen);
  if (mistakes.length === 0) {
    hint ??= hiddenCrashHint(isStrict ? smallest : failure);
    if (isStrict) hint ??= await patternHint(solution, smallest);
  }

  const notes = isFlaky && hint !== FLAKY ? [FLAKY] : [];
  if (!isStrict) notes.push("It was only seen to fail beyond the statement's limits.");
  else if (!isMinimal) notes.push(`Shrinking stopped after ${SHRINK_SECONDS} s, so a smaller file may fail too.`);
  const flaky = isFlaky || undefined;
  return { smallest: isStrict ? smallest : undefined, mistakes: unlessEmpty(mistakes), hint, flaky, notes };
}

/** Shrinking takes a crash and a wrong answer alike, so the counter-example may fail in the other way. */
function otherVerdictNote({ name }: JudgeTest, failure: JudgedRun): string {
  return failure.verdict === "RE"
    ? `It crashes on ${name} with ${describeExit(failure)}, but gives a wrong answer on the counter-example.`
    : `It gives a wrong answer on ${name}, but crashes on the counter-example.`;
}

/** The verdict is that of the first failure, so without this a slow solution would learn of its second fault late. */
function laterLimitNote(results: TestResult[]): string | undefined {
  const later = results.filter(({ verdict }) => verdict !== "AC").slice(1);
  const test = later.find(({ verdict }) => verdict === "TLE" || verdict === "MLE");
  return test && `A later test, ${test.input}, ended in ${test.verdict}: ${VERDICT_NAMES[test.verdict]}.`;
}
