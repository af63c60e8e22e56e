import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { solutionStems } from "../../../lib/tools/judge/report/file-names.ts";
import { cli } from "../../support/cli.ts";
import { newFolder } from "../../support/folder.ts";
import { zipOf } from "../../support/zip.ts";
import { HERE, judge, ONE_CASE, OUTSIDE, shell } from "./programs.ts";

const [RIGHT, WRONG] = [shell("echo 2"), shell("echo 7")];

describe("tests", () => {
  test("reach the solution in the clean form, from any layout", async () => {
    const record = newFolder();
    const files = {
      a: shell(`cat >> ${record.path("seen")}; echo 2`),
      "tests/1.in": "\ufeffTitle\r\n3 3\r\n# . #\r\n# @ #\r\n# # #",
      "tests/1.ans": " 2",
      "tests/2.data": ONE_CASE,
      "tests/notes.md": "",
    };
    const { json, stderr, status } = await judge(files, ["a", "--json", "--include", "*.data", OUTSIDE]);
    expect(Object.keys(json[0]).join(" ")).toBe("solution language verdict passed total seconds megabytes tests");
    expect(json[0].tests.map(({ input }) => input)).toEqual(["tests/1.in", "tests/2.data"]);
    expect([record.text("seen"), stderr, status]).toEqual([ONE_CASE + ONE_CASE, "1 other file passed over\n", 0]);
  });

  test.each([
    ["is invalid", { "tests/2.in": "1\n1 1\nx\n" }, [], /tests\/2\.in:3:1/],
    ["disagrees", { "tests/2.in": ONE_CASE, "tests/2.ans": "3\n" }, [], /tests\/2\.in.*2\.ans/],
    ["is empty", { "tests/2.in": "", "tests/2.ans": "3\n" }, [], /tests\/2\.in.*empty/],
    ["has another format", { "tests/2.in": "1 1\nJ\n" }, ["--format", "5427"], /tests\/2\.in.*4179/],
  ])("one that %s stops the command before anything runs", async (_, tests, args, message) => {
    const record = newFolder();
    const files = { a: shell(`: > ${record.path("ran")}`), "tests/1.in": ONE_CASE, ...tests };
    const run = await judge(files, ["a", ...args, OUTSIDE]);
    expect(run).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(message), left: [] });
    expect(record.keys()).toEqual([]);
  });
});

test.each([
  [["missing.py"], /no such file/],
  [["notes.md"], /--command runs other languages/],
  [["tests"], /holds no file in/],
  [["a", "--command", "sh"], /needs \{\}/],
  [["a", "--csv", "a"], /would replace a solution/],
  [["a", "--csv", "out", "--html", "./out"], /would replace the output of --csv/],
  [["1", "--save", "tests"], /would replace a test/],
  [["a", "--html", "tests"], /is a folder/],
  [["a", "--save", "notes.md/x"], /is not a folder/],
  [["a", "--feedback", "notes.md"], /is not a folder/],
  [["a", "--feedback", ".", "--html", "a.html"], /would replace the output of --feedback/],
  [["class.zip"], /--class/],
  [["class.zip", "--class"], /class\.zip: .*broken zip/],
  [["a", "--class"], /one folder or one zip/],
  [["tmp", "--class"], /holds no student/],
  [[".", "--class", "--csv", "notes.md"], /would replace a solution/],
  [["a", "--time-limit", "0"], /--time-limit/],
])("%j is wrong usage", async (args, message) => {
  const run = await judge({ a: RIGHT, 1: RIGHT, "notes.md": "", "class.zip": "PK" }, args);
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message), left: [] });
});

test.each([
  ["--csv", "tests/1.ans"],
  ["--html", "tests/set.zip"],
  ["--save", "tests"],
])("%s %s replaces neither a test's answers nor its zip", async (...args) => {
  const tests = { "tests/1.inp": ONE_CASE, "tests/1.ans": "2\n", "tests/set.zip": zipOf({ "a.in": ONE_CASE }) };
  const run = await judge({ 1: WRONG, ...tests }, ["1", ...args]);
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("would replace a test") });
});

test("an executable that this machine cannot start gets no verdict", async () => {
  const files = {
    "s/1": "#!/nowhere/ruby\n",
    "s/2": "#!/usr/bin/env no-such-interpreter\n",
    "s/3": Buffer.from(process.platform === "darwin" ? "7f454c46" : "cffaedfe", "hex"),
    "s/4": "#!/usr/bin/env -S sh -e\necho 2\n",
  };
  const { json, status } = await judge(files, ["s", "--json"]);
  expect(json.map(({ verdict, error }) => verdict ?? error.message)).toEqual([
    expect.stringContaining("/nowhere/ruby"),
    expect.stringContaining("no-such-interpreter"),
    expect.stringContaining("another system"),
    "AC",
  ]);
  expect(status).toBe(3);
});

test("no test is never a success", async () => {
  const run = await judge({ a: RIGHT, "tests/notes.md": "" }, ["a"]);
  expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("no test") });
});

test("the help says when a solution has the user's rights", async () => {
  expect((await cli(["judge", "--help"])).stdout).toMatch(/your rights/);
});

describe("a folder of solutions", () => {
  test("goes on past any one of them, names what it passed over, and ends with a table", async () => {
    const folder = newFolder({
      "s/10/a": RIGHT,
      "s/2/a": WRONG,
      "s/3/a.kt": "",
      "s/.git/hook": WRONG,
      "t.in": ONE_CASE,
    });
    folder.put("s/4/a", shell("kill -KILL 0"));
    symlinkSync("gone", folder.path("s/1.py"));
    const { stdout, stderr, status } = await cli(["judge", "s", "--tests", "t.in", "--jobs", "3", ...HERE], {
      cwd: folder.root,
    });
    const table = stdout.slice(stdout.indexOf("\nverdict")).trim().split("\n").slice(1);
    expect(table.map((row) => /^(\S+) +(\S+) .* (s\/\S+)/.exec(row).slice(1).join(" "))).toEqual([
      "? – s/1.py",
      "WA 0/1 s/2/a",
      "RE 0/1 s/4/a",
      "AC 1/1 s/10/a",
    ]);
    expect(stderr).toBe(
      "passed over, since the language is unknown: s/3/a.kt\n4 solutions: 1 AC, 1 RE, 1 WA, 1 not judged\n",
    );
    expect(status).toBe(3);
  });

  test("the CSV file opens in a spreadsheet with Korean names, and without formulas", async () => {
    const files = { '=HYPERLINK("x")': RIGHT, "@a;=1": RIGHT, "홍길동, 1반\n": WRONG };
    const { folder } = await judge(files, [...Object.keys(files), "--csv", "out/grades.csv"]);
    const lines = folder.text("out/grades.csv").split("\r\n");
    expect(lines.map((line) => line.replace(/,[\d.]+,[\d.]*,(?![\d.])/, ",T,M,"))).toEqual([
      "\ufeffsolution,language,verdict,passed,total,seconds,megabytes,failed_test,mistakes,hint,error,student,tests/1.in,reason",
      `"'=HYPERLINK(""x"")",executable,AC,1,1,T,M,,,,,,AC,`,
      `"'@a;=1",executable,AC,1,1,T,M,,,,,,AC,`,
      '"홍길동, 1반\\x0a",executable,WA,0,1,T,M,tests/1.in,,,,,WA,',
      "",
    ]);
  });

  test("solutions of the same name are saved apart", () => {
    const solutions = ["ann/main.py", "bo/Main.java", "bo/main.py", "cy/fire.cpp"];
    expect(solutionStems(solutions)).toEqual(["ann-main.py", "Main.java", "bo-main.py", "fire"]);
  });
});
