// Which part of an input, an output or a trace is shown. Callers must escape it.
import { bytesOf } from "../../../io/streams/bytes.ts";
import type { Building } from "../../../puzzle/building.ts";
import { type Explanation, explainBuilding } from "../../explain/explanation.ts";
import { tokensOf, wrongCases } from "../judged-run.ts";
import type { Counterexample } from "../result.ts";
import { casesIn } from "../tests.ts";

const MAX_LINES = 40;
const LINES_AROUND = 5;
export const MAX_LINE_LENGTH = 200;
/** These look like a space or like nothing. Control characters are left to `printable`. */
const INVISIBLE = /(?! |\p{Cf})[\p{Zs}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** The index of the first token that is wrong, missing or extra. */
export function firstDifference({ expected, got }: Counterexample): number {
  return wrongCases({ expected, output: got })[0] ?? tokensOf(expected).length;
}

export function visible(text: string): string {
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
