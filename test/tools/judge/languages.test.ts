import { readFileSync, writeFileSync } from "node:fs";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { publicClassOf } from "../../../lib/tools/judge/compile/java.ts";
import { newFolder } from "../../support/folder.ts";
import { has } from "../../support/tools.ts";
import { judge, judgeOne, python, shell } from "./programs.ts";

const cp949 = (text) => iconv.encode(text.replaceAll("\n", "\r\n"), "cp949");
const verdictsOf = ({ json }) => Object.fromEntries(json.map(({ solution, verdict }) => [solution, verdict]));

/** Expects each of these solutions to be accepted. */
async function expectAccepted(files) {
  const run = await judge(files, ["--json", ...Object.keys(files)]);
  expect(run.json.map(({ solution, verdict, stderr }) => ({ solution, verdict, stderr }))).toEqual(
    Object.keys(files).map((solution) => ({ solution, verdict: "AC" })),
  );
  expect([run.status, run.left]).toEqual([0, []]);
  return run;
}

describe.skipIf(!has("g++"))("C and C++", () => {
  test("compile with ONLINE_JUDGE, the maths library, CP949 comments and a deep stack, under any name", async () => {
    const { json } = await expectAccepted({
      '홍 길동\'s "$(x)".c': cp949(`#include <math.h>\n#include <stdio.h>\n// 불이야\n#ifdef ONLINE_JUDGE
int main() { volatile double x = 8; printf("%.0f", cbrt(x)); }\n#endif\n`),
      "deep.CPP": `#include <cstdio>
int down(int n) { volatile char room[100]; room[0] = 0; return n ? down(n - 1) + room[0] : 2; }
int main() { auto [a] = []{ struct { int n; } s{500000}; return s; }(); printf("\\n%d \\r\\n\\n", down(a)); }`,
    });
    expect(json.map(({ language }) => language)).toEqual(["C", "C++"]);
  });

  test("a compile error shows its first lines, with the file's own name", async () => {
    const source = `int main() {\n${Array.from({ length: 40 }, (_, at) => `missing${at};\n`).join("")}}`;
    const { stdout, status } = await judge({ "mine.cpp": source }, ["mine.cpp"]);
    expect(stdout).toMatch(/^CE {2}mine\.cpp: compile error/);
    expect(stdout).toMatch(/mine\.cpp:2:1: error: .missing0/);
    expect([stdout.includes("missing39"), status]).toEqual([false, 1]);
  });
});

describe.skipIf(!has("javac", ["-version"]))("Java", () => {
  const main = "public static void main(String[] args) { System.out.println(2); }";
  test("any class name, a package line, and CP949", async () => {
    await expectAccepted({
      "a.java": `package boj.gold;\n// public class Old {\nclass Cell { public class Inner {} }\npublic final class 불 { ${main} }`,
      "b.java": cp949(`// 불이야\npackage 백준;\npublic class 불5427 { /* 탈출 */ ${main} }`),
      "c.java": `\ufeffclass Cell {}\nclass Solution { ${main} }`,
    });
  });

  test("a full heap is MLE", async () => {
    const source =
      "class Main { public static void main(String[] args) { System.out.println(new long[1 << 28].length); } }";
    expect(await judgeOne("Main.java", source)).toMatchObject({ verdict: "MLE", language: "Java" });
  });
});

test("a public class is not found in a comment, a string or another class", () => {
  expect(publicClassOf('/* public class A */ class B { String s = "} public class C"; public class D {} }')).toBe(
    "Main",
  );
  expect(publicClassOf("class B { char c = '{'; } public class E<T> extends B {}")).toBe("E");
});

describe.skipIf(!has("python3"))("Python", () => {
  test("CP949 with and without a declaration, UTF-16, and a name that hides a standard module", async () => {
    await expectAccepted({
      "a.py": cp949(`# 불이야\n${python()}`),
      "b.py": cp949(`# -*- coding: cp949 -*-\n# 불이야\n${python()}`),
      "c.py": Buffer.from(`\ufeff${python()}`, "utf16le"),
      "queue.py": `from queue import Queue\n${python()}`,
    });
  });

  test("a syntax error is a compile error", async () => {
    const result = await judgeOne("mine.py", "print(\n");
    expect(result).toMatchObject({ verdict: "CE", tests: [], stderr: expect.stringContaining('"mine.py", line 1') });
  });
});

test("JavaScript opens /dev/stdin, dev/stdin and /dev/stdout, recurses deeply, and may be a module", async () => {
  await expectAccepted({
    "a.js": `const fs = require("fs"); const down = (n) => (n ? down(n - 1) + 0 : 1);
fs.writeFileSync("/dev/stdout", String(Number(fs.readFileSync("/dev/stdin", "utf8")[0]) + down(200000)));`,
    "b.mjs": 'import { readFileSync } from "node:fs"; console.log(readFileSync(0).length - 16);',
    "c.js": 'console.log(require("fs").readFileSync("dev/stdin").length - 16);',
  });
});

test("an executable needs no permission to execute", async () => {
  const run = await judge({ "s/script": shell("echo 2"), "s/binary": readFileSync("/bin/true") }, ["s", "--json"]);
  expect(verdictsOf(run)).toEqual({ "s/binary": "WA", "s/script": "AC" });
});

test("--command takes the file as one argument, whatever its name", async () => {
  const name = "a b'\"$&;$(touch x).txt";
  const args = ["--command", `sh -c '[ $# = 1 ] && cat "$1"' "the shell" {}`];
  expect(await judgeOne(name, "2", { args })).toMatchObject({ solution: name, language: "other", verdict: "AC" });
});

test("a compiler that is only a stub gives no verdict", async () => {
  const stubs = newFolder();
  writeFileSync(stubs.path("gcc"), shell("echo 'install the tools first' >&2; exit 1"), { mode: 0o755 });
  const result = await judgeOne("a.c", "int main() {}", { env: { PATH: stubs.root } });
  expect(result).toMatchObject({ verdict: null, error: { message: "gcc does not work: install the tools first" } });
});

test("a missing compiler leaves one solution unjudged, and the others go on", async () => {
  // This PATH lacks bubblewrap too.
  const args = ["s", "--json", "--no-sandbox"];
  const run = await judge({ "s/a.cpp": "", "s/b.js": "console.log(2)" }, args, { PATH: "/nowhere" });
  expect(verdictsOf(run)).toEqual({ "s/a.cpp": null, "s/b.js": "AC" });
  expect([run.json[0].error.message, run.status]).toEqual(["g++ is not installed, or not on the PATH", 3]);
});
