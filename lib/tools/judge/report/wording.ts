// The wording that the terminal, the CSV file and the page share. Callers must escape it.
import { counted } from "../../../io/text/numbers.ts";
import { clip } from "../../../io/text/quoting.ts";
import { MISTAKES } from "../../audit/mistakes.ts";
import { tokensOf } from "../judged-run.ts";
import { COMPILER_LINES, type Result, type TestResult, VERDICT_NAMES } from "../result.ts";
import { firstDifference, MAX_LINE_LENGTH, visible } from "./excerpts.ts";

export const figuresOf = ({ seconds, megabytes }: Result | TestResult): { time: string; memory: string } => ({
  time: seconds === null ? "–" : `${seconds.toFixed(2)} s`,
  memory: megabytes === null ? "–" : `${Math.ceil(megabytes)} MB`,
});
export const passedText = ({ verdict, passed, total }: Result): string => (verdict ? `${passed}/${total}` : "–");
export const nameOf = ({ student, solution }: Result): string => student ?? solution;
export const nounFor = (results: Result[]): string => (results[0]?.student === undefined ? "solution" : "student");

export function stderrTitle({ verdict, stderr = "" }: Result): string {
  if (verdict !== "CE") return "The end of its standard error";
  return `The compiler says${stderr.split("\n").length < COMPILER_LINES ? "" : ` (cut after ${COMPILER_LINES} lines)`}`;
}

export function firstFailure({ tests }: Result): TestResult | undefined {
  return tests.find(({ verdict }) => verdict !== "AC");
}

/** "wrong answer on 01-rules.in; 3 of 20 tests passed" */
export function summaryOf(result: Result): string {
  const { verdict, passed, total, tests, error } = result;
  if (verdict === null) return `not judged: ${error?.message}`;
  if (verdict === "CE") return VERDICT_NAMES.CE;
  const place = verdict === "AC" ? "" : ` on ${firstFailure(result)?.input}`;
  const skipped = tests.length < total ? `, ${total - tests.length} not run` : "";
  return `${VERDICT_NAMES[verdict]}${place}; ${passed} of ${counted(total, "test")} passed${skipped}`;
}

/** The notes, the hint and the mistakes, a sentence each. */
export function findingsOf({ notes = [], hint, mistakes = [] }: Result): string[] {
  const known = MISTAKES.filter(({ id }) => mistakes.includes(id));
  return [
    ...notes,
    ...(hint ? [`Hint: ${hint}`] : []),
    ...known.map(({ id, description }) => `Mistake ${id}: it answers exactly like a solution that ${description}.`),
  ];
}

/** The line of a trace or of a compiler's output that names the error. */
function errorLine({ verdict, stderr = "" }: Result): string | undefined {
  const lines = stderr.split("\n").map((line) => line.trim().slice(0, MAX_LINE_LENGTH));
  const named = lines.find((line) => /(error|exception): /i.test(line));
  // After any other verdict, the last line is only the end of a debugging log.
  const last = verdict === "RE" || verdict === "CE" ? lines.findLast(Boolean) : undefined;
  return named ?? lines.findLast((line) => /\w(Error|Exception)\b/.test(line)) ?? last;
}

/** Why the run or the compiler ended as it did. The first note of such a verdict says how the run ended. */
export function reasonOf(result: Result): string {
  const { verdict, notes } = result;
  if (verdict === null || verdict === "AC" || verdict === "WA") return "";
  return [verdict !== "CE" && notes?.[0], errorLine(result)].filter(Boolean).join(" ");
}

/** The student's fault in a line, for a table. */
export function causeOf(result: Result): string {
  const { verdict, error, hint, mistakes, notes, counterexample } = result;
  const mistake = MISTAKES.find(({ id }) => id === mistakes?.[0]);
  const named = mistake && `${mistakes?.join(", ")}: it ${mistake.description}`;
  const known = [error?.message, reasonOf(result) || errorLine(result), hint, named].filter(Boolean).join("; ");
  if (known || verdict !== "WA") return known.replaceAll(".; ", "; ") || (notes?.[0] ?? "");
  if (!counterexample) return "Its answers differ.";
  const at = firstDifference(counterexample);
  const shown = (text: string) => clip(visible(tokensOf(text)[at] ?? "nothing"));
  return `On its counter-example it prints ${shown(counterexample.got)} where ${shown(counterexample.expected)} is right.`;
}

/** "3 solutions: 2 AC, 1 WA" */
export function totalsText(results: Result[]): string {
  const counts = new Map<string, number>();
  for (const name of results.map(({ verdict }) => verdict ?? "not judged").sort())
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return `${counted(results.length, nounFor(results))}: ${[...counts].map(([name, count]) => `${count} ${name}`).join(", ")}`;
}
