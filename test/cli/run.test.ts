import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { forms, invalid, published } from "../support/cases.ts";
import { CLI, cli, start } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { runIn, snapshot, startIn, until } from "./drive.ts";
import { BAD, many, ONE, ONE_TWO, README, statuses, TWO } from "./samples.ts";

const filesOf = (cases) => Object.fromEntries(cases.map(({ name, input }) => [name, input]));

describe("whole sets", () => {
  test.for([
    ["ordinary", forms],
    ["published", published],
  ])("answers every %s file", async ([, cases], { skip }) => {
    skip(cases.length === 0);
    const folder = newFolder(filesOf(cases));
    expect((await runIn(folder)).status).toBe(0);
    for (const { name, answers } of cases) expect(folder.text(name.replace(/in$/, "out")), name).toBe(answers);
  });

  test("refuses every invalid file with its code and position, also from the stored result", async () => {
    const folder = newFolder(filesOf(invalid));
    for (const { status, json } of [await runIn(folder), await runIn(folder)]) {
      expect(status).toBe(1);
      for (const { name, expected, words } of invalid) {
        const result = name.replace(/in$/, "err");
        expect(json.find(({ input }) => input === name)).toMatchObject({ status: "invalid", result, error: expected });
        for (const word of words) expect(folder.text(result), name).toContain(word);
      }
    }
    expect(folder.keys().filter((name) => name.endsWith(".out"))).toEqual([]);
  });

  test("a second run writes nothing", async () => {
    const theirs = { "c.in": ONE, "c.out": "1\n", "d.in": ONE, "d.out": "9\n" };
    const folder = newFolder({ "a.in": ONE, "b.in": BAD, ...theirs, "docs/README.txt": README, "README.txt": README });
    await runIn(folder);
    const before = snapshot(folder);
    expect(statuses(await runIn(folder))).toEqual({
      "a.in": "current",
      "b.in": "invalid",
      "c.in": "agrees",
      "d.in": "disagrees",
      "README.txt": "skipped",
      "docs/README.txt": "skipped",
    });
    expect(snapshot(folder)).toEqual(before);
  });
});

describe("names", () => {
  const NAMES = [
    ["a.in", "a"],
    ["b.IN", "b"],
    ["c.in.gz", "c"],
    ["d.txt", "d.txt"],
    ["e.txt.gz", "e.txt"],
    ["f.TXT.GZ", "f.TXT"],
    ["sub/예제 1+%20.in", "sub/예제 1+%20"],
  ];
  test.for([
    ["out", ONE],
    ["err", BAD.replace("1\n", "1\n###\n")],
  ])("puts .%s files where the contract says", async ([ending, text]) => {
    const folder = newFolder(
      Object.fromEntries(NAMES.map(([name]) => [name, /gz$/i.test(name) ? gzipSync(text) : text])),
    );
    await runIn(folder);
    expect(folder.keys()).toEqual(NAMES.flatMap(([name, stem]) => [name, `${stem}.${ending}`]).sort());
  });

  test("never takes results or hidden paths, whatever the glob, and even if named", async () => {
    const results = ["a.out", "b.OUT", "a.ans", "a.Err", "s.out.zip", "t.OUT.ZIP", ".a.in"];
    const names = [...results, ".git/a.in", "x/__MACOSX/a.in", "x/__macosx/b.in", "node_modules/p/a.in"];
    const folder = newFolder(Object.fromEntries(names.map((name) => [name, ONE])));
    expect(await runIn(folder, "--include", "**")).toMatchObject({ status: 0, stdout: "", stderr: ".: no inputs\n" });
    expect(await cli(["run", ...results], { cwd: folder.root })).toMatchObject({ status: 0, stdout: "" });
    expect(folder.keys()).toEqual(names.sort());
  });

  test("takes a hidden folder, or any other file, that is named", async () => {
    const folder = newFolder({ ".tests/a.in": ONE, "01": ONE, "b.dat": ONE });
    const { json } = await cli(["run", ".tests", "01", "b.dat", "--json"], { cwd: folder.root });
    expect(json.map(({ result }) => result)).toEqual([".tests/a.out", "01.out", "b.dat.out"]);
  });

  test("--include adds names in any folder, or below the path that it gives", async () => {
    const folder = newFolder({ "a.in": ONE, "x/b.DAT": ONE, "x/01": ONE, "y/01": ONE, "c.md": ONE });
    const found = statuses(await runIn(folder, "--include", "*.dat", "--include", "x/0*"));
    expect(Object.keys(found)).toEqual(["a.in", "x/01", "x/b.DAT"]);
  });

  test.for([
    ["skipped", ""],
    ["skipped", "Tests\n#####\nfor week 3\n*****\n.....\n"],
    ["skipped", "2026 10\nis the month\n"],
    ["invalid", "1\n3 3\n###\n"],
    ["invalid", "1\n3 2\n#x#\n#a.\n"],
    ["invalid", "the case\nand more of it\n#@.\n"],
  ])("a .txt that does not parse is %s: %j", async ([status, text]) => {
    expect(statuses(await runIn(newFolder({ "a.txt": text })))).toEqual({ "a.txt": status });
  });

  test("prose is invalid if it is named .in or came with answers, and answers are not listed", async () => {
    const folder = newFolder({ "r.in": README, "input1.txt": README, "output1.txt": "3\n", "output2.txt": "3\n" });
    expect(statuses(await runIn(folder))).toEqual({ "input1.txt": "invalid", "r.in": "invalid" });
  });

  test("a stored error is told as it was the first time, with its excerpt and its fix", async () => {
    const folder = newFolder({ "a.in": BAD, "b.in": ONE, "b.out": "7" });
    const [first, second] = [await runIn(folder), await runIn(folder)];
    expect(first.json.map(({ error }) => Object.keys(error))).toEqual(
      ["excerpt", "fix"].map((field) => expect.arrayContaining([field])),
    );
    expect(second.json).toEqual(first.json);
  });

  test.for([
    [
      [".", "."],
      ["x/a.in", "x/y/b.in"],
    ],
    [
      ["x/y", "x/a.in", "./x/"],
      ["./x/a.in", "./x/y/b.in"],
    ],
    [
      ["x", "link"],
      ["x/a.in", "x/y/b.in"],
    ],
    [["x/a.in", "link/a.in"], ["x/a.in"]],
    [
      ["x", "x/c.dat", "x/.h"],
      ["x/a.in", "x/y/b.in", "x/c.dat", "x/.h/d.in"],
    ],
  ])("the overlapping targets %j give each input one outcome", async ([targets, inputs]) => {
    const folder = newFolder({ "x/a.in": ONE, "x/y/b.in": ONE, "x/c.dat": ONE, "x/.h/d.in": ONE });
    symlinkSync("x", folder.path("link"));
    const { json, stderr } = await cli(["run", ...targets, "--json"], { cwd: folder.root });
    expect(json.map(({ input }) => input)).toEqual(inputs);
    expect(stderr).not.toContain("no inputs");
  });
});

describe("results follow the input", () => {
  test("an input has answers or an error, never both, and deleting it leaves them", async () => {
    const folder = newFolder();
    for (const [text, result, content] of [
      [ONE, "a.out", /^1\n$/],
      [BAD, "a.err", /^a\.in:3:3: case 1: /],
      [TWO, "a.out", /^2\n$/],
    ]) {
      folder.put("a.in", text);
      await runIn(folder);
      expect(folder.keys()).toEqual(["a.in", result].sort());
      expect(folder.text(result)).toMatch(content);
    }
    folder.remove("a.in");
    await runIn(folder);
    expect(folder.keys()).toEqual(["a.out"]);
  });

  test("a deleted result is made again", async () => {
    const folder = newFolder({ "a.in": ONE, "b.in": BAD });
    await runIn(folder);
    for (const name of ["a.out", "b.err"]) folder.remove(name);
    await runIn(folder);
    expect(folder.keys()).toEqual(["a.in", "a.out", "b.err", "b.in"]);
  });

  test.for([
    ["copied", (from, to) => cpSync(from, to, { recursive: true })],
    ["moved", renameSync],
  ])("the results of a %s folder stay ours", async ([, carry]) => {
    const folder = newFolder({ "old/a.in": ONE, "old/b.in": BAD });
    await runIn(folder);
    carry(folder.path("old"), folder.path("new"));
    folder.put("new/a.in", TWO);
    folder.put("new/b.in", ONE);
    expect(statuses(await runIn(folder))).toMatchObject({ "new/a.in": "solved", "new/b.in": "solved" });
    expect([folder.text("new/a.out"), folder.text("new/b.err")]).toEqual(["2\n", undefined]);
  });
});

describe("someone else's files", () => {
  test("answers are compared and never changed, and the error lasts until either file is corrected", async () => {
    const folder = newFolder({ "a.in": ONE_TWO, "a.out": "1\n7\n", "b.in": ONE, "b.out": "2\n" });
    const { status, json } = await runIn(folder);
    expect(status).toBe(1);
    expect(json[0]).toMatchObject({ status: "disagrees", result: "a.err", error: { code: "mismatch", case: 2 } });
    expect(folder.text("a.err")).toContain("case 2: the answer is 2, but a.out says 7");
    expect(folder.text("a.out")).toBe("1\n7\n");

    folder.put("a.out", "\ufeff1 \r\n2");
    folder.put("b.in", TWO);
    expect(statuses(await runIn(folder))).toEqual({ "a.in": "agrees", "b.in": "agrees" });
    expect(folder.keys()).toEqual(["a.in", "a.out", "b.in", "b.out"]);
    expect(folder.text("a.out")).toBe("\ufeff1 \r\n2");
  });

  test("a result that was edited is theirs", async () => {
    const folder = newFolder({ "a.in": ONE });
    await runIn(folder);
    folder.put("a.out", "7\n");
    expect(statuses(await runIn(folder))).toEqual({ "a.in": "disagrees" });
    expect(folder.text("a.out")).toBe("7\n");
  });

  test("an edit is theirs even if it says what an earlier result said", async () => {
    const folder = newFolder({ "a.in": ONE });
    await runIn(folder);
    folder.remove("a.out");
    folder.put("a.in", TWO);
    await runIn(folder);
    folder.put("a.out", "1\n");
    expect(statuses(await runIn(folder))).toEqual({ "a.in": "disagrees" });
    expect(folder.text("a.out")).toBe("1\n");
  });

  test("--force replaces text with the answers of a valid input, and nothing else", async () => {
    const program = Buffer.from("7f454c4602010100000000", "hex");
    const folder = newFolder({
      "a.in": ONE,
      "a.out": program,
      "b.in": ONE,
      "b.out": "7\n",
      "c.in": BAD,
      "c.out": "7\n",
    });
    await runIn(folder);
    expect(statuses(await runIn(folder, "--force"))).toEqual({
      "a.in": "disagrees",
      "b.in": "solved",
      "c.in": "invalid",
    });
    expect([folder.bytes("a.out"), folder.text("b.out"), folder.text("c.out")]).toEqual([program, "1\n", "7\n"]);
    expect(folder.text("b.err")).toBeUndefined();
    expect(statuses(await runIn(folder))["b.in"]).toBe("current");
  });

  test("their .err is left alone, and an input that needs its name fails with the reason", async () => {
    const folder = newFolder({ "a.in": ONE, "a.err": "log", "b.in": BAD, "b.err": "log" });
    const { status, json } = await runIn(folder, "--force");
    expect(status).toBe(3);
    expect(json).toMatchObject([{ status: "solved" }, { status: "failed", error: { code: "name-taken" } }]);
    expect(json[1].error.message).toContain("b.in:3:3");
    expect([folder.text("a.err"), folder.text("b.err")]).toEqual(["log", "log"]);
  });

  test("our error file is known by its signature wherever it is copied", async () => {
    const first = newFolder({ "a.in": BAD });
    await runIn(first);
    const second = newFolder({ "b.in": ONE, "b.err": first.text("a.err").replaceAll("\n", "\r\n") });
    await runIn(second);
    expect(second.keys()).toEqual(["b.in", "b.out"]);
  });
});

describe("results that cannot be placed", () => {
  test("the first input keeps a shared name, which passes on once it is gone", async () => {
    const folder = newFolder({ "a.in": ONE, "a.in.gz": gzipSync(TWO) });
    expect(statuses(await runIn(folder))).toEqual({ "a.in": "solved", "a.in.gz": "failed" });
    expect(statuses(await runIn(folder, "--force"))).toEqual({ "a.in": "current", "a.in.gz": "failed" });
    folder.remove("a.in");
    expect(statuses(await runIn(folder))).toEqual({ "a.in.gz": "solved" });
    expect(folder.text("a.out")).toBe("2\n");
  });

  test("a name that is too long, or that a folder holds, fails alone", async () => {
    const [longest, tooLong] = [`${"m".repeat(251)}.in`, `${"n".repeat(252)}.in`];
    const folder = newFolder({ "a.in": ONE, [longest]: ONE, [tooLong]: ONE });
    mkdirSync(folder.path("a.out"));
    const { status, json } = await runIn(folder, "--force");
    expect(status).toBe(3);
    expect(json.map(({ status, error }) => error?.code ?? status)).toEqual(["name-taken", "solved", "bad-name"]);
    expect(json[2].error.message).toContain("too long");
  });
});

describe("the command", () => {
  test("prints outcomes to standard output, and errors and totals to standard error", async () => {
    const folder = newFolder({ "t/a.in": ONE_TWO, "t/b.in": BAD, "t/c.in": ONE, "t/c.out": "1" });
    const { stdout, stderr } = await cli(["run", "t", "--concurrency", "1"], { cwd: folder.root });
    expect(stdout.split("\n")).toEqual([
      "solved     t/a.in → t/a.out (2 cases)",
      "invalid    t/b.in → t/b.err",
      "agrees     t/c.in = t/c.out (1 case)",
      "",
    ]);
    expect(stderr).toMatch(/^t\/b\.in:3:3: case 1: .*\n3 inputs: 1 solved, 1 invalid, 1 agrees\n$/s);
  });

  test("keeps outcomes, errors and totals in order where both streams go to one place", async () => {
    const folder = newFolder({ "a.in": ONE, "b.in": BAD, "c.in": ONE });
    const command = ['exec "$0" "$@" 2>&1', process.execPath, CLI, "run", "."];
    const { stdout } = await start("sh", ["-c", ...command], { cwd: folder.root }).done;
    expect(stdout).toMatch(/^solved +a\.in.*\ninvalid +b\.in.*\nb\.in:3:3: .*\nsolved +c\.in.*\n3 inputs: /s);
  });

  test("keeps that order once a slow reader has let the pipe fill", async () => {
    const folder = newFolder(Object.fromEntries(Array.from({ length: 1500 }, (_, index) => [`${index}.in`, BAD])));
    const command = ['"$0" "$@" 2>&1 | (sleep 2; cat)', process.execPath, CLI, "run", ".", "--dry-run"];
    const { stdout } = await start("sh", ["-c", ...command], { cwd: folder.root }).done;
    const inputs = stdout.match(/\b\d+\.in\b/g);
    expect(inputs).toHaveLength(3000);
    expect(inputs).toEqual(inputs.toSorted());
  });

  test("prints each of many outcomes once, in order", async () => {
    const names = Array.from({ length: 300 }, (_, index) => `${"x".repeat(200)}${1000 + index}.in`);
    const { json } = await runIn(newFolder(Object.fromEntries(names.map((name) => [name, ONE]))));
    expect(json.map(({ input }) => input)).toEqual(names);
  });

  test("--dry-run tells what a run then does, and writes nothing", async () => {
    const folder = newFolder({ "a.in": ONE });
    await runIn(folder);
    for (const [name, text] of Object.entries({ "a.in": BAD, "x/b.in": ONE, "c.in": ONE, "c.out": "7" }))
      folder.put(name, text);
    const before = snapshot(folder);
    const dry = await runIn(folder, "--dry-run", "--force");
    expect(snapshot(folder)).toEqual(before);
    expect(dry.stderr).toContain("nothing was written");
    expect(await runIn(folder, "--force")).toMatchObject({ status: dry.status, stdout: dry.stdout });
  });

  test.for([
    [["run"], "missing required argument"],
    [["run", ".", "nowhere"], "nowhere: no such file"],
    [["run", ".", "--concurrency", "0"], "whole number"],
    [["run", ".", "--include", ""], "needs a glob"],
    [["run", ".", "--fast"], "unknown option"],
    [["run", ".", "s3://"], "expected s3://bucket"],
    [["run", ".", "s3://bucket", "--watch"], "either local targets or s3:// prefixes"],
    [["run", "s3://bucket/a.in", "--watch"], "takes a prefix"],
    [["run", ".", "--watch", "--every", "1"], "only for --watch on an s3:// prefix"],
    [["run", "/dev/null"], "neither a file nor a folder"],
    [["walk"], "unknown command"],
  ])("%j is wrong usage, and starts no work", async ([args, words]) => {
    const folder = newFolder({ "a.in": ONE });
    expect(await cli(args, { cwd: folder.root })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(words),
    });
    expect(folder.keys()).toEqual(["a.in"]);
  });

  test("--help and --version go to standard output", async () => {
    expect(await cli(["run", "--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("--dry-run") });
    expect(await cli(["--version"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/) });
  });

  test("file names and quoted answers stay text", async () => {
    const name = "\x1b[2J\x9b\u202e\n$(x).in";
    const folder = newFolder({ [name]: ONE, [name.replace(/in$/, "out")]: "\x1b[31m" });
    const plain = await cli(["run", "."], { cwd: folder.root });
    const json = await runIn(folder);
    const shown = [plain.stdout, plain.stderr, json.stdout, folder.text(name.replace(/in$/, "err"))].join("");
    for (const character of "\x1b\x9b\u202e") expect(shown).not.toContain(character);
    expect(plain.stdout.split("\n")).toHaveLength(2);
    expect(statuses(json)).toEqual({ [name]: "disagrees" });
  });

  test("a closed pipe stops neither the work nor the exit status", async () => {
    const folder = newFolder({ "a.in": ONE, "b.in": ONE, "c.in": BAD });
    const { child, done } = startIn(folder, ["run", ".", "--json"]);
    child.stdout.destroy();
    expect(await done).toMatchObject({ status: 1, stderr: "3 inputs: 2 solved, 1 invalid\n" });
  });
});

// util-linux's `script` lends the command a terminal.
describe.skipIf(!spawnSync("script", ["--version"]).stdout?.includes("util-linux"))("on a terminal", () => {
  const onTerminal = (folder, env, redirection = "") =>
    start("script", ["-qec", `"$NODE" "$CLI" run . ${redirection}`, "/dev/null"], {
      cwd: folder.root,
      env: { NODE: process.execPath, CLI, SHELL: "/bin/sh", TERM: "xterm", NO_COLOR: "", ...env },
    }).done;

  test.for([
    [{}, true],
    [{ NO_COLOR: "1" }, false],
    [{ TERM: "dumb" }, false],
  ])("with %j, colour is %s", async ([env, isColoured]) => {
    const { stdout } = await onTerminal(newFolder({ "a.in": ONE }), env);
    expect(stdout).toContain("solved");
    expect(stdout.includes("\x1b[32m")).toBe(isColoured);
  });

  test("closing the terminal ends the command with the status of SIGHUP, and no crash", async () => {
    const folder = newFolder({ "a.in": ONE });
    // The shell passes the signal on, as a login shell would, and lives to note the status.
    const script = `trap 'kill -HUP $!' HUP; "$NODE" "$CLI" run . --watch 2>log & wait; wait $!; echo $? >status`;
    const env = { NODE: process.execPath, CLI, SHELL: "/bin/bash" };
    const { child } = start("script", ["-qec", script, "/dev/null"], { cwd: folder.root, env });
    await until(() => folder.text("log")?.includes("Watching"));
    child.kill("SIGKILL");
    await until(() => folder.text("status"));
    expect([folder.text("status"), folder.text("log")]).toEqual(["129\n", expect.stringMatching(/1 solved\n$/)]);
  });

  test("progress is shown and then wiped, and none of it gets into redirected output", async () => {
    const folder = newFolder({ "a.in": many(10) });
    const { stdout } = await onTerminal(folder, {}, "> list");
    expect(stdout).toContain("so far");
    expect(stdout.split("\r\x1b[K").at(-1)).toBe("1 input: 1 solved\r\n");
    expect(folder.text("list")).toBe("solved     a.in → a.out (10 cases)\n");
  });
});
