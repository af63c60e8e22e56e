import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { cli } from "../../support/cli.ts";
import { newFolder } from "../../support/folder.ts";
import { has } from "../../support/tools.ts";
import { judgeHere, replaceTool } from "./in-process.ts";
import { hasSandbox, judge, judgeOne, ONE_CASE, OUTSIDE, python, shell } from "./programs.ts";

/** The verdicts without the sandbox and in it. The first shows that the attempt itself works. */
async function bothWays(name, source) {
  return [(await judgeOne(name, source, { args: [OUTSIDE] })).verdict, (await judgeOne(name, source)).verdict];
}

describe.skipIf(!hasSandbox)("by default, the sandbox", () => {
  test("hides the tests' answers and the user's files", async () => {
    const folder = newFolder({ "tests/1.in": ONE_CASE, "tests/1.ans": "2\n", "home/notes": "2\n" });
    const files = { a: shell(`cat ${folder.path("tests/1.ans")}`), b: shell(`cat ${folder.path("home/notes")}`) };
    const verdicts = async (...flags) => {
      const args = ["a", "b", "--json", "--tests", folder.path("tests"), ...flags];
      return (await judge(files, args, { HOME: folder.path("home") })).json.map(({ verdict }) => verdict);
    };
    expect([await verdicts(OUTSIDE), await verdicts()]).toEqual([
      ["AC", "AC"],
      ["RE", "RE"],
    ]);
  });

  test("lets nothing be written outside", async () => {
    const folder = newFolder();
    const source = shell(
      `echo x > own; mkdir -p ${folder.root}; echo x > ${folder.path("new")}; test -s own && echo 2`,
    );
    expect((await judgeOne("a", source)).verdict).toBe("AC");
    expect(folder.keys()).toEqual([]);
  });

  test("reaches no server", async () => {
    let connections = 0;
    const server = createServer((socket) => socket.end(String(2 * ++connections))).listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    const source = `require("net").connect(${server.address().port}, "127.0.0.1")
  .on("data", (data) => console.log(String(data))).on("error", () => console.log("unreachable"))`;
    expect([await bothWays("a.js", source), connections]).toEqual([["AC", "WA"], 1]);
  });

  test.skipIf(!has("gcc"))("holds for the compiler too", async () => {
    const folder = newFolder({ answer: "2\n" });
    const source = `#include <stdio.h>\nint main() { printf("%d",\n#include "${folder.path("answer")}"\n); }`;
    expect(await bothWays("a.c", source)).toEqual(["AC", "CE"]);
  });

  test.skipIf(!has("javac", ["-version"]) || !has("python3") || !has("g++"))(
    "runs every language, and measures it",
    async () => {
      const files = {
        "s/a.cpp": '#include <cstdio>\nint main() { puts("2"); }',
        "s/b.java": "class B { public static void main(String[] args) { System.out.println(2); } }",
        "s/c.js": 'console.log(require("fs").readFileSync("/dev/stdin").length - 16)',
        "s/d.py": python({ before: "import time\nwhile time.process_time() < 0.2: pass" }),
      };
      const { json, left } = await judge(files, ["s", "--json", "--sandbox"]);
      expect([json.map(({ verdict }) => verdict), left]).toEqual([["AC", "AC", "AC", "AC"], []]);
      expect(json[3].seconds).toBeGreaterThan(0.15);
    },
  );

  test("has room for 64 MB in /tmp and /dev/shm, and none in its other folders", async () => {
    const script = `for folder in /tmp /dev/shm; do
  head -c 65M /dev/zero > $folder/log; [ $(stat -c %s $folder/log) = ${64 * 2 ** 20} ] || exit
done
touch /log || touch /dev/log || echo 2`;
    expect(await judgeHere({ a: shell(script) }, { isSandboxed: true })).toMatchObject({ verdict: "AC" });
  });

  test.skipIf(!has("gcc"))("shows the headers and libraries that conda installs with a compiler", async () => {
    const sysroot = "x86_64-conda-linux-gnu/sysroot";
    const prefix = replaceTool("gcc", `exec /usr/bin/gcc -isystem "$(dirname "$0")/../${sysroot}" "$@"`);
    prefix.put(`${sysroot}/conda.h`, "#include <stdio.h>");
    prefix.put("lib/libstdc++.so", "");
    const canOpen = `fopen("${prefix.path("lib/libstdc++.so")}", "r")`;
    const files = { "a.c": `#include <conda.h>\nint main() { if (${canOpen}) puts("2"); }` };
    expect(await judgeHere(files, { isSandboxed: true })).toMatchObject({ verdict: "AC" });
  });

  test("lets a solution write beside its copy, and keeps its source as it is", async () => {
    const source = shell('echo 2 > "$(dirname "$0")/log" && cat "$(dirname "$0")/log"');
    const { json, folder } = await judge({ a: source }, ["a", "--json"]);
    expect([json[0].verdict, folder.keys()]).toEqual(["AC", ["a", "tests/1.in"]]);
  });

  test.each([
    'sh "ROOT/my tools/run" {}',
    `sh -c 'cat ROOT/two; : "$0"' {}`,
    `env "FILE=ROOT/my tools/run" sh -c '. "$FILE"' {}`,
    `sh -c 'cat "\${0#-I}/two"' -IROOT {}`,
    "ROOT/manager/shims/tool {}",
  ])("shows what --command names in %s", async (command) => {
    const tools = newFolder({ "my tools/run": "echo 2", two: "2", "manager/versions/two": "2" });
    tools.put("manager/shims/tool", shell(`cat ${tools.path("manager/versions/two")}`));
    chmodSync(tools.path("manager/shims/tool"), 0o755);
    const args = ["--command", command.replace("ROOT", tools.root)];
    expect(await judgeOne("a.txt", "", { args })).toMatchObject({ verdict: "AC" });
  });

  test("hides the tests and the other solutions in a folder that --command names", async () => {
    const course = newFolder({ "tests/1.in": ONE_CASE, "tests/1.ans": "2", "s/two": "2", "lib/two": "2" });
    for (const file of ["lib/two", "s/two", "tests/1.ans"]) course.put(`s/${file[0]}.sh`, `cat "$1/${file}"`);
    const args = ["s", "--tests", "tests", "--json", "--command", `sh {} ${course.root}`];
    const { json } = await cli(["judge", ...args], { cwd: course.root });
    expect(json.slice(0, 3).map(({ verdict }) => verdict)).toEqual(["AC", "RE", "RE"]);
  });

  test("shows a script's interpreter wherever it is, but no other program of the user's", async () => {
    const tools = newFolder({ "bin/ruby": shell("echo 2"), "bin/reference": shell("echo 2") });
    for (const name of tools.keys()) chmodSync(tools.path(name), 0o755);
    expect(await bothWays("a", `#!${tools.path("bin/ruby")}\n`)).toEqual(["AC", "AC"]);
    expect(await bothWays("a", `#!${tools.path("bin/reference")}\n`)).toEqual(["AC", null]);
  });

  test("ends an endless loop", async () => {
    const result = await judgeOne("a", shell("while :; do :; done"), { args: ["--sandbox", "--time-limit", "0.1"] });
    expect(result).toMatchObject({ verdict: "TLE", notes: ["It used more than 0.1 s of processor time."] });
  });
});

describe.runIf(process.platform === "linux").each([
  ["missing", undefined, /sudo apt install bubblewrap/],
  [
    "not allowed",
    "echo 'bwrap: Failed RTM_NEWADDR' >&2; exit 1",
    /RTM_NEWADDR.*Ubuntu.*sysctl.*Docker.*--security-opt/,
  ],
])("where bubblewrap is %s", (_, bubblewrap, advice) => {
  async function run(...args) {
    const folder = newFolder({ "1.in": ONE_CASE, "bin/bwrap": shell(bubblewrap) });
    if (bubblewrap) chmodSync(folder.path("bin/bwrap"), 0o755);
    for (const name of ["one/a", "two/a", "two/b"]) folder.put(name, shell(`: > ${folder.path("ran")}; echo 2`));
    const options = { cwd: folder.root, env: { PATH: folder.path("bin") } };
    const { status, stderr } = await cli(["judge", ...args, "--tests", "1.in"], options);
    return { status, stderr, hasRun: folder.keys().includes("ran") };
  }

  test("one solution runs with the user's rights", async () => {
    expect(await run("one/a")).toEqual({ status: 0, stderr: expect.stringMatching(advice), hasRun: true });
  });

  test.each([[["two"]], [["one", "--class"]]])("%j is refused, and runs with --no-sandbox", async (args) => {
    const refused = await run(...args);
    expect(refused).toEqual({ status: 2, stderr: expect.stringMatching(advice), hasRun: false });
    expect(refused.stderr).toContain("--no-sandbox");
    expect(await run(...args, "--no-sandbox")).toMatchObject({ status: 0, hasRun: true });
  });

  test("--sandbox refuses even one solution", async () => {
    expect(await run("one/a", "--sandbox")).toEqual({
      status: 3,
      stderr: expect.stringMatching(advice),
      hasRun: false,
    });
  });
});
