// The solutions here are functions from an input's text to a run, so that hundreds of runs start no process.
import { describe, expect, test } from "vitest";
import { solveText } from "../../../lib/puzzle/answers.ts";
import { buildingOf, firesOf } from "../../../lib/puzzle/building.ts";
import { answerText, fileText } from "../../../lib/puzzle/writer.ts";
import { runModel } from "../../../lib/tools/audit/run-models.ts";
import { diagonalCorridor } from "../../../lib/tools/buildings/layouts.ts";
import { drawn } from "../../../lib/tools/buildings/plan.ts";
import { purposeOf } from "../../../lib/tools/generate/purposes.ts";
import { ONE_CASE_RECIPES, SEVERAL_CASE_RECIPES } from "../../../lib/tools/generate/recipes.ts";
import { hiddenCrashHint } from "../../../lib/tools/judge/diagnose/ending.ts";
import { inputFileOf } from "../../../lib/tools/judge/diagnose/input-file.ts";
import { patternHint } from "../../../lib/tools/judge/diagnose/patterns.ts";
import { investigate } from "../../../lib/tools/judge/investigate.ts";
import { CompiledSolution } from "../../../lib/tools/judge/judged-run.ts";
import { SMALL_MISTAKES, smallFiles } from "../../../lib/tools/judge/small-cases.ts";

const CASES = ["####### #*@.... #######", "###.### #@...*# #######", "#### #*@. ####"].map(drawn);
const PURPOSE = "The test 01-a.in is built to catch a slip.";
const TRACE = "Traceback (most recent call last):\nIndexError: list index out of range";

/** `behave` gets the right answers and the cases, and returns its answers or the fields of a run. */
function solutionOf(behave) {
  const run = async ({ input }) => {
    const cases = Array.from(input.matchAll(/^(\d+) (\d+)\n([^\d]+)/gm), ([, first, second, rows]) => ({
      ...buildingOf(rows.trim().split("\n")),
      sizes: [Number(first), Number(second)],
    }));
    const result = behave(solveText(fileText("5427", cases)), cases);
    const fields = Array.isArray(result) ? { output: answerText(result) } : result;
    return { status: 0, output: "", errors: "", hasReadInput: true, ...fields };
  };
  const program = { limits: { seconds: 1, megabytes: 256 }, source: "", withOwnName: (text) => text };
  const solution = new CompiledSolution(program, { run });
  // It reads only 5427, so that no hint names another format.
  const sample = solution.sample.bind(solution);
  solution.sample = async (format, cases) => (format === "5427" ? sample(format, cases) : { verdict: "WA" });
  return solution;
}

async function findingsOf(behave, { cases = CASES, later = [] } = {}) {
  const solution = solutionOf(behave);
  const failure = await solution.sample("5427", cases);
  const failed = { name: "01-a.in", format: "5427", smallCases: cases, purpose: "a slip" };
  return investigate(solution, failed, failure, [], [{ input: failed.name, verdict: failure.verdict }, ...later]);
}

const each = (answer) => (right, cases) => right.map((time, index) => answer(time, cases[index], index));
const crash = (errors = TRACE) => ({ status: 1, errors });
const withModel = (mistake) => (_, cases) => {
  const { answers, failure } = runModel(mistake, cases);
  return failure ? crash() : answers;
};

describe("hints", () => {
  test.each([
    ["state", each((time, _, index) => (index > 0 ? 77 : time)), "Case 2 passes alone, but fails after another, so"],
    ["state that crashes", (right) => (right.length > 1 ? crash() : right), "state is left over"],
    ["an early end", (right) => right.slice(0, 1), "gets no answer after another"],
    ["no line breaks", (right) => ({ output: answerText(right).replaceAll("\n", "") }), "not one to a line"],
    ["one too high", each((time) => time && time + 1), "off by one: each time is 1 too high"],
    ["one too low", each((time) => time && time - 1), "off by one: each time is 1 too low"],
    [
      "sizes read in the wrong order",
      (right, cases) => (cases.every(({ sizes, height }) => sizes[0] === height) ? right : crash()),
      "once the two change places. The format 5427 gives width and height",
    ],
    [
      "a bounds check with the wrong size",
      each((time, { width, height }) => (width > height ? null : time)),
      "fails 4 of 8 that are not square, so the width and the height are swapped",
    ],
  ])("%s", async (_, behave, hint) => {
    expect((await findingsOf(behave)).hint).toContain(hint);
  });

  test.each([
    ["one too high only on longer routes", each((time) => (time > 4 ? time + 1 : time))],
    ["two too high", each((time) => time && time + 2)],
    ["wide buildings, square ones too", each((time, { width }) => (width > 6 ? 77 : time))],
    ["answers in reverse", (right) => right.toReversed()],
    ["an extra answer after the first case", (right) => (right.length > 1 ? right.toSpliced(1, 0, 77) : right)],
    ["too much time", () => ({ exceeded: "time" })],
    ["too much memory", () => ({ exceeded: "memory" })],
  ])("none for %s, and the test's purpose as a note", async (_, behave) => {
    const { hint, notes } = await findingsOf(behave);
    expect([hint, notes.at(-1)]).toEqual([undefined, PURPOSE]);
  });

  test("a long route is blamed only if a short one passes in the same building", async () => {
    const hintOn = async (behave) => {
      const solution = solutionOf(behave);
      return patternHint(solution, await solution.sample("5427", [diagonalCorridor(100, 100)]));
    };
    expect(await hintOn(each((time) => (time > 2000 ? null : time)))).toMatch(/of 9\d\d steps, but fails on one of 6,/);
    expect(await hintOn(each((time, { width }) => (width > 50 ? null : time)))).toBeUndefined();
  });

  test("a crash without a fire is named in a solution with a second mistake", async () => {
    const behave = (right, cases) => (firesOf(cases[0]).length === 0 ? crash() : right.map((time) => time ?? 77));
    const { hint } = await findingsOf(behave, { cases: [buildingOf(["@"])] });
    expect(hint).toContain("It fails when there is no fire");
  });

  test("a mistake that is named gets no hint", async () => {
    const { mistakes, hint } = await findingsOf(withModel(SMALL_MISTAKES.find(({ id }) => id === "tie-allowed")));
    expect([mistakes, hint]).toEqual([["tie-allowed"], undefined]);
  });

  test("only the known mistakes that have a pattern are taken for one", async () => {
    const hints = {};
    const buildings = smallFiles("5427").flat();
    for (const mistake of SMALL_MISTAKES.filter(({ needsSeveralCases }) => !needsSeveralCases)) {
      const solution = solutionOf(withModel(mistake));
      for (const building of buildings.filter(({ width, height }) => width !== height)) {
        const sample = await solution.sample("5427", [building]);
        if (sample.verdict === "AC") continue;
        hints[mistake.id] = await patternHint(solution, sample);
        break;
      }
    }
    expect(Object.keys(hints)).toHaveLength(SMALL_MISTAKES.length - 1);
    // `toEqual` passes over the mistakes that get no hint.
    expect(hints).toEqual({
      "no-fire": expect.stringContaining("no fire"),
      "no-fire-crash": expect.stringContaining("no fire"),
      "swapped-edges": expect.stringContaining("swapped"),
    });
  });

  test("every generated test has a purpose", () => {
    expect([...ONE_CASE_RECIPES, ...SEVERAL_CASE_RECIPES].filter(([name]) => !purposeOf(name))).toEqual([]);
  });
});

describe("what is shown together", () => {
  test.each([
    ["IndexError", `Exception in thread Thread-1 (main):\n${TRACE}`],
    ["NullPointerException", 'Exception in thread "1" java.lang.NullPointerException\n\tat Main.run(Main.java:3)'],
    ["TypeError", "TypeError: grid is not iterable\n    at main (a.js:3:1)"],
  ])("%s with exit status 0 is named, and its trace is kept", async (error, errors) => {
    const hint = `It prints the error "${error}", though it ends with exit status 0.`;
    expect(await findingsOf(() => ({ errors }))).toMatchObject({ hint, stderr: errors });
    expect(await findingsOf(() => ({ output: errors }))).toMatchObject({ hint, counterexample: { got: errors } });
  });

  test("a line of megabytes is searched for an error without overflowing the stack", () => {
    expect(hiddenCrashHint({ verdict: "WA", errors: "", output: "1.".repeat(4e6) })).toBeUndefined();
  });

  test("the error's message is kept when many lines follow it", async () => {
    const { stderr } = await findingsOf(() => crash(`Error: no such module\n${"  detail\n".repeat(30)}`));
    expect(stderr).toBe(`Error: no such module\n…${"\n  detail".repeat(12)}`);
  });

  test("a test's crash is not shown with a counter-example that does not crash", async () => {
    const { stderr, notes, counterexample } = await findingsOf((right) => (right.length > 2 ? crash() : [77]));
    expect([stderr, counterexample.got]).toEqual([undefined, "77\n"]);
    expect(notes).toEqual([
      "It crashes on 01-a.in with exit status 1, but gives a wrong answer on the counter-example.",
      PURPOSE,
    ]);
  });

  test("a trace is that of the counter-example, or of the test if there is none", async () => {
    const onWidth = (least) => (right, cases) => (cases[0].width >= least ? crash(`width ${cases[0].width}`) : right);
    expect((await findingsOf(onWidth(3))).stderr).toBe("width 3");
    const beyondLimits = await findingsOf(onWidth(1001), { cases: [buildingOf(["@".padEnd(1002, ".")])] });
    expect([beyondLimits.counterexample, beyondLimits.stderr]).toEqual([undefined, "width 1002"]);
  });

  test("a later TLE is mentioned, and a first one only once", async () => {
    const later = [{ input: "09-b.in", verdict: "TLE" }];
    const { notes } = await findingsOf(() => [77], { later });
    expect(notes).toEqual(["A later test, 09-b.in, ended in TLE: time limit exceeded.", PURPOSE]);
    expect((await findingsOf(() => ({ exceeded: "time" }))).notes).toEqual([
      "It used more than 1 s of processor time.",
      PURPOSE,
    ]);
  });
});

describe("a file in place of standard input", () => {
  const unread = { errors: "", output: "", hasReadInput: false };

  test.each([
    'fputs("start", fopen("debug.txt", "w"));',
    "log = open('debug.txt', encoding='utf8', mode='a')",
    'int log = open("debug.txt", O_WRONLY | O_CREAT, 0600);',
    'ofstream log; log.open("debug.txt");',
    'new PrintWriter(new File("debug.txt"));',
    'File log = new File("debug.txt"); new FileWriter(log);',
  ])("%s is not one, and hides none", (writing) => {
    expect(inputFileOf(unread, writing)).toBeUndefined();
    expect(inputFileOf(unread, `${writing}\nfreopen("in.txt", "r", stdin);`)).toBe("in.txt");
  });

  test("nor is a log whose folder is missing", () => {
    const errors = "FileNotFoundError: [Errno 2] No such file or directory: 'logs/debug.txt'";
    expect(inputFileOf({ ...unread, errors }, 'LOG = "logs/debug.txt"\nopen(LOG, "w")')).toBeUndefined();
    expect(inputFileOf({ ...unread, errors }, 'LOG = "logs/debug.txt"\nopen(LOG)')).toBe("debug.txt");
  });
});
