import { chmodSync, cpSync, existsSync, readdirSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { answer } from "../../../lib/results/answer.ts";
import { diskStore } from "../../../lib/store/disk/disk-store.ts";
import { runIn, startIn, until } from "../../cli/drive.ts";
import { BAD, many, ONE, README, statuses, TRAPPED, TWO } from "../../cli/samples.ts";
import { CLI, cli, start } from "../../support/cli.ts";
import { newFolder } from "../../support/folder.ts";

const stampFiles = (folder) =>
  existsSync(folder.path(".fire-escape")) ? readdirSync(folder.path(".fire-escape")) : [];
const drafts = (folder) => stampFiles(folder).filter((name) => name.startsWith("draft-"));

// Folders that are already stamped must stay readable, so these never change.
describe("the stored stamp", () => {
  const NAME = "1816a735235f2a21";
  const DIGEST = "4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865";
  const stampOf = (folder) => {
    const { size, mtimeMs, ctimeMs, ino } = statSync(folder.path("a.in"));
    return `${DIGEST} format=1&solver=2&name=1fdd90b57d14342d&ending=.in&version=${size}-${mtimeMs}-${ctimeMs}-${ino}\n`;
  };

  test("is written in this layout", async () => {
    const folder = newFolder({ "a.in": ONE });
    await runIn(folder);
    expect(stampFiles(folder)).toEqual([".gitignore", NAME]);
    expect(folder.text(`.fire-escape/${NAME}`)).toBe(stampOf(folder));
  });

  test.for([
    ["where it settles", NAME],
    ["where a kill left it waiting", `${NAME}-${DIGEST}`],
  ])("is read %s", async ([, name]) => {
    const folder = newFolder({ "a.in": ONE, "a.out": "1\n" });
    folder.put(`.fire-escape/${name}`, stampOf(folder));
    expect(statuses(await runIn(folder))).toEqual({ "a.in": "current" });
    folder.put("a.in", TWO);
    expect(statuses(await runIn(folder))).toEqual({ "a.in": "solved" });
    expect(stampFiles(folder)).toEqual([NAME]);
  });

  test("counts although a kill left an empty one waiting", async () => {
    const folder = newFolder({ "a.in": ONE, "a.out": "1\n", [`.fire-escape/${NAME}-${DIGEST}`]: "" });
    folder.put(`.fire-escape/${NAME}`, stampOf(folder));
    expect(statuses(await runIn(folder))).toEqual({ "a.in": "current" });
  });
});

test("a new stamp folder ignores itself in git, and an existing one is left as it is", async () => {
  const folder = newFolder({ "new/a.in": ONE, "old/a.in": ONE, "old/.fire-escape/0123456789abcdef": "" });
  for (const name of ["new/a.in", "old/a.in"]) await answer(diskStore(), folder.path(name));
  expect(folder.keys()).toEqual(["new/a.in", "new/a.out", "old/a.in", "old/a.out"]);
  expect(folder.text("new/.fire-escape/.gitignore")).toBe("*\n");
  expect(folder.text("old/.fire-escape/.gitignore")).toBeUndefined();
});

test("an N.ans that is a dangling link fails, also beside a current N.out", async () => {
  const folder = newFolder({ "a.in": ONE });
  symlinkSync("nowhere", folder.path("a.ans"));
  const error = { code: "dangling-link", message: "a.ans is a dangling link: nowhere does not exist" };
  for (const _ of ["new", "current"]) {
    expect(await answer(diskStore(), folder.path("a.in"))).toMatchObject({ status: "failed", error });
    expect(folder.text("a.out")).toBe("1\n");
  }
});

test("an edit that keeps the size and the modification time is noticed", async () => {
  const folder = newFolder();
  for (const [text, answers] of [
    [TWO, "2\n"],
    [TRAPPED, "IMPOSSIBLE\n"],
  ]) {
    folder.put("a.in", text);
    utimesSync(folder.path("a.in"), 1e9, 1e9);
    await runIn(folder);
    expect(folder.text("a.out")).toBe(answers);
  }
});

describe("in the middle of a write", () => {
  const CASES = 1_000_000;

  /** Holds a run still while it has a draft that is to replace a.out. */
  async function paused() {
    const folder = newFolder({ "a.in": TWO });
    await runIn(folder);
    for (;;) {
      folder.put("a.in", many(CASES));
      const run = startIn(folder, ["run", ".", "--json"]);
      await until(() => drafts(folder).length > 0 || run.child.exitCode !== null);
      run.child.kill("SIGSTOP");
      const [draft] = drafts(folder);
      if (draft && folder.bytes(`.fire-escape/${draft}`)?.length < CASES) return { folder, ...run };
      // It was too quick for us.
      run.child.kill("SIGCONT");
      await run.done;
      folder.put("a.in", TWO);
      await runIn(folder);
    }
  }

  test("a kill leaves the last result, and the next run completes and tidies up", async () => {
    const { folder, child, done } = await paused();
    child.kill("SIGKILL");
    await done;
    expect([folder.keys(), folder.text("a.out")]).toEqual([["a.in", "a.out"], "2\n"]);
    expect(statuses(await runIn(folder))).toEqual({ "a.in": "solved" });
    expect(folder.text("a.out") === "1\n".repeat(CASES)).toBe(true);
    expect(stampFiles(folder)).toEqual([".gitignore", expect.stringMatching(/^[0-9a-f]{16}$/)]);
  });

  test.for([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ])("%s leaves the last result and no draft", async ([signal, status]) => {
    const { folder, child, done } = await paused();
    child.kill(signal);
    child.kill("SIGCONT");
    expect(await done).toMatchObject({ status, stdout: "", stderr: expect.stringContaining("interrupted") });
    expect([folder.keys(), folder.text("a.out"), drafts(folder)]).toEqual([["a.in", "a.out"], "2\n", []]);
  });

  test("a run that another overtakes keeps its draft, and does not bring back an older result", async () => {
    const { folder, child, done } = await paused();
    folder.put("a.in", ONE);
    expect(statuses(await runIn(folder))).toEqual({ "a.in": "solved" });
    expect(drafts(folder)).toHaveLength(1);
    child.kill("SIGCONT");
    expect(statuses(await done)).toEqual({ "a.in": "current" });
    expect([folder.text("a.out"), drafts(folder)]).toEqual(["1\n", []]);
  });

  test("answers that the user saves meanwhile are not overwritten", async () => {
    const { folder, child, done } = await paused();
    folder.put("a.out", "7\n");
    child.kill("SIGCONT");
    expect(statuses(await done)).toEqual({ "a.in": "disagrees" });
    expect(folder.text("a.out")).toBe("7\n");
  });

  test("an input that is deleted meanwhile is gone", async () => {
    const { folder, child, done } = await paused();
    folder.remove("a.in");
    child.kill("SIGCONT");
    expect(statuses(await done)).toEqual({ "a.in": "gone" });
    expect(folder.text("a.out")).toBe("2\n");
  });
});

test("runs at once on one folder leave every result right, and ours", async () => {
  const folder = newFolder();
  const stems = Array.from({ length: 150 }, (_, index) => `${index}`);
  for (const [text, ending, content, settled] of [
    [ONE, "out", /^1\n$/, "current"],
    [TWO, "out", /^2\n$/, "current"],
    [BAD, "err", /:3:3:/, "invalid"],
  ]) {
    for (const stem of stems) folder.put(`${stem}.in`, text);
    const runs = await Promise.all([runIn(folder), runIn(folder), runIn(folder)]);
    expect(runs.flatMap(({ json }) => json).filter(({ status }) => ![settled, "solved"].includes(status))).toEqual([]);
    expect(folder.keys()).toHaveLength(2 * stems.length);
    for (const stem of stems) expect(folder.text(`${stem}.${ending}`)).toMatch(content);
    expect(new Set(Object.values(statuses(await runIn(folder))))).toEqual(new Set([settled]));
  }
});

describe("a disk that refuses", () => {
  test.for([
    ["answers", many(100_000), 1],
    ["an error", BAD, 0],
  ])("to take %s is a failure that loses nothing", async ([, text, blocks]) => {
    const folder = newFolder({ "a.in": TWO });
    await runIn(folder);
    folder.put("a.in", text);
    const limited = [`ulimit -f ${blocks}; exec "$0" "$@"`, process.execPath, CLI, "run", ".", "--json"];
    const { status, json } = await start("sh", ["-c", ...limited], { cwd: folder.root }).done;
    expect([status, json]).toMatchObject([3, [{ status: "failed", error: { code: "outage" } }]]);
    expect([folder.keys(), folder.text("a.out"), drafts(folder)]).toEqual([["a.in", "a.out"], "2\n", []]);
    folder.put("a.in", ONE);
    expect(statuses(await runIn(folder))).toEqual({ "a.in": "solved" });
  });

  test("writing or reading fails only the inputs that need it", async () => {
    const files = { "a.in": ONE, "b.in": ONE, "README.txt": README, "locked/c.in": ONE, "secret.in": ONE };
    const folder = newFolder(files);
    await runIn(folder);
    folder.put("b.in", TWO);
    // Rights do not bind root, so the run gives root up, and needs a copy of the command that anyone may read.
    const copy = newFolder();
    cpSync(dirname(CLI), copy.root, { recursive: true, filter: (path) => !path.endsWith("functions") });
    chmodSync(copy.root, 0o755);
    const modes = Object.entries({ "": 0o555, ".fire-escape": 0o555, locked: 0, "secret.in": 0 });
    for (const [name, mode] of modes) chmodSync(folder.path(name), mode);
    onTestFinished(() => {
      for (const [name] of modes) chmodSync(folder.path(name), 0o755);
    });
    copy.put("nobody.js", "if (process.getuid() === 0) process.setuid(65534);");
    const args = ["--require", copy.path("nobody.js"), copy.path("cli.js"), "run", ".", "--json"];
    const run = await start(process.execPath, args, { cwd: folder.root }).done;
    expect(statuses(run)).toEqual({
      "README.txt": "skipped",
      "a.in": "current",
      "b.in": "failed",
      "locked/": "failed",
      "secret.in": "failed",
    });
    expect([run.status, folder.text("b.out"), folder.text("secret.out")]).toEqual([3, "1\n", "1\n"]);
  });
});

describe("the walk", () => {
  test("follows links, each folder once, and ends in a loop", async () => {
    const folder = newFolder({ "t/x/a.in": ONE, "t/.store/d.in": ONE, "other/b.in": ONE, "c.in": TWO });
    const links = {
      "t/x/up": "..",
      "t/top": "..",
      "t/y": "x",
      "t/out": "../other",
      "other/back": "../t",
      "t/z": ".store",
    };
    const files = { "t/c.in": "../c.in", "t/self.in": "self.in", "t/nowhere.in": "gone" };
    for (const [name, target] of Object.entries({ ...links, ...files })) symlinkSync(target, folder.path(name));
    const { status, json } = await cli(["run", "t", "--json"], { cwd: folder.root });
    expect(json.map(({ result }) => result)).toEqual(["t/c.out", "t/out/b.out", "t/x/a.out", "t/z/d.out"]);
    expect(status).toBe(0);
  });

  test.runIf(process.platform === "linux")("reports an input whose name is not UTF-8", async () => {
    const folder = newFolder();
    writeFileSync(Buffer.concat([Buffer.from(folder.path("/")), Buffer.from("\xbf\xb9.in", "latin1")]), ONE);
    expect((await runIn(folder)).json).toMatchObject([{ status: "failed", error: { code: "bad-name" } }]);
  });
});

test("equal answers that someone saves during our write stay theirs", async () => {
  const folder = newFolder();
  const [store, path] = [diskStore(), folder.path("a.out")];
  async function* body() {
    yield Buffer.from("1\n");
    folder.put("a.out", "1\n");
  }
  const stamp = { solver: 1, name: "n", ending: ".in", version: "v" };
  await expect(store.write(path, body(), stamp, undefined)).rejects.toMatchObject({ name: "PreconditionFailed" });
  expect((await store.statResult(path)).stamp).toBeUndefined();
});

test("a file in the place of the hidden folder is named as the fault", async () => {
  const { json } = await cli(["run", "--json", newFolder({ "a.in": ONE, ".fire-escape": "" }).root]);
  expect(json).toMatchObject([{ status: "failed", error: { message: expect.stringContaining("must be a folder") } }]);
});

test("a grid in UTF-16 without its mark is refused, and a README in it is skipped", async () => {
  const folder = newFolder({ "a.txt": Buffer.from(ONE, "utf16le"), "README.txt": Buffer.from(README, "utf16le") });
  expect(statuses(await runIn(folder))).toEqual({ "a.txt": "invalid", "README.txt": "skipped" });
});
