import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import iconv from "iconv-lite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { cpp } from "../../../lib/tools/judge/compile/c.ts";
import { limitsFor } from "../../../lib/tools/judge/judge.ts";
import { newFolder } from "../../support/folder.ts";
import { has } from "../../support/tools.ts";
import { judgeHere, putOnPath, replaceTool } from "./in-process.ts";
import { hasSandbox, shell } from "./programs.ts";

const ACCEPTED = { verdict: "AC" };
const hasLibcxx = has("clang++", ["-stdlib=libc++", "-shared", "-xc++", "/dev/null", "-o", "/dev/null"]);

describe("limits", () => {
  test("a command gets the widest defaults, whatever its file is called", () => {
    const all = ["a.c", "a.cpp", "a.java", "a.js", "a.py", "a"].map((name) => limitsFor(name, {}));
    const widest = (field) => Math.max(...all.map((limits) => limits[field]));
    for (const name of ["a.rb", "a.cpp"]) {
      const limits = limitsFor(name, { template: ["run", "{}"] });
      expect(limits).toEqual({ seconds: widest("seconds"), megabytes: widest("megabytes") });
    }
  });

  test("a program may raise its stack limit as far as the user could", async () => {
    const hard = String(execFileSync("sh", ["-c", "ulimit -H -s"])).trim();
    expect(await judgeHere({ a: shell(`ulimit -s ${hard} && echo 2`) })).toMatchObject(ACCEPTED);
  });

  test.skipIf(!has("python3")).each([
    [200, "AC", []],
    [120, "AC", ["close to the limit of 120 MB"]],
    [100, "MLE", ["more than 100 MB", "close to the limit of 100 MB"]],
    [60, "MLE", ["more than 60 MB"]],
  ])("about 110 MB under a limit of %i MB is %s, with the notes %j", async (megabytes, verdict, notes) => {
    const source = 'import time\nkept = b"x" * 100 * 2**20\nwhile time.process_time() < 0.15: pass\nprint(2)';
    const result = await judgeHere({ "a.py": source }, { megabytes });
    expect([result.verdict, result.notes ?? []]).toEqual([verdict, notes.map((note) => expect.stringContaining(note))]);
  });
});

describe.skipIf(!has("python3"))("Python", () => {
  test.each([
    ["CP949 in a name", iconv.encode('# coding: cp949\n답 = len("불길")\nprint(답)', "cp949")],
    ["Latin-1, on the second line", Buffer.from('#!python\n# coding=latin-1\nprint(ord("é") - 231)', "latin1")],
    ["CP949 for a file that was then saved as UTF-8", '# coding: cp949\nprint(len("불이")) # 불'],
    ["UTF-8 for a file with CP949 in a comment", iconv.encode("# coding: utf-8\n# 불이야\nprint(2)", "cp949")],
  ])("may declare %s", async (_, source) => {
    expect(await judgeHere({ "a.py": source })).toMatchObject(ACCEPTED);
  });

  test.each(["--symlinks", "--copies"])("runs in the active venv, made with %s", async (option) => {
    const venv = newFolder();
    execFileSync("python3", ["-m", "venv", "--without-pip", option, venv.root]);
    venv.put(`lib/${readdirSync(venv.path("lib"))[0]}/site-packages/installed.py`, "two = 2");
    putOnPath(venv.path("bin"));
    const files = { "a.py": "import heapq, installed\nprint(installed.two)" };
    expect(await judgeHere(files)).toMatchObject(ACCEPTED);
    expect(await judgeHere(files, { isSandboxed: hasSandbox })).toMatchObject(ACCEPTED);
  });

  test("finds what pip installed for the user", async () => {
    const base = newFolder();
    const interpreter = String(execFileSync("python3", ["-c", "import sys; print(sys._base_executable, end='')"]));
    replaceTool("python3", `exec ${interpreter} "$@"`);
    vi.stubEnv("PYTHONUSERBASE", base.root);
    const packages = String(execFileSync("python3", ["-m", "site", "--user-site"])).trim();
    base.put(`${packages.slice(base.root.length)}/installed.py`, "import editable");
    // `pip install --editable` leaves the code where it is, and names its folder.
    base.put(`${packages.slice(base.root.length)}/editable.pth`, newFolder({ "editable.py": "print(2)" }).root);
    for (const isSandboxed of [false, hasSandbox]) {
      expect(await judgeHere({ "a.py": "import installed" }, { isSandboxed })).toMatchObject(ACCEPTED);
    }
  });

  test("a missing module is named", async () => {
    const hint = 'It imports the module "no_such_module", which is missing here.';
    expect(await judgeHere({ "a.py": "import no_such_module" })).toMatchObject({ verdict: "RE", hint });
  });
});

describe("JavaScript", () => {
  test.each([
    ['import fs from "fs";\nconsole.log(1;', "CE"],
    ["export {};\nconsole.log(1;", "CE"],
    ['import fs from "fs";\nconsole.log(await 2);', "AC"],
    ['/*\nimport fs from "fs";\n*/ require("fs"); console.log(2); return;', "AC"],
  ])("a .js of %j is %s", async (source, verdict) => {
    const stderr = verdict === "CE" ? expect.stringMatching(/^mine\.js:2\n.*SyntaxError/s) : undefined;
    const result = await judgeHere({ "mine.js": source });
    expect([result.verdict, result.stderr]).toEqual([verdict, stderr]);
  });

  test("a missing package is named", async () => {
    const hint = 'It imports the module "no-such-package", which is missing here.';
    expect(await judgeHere({ "a.js": 'import "no-such-package"' })).toMatchObject({ verdict: "RE", hint });
  });
});

describe.skipIf(!has("g++"))("C++ of another standard", () => {
  test.each([
    ["gets()", '#include <cstdio>\nchar line[99]; int main() { gets(line); puts("2"); }'],
    [
      "a global named data",
      '#include <vector>\n#include <cstdio>\nusing namespace std;\nint data = 2; int main() { printf("%d", data); }',
    ],
    [
      "a global named next",
      '#include <vector>\n#include <cstdio>\nusing namespace std;\nint next = 2; int main() { printf("%d", next); }',
    ],
    ["contains()", '#include <set>\n#include <cstdio>\nint main() { printf("%d", 2 + std::set<int>().contains(1)); }'],
  ])("with %s is accepted", async (_, source) => {
    expect(await judgeHere({ "a.cpp": source })).toMatchObject(ACCEPTED);
  });

  test("that no standard accepts shows only the errors of C++17", async () => {
    const { verdict, stderr } = await judgeHere({ "a.cpp": "int main() { auto two = 2; return tow; }" });
    expect([verdict, stderr.match(/error:.*/g)]).toEqual(["CE", [expect.stringContaining("tow")]]);
  });
});

describe.skipIf(!hasLibcxx)("other compilers", () => {
  test("clang with libc++ gets bits/stdc++.h and BOJ, and accepts what GCC only warns of", async () => {
    replaceTool("g++", 'exec clang++ -stdlib=libc++ "$@"');
    const source = `#include <bits/stdc++.h>
int main() { register int one = _LIBCPP_VERSION > 0; std::vector<int> v(BOJ); int n[] = {v.size()}; printf("%d", one + n[0]); }`;
    expect(await judgeHere({ "a.cpp": source })).toMatchObject(ACCEPTED);
  });

  test("old C passes a compiler that refuses it by default", async () => {
    // As clang does from version 16 on. `-w` does not silence those errors, so it is taken out here.
    const errors = ["implicit-int", "implicit-function-declaration", "incompatible-pointer-types"];
    const withoutSilence = 'for word; do shift; [ "$word" = -w ] || set -- "$@" "$word"; done';
    replaceTool("gcc", `${withoutSilence}\nexec clang ${errors.map((name) => `-Werror=${name}`).join(" ")} "$@"`);
    const source = `#include <stdlib.h>
int order(int *a, int *b) { return *a - *b; }
main() { int n[] = {3, 2}; qsort(n, 2, sizeof(int), order); putchar('0' + n[0]); }`;
    expect(await judgeHere({ "a.c": source })).toMatchObject(ACCEPTED);
  });

  test("on Windows a program is linked statically", async () => {
    vi.stubGlobal("process", Object.create(process, { platform: { value: "win32" } }));
    onTestFinished(() => vi.unstubAllGlobals());
    const { compile } = await cpp({ solution: { text: "" }, helpers: [], folder: "", searchPath: [] });
    expect(compile("main.cpp")[0]).toEqual(expect.arrayContaining(["main.exe", "-static"]));
  });
});
