// Hints from the pattern of a solution's wrong answers. Each runs the solution on files that could refute it.
import { grouped } from "../../../io/text/numbers.ts";
import { type Building, firesOf } from "../../../puzzle/building.ts";
import { type Format, sizeOrder, symbolsOf } from "../../../puzzle/formats.ts";
import { diagonalCorridor } from "../../buildings/layouts.ts";
import { between, randomSource } from "../../buildings/random.ts";
import { closeCall } from "../../buildings/random-cases.ts";
import { type CompiledSolution, hasSameTokens, isWrong, type Sample, tokensOf, wrongCases } from "../judged-run.ts";
import { withoutFires } from "../shrink/reductions.ts";
import { isSmall, smallFiles } from "../small-cases.ts";
import { EASY, EASY_TOO, secondsForTinyRun } from "./hints.ts";

// A mistake that ignores the shape, yet fails 3 of 8 oblong buildings, hardly ever passes 40 square ones.
const OBLONGS = 8;
const MIN_WRONG_OBLONGS = 3;
const SQUARES = 40;
const CORRIDOR_SIDES = [10, 40, 100, 250, 1000];

export async function patternHint(solution: CompiledSolution, failure: Sample): Promise<string | undefined> {
  return (
    (await earlierCaseHint(solution, failure)) ??
    (await offByOneHint(solution, failure)) ??
    (await sizeOrderHint(solution, failure.format)) ??
    (await squaresOnlyHint(solution, failure)) ??
    (await noFireHint(solution, failure)) ??
    (await longRouteHint(solution, failure))
  );
}

/** For a file that fails only because it has several cases. */
async function earlierCaseHint(solution: CompiledSolution, failure: Sample): Promise<string | undefined> {
  const { format, cases, verdict, expected, output } = failure;
  const [answers, got] = [tokensOf(expected), tokensOf(output)];
  if (verdict === "WA" && got.join("") === answers.join("")) return "Its answers are right, but not one to a line.";
  // A crash may lose the output that was still in a buffer, so the answers do not tell which case it was.
  const [index = 0] = verdict === "RE" ? [cases.length - 1] : wrongCases(failure);
  if (index === 0) return undefined;
  for (const part of [cases.slice(index, index + 1), cases.slice(0, index)]) {
    if ((await solution.sample(format, part)).verdict !== "AC") return undefined;
  }
  const fact = `Case ${index + 1} passes alone, but`;
  if (verdict === "WA" && got.length === index) {
    return `${fact} gets no answer after another, so the program ends early or state is left over between cases.`;
  }
  if (verdict === "WA" && got.length !== answers.length) return undefined;
  return `${fact} fails after another, so state is left over between cases. Reset every queue, array and flag.`;
}

async function offByOneHint(solution: CompiledSolution, failure: Sample): Promise<string | undefined> {
  const isOffBy = (offset: number, { verdict, expected, output }: Sample): boolean => {
    const shifted = expected.replace(/\d+/g, (time) => String(Number(time) + offset));
    return (verdict === "AC" || verdict === "WA") && hasSameTokens(output, shifted);
  };
  const offset = [1, -1].find((candidate) => isOffBy(candidate, failure));
  if (offset === undefined) return undefined;
  for (const cases of smallFiles(failure.format)) {
    if (!isOffBy(offset, await solution.sample(failure.format, cases))) return undefined;
  }
  const direction = offset > 0 ? "high" : "low";
  return `Every answer is off by one: each time is 1 too ${direction}. The step out of the building takes 1 s.`;
}

/** For a solution that fails easy buildings, and solves them once the two numbers of the size change places. */
async function sizeOrderHint(solution: CompiledSolution, format: Format): Promise<string | undefined> {
  const seconds = secondsForTinyRun(solution);
  let hasFailed = false;
  for (const building of [EASY, EASY_TOO]) {
    const { input, expected, verdict } = await solution.sample(format, [building], seconds);
    const swapped = await solution.run(input.replace(/^(\d+) (\d+)$/m, "$2 $1"), expected, seconds);
    if (swapped.verdict !== "AC") return undefined;
    hasFailed ||= verdict !== "AC";
  }
  const order = `The format ${format} gives ${sizeOrder(symbolsOf(format))}, in that order.`;
  const fact = "It has the width and the height swapped: it solves easy buildings once the two change places.";
  return hasFailed ? `${fact} ${order}` : undefined;
}

/** For a solution that reads the sizes in the right order, and mixes them up later, as in a bounds check. */
async function squaresOnlyHint(solution: CompiledSolution, { format, cases }: Sample): Promise<string | undefined> {
  if (cases.every(({ width, height }) => width === height)) return undefined;
  const random = randomSource(1);
  const run = (building: Building) => solution.sample(format, [building], secondsForTinyRun(solution));
  let wrong = 0;
  for (let count = 0; count < OBLONGS; count++) {
    const [width, height] = count % 2 === 0 ? [4, 9] : [9, 4];
    if (isWrong(await run(closeCall(width, height, true, random)))) wrong++;
  }
  if (wrong < MIN_WRONG_OBLONGS) return undefined;
  for (let count = 0; count < SQUARES; count++) {
    const side = between(4, 9, random);
    if ((await run(closeCall(side, side, true, random))).verdict !== "AC") return undefined;
  }
  const counts = `It passes ${SQUARES} square buildings, and fails ${wrong} of ${OBLONGS} that are not square`;
  return `${counts}, so the width and the height are swapped or mixed up somewhere.`;
}

/** The catalogue names this mistake too, but only in a solution that has no other. */
async function noFireHint(solution: CompiledSolution, { format, cases }: Sample): Promise<string | undefined> {
  if (cases.some((building) => firesOf(building).length > 0)) return undefined;
  const run = (building: Building) => solution.sample(format, [building], secondsForTinyRun(solution));
  if (!isWrong(await run(withoutFires(EASY))) || (await run(EASY)).verdict !== "AC") return undefined;
  return "It fails when there is no fire: it passes an easy building, but not the same one with its fire put out.";
}

/** For a solution that fails a winding corridor from its far end, and passes the same corridor from beside the door. */
async function longRouteHint(solution: CompiledSolution, { format, cases }: Sample): Promise<string | undefined> {
  if (isSmall(cases)) return undefined;
  let longestPassed: string | undefined;
  for (const side of CORRIDOR_SIDES) {
    const far = await solution.sample(format, [diagonalCorridor(side, side)]);
    const steps = grouped(Number(far.expected));
    if (far.verdict === "AC") {
      longestPassed = steps;
      continue;
    }
    if (!isWrong(far) || !longestPassed) return undefined;
    const near = await solution.sample(format, [diagonalCorridor(side, side).placePerson(side - 2, side - 2)]);
    const fact = `It finds a route of ${longestPassed} steps, but fails on one of ${steps}, so it cannot go that far.`;
    return near.verdict === "AC" ? `${fact} Check its "infinity", its counters and any recursion.` : undefined;
  }
  return undefined;
}
