// One result as HTML, with all that is needed to reproduce its failure. Both pages use it.
import { counted, grouped } from "../../../io/text/numbers.ts";
import { escaped } from "../../explain/markup.ts";
import { headline, reasons } from "../../explain/summary.ts";
import { toMapSvg } from "../../explain/svg.ts";
import { layoutOf } from "../../explain/svg-map.ts";
import { type JudgeSettings, limitsFor } from "../judge.ts";
import type { Counterexample, Result } from "../result.ts";
import { excerptOf, failingCase, firstDifference } from "./excerpts.ts";
import { findingsOf, stderrTitle, summaryOf } from "./wording.ts";

const PRINTED_COLUMNS = 100;
const LEGEND = [
  "The person starts at the ring and follows the line. Walls are dark. Red cells burn first, and yellow ones",
  "last. A corner number is the second in which its cell catches fire.",
].join(" ");

export interface Setup extends Pick<JudgeSettings, "tests" | "seconds" | "megabytes" | "template"> {
  /** Of the generated set. The user's own tests have none. */
  seed: number | undefined;
}

export function badge({ verdict }: Pick<Result, "verdict">): string {
  return `<b class="badge ${verdict ?? "none"}">${verdict ?? "not judged"}</b>`;
}

/** The format, the seed, and the limits of each language among the results. Only the teacher gets commands. */
export function setupText(results: Result[], setup: Setup, { isForTeacher }: { isForTeacher: boolean }): string {
  const { tests, seed, template } = setup;
  const format = [...new Set(tests.map(({ format }) => format))].join(", ");
  const command = `: <code>fire-escape generate tests --format ${format} --seed ${seed}</code> writes them`;
  const origin = seed === undefined ? "" : `, generated with seed ${seed}${isForTeacher ? command : ""}`;
  const limits = results.flatMap(({ verdict, language, solution }) => {
    const { seconds, megabytes } = limitsFor(solution, setup);
    return verdict ? `${seconds} s and ${grouped(megabytes)} MB for ${language}` : [];
  });
  const limitsText = limits.length > 0 ? ` Limits on each test: ${[...new Set(limits)].sort().join("; ")}.` : "";
  const runWith = template && isForTeacher ? ` Run with <code>${escaped(template.join(" "))}</code>.` : "";
  return `<p class="setup">${counted(tests.length, "test")} in the format ${format}${origin}.${limitsText}${runWith}</p>`;
}

/** `stem` starts the names of the downloads. */
export async function resultHtml(result: Result, stem: string): Promise<string> {
  const { solution, student, language, counterexample, stderr } = result;
  const file = student !== undefined && result.verdict ? `${solution.split(/[\\/]/).at(-1)}, ` : "";
  const parts = [
    `<p class="key">${escaped(result.verdict ? `${file}${language}: ${summaryOf(result)}` : summaryOf(result))}</p>`,
    ...findingsOf(result).map(paragraph),
  ];
  if (stderr) parts.push(`<div class="errors">${block(stderrTitle(result), stderr)}</div>`);
  if (counterexample) parts.push(await counterexampleHtml(counterexample, stem));
  return parts.join("\n");
}

async function counterexampleHtml(counterexample: Counterexample, stem: string): Promise<string> {
  const { input, expected, got } = counterexample;
  const { title, explanation } = await failingCase(counterexample);
  const focus = firstDifference(counterexample);
  const { lines, cut } = excerptOf(input);
  const isLarge = cut !== "" || lines.some((line) => line.length > PRINTED_COLUMNS);
  // An <img> keeps the ids inside one SVG from clashing with another's.
  const picture = dataUrl("image/svg+xml", toMapSvg(explanation));
  return `${downloads("counter-example", `${stem}-counter-example`, input, expected)}
<div class="counterexample" style="--map: ${layoutOf(explanation).width}px"><div>
<div class="input${isLarge ? " large" : ""}">${block("Input", input, { ifCut: " Only the whole file is known to fail." })}</div>
<div class="answers">${block("Expected", expected, { focus })}${block("Got", got, { focus })}</div></div>
<div><h4>Why the expected answer is right</h4>${paragraph(`${headline(title, explanation)}. ${reasons(explanation).join(" ")}`)}
<div class="map"><img src="${picture}" alt="The counter-example, with the fire's times and the route"></div>
<p class="key">${LEGEND}</p></div></div>`;
}

/** `name` is that of both files, without the extension. */
export function downloads(what: string, name: string, input: string | Buffer, answers: string): string {
  const link = (file: string, content: string | Buffer) =>
    `<a download="${escaped(file)}" href="${dataUrl("application/octet-stream", content)}">${escaped(file)}</a>`;
  return `<p class="downloads">Download the whole ${what}, and give it to the program as standard input:
${link(`${name}.in`, input)}. Its answers: ${link(`${name}.ans`, answers)}.</p>`;
}

const paragraph = (text: string): string => `<p>${escaped(text)}</p>`;
const dataUrl = (type: string, content: string | Buffer): string =>
  `data:${type};base64,${Buffer.from(content).toString("base64")}`;

function block(title: string, text: string, { focus = 0, ifCut = "" } = {}): string {
  const { lines, cut } = excerptOf(text, focus);
  const note = cut && `<p class="cut">${cut}${ifCut}</p>`;
  return `<div><h4>${title}</h4>${note}<pre>\n${lines.map(escaped).join("\n")}</pre></div>`;
}
