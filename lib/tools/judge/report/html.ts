// The page of a class, and that of one student. They have no scripts, and load nothing.
import { readFileSync, statSync } from "node:fs";
import { escaped, pageHead } from "../../explain/markup.ts";
import { type Result, STUDENT_FAULTS, type TestResult, VERDICT_NAMES } from "../result.ts";
import { badge, downloads, resultHtml, type Setup, setupText } from "./section.ts";
import { matrixStyle, STYLE } from "./style.ts";
import { causeOf, figuresOf, firstFailure, nameOf, nounFor, passedText, totalsText } from "./wording.ts";

/** A page with a larger test in it would be too large for a mail. */
const MAX_TEST_BYTES = 12 * 2 ** 20;
const COULD_NOT_RUN = "it could not be run on the machine that judges. Ask your teacher what to do.";

/** How many solutions ran a test, and how many of them failed it. */
interface Tally {
  name: string;
  ran: number;
  caught: number;
}

/** `stems` name each result's downloads. */
export async function reportPage(results: Result[], stems: string[], setup: Setup): Promise<string> {
  const tallies = setup.tests.map(({ name }, index) => {
    const runs = results.flatMap(({ tests }) => tests[index] ?? []);
    return { name, ran: runs.length, caught: runs.filter(({ verdict }) => verdict !== "AC").length };
  });
  const sections: string[] = [];
  for (const [index, result] of results.entries()) {
    if (!hasSection(result)) continue;
    // A large test is in the page once, however many fail it.
    const test = testToOffer(result);
    const holder = results.findIndex((other) => testToOffer(other) === test);
    const link = `<p class="downloads"><a href="#solution-${holder + 1}">The same test can be downloaded above.</a></p>`;
    sections.push(`<section id="solution-${index + 1}"><a class="back" href="#row-${index + 1}">Back to the table</a>
<h3>${badge(result)} ${escaped(nameOf(result))}</h3>
${await resultHtml(result, stems[index] as string)}
${test < 0 || holder === index ? testDownloads(test, setup) : link}</section>`);
  }
  return `${pageHead("Verdicts", STYLE + matrixStyle(tallies.length), { hasScript: false })}
<h1>Verdicts</h1>
<p>${totalsText(results)}.</p>
${setupText(results, setup, { isForTeacher: true })}
${matrix(results, tallies)}
${testList("Tests that caught nobody", "caught-nobody", tallies, ({ ran, caught }) => ran > 0 && caught === 0)}
${testList("Tests that caught someone", "caught-someone", tallies, ({ caught }) => caught > 0)}
<p class="key">Each test shows how many solutions failed it, of those that ran it.</p>
${sections.length > 0 ? "<h2>Failures and notes</h2>" : ""}
${sections.join("\n")}
</html>
`;
}

/** By this line a later run knows a student's page. A copy under another name is the teacher's own. */
export const feedbackMark = (stem: string): string =>
  `<meta name="generator" content="fire-escape: the page of ${escaped(stem.normalize())}">`;

export async function feedbackPage(judged: Result, stem: string, setup: Setup): Promise<string> {
  const result = withoutAdvice(judged);
  const rows = result.tests.map(
    (test) => `<tr><th scope="row">${escaped(test.input)}</th><td>${badge(test)}</td>${measurements(test)}</tr>`,
  );
  const table = `<h2>Tests</h2><table id="tests"><thead><tr>${heads("Test", "Verdict", "Time", "Memory")}</tr></thead>
<tbody>${rows.join("\n")}</tbody></table>`;
  return `${pageHead(nameOf(result), STYLE, { hasScript: false })}
${result.student === undefined ? "" : feedbackMark(stem)}
<h1>${badge(result)} ${escaped(nameOf(result))}</h1>
${setupText([result], setup, { isForTeacher: false })}
${await resultHtml(result, stem)}
${testDownloads(testToOffer(result), setup)}
${rows.length > 0 ? table : ""}
</html>
`;
}

/** A student can neither give `judge` an option nor repair its machine. */
function withoutAdvice(result: Result): Result {
  const { hint, notes, error } = result;
  const cut = (text: string) => text.replace(/(; | Try )--(command|format) [^.]*/, "").replace(/\.\.$/, ".");
  const message = error && STUDENT_FAULTS.includes(error.code) ? cut(error.message) : COULD_NOT_RUN;
  return { ...result, hint: hint && cut(hint), notes: notes?.map(cut), error: error && { ...error, message } };
}

/** The index of the first failing test, or -1. It is only offered where no counter-example reproduces the failure. */
const testToOffer = ({ counterexample, tests }: Result): number =>
  counterexample ? -1 : tests.findIndex(({ verdict }) => verdict !== "AC");

function testDownloads(index: number, setup: Setup): string {
  const test = setup.tests[index];
  if (!test) return "";
  if (statSync(test.path).size > MAX_TEST_BYTES) return `<p>${escaped(test.name)} is too large for this page.</p>`;
  return downloads("failing test", `test-${index + 1}`, readFileSync(test.path), test.expected);
}

const hasSection = ({ verdict, notes }: Result): boolean => verdict !== "AC" || notes !== undefined;
const heads = (...names: string[]): string => names.map((name) => `<th scope="col">${name}</th>`).join("");

function measurements(run: Result | TestResult): string {
  const { time, memory } = figuresOf(run);
  return `<td class="figure">${time}</td><td class="figure">${memory}</td>`;
}

/** A row's first cell tells all, because there may be no room for the columns of the tests. */
function matrix(results: Result[], tallies: Tally[]): string {
  const numbers = tallies.map(({ name }, at) => `<th scope="col" class="test" title="${escaped(name)}">${at + 1}</th>`);
  const rows = results.map((result, index) => {
    const name = escaped(nameOf(result));
    const first = firstFailure(result);
    const lines = [first && `First fails ${first.input}`, causeOf(result), first && failedTests(result)];
    return `<tr id="row-${index + 1}"><th scope="row">${hasSection(result) ? `<a href="#solution-${index + 1}">${name}</a>` : name}
${lines.map((line) => (line ? `<small>${escaped(line)}</small>` : "")).join("\n")}</th>
<td>${badge(result)}</td><td class="figure">${passedText(result)}</td>${measurements(result)}
${tallies.map((_, test) => cell(result.tests[test])).join("")}</tr>`;
  });
  const key = Object.entries(VERDICT_NAMES).map(
    ([verdict, name]) => `${verdict === "AC" ? "✓ or AC" : verdict} ${name}`,
  );
  const totals = tallies.map(({ ran, caught }) => `<td>${ran > 0 ? caught : "·"}</td>`);
  return `<div class="wide"><table id="matrix">
<thead><tr>${heads(nounFor(results), "Verdict", "Passed", "Time", "Memory")}${numbers.join("")}</tr></thead>
<tbody>${rows.join("\n")}</tbody>
<tfoot><tr><th scope="row">Solutions caught</th><td colspan="4"></td>${totals.join("")}</tr></tfoot>
</table></div>
<p class="key">${key.join(", ")}, · not run, – not measured. Time and memory are the highest of any test.
The lists below give the tests' numbers.</p>`;
}

/** "WA on 1–4, 7; TLE on 9; not run: 10–30" */
function failedTests({ tests, total }: Result): string {
  const ranges = new Map<string, string[]>();
  for (let start = 0, end = 1; start < total; end++) {
    const verdict = tests[start]?.verdict;
    if (end < total && tests[end]?.verdict === verdict) continue;
    const label = verdict ? `${verdict} on` : "not run:";
    if (verdict !== "AC")
      ranges.set(label, [...(ranges.get(label) ?? []), end > start + 1 ? `${start + 1}–${end}` : `${end}`]);
    start = end;
  }
  return [...ranges].map(([label, list]) => `${label} ${list.join(", ")}`).join("; ");
}

function cell(test: TestResult | undefined): string {
  if (!test) return '<td class="test" title="not run">·</td>';
  const { input, verdict } = test;
  const { time, memory } = figuresOf(test);
  const title = `${input}: ${VERDICT_NAMES[verdict]}, ${time}, ${memory}`;
  return `<td class="test ${verdict}" title="${escaped(title)}">${verdict === "AC" ? "✓" : verdict}</td>`;
}

function testList(title: string, id: string, tallies: Tally[], isListed: (tally: Tally) => boolean): string {
  const items = tallies.flatMap((tally, index) =>
    isListed(tally)
      ? `<li value="${index + 1}">${escaped(tally.name)} <small>${tally.caught} of ${tally.ran}</small></li>`
      : [],
  );
  return `<h2>${title}</h2>\n${items.length > 0 ? `<ol id="${id}">${items.join("\n")}</ol>` : "<p>None.</p>"}`;
}
