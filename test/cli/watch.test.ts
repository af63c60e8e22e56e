import { appendFileSync, existsSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { CLI, cli, start } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { startIn, until } from "./drive.ts";
import { BAD, ONE, ONE_TWO, statuses, TRAPPED, TWO } from "./samples.ts";

async function watching(folder, ...args) {
  const started = startIn(folder, ["run", "--watch", "--json", ...args]);
  await until(() => started.output.stderr.includes("Watching"));
  return started;
}

test("answers what is there, then what is dropped, also in new folders, until Ctrl-C", async () => {
  const folder = newFolder({ "t/a.in": ONE, "elsewhere/deep/e.in": ONE });
  const { child, output, done } = await watching(folder, "t", "--include", "*.dat");
  expect(folder.text("t/a.out")).toBe("1\n");
  for (const name of ["t/.hidden/x.in", "t/notes.md", "t/b.in", "t/new/er/c.in", "t/d.dat"]) folder.put(name, TWO);
  renameSync(folder.path("elsewhere"), folder.path("t/moved"));
  const inputs = ["t/a.in", "t/b.in", "t/d.dat", "t/moved/deep/e.in", "t/new/er/c.in"];
  await until(() => inputs.every((input) => output.stdout.includes(input)));
  expect(folder.text("t/new/er/c.out")).toBe("2\n");

  child.kill("SIGINT");
  const { status, json, stderr } = await done;
  expect(status).toBe(130);
  expect([...new Set(json.map(({ input }) => input))].sort()).toEqual(inputs);
  expect(stderr).toContain("5 solved");
});

test.for([".", "a.in"])("follows an editor that saves by renaming, when watching %s", async (target) => {
  const folder = newFolder({ "a.in": ONE });
  await watching(folder, target);
  for (const [text, answers] of [
    [TWO, "2\n"],
    [BAD, undefined],
    [TRAPPED, "IMPOSSIBLE\n"],
  ]) {
    folder.put("a.in.tmp", text);
    renameSync(folder.path("a.in.tmp"), folder.path("a.in"));
    await until(() => folder.text("a.out") === answers);
  }
  await until(() => folder.keys().join() === "a.in,a.out");
});

test("a copy that stalls is refused for now, and answered once it is whole", async () => {
  const folder = newFolder();
  await watching(folder, ".");
  folder.put("a.in", ONE_TWO.slice(0, 10));
  await until(() => folder.text("a.err"));
  expect(folder.text("a.out")).toBeUndefined();
  appendFileSync(folder.path("a.in"), ONE_TWO.slice(10));
  await until(() => !folder.text("a.err"));
  expect(folder.text("a.out")).toBe("1\n2\n");
});

test.for([".", "./a.in"])("follows someone else's answers, when watching %s", async (target) => {
  const folder = newFolder({ "a.in": ONE, "a.out": "7\n" });
  await watching(folder, target);
  folder.put("a.out", "1");
  await until(() => !folder.text("a.err"));
  folder.put("a.out", "8\n");
  await until(() => folder.text("a.err")?.includes("says 8"));
  folder.remove("a.out");
  await until(() => folder.text("a.out") === "1\n");
});

test.for([".", "./a.in"])("follows N.ans, when watching %s", async (target) => {
  const folder = newFolder({ "a.in": ONE });
  const { output } = await watching(folder, target);
  const lastIs = (status) => until(() => output.stdout.trimEnd().split("\n").at(-1).includes(`"${status}"`));
  folder.put("a.ans", "7");
  await lastIs("disagrees");
  folder.put("a.ans", "1");
  await lastIs("current");
  folder.put("a.ans", "8");
  await lastIs("disagrees");
  folder.remove("a.ans");
  await lastIs("current");
});

test("prints a wrong N.ans once, although its own N.out appears beside it", async () => {
  const folder = newFolder({ "a.in": ONE, "a.ans": "7" });
  const { child, output, done } = await watching(folder, ".");
  // Changes are taken in order, so a.out has had its turn once b.in is answered.
  folder.put("b.in", ONE);
  await until(() => output.stdout.includes("b.in"));
  child.kill("SIGINT");
  expect((await done).json.map(({ status }) => status)).toEqual(["disagrees", "solved"]);
});

test("with --prune, removes the result of an input that is deleted, and prints only that", async () => {
  const folder = newFolder({ "a.in": ONE, "b.in": BAD, "c.in": ONE, "c.out": "1" });
  const { child, output, done } = await watching(folder, ".", "--prune");
  for (const name of ["c.in", "b.in", "a.in"]) folder.remove(name);
  await until(() => output.stdout.match(/pruned/g)?.length === 2);
  child.kill("SIGINT");
  expect((await done).json.map(({ status }) => status)).toEqual(["solved", "invalid", "agrees", "pruned", "pruned"]);
  expect(folder.keys()).toEqual(["c.out"]);
});

test("follows links as a single run does, and so never out to the folders above", async () => {
  const folder = newFolder({ "real/x/a.in": ONE, "other/b.in": ONE, "c.in": ONE });
  const loops = { "real/up": "..", "real/here": ".", "real/w": "x", "real/self": "self", "other/again": "." };
  const links = { link: "real", "real/out": "../other", "real/c.in": "../c.in", "real/gone.in": "nowhere", ...loops };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, folder.path(name));
  const { child, done } = await watching(folder, "link");
  for (const name of ["above.in", "real/x/a.in", "other/b.in", "c.in"]) folder.put(name, TWO);
  await until(() => ["real/x/a.out", "other/b.out", "real/c.out"].every((name) => folder.text(name) === "2\n"));
  child.kill("SIGINT");
  expect(Object.keys(statuses(await done))).toEqual(["link/c.in", "link/out/b.in", "link/x/a.in"]);
});

test("follows a TARGET that is replaced, and a link that is pointed elsewhere", async () => {
  const folder = newFolder({ "t/a.in": ONE, "old/a.in": ONE, "new/a.in": TWO });
  symlinkSync("old", folder.path("link"));
  await watching(folder, "t", "link");
  for (const name of ["t", "link"]) rmSync(folder.path(name), { recursive: true });
  folder.put("t/a.in", TWO);
  symlinkSync("new", folder.path("link"));
  await until(() => folder.text("t/a.out") === "2\n" && folder.text("new/a.out") === "2\n");
});

test("restores a deleted result, and lets a.in.gz take over once a.in is gone", async () => {
  const folder = newFolder({ "a.in": ONE });
  const { output } = await watching(folder, ".");
  folder.remove("a.out");
  await until(() => folder.text("a.out") === "1\n");
  folder.put("a.in.gz", gzipSync(TWO));
  await until(() => output.stdout.includes("name-taken"));
  folder.remove("a.in");
  await until(() => folder.text("a.out") === "2\n");
});

test("with --prune, removes the result of a named file that is deleted", async () => {
  const folder = newFolder({ "a.in": ONE });
  await watching(folder, "a.in", "--prune");
  folder.remove("a.in");
  await until(() => folder.keys().length === 0);
});

test.runIf(existsSync("/dev/full"))("ends if it cannot print its first outcomes", async () => {
  const command = ['exec "$0" "$@" > /dev/full', process.execPath, CLI, "run", ".", "--watch"];
  const { child, done } = start("sh", ["-c", ...command], { cwd: newFolder({ "a.in": ONE }).root });
  onTestFinished(() => void child.kill("SIGKILL"));
  expect(await done).toMatchObject({ status: 3, stderr: expect.stringContaining("standard output") });
});

test("--prune waits for a dangling link to go, and then removes its result", async () => {
  const folder = newFolder({ "source.txt": ONE, "t/b.in": ONE });
  symlinkSync("../source.txt", folder.path("t/a.in"));
  await cli(["run", folder.path("t")]);
  folder.remove("source.txt");
  await watching(folder, "t", "--prune");
  expect(folder.text("t/a.out")).toBe("1\n");
  folder.remove("t/a.in");
  await until(() => !folder.text("t/a.out"));
});
