// The wording that the terminal, the CSV file and the page share. Callers must escape it.
import { bytesOf } from "../../../io/streams/bytes.ts";
import { clip } from "../../../io/text/quoting.ts";
import type { Building } from "../../../puzzle/building.ts";
import { MISTAKES } from "../../audit/mistakes.ts";
import { type Explanation, explainBuilding } from "../../explain/explanation.ts";
import { tokensOf, wrongCases } from "../judged-run.ts";
import { COMPILER_LINES, type Counterexample, type Result, type TestResult, VERDICT_NAMES } from "../result.ts";
import { casesIn } from "../tests.ts";

const MAX_LINES = 40;
const LINES_AROUND = 5;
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

/** The index of the first token that is wrong, missing or extra. */
export function firstDifference({ expected, got }: Counterexample): number {
  return wrongCases({ expected, output: got })[0] ?? tokensOf(expected).length;
}

function visible(text: string): string {
  return text.replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/**
 * The first lines of a text, or those around the token with the index `focus` if it comes later, each cut to a length
 * that can be read. `cut` says what is missing, if anything is.
 */
export function excerptOf(text: string, focus = 0): { lines: string[]; cut: string } {
  const all = text.replaceAll("\t", "    ").split(/\r?\n/);
  // `trimEnd` would also remove a byte order mark or a no-break space, which may be the very fault.
  const length = all.findLastIndex((line) => /[^ ]/.test(line)) + 1;
  const focusLine = all.flatMap((line, index) => tokensOf(line).map(() => index))[focus] ?? length - 1;
  const start = focusLine < MAX_LINES ? 0 : focusLine - LINES_AROUND;
  const end = Math.min(length, start === 0 ? MAX_LINES : focusLine + 1 + LINES_AROUND);
  const shown = all.slice(start, end);
  const lines = shown.map((line) =>
    visible(line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line),
  );
  const isWide = shown.some((line) => line.length > MAX_LINE_LENGTH);
  const kept = [
    ...(shown.length < length ? [`lines ${start + 1} to ${end} of ${length}`] : []),
    ...(isWide ? [`the first ${MAX_LINE_LENGTH} characters of each line`] : []),
  ];
  const cut = kept.length > 0 ? `This display is cut to ${kept.join(" and ")}.` : "";
  return { lines: length > 0 ? lines : ["(nothing)"], cut };
}

/** The first case of a counter-example whose answer is wrong, or else the last. */
export async function failingCase(
  counterexample: Counterexample,
): Promise<{ title: string; explanation: Explanation }> {
  const { input, expected, got } = counterexample;
  const cases = await casesIn(bytesOf(input));
  const [index = cases.length - 1] = wrongCases({ expected, output: got });
  return {
    title: cases.length > 1 ? `Case ${index + 1}` : "The building",
    explanation: explainBuilding(cases[index] as Building),
  };
}
