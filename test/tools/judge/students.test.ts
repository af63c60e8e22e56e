import { expect, test } from "vitest";
import { bytesOf } from "../../../lib/io/streams/bytes.ts";
import { choose, likelyHelpers } from "../../../lib/tools/judge/class/choose.ts";
import { studentsOf } from "../../../lib/tools/judge/class/students.ts";
import { languageOf } from "../../../lib/tools/judge/compile/languages.ts";
import { studentStems } from "../../../lib/tools/judge/report/file-names.ts";

const NAME = "홍길동_7";

/** Each student's name, and then those of their files. An entry is a name, or a name and a text. */
async function filesByStudent(entries) {
  const download = entries.map((entry) => {
    const [name, text = ""] = [entry].flat();
    return { name, path: `class/${name}`, read: () => bytesOf(text) };
  });
  return (await studentsOf(download)).map(({ name, files }) => [name, ...files.map((file) => file.name)].join(" "));
}

test("each entry at the top is a student, and Moodle's entries of one name are one", async () => {
  const names = [
    ...["A_1_assignsubmission_file/a.py", "A_1_assignsubmission_file_/b.py", "A_1_assignsubmission_file_c_d.py"],
    "A_1_assignsubmission_onlinetext/onlinetext.html",
    ...[`${NAME.normalize("NFD")}_assignsubmission_file/a.c`, `${NAME}_assignsubmission_file_b.c`],
    ...["ann/src/a.py", "Ann/", "a:b/a.py", "bo.py", "s10.zip", "s9.zip", "../out.py", "/etc/out.py"],
    ...[".git/a.py", ".DS_Store", "__MACOSX/ann/._a.py"],
  ];
  expect(await filesByStudent(names)).toEqual([
    "../out.py ../out.py",
    "/etc/out.py /etc/out.py",
    expect.stringMatching(/^A_1( (a.py|b.py|c_d.py|onlinetext.html)){4}$/),
    "a:b a.py",
    "ann src/a.py",
    "Ann",
    "bo.py bo.py",
    "s9.zip s9.zip",
    "s10.zip s10.zip",
    `${NAME} b.c a.c`,
  ]);
});

const [MONDAY, TUESDAY] = ["02", "03"].map((day) => `attempt_2026-03-${day}-09-15-00`);
const submitters = (id, ...names) => `${id}:\n  :submitters:\n${names.map((name) => `  - :name: ${name}\n`).join("")}`;

test.each([
  [
    "Canvas",
    ["a_b_1_10_my_grid-2.py", "a_b_1_11_5427_1_x.py", "a_b_1_text.html", "a_b_LATE_2_12_Main-1.java", "_3_13_hw.zip"],
    ["_3 hw.zip", "a_b_1 my_grid.py 5427_1_x.py text.html", "a_b_2 Main.java"],
  ],
  ["Canvas, with two files of one name", ["a_101_10_hw-2.py", "a_101_9_hw-1.py"], ["a_101 a_101_9_hw-1.py hw.py"]],
  [
    "names with an assignment's and a student's number",
    ["hw_3_71_a.py", "hw_03_72_b.py"],
    ["hw_3_71_a.py hw_3_71_a.py", "hw_03_72_b.py hw_03_72_b.py"],
  ],
  [
    "names that only look like Canvas's",
    ["bfs_26_3_a.py", "bfs_26_3_b.py", "hw_26_4_c/main.py"],
    ["bfs_26_3_a.py bfs_26_3_a.py", "bfs_26_3_b.py bfs_26_3_b.py", "hw_26_4_c main.py"],
  ],
  [
    "Blackboard",
    [
      ...[`HW_3_a_${TUESDAY}_new_1.py`, `HW_3_a_${MONDAY}_old.py`, `HW_3_b_${MONDAY}_old.py`, `HW_3_b_${TUESDAY}.txt`],
      ...[[`HW_3_s_a_${MONDAY}.txt`, "이름: A (B) C (s_a)\r\nAssignment: HW_3 (a)"], `HW_3_s_a_${MONDAY}_a.txt`],
    ],
    ["a new_1.py", "b", "s_a a.txt"],
  ],
  [
    "Gradescope",
    [
      ["submission_metadata.yml", `${submitters("submission_1", "A", "'B: C'")}  :at: !ruby/object:Time {}\n`],
      ...["submission_1/src/a.py", "submission_2/"],
    ],
    ["A, B: C src/a.py", "submission_2"],
  ],
  [
    "Gradescope, with two students of one name",
    [
      ["submission_metadata.yml", submitters("submission_1", "A") + submitters("submission_2", "A")],
      ...["submission_1/a.py", "submission_2/b.py"],
    ],
    ["A a.py", "A b.py"],
  ],
  ["a class in a folder", ["cs_1_26_x/", "cs_1_26_x/a/m.py", "cs_1_26_x/b.py", "__MACOSX/x"], ["a m.py", "b.py b.py"]],
  ["Canvas in a folder", ["hw/a_101_10_a.py", "hw/a_101_11_b.py"], ["a_101 a.py b.py"]],
  ["a lone folder with one entry", ["a/main.py", "a/"], ["a main.py"]],
  ["a lone student of Moodle", ["A_assignsubmission_file/a.py", "A_assignsubmission_file/b.py"], ["A a.py b.py"]],
])("it finds the students of %s", async (_, entries, expected) => {
  expect(await filesByStudent(entries)).toEqual(expected);
});

test("Gradescope's broken metadata is named", async () => {
  await expect(filesByStudent([["submission_metadata.yml", "a: ["]])).rejects.toThrow(/metadata.yml: .* line 1/);
});

const MAIN = "int main() {}";
const filesOf = (texts) =>
  Object.entries(texts).map(([name, text]) => ({ name, text, isSource: !text.startsWith("#!") }));
const namesOf = (files) => files.map(({ name }) => name);

// The result is the first solution, and then its helpers.
test.each([
  ["a source before an executable", { "a.c": MAIN, main: "#!/bin/sh" }, ["a.c"]],
  ["main in any case before another name", { "MAIN.py": "1", "b.py": "1" }, ["MAIN.py"]],
  ["the first by name", { "b.py": "1", "a.py": "1" }, ["a.py"]],
  ["a file that can start", { "a.c": MAIN, "main.py": "\n", "b.c": "int f();" }, ["a.c"]],
  ["the importer of main", { "run.py": "import main", "main.py": "1" }, ["run.py", "main.py"]],
  ["main before its unit test", { "main.py": "1", "test_main.py": "import main" }, ["main.py"]],
  ["any file before its unit test", { "fire.py": "1", "test_fire.py": "import fire" }, ["fire.py"]],
  ["an importer that only ends in test", { "latest.py": "import main", "main.py": "1" }, ["latest.py", "main.py"]],
  ["an executable before an empty source", { a: "#!/bin/sh", "main.py": "" }, ["a"]],
  ["a script before its helper", { a: "#!/bin/python3\nimport b", "b.py": "1" }, ["a", "b.py"]],
  ["the importer in another language", { "a.rb": "require_relative 'b'", "b.rb": "1", main: "#!" }, ["a.rb", "b.rb"]],
  [
    "main in a circle before another solution",
    { "main.py": "import b", "b.py": "import c", "c.py": "import main", "old.py": "1" },
    ["main.py", "b.py", "c.py", "main.py"],
  ],
  ["a module on sys.path", { "a.py": "import b", "lib/b.py": "1" }, ["a.py", "lib/b.py"]],
  [
    "Java's Main, whatever its variables and unused classes are called",
    { "Main.java": "void main() { fire = 5427; }", "fire.java": MAIN, "5427.java": MAIN, "Draft.java": "Main m;" },
    ["Main.java"],
  ],
  [
    "past a name that is only imported from a file",
    { "a.py": "1", "b.py": "1", "main.py": "from a import b" },
    ["main.py", "a.py"],
  ],
  [
    "Python's packages",
    {
      "a.py": "import sys, b as c; from p import (\n q, # r\n s)",
      "b.py": "1",
      "p/__init__.py": "",
      "p/q.py": "from . import t",
      "p/s.py": "1",
      "p/t.py": "1",
    },
    ["a.py", "b.py", "p/__init__.py", "p/q.py", "p/s.py", "p/t.py"],
  ],
  [
    "the helper of its own version",
    { "1/b.py": "1", "1/a.py": "import b", "2/a.py": "import b", "2/b.py": "1" },
    ["1/a.py", "1/b.py"],
  ],
  [
    "JavaScript's relative paths",
    { "src/a.js": "require('../b'); import c from './c.mjs' // require('./d')", "b/index.js": "1", "src/c.mjs": "1" },
    ["src/a.js", "b/index.js", "src/c.mjs"],
  ],
  [
    "a header with its functions, but not another program",
    {
      "old.cpp": MAIN,
      "a.cpp": `#include "q.h"\n#include "old.h"\n${MAIN}`,
      "old.h": "",
      "q.h": "",
      "q.cpp": '#include "q.h"',
    },
    ["a.cpp", "q.h", "q.cpp", "old.h"],
  ],
  [
    "Java's classes, but not one that the file declares itself",
    {
      "Node.java": "class Node {}",
      "Fire.java": "import u.*; class Fire { class Node {} Grid g; Pair p; void main() {} }",
      "Grid.java": "class Grid { Fire f; }",
      "u/Pair.java": "class Pair {}",
    },
    ["Fire.java", "Grid.java", "u/Pair.java"],
  ],
])("it chooses %s", (_, texts, expected) => {
  const files = filesOf(texts);
  const [{ solution, helpers }] = choose(
    files.filter(({ name, text }) => languageOf(name) || name.endsWith(".rb") || text.startsWith("#!")),
    files,
  );
  expect(namesOf([solution, ...helpers])).toEqual(expected);
});

test.each([
  [
    "the sources without main, but not another project's",
    { "3/a.cpp": MAIN, "3/b.cpp": "", "2/old.cpp": MAIN, "2/a.cpp": MAIN, "2/lib/b.cc": "", "2/b.py": "" },
    ["2/lib/b.cc"],
  ],
  [
    "the Java files that declare the classes it names",
    {
      "Old.java": "class Old { class Grid {} void main() {} }",
      "Parts.java": "class Grid { pair p; }",
      "pair.java": "class pair {}",
      "module-info.java": "module fire {}",
      "Main.java": "class Main { Grid g; void main() {} }",
    },
    ["Parts.java", "pair.java"],
  ],
])("after a compile error it tries %s", (_, texts, expected) => {
  const files = filesOf(texts);
  expect(namesOf(likelyHelpers(choose(files, files)[0], files))).toEqual(expected);
});

test("it tries five solutions at most, and no helper or empty file", () => {
  const files = filesOf({ "0.py": "", "1.py": "import x", "x.py": "1", "main.py": "1" });
  const tried = (files) => choose(files, files).map(({ solution }) => solution.name);
  expect(tried(files)).toEqual(["main.py", "1.py"]);
  expect(tried([...files, ...filesOf({ "5.py": "1", "4.py": "1", "3.py": "1", "2.py": "1" })]).join(" ")).toBe(
    "main.py 1.py 2.py 3.py 4.py",
  );
});

test("every student gets a file name of their own, which any system can hold", () => {
  const stems = studentStems([NAME, "ann", "Ann", "ann", "a:b", "a?b", "a_b", "../x", "CON", "가".repeat(99)]);
  expect(stems.map((stem) => stem.replace(/-[0-9a-f]{6}$/, "-HASH"))).toEqual([
    ...[NAME, "ann", "Ann-HASH", "ann-HASH", "a_b-HASH", "a_b-HASH", "a_b", "_._x-HASH", "CON_-HASH"],
    `${"가".repeat(33)}-HASH`,
  ]);
  expect(new Set(stems.map((stem) => stem.toLowerCase())).size).toBe(stems.length);
  expect(studentStems(["a?b"])).toEqual([stems[5]]);
});
