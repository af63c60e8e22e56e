import { appendFileSync, renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { newFolder } from "../support/folder.ts";
import { startIn, until } from "./drive.ts";
import { BAD, ONE, ONE_TWO, TRAPPED, TWO } from "./samples.ts";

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

test("watches a folder that is named through a link, and that holds a loop", async () => {
  const folder = newFolder({ "real/a.in": ONE });
  symlinkSync("real", folder.path("link"));
  symlinkSync(".", folder.path("real/loop"));
  const { output } = await watching(folder, "link");
  folder.put("real/b.in", TWO);
  await until(() => output.stdout.includes('"link/b.out"'));
  expect(folder.text("real/b.out")).toBe("2\n");
});
