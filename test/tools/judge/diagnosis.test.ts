import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { cli } from "../../support/cli.ts";
import { has } from "../../support/tools.ts";
import { judge, judgeOne, python, shell, startJudge, THREE_CASES, TIE_ALLOWED } from "./programs.ts";

// These tests start Python hundreds of times, which takes a fraction of the time without its site packages.
const interpreter = spawnSync("python3", ["-c", "import sys; print(sys.executable, end='')"]).stdout;
const args = ["--command", `'${interpreter}' -S {}`];
const ON_THREE = { tests: THREE_CASES, args };

describe.skipIf(!has("python3"))("counter-examples", () => {
  test("a learner sees the verdict, the smallest building, the maps and the mistake, and can save it", async () => {
    const files = { "main.py": python({ safe: TIE_ALLOWED }), "tests/1.in": THREE_CASES };
    const { stdout, status, folder } = await judge(files, ["main.py", "--save", "failures", ...args]);
    expect(stdout).toMatch(/^WA {2}main\.py: wrong answer on tests\/1\.in; 0 of 1 test passed \(Python, /);
    expect(stdout).toMatch(/It fails on this input:\n {4}1\n.*Expected:\n {4}IMPOSSIBLE\nGot:\n {4}\d\n/s);
    expect(stdout).toContain("a tie goes to the fire");
    expect(stdout).toContain("The second in which each cell catches fire");
    expect(stdout).toContain("Mistake tie-allowed");
    expect(status).toBe(1);
    expect(folder.text("failures/main.in").replace(/[^#.@*]/g, "").length).toBeLessThanOrEqual(16);
    const check = await cli(["check", "failures", "--strict", "--json"], { cwd: folder.root });
    expect(check.json).toMatchObject([{ status: "agrees", result: "failures/main.ans" }]);
  });

  test("a crash shows the end of its standard error, as text", async () => {
    const source = python({ before: 'print("noise\\n" * 99, "\\x1b[2J", file=sys.stderr)', each: "fires[0]" });
    const { stdout } = await judge({ "a.py": source }, ["a.py"]);
    expect(stdout).toMatch(/\\x1b\[2J.*File "a\.py".*IndexError.*exit status 1.*Mistake no-fire-crash/s);
    expect([stdout.includes("\x1b"), stdout.match(/noise/g).length < 12]).toEqual([false, true]);
  });

  test("a crash in a thread shows its trace, though the exit status is 0", async () => {
    const source = "import threading\nthreading.Thread(target=lambda: [][0]).start()\n";
    const outputs = ["--csv", "a.csv", "--html", "a.html"];
    const { stdout, folder } = await judge({ "a.py": source }, ["a.py", ...outputs, ...args]);
    for (const text of [stdout, folder.text("a.html")]) expect(text).toContain("IndexError: list index out of range");
    expect(folder.text("a.csv")).toContain("IndexError");
  });

  test("state that an earlier case leaves behind takes two cases", async () => {
    const each = 'answer, stuck = "IMPOSSIBLE" if stuck else answer, answer == "IMPOSSIBLE"';
    const { counterexample, mistakes } = await judgeOne("a.py", python({ before: "stuck = False", each }), ON_THREE);
    expect(counterexample).toMatchObject({ expected: "IMPOSSIBLE\n1\n", got: "IMPOSSIBLE\nIMPOSSIBLE\n" });
    expect(mistakes).toBeUndefined();
  });

  test("a failure beyond the statement's limits gives no counter-example, which would not be strict", async () => {
    const result = await judgeOne("a.py", python({ each: "assert w <= 1000" }), {
      tests: `1\n1001 1\n@${".".repeat(1000)}\n`,
      args,
    });
    expect([result.verdict, result.counterexample]).toEqual(["RE", undefined]);
    expect(result.notes).toContain("It was only seen to fail beyond the statement's limits.");
  });

  test("a solution that fails once is called flaky, with the file on which it was seen to fail", async () => {
    const before = `import os\nfirst = not os.path.exists(__file__ + ".mark")\nopen(__file__ + ".mark", "w")`;
    const result = await judgeOne("a.py", python({ before, each: "answer = 77 if first else answer" }), ON_THREE);
    expect(result).toMatchObject({
      verdict: "WA",
      flaky: true,
      hint: expect.stringContaining("differently each time"),
    });
    expect(result.counterexample).toEqual({ input: THREE_CASES, expected: "5\nIMPOSSIBLE\n2\n", got: "77\n77\n77\n" });
  });
});

describe.skipIf(!has("python3"))("hints", () => {
  test.each([
    ["another format", python({ format: "4179" }), "It solves the format 4179"],
    ["another format with a count", python({ format: "11624" }), "Try --format 11624"],
    ["a file", python({ before: 'sys.stdin = open("data/input.txt")' }), 'opens the file "input.txt"'],
    [
      "debugging",
      python({ each: 'print("times:", [0] * 100000)' }),
      'debugging lines or other text with its answers, such as "times:',
    ],
    ["debugging in bare numbers", python({ each: "print(w * h)" }), 'such as "28"'],
    ["the spelling", python().replace("IMPOSSIBLE", "Impossible"), 'spells IMPOSSIBLE as "Impossible"'],
  ])("%s", async (_, source, hint) => {
    const result = await judgeOne("a.py", source, ON_THREE);
    expect(result.hint).toContain(hint);
    expect([result.mistakes, result.flaky]).toEqual([undefined, undefined]);
  });

  test.each([
    ["a second answer", python({ each: 'print("IMPOSSIBLE")' })],
    ["a file that is only opened at home", `import sys\nif sys.argv[1:]: sys.stdin = open("in.txt")\nprint(input())`],
  ])("none for %s", async (_, source) => {
    const result = await judgeOne("a.py", source, ON_THREE);
    expect([result.verdict, result.hint, result.mistakes]).toEqual(["WA", undefined, undefined]);
  });
});

test.skipIf(!has("gcc"))("freopen, which fails without a word, gets the hint", async () => {
  const source =
    '#include <stdio.h>\nint main() { int n = 0; freopen("C:\\\\boj\\\\in.txt", "r", stdin); scanf("%d", &n); }';
  expect((await judgeOne("a.c", source)).hint).toBe('It opens the file "in.txt" in place of standard input.');
});

test("without --tests it runs on the generated set of the format", async () => {
  const { done } = startJudge({ a: shell("head -n 2 | tail -n 1") }, ["a", "--format", "4179", "--json"]);
  const [{ verdict, total, tests, counterexample, notes }] = (await done).json;
  expect([verdict, tests.length, counterexample.input]).toEqual(["WA", total, "1 1\nJ\n"]);
  expect(tests[0].input).toMatch(/^0+1-.*\.in$/);
  expect(notes[0]).toContain(`The test ${tests[0].input} is built to catch a search that expects at least one step`);
  expect(total).toBeGreaterThan(50);
});
