export const VERDICT_NAMES = {
  AC: "accepted",
  WA: "wrong answer",
  TLE: "time limit exceeded",
  MLE: "memory limit exceeded",
  RE: "runtime error",
  OLE: "output limit exceeded",
  CE: "compile error",
} as const;

export type Verdict = keyof typeof VERDICT_NAMES;

/** A result keeps this many lines of a compiler's output. */
export const COMPILER_LINES = 20;

export interface TestResult {
  input: string;
  verdict: Verdict;
  seconds: number | null;
  megabytes: number | null;
}

export type Counterexample = Record<"input" | "expected" | "got", string>;

/** A line of `--json`. docs/judge.md describes the fields. */
export interface Result {
  solution: string;
  /** Only with `--class`. */
  student?: string;
  language: string;
  verdict: Verdict | null;
  passed: number;
  total: number;
  seconds: number | null;
  megabytes: number | null;
  tests: TestResult[];
  counterexample?: Counterexample;
  mistakes?: string[];
  hint?: string;
  flaky?: true;
  /** Sentences on how the run ended, which comes first, and on the test, the counter-example and the student's files. */
  notes?: string[];
  /** The end of a crash's standard error, or a compiler's first lines. */
  stderr?: string;
  error?: { code: string; message: string };
}

/** A result for which none of the `total` tests has run. */
export function notJudged(solution: string, total: number, language = "other"): Result {
  return { solution, language, verdict: null, passed: 0, total, seconds: null, megabytes: null, tests: [] };
}

/** A result leaves out a list that is empty. */
export const unlessEmpty = (list: string[]): string[] | undefined => (list.length > 0 ? list : undefined);

/** The codes of a null verdict that the student has caused. Any other means that judging failed. */
export const STUDENT_FAULTS = ["no-solution", "refused"];
