import { expect, test } from "vitest";
import { toCsv } from "../../../lib/tools/judge/report/csv.ts";
import { excerptOf } from "../../../lib/tools/judge/report/excerpts.ts";
import { feedbackPage, reportPage } from "../../../lib/tools/judge/report/html.ts";
import { resultText } from "../../../lib/tools/judge/report/text.ts";
import { causeOf } from "../../../lib/tools/judge/report/wording.ts";
import { resultOf, setupOf, TIE } from "./results.ts";

const TRACE = 'Exception in thread Thread-1:\n  File "a.py", line 2\nIndexError: list index out of range';
const SHRINKING = "Shrinking stopped after 30 s, so a smaller file may fail too.";

test("the terminal and both pages show the trace and the hint of a wrong answer", async () => {
  const fields = { counterexample: TIE, stderr: TRACE, hint: "Its hint." };
  const result = resultOf("a.py", ["WA"], 1, fields);
  const outputs = [
    await resultText(result, { paint: (text) => text }, { isAlone: false }),
    await reportPage([result], ["a"], setupOf(1)),
    await feedbackPage(result, "a", setupOf(1)),
  ];
  for (const output of outputs) for (const text of ["IndexError", "Its hint."]) expect(output).toContain(text);
});

test("the CSV's hint is the result's hint, and nothing else", () => {
  const result = resultOf("a.py", ["WA"], 1, { stderr: TRACE, hint: "Its hint." });
  expect(toCsv([result], []).split("\r\n")[1]).toContain(',"Its hint.",');
});

test.each([
  ["AC", { notes: ["b.py counted, not a.py."] }],
  ["WA", { mistakes: ["tie-allowed"], notes: [SHRINKING], stderr: TRACE }],
  ["RE", { notes: ["It ended with exit status 1."], stderr: TRACE }],
])("the CSV file has no hint for %s with %j", (verdict, fields) => {
  const [, row] = toCsv([resultOf("a.py", [verdict], 1, fields)], []).split("\r\n");
  expect(row.split(",").slice(9, 12)).toEqual(["", "", ""]);
});

test.each([
  ["WA", { notes: [SHRINKING], counterexample: TIE }, "On its counter-example it prints 2 where IMPOSSIBLE is right."],
  [
    "WA",
    { counterexample: { ...TIE, got: "" } },
    "On its counter-example it prints nothing where IMPOSSIBLE is right.",
  ],
  [
    "WA",
    { counterexample: { ...TIE, got: "IMPOSSIBLE 1" } },
    "On its counter-example it prints 1 where nothing is right.",
  ],
  ["WA", { mistakes: ["tie-allowed"] }, "tie-allowed: it enters a cell in the second that it catches fire"],
  ["WA", { notes: [SHRINKING], stderr: TRACE }, "IndexError: list index out of range"],
  [
    "WA",
    { stderr: "visited 3 4", counterexample: TIE },
    "On its counter-example it prints 2 where IMPOSSIBLE is right.",
  ],
  ["RE", { stderr: "java.lang.StackOverflowError\n\tat Main.f" }, "java.lang.StackOverflowError"],
  ["RE", { notes: ["It ended with exit status 1.", SHRINKING] }, "It ended with exit status 1."],
  [
    "RE",
    { notes: ["It ended."], stderr: TRACE, hint: "A hint." },
    "It ended. IndexError: list index out of range; A hint.",
  ],
  ["CE", { stderr: "a.c: In function 'main':\na.c:1:9: error: no x\n  1 | x" }, "a.c:1:9: error: no x"],
])("the cause of %s with %j is the student's fault", (verdict, fields, cause) => {
  expect(causeOf(resultOf("a.py", [verdict], 1, fields))).toBe(cause);
});

test("a compiler's output is marked only where it was cut", async () => {
  const pageFor = (lines) =>
    feedbackPage(resultOf("a.c", [], 1, { verdict: "CE", stderr: "x\n".repeat(lines).trim() }), "a", setupOf(1));
  expect(await pageFor(20)).toContain("cut after 20 lines");
  expect(await pageFor(19)).not.toContain("cut after");
});

test("the terminal shows the lines around a late difference", async () => {
  const counterexample = { input: `60\n${"1 1\n@\n".repeat(60)}`, expected: "1\n".repeat(60), got: "1\n".repeat(54) };
  const text = await resultText(resultOf("a.py", ["WA"], 1, { counterexample }), { paint: (text) => text }, {});
  expect(text.match(/lines \d+ to \d+ of \d+/g).slice(1)).toEqual(["lines 50 to 60 of 60", "lines 49 to 54 of 54"]);
});

test("a character that cannot be seen is spelt out, also at the end", () => {
  expect(excerptOf("2\u00a0\r\n\u3164\n\u3000\n \n")).toEqual({
    lines: ["2\\u{a0}", "\\u{3164}", "\\u{3000}"],
    cut: "",
  });
  expect(excerptOf("2\n\ufeff").lines).toEqual(["2", "\ufeff"]);
});

test("the CSV file has a column for each test, which is empty if it did not run, and then the reason", () => {
  const results = [resultOf("a.py", ["AC", "TLE"], 3, { student: "=ann", notes: ["It slept.", SHRINKING] })];
  const [header, row] = toCsv(results, ["student", "=2.in", "3.in"]).split("\r\n");
  expect(header).toMatch(/,error,student,student,'=2\.in,3\.in,reason$/);
  expect(row).toMatch(/,'=ann,AC,TLE,,"It slept."$/);
});
