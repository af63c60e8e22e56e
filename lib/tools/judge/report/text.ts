import { printable } from "../../../io/text/quoting.ts";
import type { Screen } from "../../../io/text/screen.ts";
import { reasons } from "../../explain/summary.ts";
import { textMaps } from "../../explain/text-maps.ts";
import type { Result } from "../result.ts";
import { excerptOf, failingCase, firstDifference } from "./excerpts.ts";
import { causeOf, figuresOf, findingsOf, nameOf, nounFor, passedText, stderrTitle, summaryOf } from "./wording.ts";

function label({ verdict }: Result, { paint }: Screen, width = 0): string {
  return paint((verdict ?? "?").padEnd(width), verdict === "AC" ? "green" : verdict === null ? "yellow" : "red");
}

function block(title: string, text: string, { focus = 0, ifCut = "" } = {}): string[] {
  const { lines, cut } = excerptOf(text, focus);
  return [title, ...lines.map((line) => `    ${printable(line)}`), ...(cut ? [cut + ifCut] : [])];
}

/** The verdict in one line. */
function verdictLine(result: Result, screen: Screen): string {
  const { language, seconds, megabytes, tests } = result;
  const { time, memory } = figuresOf(result);
  const used = [seconds === null ? "time not measured" : time, megabytes === null ? "memory not measured" : memory];
  const facts = tests.length > 0 ? [language, ...used] : [language];
  const line = `${label(result, screen, 3)} ${printable(`${nameOf(result)}: ${summaryOf(result)}`)}`;
  return result.verdict ? `${line} (${facts.join(", ")})` : line;
}

/** The full report on one solution. If several are judged, it has no maps and is indented below its verdict. */
export async function resultText(result: Result, screen: Screen, { isAlone }: { isAlone: boolean }): Promise<string> {
  const { counterexample, stderr } = result;
  const paragraphs = [[verdictLine(result, screen)]];
  if (counterexample) {
    const { input, expected, got } = counterexample;
    const focus = firstDifference(counterexample);
    paragraphs.push([
      ...block("It fails on this input:", input, { ifCut: " --save DIR writes the whole file." }),
      ...block("Expected:", expected, { focus }),
      ...block("Got:", got, { focus }),
    ]);
  }
  if (counterexample && isAlone) {
    const { title, explanation } = await failingCase(counterexample);
    const maps = textMaps(explanation, screen) ?? ["It is too large for the terminal. Add --save DIR or --html OUT."];
    paragraphs.push([...(title.startsWith("Case") ? [`${title}:`] : []), ...reasons(explanation)], maps);
  }
  if (stderr) paragraphs.push(block(`${stderrTitle(result)}:`, stderr));
  paragraphs.push(findingsOf(result).map(printable));
  const texts = paragraphs.flatMap((lines) => (lines.length > 0 ? `${lines.join("\n")}\n` : []));
  return isAlone ? texts.join("\n") : texts.join("").replace(/\n(?=.)/g, "\n    ");
}

/** The names come last, because the width of Korean letters would break any column after them. */
export function tableText(results: Result[], screen: Screen): string {
  const line = (verdict: string, passed: string, time: string, memory: string, rest: string) =>
    `${verdict} ${passed.padStart(7)} ${time.padStart(8)} ${memory.padStart(8)}  ${rest}\n`;
  const rows = results.map((result) => {
    const { time, memory } = figuresOf(result);
    const cause = causeOf(result) && `  ${screen.paint(printable(causeOf(result)), "dim")}`;
    return line(label(result, screen, 7), passedText(result), time, memory, printable(nameOf(result)) + cause);
  });
  return line("verdict", "passed", "time", "memory", nounFor(results)) + rows.join("");
}
