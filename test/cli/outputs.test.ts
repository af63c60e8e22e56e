// The rules for files that a command writes, held against every command that writes one.
import { spawnSync } from "node:child_process";
import { linkSync, lstatSync, readdirSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLI, cli, start } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { has } from "../support/tools.ts";
import { zipOf } from "../support/zip.ts";
import { startIn, until } from "./drive.ts";
import { BAD, ONE, TWO } from "./samples.ts";

const SOLUTION = "#!/bin/sh\necho 7\n";
// Permissions would not stop root, but a file system that is mounted read-only does.
const canMount = has("unshare", ["-rm", "true"]);
const run = (folder, command) => cli(command.split(" "), { cwd: folder.root });
const shell = (folder, script, wrapper = []) => {
  const [program, ...args] = [...wrapper, "sh", "-c", script, process.execPath, CLI];
  return start(program, args, { cwd: folder.root }).done;
};

/** Every name with its content, hidden ones included. */
const contentsOf = (folder) =>
  readdirSync(folder.root, { recursive: true })
    .sort()
    .map((name) => [name, lstatSync(folder.path(name)).isFile() && folder.text(name)]);

describe("no output replaces a file that the command needs", () => {
  test.for([
    ["audit a --write a/ans1.txt --force", "a test's answers, a/ans1.txt"],
    ["audit a/in1.txt --write a/ans1.txt --force", "a test's answers"],
    ["audit a --write soft.txt --force", "a test's answers"],
    ["judge s --tests a --csv hard.txt", "a test's answers"],
    ["judge s --tests a --csv new/../linked/ans1.txt", "a test's answers"],
    ["audit a bad --write bad/1.in --force", "a test, bad/1.in"],
    ["audit one --write one/x.in --force", "one/x-2.in would replace a test"],
    ["judge s --tests a/in1.txt --csv linked/ans1.txt", "a test's answers"],
    ["judge s --tests bad --html bad/1.ans", "a test's answers"],
    ["judge s --tests z/set.zip --csv z/set.out.zip", "a test's answers"],
    ["judge s --tests a --csv out --html out/a.html", "the folder for --html"],
    ["export z/set.zip --as legacy --to z/set.out.zip --force", "a test's answers"],
    ["export z --as legacy --to soft.zip --force", "a test, z/set.zip/1.in"],
    ["export p/data/secret --as legacy --to p --force", "p/data would replace a test"],
    ["export q --as legacy --to p --force", "p/data would replace a test's answers"],
  ])("%s", async ([command, words]) => {
    const folder = newFolder({
      s: SOLUTION,
      "a/in1.txt": ONE,
      "a/ans1.txt": "1\n",
      "bad/1.in": BAD,
      "bad/1.ans": "1\n",
      "one/x-2.in": "1 1\nJ\n",
      "z/set.zip": zipOf({ "1.in": ONE }),
      "z/set.out.zip": zipOf({ "1.out": "1\n" }),
      "p/problem.yaml": "",
      "p/data/1.ans": "1\n",
      "q/1.in": ONE,
    });
    const links = {
      "soft.txt": "a/ans1.txt",
      "soft.zip": "z/set.zip",
      linked: "a",
      "p/data/secret": "../../a",
      "q/1.ans": "../p/data/1.ans",
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, folder.path(name));
    linkSync(folder.path("a/ans1.txt"), folder.path("hard.txt"));
    const before = contentsOf(folder);
    expect(await run(folder, command)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
    expect(contentsOf(folder)).toEqual(before);
  });

  test("a file among the tests that is passed over may be replaced", async () => {
    const folder = newFolder({ s: SOLUTION, "t/1.in": ONE, "t/grades.txt": "Last week's grades\n" });
    expect((await run(folder, "judge s --tests t --csv t/grades.txt")).status).toBe(1);
    expect(folder.text("t/grades.txt")).toContain("s,executable,WA");
  });

  test("the log that standard error is appended to stays", async () => {
    const folder = newFolder({ "a.in": ONE, log: "keep me\n" });
    const { status } = await shell(folder, '"$0" "$1" explain a.in --svg /dev/stderr 2>> log');
    expect([status, folder.text("log")]).toEqual([2, expect.stringMatching(/^keep me\n/)]);
  });
});

// The input is invalid, so a command that had begun its work would name it.
describe.for([
  "audit bad.in --write OUT.in",
  "explain bad.in --svg OUT",
  "export bad.in --as legacy --to OUT",
  "export bad.in --as legacy --to OUT.zip",
  "judge s --tests bad.in --csv OUT",
  "judge s --tests bad.in --save OUT",
  "generate OUT",
  "generate OUT --family open",
])("%s reports before its work", (command) => {
  const failure = (cause) => ({
    status: 3,
    stderr: expect.stringMatching(`^fire-escape: could not write .*${cause}.*\n$`),
  });

  test("a name that is too long, in a folder that is still to be made", async () => {
    const folder = newFolder({ s: SOLUTION, "bad.in": BAD });
    expect(await run(folder, command.replace("OUT", `new/${"x".repeat(256)}`))).toMatchObject(failure("ENAMETOOLONG"));
    expect(readdirSync(folder.root)).toEqual(["bad.in", "s"]);
  });

  test.skipIf(!canMount)("a read-only file system", async () => {
    const folder = newFolder({ s: SOLUTION, "bad.in": BAD });
    const script = `mkdir disk && mount -t tmpfs -o ro none disk && "$0" "$1" ${command.replace("OUT", "disk/x")}`;
    expect(await shell(folder, script, ["unshare", "-rm"])).toMatchObject(failure("EROFS"));
  });
});

test("a pipe behind /dev/stdout takes an output", async () => {
  const folder = newFolder({ s: SOLUTION, "a.in": ONE });
  const { stdout } = await shell(folder, '"$0" "$1" judge s --tests a.in --json --csv /dev/stdout | cat');
  expect(stdout).toMatch(/^\{.*\}\n\ufeffsolution,language/);
});

test("a dangling link counts as a file that exists, and as no folder", async () => {
  const folder = newFolder({ "a.in": ONE });
  symlinkSync("gone", folder.path("link"));
  expect((await run(folder, "generate link --family open")).stderr).toContain("link exists");
  expect((await run(folder, "export a.in --as legacy --to link")).stderr).toContain("not a folder");
  expect((await run(folder, "export a.in --as legacy --to link/fire")).stderr).toMatch(/write link\/fire: .*ENOENT/);
  expect(readdirSync(folder.root)).toEqual(["a.in", "link"]);
});

describe("a command that is ended", () => {
  const LONG_TEST = `500000\n${"1 1\nJ\n".repeat(500_000)}`;
  const EXPORT = "export long.in --as legacy --to new/fire";
  const GENERATE = "generate new/a.in --family maze --cases 100000";
  const hiddenIn = (folder, name = "") => readdirSync(folder.path(name)).filter((name) => name.startsWith("."));

  /** Starts the command, and waits until it has written a part of its output. */
  async function begin(folder, command) {
    const started = startIn(folder, command.split(" "));
    const find = ["-path", "*/.fire-escape-*", "-name", "*.in", "-size", "+1"];
    await until(() => spawnSync("find", [folder.root, ...find]).stdout.length > 0);
    return started;
  }

  test.for([
    ["SIGINT", 130, EXPORT],
    ["SIGINT", 130, GENERATE],
    ["SIGTERM", 143, GENERATE],
    ["SIGHUP", 129, EXPORT],
    ["SIGQUIT", 131, GENERATE],
  ])("by %s exits %i, and leaves nothing of %s", async ([signal, status, command]) => {
    const folder = newFolder({ "long.in": LONG_TEST });
    const { child, done } = await begin(folder, command);
    child.kill(signal);
    expect(await done).toMatchObject({ status, stderr: "" });
    expect(readdirSync(folder.root)).toEqual(["long.in"]);
  });

  test("by kill -9 leaves a folder that the next attempt removes, though never while its owner lives", async () => {
    const folder = newFolder({ "a.in": ONE, "long.in": LONG_TEST, "fire/.fire-escape-temporary-mine": "" });
    const { child, done } = await begin(folder, "export long.in --as legacy --to fire");
    child.kill("SIGSTOP");
    const inUse = hiddenIn(folder, "fire");
    expect((await run(folder, "export a.in --as legacy --to fire")).status).toBe(0);
    expect([inUse.length, hiddenIn(folder, "fire")]).toEqual([2, inUse]);
    child.kill("SIGKILL");
    await done;
    expect((await run(folder, "export a.in --as legacy --to fire --force")).status).toBe(0);
    expect(hiddenIn(folder, "fire")).toEqual([".fire-escape-temporary-mine"]);
  });

  test("by kill -9 leaves a workspace that the next judge removes", async () => {
    const folder = newFolder({ s: SOLUTION, "a.in": ONE, "tmp/other": "" });
    folder.put("killer", `#!/bin/sh\nkill -9 $(cat ${folder.path("pid")})\n`);
    await shell(folder, 'echo $$ > pid; TMPDIR=$PWD/tmp exec "$0" "$1" judge killer --tests a.in --no-sandbox');
    expect(readdirSync(folder.path("tmp"))).toHaveLength(2);
    await shell(folder, 'TMPDIR=$PWD/tmp "$0" "$1" judge s --tests a.in');
    expect(readdirSync(folder.path("tmp"))).toEqual(["other"]);
  });

  test("by kill -9 between two renames leaves half a package, which the next export replaces", async () => {
    const killer = `const fs = require("node:fs"), { renameSync } = fs;
      fs.renameSync = (from, to) => to.includes("/fire/sub") && from.includes("/new/") ? process.kill(process.pid, 9) : renameSync(from, to);
      require("node:module").syncBuiltinESMExports();`;
    const folder = newFolder({ "old.in": ONE, "half.in": ONE, "a.in": TWO, "killer.cjs": killer });
    await run(folder, "export old.in --as legacy --to fire");
    const [uuid] = /^uuid.*/m.exec(folder.text("fire/problem.yaml"));
    await shell(folder, 'exec "$0" --require ./killer.cjs "$1" export half.in --as legacy --to fire --force');
    expect(folder.keys()).toContain("fire/data/secret/01-half.in");
    expect(folder.keys()).not.toContain("fire/problem.yaml");
    expect((await run(folder, "export a.in --as legacy --to fire")).status).toBe(0);
    expect(readdirSync(folder.path("fire/data/secret"))).toEqual(["01-a.ans", "01-a.in"]);
    expect([folder.text("fire/data/secret/01-a.in"), hiddenIn(folder, "fire")]).toEqual([TWO, []]);
    expect(folder.text("fire/problem.yaml")).toContain(uuid);
  });
});

test("export puts the earlier package back if a file cannot be moved", async () => {
  const failing = `const fs = require("node:fs"), { renameSync } = fs;
    fs.renameSync = (from, to) => renameSync(from, from.endsWith("/new/problem.yaml") ? "absent/x" : to);
    require("node:module").syncBuiltinESMExports();`;
  const folder = newFolder({ "old.in": ONE, "a.in": TWO, "failing.cjs": failing });
  await run(folder, "export old.in --as legacy --to fire");
  const before = contentsOf(folder);
  const script = '"$0" --require ./failing.cjs "$1" export a.in --as legacy --to fire --force';
  expect([(await shell(folder, script)).status, contentsOf(folder)]).toEqual([3, before]);
});

test("export does not replace a package that appeared during its work", async () => {
  // The first rename gives a test its name, shortly before the package is put in place.
  const rival = `const fs = require("node:fs"), { renameSync } = fs;
    fs.renameSync = (from, to) => {
      fs.mkdirSync("fire", { recursive: true });
      fs.writeFileSync("fire/problem.yaml", "theirs");
      renameSync(from, to);
    };
    require("node:module").syncBuiltinESMExports();`;
  const folder = newFolder({ "a.in": ONE, "rival.cjs": rival });
  const { status } = await shell(folder, '"$0" --require ./rival.cjs "$1" export a.in --as legacy --to fire');
  expect([status, folder.text("fire/problem.yaml")]).toEqual([2, "theirs"]);
});
