// The wording that the terminal, the CSV file and the page share. Callers must escape it.
import { bytesOf } from "../../../io/bytes.ts";
import { clip } from "../../../io/quoting.ts";
import type { Building } from "../../../puzzle/building.ts";
import { MISTAKES } from "../../audit/mistakes.ts";
import { type Explanation, explainBuilding } from "../../explain/explanation.ts";
import { tokensOf, wrongCases } from "../judged-run.ts";
import { COMPILER_LINES, type Result, type TestResult, VERDICT_NAMES } from "../result.ts";
import { casesIn } from "../tests.ts";

const MAX_LINES = 40;
const MAX_LINE_LENGTH = 200;
/** These look like a space or like nothing. Control characters are left to `printable`. */
const INVISIBLE = /(?! |\p{Cf})[\p{Zs}\p{Default_Ignorable_Code_Point}\u2800]/gu;

export const secondsText = (seconds: number | null): string => (seconds === null ? "–" : `${seconds.toFixed(2)} s`);
export const memoryText = (megabytes: number | null): string =>
  megabytes === null ? "–" : `${Math.ceil(megabytes)} MB`;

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
  return `${VERDICT_NAMES[verdict]}${place}; ${passed} of ${total} ${total === 1 ? "test" : "tests"} passed${skipped}`;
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

/** The student's fault in a line, for a table. */
export function causeOf(result: Result): string {
  const { verdict, error, hint, mistakes, notes, counterexample } = result;
  const mistake = MISTAKES.find(({ id }) => id === mistakes?.[0]);
  const named = mistake && `${mistakes?.join(", ")}: it ${mistake.description}`;
  const known = [error?.message, errorLine(result), hint, named].filter(Boolean).join("; ");
  // The notes of a wrong answer are about our search. Those of other verdicts start with how the run ended.
  if (known || verdict !== "WA") return known || (notes?.[0] ?? "");
  if (!counterexample) return "Its answers differ.";
  const [expected, got] = [tokensOf(counterexample.expected), tokensOf(counterexample.got)];
  const at = wrongCases({ ...counterexample, output: counterexample.got })[0] ?? expected.length;
  const shown = (token = "nothing") => clip(visible(token));
  return `On its counter-example it prints ${shown(got[at])} where ${shown(expected[at])} is right.`;
}

function visible(text: string): string {
  return text.replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** The first lines of a text, each cut to a length that can be read. `cut` says what is missing, if anything is. */
export function excerptOf(text: string): { lines: string[]; cut: string } {
  const all = text.replaceAll("\t", "    ").split(/\r?\n/);
  // `trimEnd` would also remove a byte order mark or a no-break space, which may be the very fault.
  const length = all.findLastIndex((line) => /[^ ]/.test(line)) + 1;
  const first = all.slice(0, Math.min(length, MAX_LINES));
  const lines = first.map((line) =>
    visible(line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line),
  );
  const kept = [
    ...(length > MAX_LINES ? [`${MAX_LINES} lines`] : []),
    ...(first.some((line) => line.length > MAX_LINE_LENGTH) ? [`${MAX_LINE_LENGTH} characters of each line`] : []),
  ];
  const cut = kept.length > 0 ? `This display is cut to the first ${kept.join(" and ")}.` : "";
  return { lines: length > 0 ? lines : ["(nothing)"], cut };
}

/** The first case of a counter-example whose answer is wrong, or else the last. */
export async function failingCase(
  counterexample: NonNullable<Result["counterexample"]>,
): Promise<{ title: string; explanation: Explanation }> {
  const { input, expected, got } = counterexample;
  const cases = await casesIn(bytesOf(input));
  const [index = cases.length - 1] = wrongCases({ expected, output: got });
  return {
    title: cases.length > 1 ? `Case ${index + 1}` : "The building",
    explanation: explainBuilding(cases[index] as Building),
  };
}
