import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { cli, ROOT } from "../../support/cli.ts";
import { newFolder } from "../../support/folder.ts";
import { has } from "../../support/tools.ts";
import { FLAGS, zipOf } from "../../support/zip.ts";
import { HERE, judge, ONE_CASE, OUTSIDE, shell, startJudge } from "./programs.ts";

const [RIGHT, WRONG] = [shell("echo 2"), shell("echo 7")];
const outcomes = (results) =>
  Object.fromEntries(
    results.map(({ student, verdict, error }) => [student, verdict ?? `${error.code}: ${error.message}`]),
  );

const CLASSES = join(ROOT, "test/cases/classes");
const [, ...EXPECTED] = readFileSync(join(CLASSES, "EXPECTED.tsv"), "utf8").trim().split("\n");

describe.skipIf(!has("python3")).each(EXPECTED.map((line) => line.split("\t")))("the class %s", (name, expected) => {
  test.each(["folder", "zip"])("is read from a %s", async (kind) => {
    const folder = join(CLASSES, name);
    const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
    const zip = zipOf(paths.map((path) => [path, readFileSync(join(folder, path))]));
    const files = { "class.zip": zip, "tests/1.in": readFileSync(join(CLASSES, "tests/1.in")) };
    const { json } = await judge(files, [kind === "zip" ? "class.zip" : folder, "--class", "--json"]);
    expect(json.map(({ student, verdict }) => `${student} ${verdict}`).join(", ")).toBe(expected);
  });
});

test("of several solutions the first right one counts, or else the one with the most right escapes", async () => {
  const trapped = "1\n3 3\n###\n#@#\n###\n";
  const right = shell("grep -q '#\\.#' && echo 2 || echo IMPOSSIBLE");
  const forAnotherSystem = Buffer.from(process.platform === "darwin" ? "7f454c46" : "cffaedfe", "hex");
  const { json } = await judge(
    {
      ...{ "tests/1.in": ONE_CASE, "tests/2.in": trapped, "tests/3.in": trapped },
      ...{ "class/1/a": WRONG, "class/1/b": right, "class/1/c": right },
      ...{ "class/2/main": shell("echo IMPOSSIBLE"), "class/2/mine": shell("echo 2") },
      ...{ "class/3/a": forAnotherSystem, "class/3/b": WRONG },
      // Python is not on the PATH, so `b.py` may be right.
      ...{ "class/4/a.js": "console.log(2)", "class/4/b.py": "print(2)" },
    },
    ["class", "--class", "--json", OUTSIDE],
    { PATH: "/nowhere" },
  );
  expect(json.map(({ solution, verdict, passed }) => [solution, verdict, passed])).toEqual([
    ["class/1/b", "AC", 3],
    ["class/2/mine", "WA", 1],
    ["class/3/b", "WA", 0],
    ["class/4/b.py", null, 0],
  ]);
});

test("a source in another language is named, also beside a file that can run", async () => {
  const files = { "class/ann/Main.kt": "", "class/bo/main.rs": "", "class/bo/run": WRONG };
  const { json, status } = await judge(files, ["class", "--class", "--json"]);
  expect([json[0].error, json[1].notes.at(-1), status]).toEqual([
    { code: "no-solution", message: expect.stringMatching(/language of Main.kt; --command/) },
    expect.stringMatching(/language of main.rs; --command/),
    1,
  ]);
});

test("a log gets a line as each student is done, also while an earlier one still runs", async () => {
  const gate = newFolder();
  const files = {
    "class/ann": shell(`until [ -e ${gate.path("open")} ]; do sleep 0.05; done; echo 2`),
    "class/bo": RIGHT,
  };
  const args = ["class", "--class", "--tests", "tests", "--jobs", "2", "--time-limit", "100", OUTSIDE];
  const { output, done } = startJudge(files, args);
  await vi.waitFor(() => expect(output.stderr).toBe("1 of 2 done; bo: AC\n"), 60_000);
  gate.put("open", "");
  expect((await done).stderr).toBe("1 of 2 done; bo: AC\n2 of 2 done; ann: AC\n2 students: 2 AC\n");
});

test("--feedback removes the page of a student who has left, and no other file", async () => {
  const folder = newFolder({
    "class/ann": RIGHT,
    "class/b'o": RIGHT,
    late: RIGHT,
    "t.in": ONE_CASE,
    "out/my.html": "",
  });
  const run = (...args) =>
    cli(["judge", ...HERE, ...args, "--tests", "t.in", "--feedback", "out"], { cwd: folder.root });
  await run("class", "--class", "--html", "out/report.html");
  folder.put("out/copy.html", folder.text("out/b'o.html"));
  folder.remove("class/b'o");
  await run("late");
  const others = ["copy.html", "late.html", "my.html", "report.html"];
  expect(readdirSync(folder.path("out"))).toEqual(["ann.html", "b'o.html", ...others]);
  expect((await run("class", "--class")).stderr).toContain("removed out/b'o.html");
  expect(readdirSync(folder.path("out"))).toEqual(["ann.html", ...others]);
});

test("a zip gives every student one row, and a bad member costs only its student", async () => {
  const project = {
    "hw/venv/solve.py": "TWO = 2\nif __name__ == '__main__': import 도우미; print(도우미.answer)",
    ["hw/venv/도우미.py".normalize("NFD")]: "from solve import TWO as answer",
    "hw/venv/lib/pip/main.py": "print(7)",
    "__MACOSX/hw/._main.py": "",
  };
  const download = zipOf([
    [`${"홍길동".normalize("NFD")}_assignsubmission_file/hw.zip`, zipOf(project)],
    ["/", ""],
    ["second/a", WRONG],
    ["second/b", RIGHT],
    ["empty_assignsubmission_file/", ""],
    ["essay/report.pdf", "%PDF"],
    ["traversal.zip", zipOf({ main: RIGHT, "../../../../out": RIGHT })],
    ["dots_assignsubmission_file_../out", RIGHT],
    ["link/main", "../second/b", { mode: 0o120777 }],
    ["locked/main", RIGHT, { flags: FLAGS.encrypted }],
    ["bomb.zip", zipOf([["main.py", "1", { size: 2 ** 31 }]])],
    ["liar/main.py", "1".repeat(2 ** 20), { size: 10 }],
    ["broken.zip", "PK"],
    [`long/${"가".repeat(99)}.py`, "print(2)"],
  ]);
  const run = await judge({ "class.zip": download }, ["class.zip", "--class", "--json", "--csv", "grades.csv"]);
  expect(outcomes(run.json)).toEqual({
    홍길동: "AC",
    second: "AC",
    empty: "no-solution: no files",
    essay: "no-solution: no solution among report.pdf",
    "traversal.zip": expect.stringMatching(/^refused: .*path traversal/),
    dots: expect.stringMatching(/^refused: .*path traversal/),
    link: expect.stringMatching(/^refused: main: .*symbolic link/),
    locked: expect.stringMatching(/^refused: main: .*encrypted/),
    "bomb.zip": expect.stringMatching(/^refused: too large: 2,048 MB/),
    liar: expect.stringMatching(/^refused: main.py: .*broken zip/),
    "broken.zip": expect.stringMatching(/^refused: broken.zip: .*broken zip/),
    long: expect.stringMatching(/^refused: .*no file can have this name/),
  });
  expect(run.json.find(({ student }) => student === "second")).toMatchObject({
    solution: "class.zip/second/b",
    notes: ["b counted, not a."],
  });
  expect([run.status, run.left, run.folder.keys()]).toEqual([1, [], ["class.zip", "grades.csv", "tests/1.in"]]);
  const rows = run.folder.text("grades.csv").trimEnd().split("\r\n");
  expect(rows).toHaveLength(13);
  expect(rows).toContain('class.zip/essay,other,,0,1,,,,,,"no solution among report.pdf",essay,,');
});

test("a helper that no import names is compiled too, but a stray draft is not", async () => {
  const main = '#include <stdio.h>\nint answer();\nint main() { printf("%d", answer()); }';
  const helper = "int answer() { return 2; }\n// int main() {}";
  const files = {
    ...{
      "class/ann/src/main.c": `#include "a.h"\n${main}`,
      "class/ann/src/search.c": helper,
      "class/ann/include/a.h": "",
    },
    ...{ "class/bo/main.c": `${main}\n${helper}`, "class/bo/draft.c": "int answer(" },
  };
  const { json } = await judge(files, ["class", "--class", "--json"]);
  expect(json.map(({ verdict, notes }) => [verdict, notes])).toEqual([
    ["AC", undefined],
    ["AC", ["main.c counted, not draft.c."]],
  ]);
});

test("JavaScript that its helper imports in turn runs once", async () => {
  const files = {
    "class/ann/a.js": 'exports.one = 1; console.log(require("./b").two());',
    "class/ann/b.js": 'const a = require("./a"); exports.two = () => a.one + 1;',
    "class/bo/a.js": 'import { two } from "./b.js"; export const one = 1; console.log(two());',
    "class/bo/b.js": 'import { one } from "./a.js"; export const two = () => one + 1;',
  };
  const { json } = await judge(files, ["class", "--class", "--json"]);
  expect(json.map(({ solution, verdict }) => `${solution} ${verdict}`)).toEqual([
    "class/ann/a.js AC",
    "class/bo/a.js AC",
  ]);
});

test("a trace names such a solution as it was handed in", async () => {
  const files = {
    "class/ann/fire_main.js": 'require("./helper"); console.log(missing);',
    "class/ann/helper.js": 'require("./fire_main");',
    "class/bo/a": RIGHT,
  };
  const { json } = await judge(files, ["class", "--class", "--json"]);
  expect(json[0].stderr).toMatch(/\bfire_main\.js:1/);
});

test("a folder's students get their own pages and saved files, which go once they pass", async () => {
  const folder = newFolder({ "class/ann/a": WRONG, "class/b:o/a": WRONG, "t.in": ONE_CASE, "out/other.in": "kept" });
  for (const name of ["empty", "link"]) mkdirSync(folder.path(`class/${name}`));
  symlinkSync("../../out/ann.html", folder.path("class/link/main.py"));
  const run = (...args) =>
    cli(["judge", ...HERE, ...args, "--tests", "t.in", "--json", "--save", "out"], { cwd: folder.root });
  const written = () => readdirSync(folder.path("out")).map((name) => name.replace(/-\w{6}/, ""));

  const first = await run("class", "--class", "--feedback", "out");
  expect(outcomes(first.json)).toEqual({
    ann: "WA",
    "b:o": "WA",
    empty: "no-solution: no files",
    link: expect.stringMatching(/^refused: main.py: this is a link/),
  });
  const others = ["b_o.ans", "b_o.html", "b_o.in", "empty.html", "link.html", "other.in"];
  expect(written()).toEqual(["ann.ans", "ann.html", "ann.in", ...others]);
  expect(folder.text("out/ann.html").replace(/base64,[^"]*/g, "")).not.toMatch(/b:o|b_o|empty/);

  folder.put("class/ann/b", RIGHT);
  folder.put("ann", RIGHT);
  expect((await run("ann", "--feedback", "out")).status).toBe(0);
  expect(written()).toContain("ann.in");
  expect((await run("class", "--class")).status).toBe(1);
  expect(written()).toEqual(["ann.html", ...others]);
});

test.runIf(process.platform === "linux")("students' folders may be named in CP949 or Latin-1", async () => {
  const folder = newFolder({ "t.in": ONE_CASE });
  for (const name of ["c8abb1e6b5bf", "4dfc6c6c6572", "4df66c6c6572"]) {
    const student = Buffer.concat([Buffer.from(folder.path("class/")), Buffer.from(name, "hex")]);
    mkdirSync(student, { recursive: true });
    writeFileSync(Buffer.concat([student, Buffer.from("/a")]), RIGHT);
  }
  const { json, status } = await cli(["judge", ...HERE, "class", "--class", "--tests", "t.in", "--json"], {
    cwd: folder.root,
  });
  expect([outcomes(json), status]).toEqual([{ 홍길동: "AC", Müller: "AC", Möller: "AC" }, 0]);
});
