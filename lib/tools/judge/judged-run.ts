// One run of a solution on one file, and its verdict.
import { constants } from "node:os";
import { solveText } from "../../puzzle/answers.ts";
import type { Building } from "../../puzzle/building.ts";
import type { Format } from "../../puzzle/formats.ts";
import { answerText, fileText } from "../../puzzle/writer.ts";
import type { Program } from "./compile/compile.ts";
import type { Verdict } from "./result.ts";
import type { Job, Run, Runner } from "./run/runner.ts";

/** A solution may print this much more than twice the expected output. */
const SPARE_OUTPUT_BYTES = 8 * 2 ** 20;
const VERDICT_FOR_LIMIT = { time: "TLE", clock: "TLE", memory: "MLE", output: "OLE" } as const;
/** A runtime that refuses an allocation crashes the program before we can measure that memory. */
const OUT_OF_MEMORY = /java\.lang\.OutOfMemoryError|JavaScript heap out of memory|^MemoryError|std::bad_alloc/m;

export interface JudgedRun extends Run {
  verdict: Verdict;
  /** One line for each case. */
  expected: string;
}

/** A run on a file that was written for it, with the cases of that file. */
export interface Sample extends JudgedRun {
  format: Format;
  cases: Building[];
  input: string;
}

/** A compiled solution, ready for any input. */
export class CompiledSolution {
  readonly program: Program;
  readonly #runner: Runner;

  constructor(program: Program, runner: Runner) {
    this.program = program;
    this.#runner = runner;
  }

  async run(input: Job["input"], expected: string, seconds = this.program.limits.seconds): Promise<JudgedRun> {
    const { limits, source, withOwnName } = this.program;
    const outputBytes = SPARE_OUTPUT_BYTES + 2 * expected.length;
    const job = {
      ...this.program,
      limits: { ...limits, seconds, outputBytes },
      input,
      opensRelativeStdin: /["'`](\.\/)?dev\/stdin/.test(source),
    };
    const run = await this.#runner.run(job);
    return { ...run, errors: withOwnName(run.errors), expected, verdict: verdictOf(run, expected) };
  }

  async sample(format: Format, cases: Building[], seconds?: number): Promise<Sample> {
    const input = fileText(format, cases);
    return { ...(await this.run(input, answerText(solveText(input)), seconds)), format, cases, input };
  }
}

function verdictOf({ exceeded, status, errors, output }: Run, expected: string): Verdict {
  if (exceeded) return VERDICT_FOR_LIMIT[exceeded];
  if (status !== 0) return OUT_OF_MEMORY.test(errors) ? "MLE" : "RE";
  return hasSameTokens(output, expected) ? "AC" : "WA";
}

/** Split at ASCII white space only, as judges do. */
export function tokensOf(text: string): string[] {
  return text.match(/[^ \t\r\n\v\f]+/g) ?? [];
}

export function hasSameTokens(first: string, second: string): boolean {
  return first === second || tokensOf(first).join(" ") === tokensOf(second).join(" ");
}

/** Whether a failure is worth shrinking: unlike an exceeded limit, WA and RE may happen on a small file too. */
export function isWrong({ verdict }: JudgedRun): boolean {
  return verdict === "WA" || verdict === "RE";
}

/** The indices of the cases whose answer is wrong or missing. */
export function wrongCases({ expected, output }: Pick<JudgedRun, "expected" | "output">): number[] {
  const got = tokensOf(output);
  return tokensOf(expected).flatMap((token, index) => (token === got[index] ? [] : [index]));
}

/** "exit status 139 (SIGSEGV)" */
export function describeExit({ status }: Run): string {
  if (status === null) return "a signal";
  const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0];
  return `exit status ${status}${signal ? ` (${signal})` : ""}`;
}
