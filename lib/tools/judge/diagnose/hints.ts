// Faults in how a solution reads and prints. Each hint rests on runs of the solution, not on its source alone.
import { quote } from "../../../io/text/quoting.ts";
import { FORMAT_DESCRIPTIONS, type Format, sizeOrder, symbolsOf } from "../../../puzzle/formats.ts";
import { drawn } from "../../buildings/plan.ts";
import { type CompiledSolution, type JudgedRun, tokensOf } from "../judged-run.ts";
import { inputFileOf } from "./input-file.ts";

// Nearly any solution gets these right. They are not square, so that the order of the sizes matters.
export const EASY = drawn("####### #*.@... #.##### #######");
export const EASY_TOO = drawn("##.# #..# #.## #@## #.## #*## ####");
const NO_ESCAPE = drawn("##### #@.*# #####");
/** These runs are tiny, and an endless loop should not cost the whole time limit on each. */
const MAX_SECONDS = 1;

const ANSWER = /^(-?\d+|IMPOSSIBLE)$/;

export async function inputOutputHint(
  solution: CompiledSolution,
  format: Format,
  failure: JudgedRun,
): Promise<string | undefined> {
  const seconds = secondsForTinyRun(solution);
  const easy = await solution.sample(format, [EASY], seconds);
  if (easy.verdict !== "AC") {
    // This building has one exit, so a wrong search has no other number to print: any other number is debugging.
    const isAnswer = (line: string) => line === easy.expected.trim() || line === "IMPOSSIBLE";
    const hint =
      fileHint(easy, solution.program.source) ??
      (await formatHint(solution, format, seconds)) ??
      debuggingHint(easy, isAnswer);
    if (hint) return hint;
  }
  if (failure.verdict !== "WA") return undefined;
  const answersInNumbers = /^\d+$/.test(easy.output.trim());
  const debugging = debuggingHint(failure, (line) => ANSWER.test(line));
  return debugging ?? (answersInNumbers ? await spellingHint(solution, format) : undefined);
}

export function secondsForTinyRun({ program }: CompiledSolution): number {
  return Math.min(program.limits.seconds, MAX_SECONDS);
}

function fileHint(run: JudgedRun, source: string): string | undefined {
  const name = inputFileOf(run, source);
  return name && `It opens the file ${quote(name)} in place of standard input.`;
}

/** For output that holds the right answers, but also lines that cannot be answers. */
function debuggingHint(
  { verdict, output, expected }: JudgedRun,
  isAnswer: (line: string) => boolean,
): string | undefined {
  if (verdict !== "WA") return undefined;
  const answers = tokensOf(expected);
  const found = tokensOf(output).reduce((count, token) => (token === answers[count] ? count + 1 : count), 0);
  const lines = output.split("\n").map((line) => line.trim());
  const extra = lines.find((line) => line !== "" && !isAnswer(line));
  if (found < answers.length || extra === undefined) return undefined;
  return `It prints debugging lines or other text with its answers, such as ${quote(extra)}. Use standard error for those.`;
}

async function spellingHint(solution: CompiledSolution, format: Format): Promise<string | undefined> {
  const { verdict, output } = await solution.sample(format, [NO_ESCAPE]);
  const word = output.trim();
  if (verdict !== "WA" || !/^.+$/.test(word) || /^\d+$/.test(word) || tokensOf(word).includes("IMPOSSIBLE"))
    return undefined;
  return `It spells IMPOSSIBLE as ${quote(word)}.`;
}

async function formatHint(solution: CompiledSolution, own: Format, seconds: number): Promise<string | undefined> {
  for (const format of Object.keys(FORMAT_DESCRIPTIONS) as Format[]) {
    const solves = async (building = EASY) => (await solution.sample(format, [building], seconds)).verdict === "AC";
    if (format === own || !(await solves(EASY)) || !(await solves(EASY_TOO))) continue;
    const description = `${FORMAT_DESCRIPTIONS[format]}; sizes as ${sizeOrder(symbolsOf(format))}`;
    return `It solves the format ${format} (${description}), and the tests are ${own}. Try --format ${format}.`;
  }
  return undefined;
}
