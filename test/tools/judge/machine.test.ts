// A fault of the machine is never a verdict.
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { CLI } from "../../support/cli.ts";
import { newFolder } from "../../support/folder.ts";
import { has } from "../../support/tools.ts";
import { judgeHere, replaceTool } from "./in-process.ts";
import { ONE_CASE, OUTSIDE, shell } from "./programs.ts";

const RIGHT_C = { "a.c": '#include <stdio.h>\nint main() { puts("2"); }' };
const unjudged = (message) => ({ verdict: null, error: { code: "outage", message: expect.stringMatching(message) } });

describe.skipIf(!has("gcc"))("a broken compiler", () => {
  test("that lacks its headers gives no CE", async () => {
    replaceTool("gcc", 'exec /usr/bin/gcc -nostdinc "$@"');
    expect(await judgeHere(RIGHT_C)).toMatchObject(unjudged(/right C program does not compile here: .*stdio\.h/));
  });

  test("whose programs cannot start gives no RE", async () => {
    replaceTool("gcc", 'exec /usr/bin/gcc -Wl,--dynamic-linker=/nowhere "$@"');
    expect(await judgeHere(RIGHT_C)).toMatchObject(unjudged(/right C program does not run here: .*not found/));
  });
});

test("a command that runs no program of the file's language gives no RE", async () => {
  const template = [process.execPath, "--no-such-option", "{}"];
  expect(await judgeHere({ "a.js": "console.log(2)" }, { template })).toMatchObject(unjudged(/--no-such-option/));
});

describe.skipIf(!has("bwrap", ["--dev-bind", "/", "/", "--size", "4096", "--tmpfs", "/tmp", "true"]))(
  "the disk",
  () => {
    /** Runs `judge` with a temporary folder of this size. */
    function judgeWithDisk(bytes, solutions) {
      const folder = newFolder({ ...solutions, "tests/1.in": ONE_CASE, "tmp/mounted-over": "" });
      const disk = ["--dev-bind", "/", "/", "--size", String(bytes), "--tmpfs", folder.path("tmp")];
      const args = [...Object.keys(solutions), "--tests", "tests", "--json", "--jobs", "2", "--time-limit", "60"];
      const options = { cwd: folder.root, env: { ...process.env, TMPDIR: folder.path("tmp") }, encoding: "utf8" };
      const { status, stdout } = spawnSync(
        "bwrap",
        [...disk, process.execPath, CLI, "judge", OUTSIDE, ...args],
        options,
      );
      return {
        status,
        results: stdout
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line)),
      };
    }
    const FULL = unjudged(/no space was left in the temporary folder .*TMPDIR/);

    test.skipIf(!has("gcc"))("gives no verdict when it is full", () => {
      const run = judgeWithDisk(3 * 4096, { ...RIGHT_C, b: shell("echo 2") });
      expect(run).toMatchObject({ status: 3, results: [FULL, FULL] });
    });

    test("costs nobody else a verdict when one solution's log fills it", () => {
      const { path } = newFolder();
      const waitFor = (name) => `until [ -e ${path(name)} ]; do sleep 0.02; done`;
      const { results } = judgeWithDisk(4 * 2 ** 20, {
        logger: shell(`${waitFor("started")}; yes > log; touch ${path("full")}; ${waitFor("printed")}`),
        neighbour: shell(`touch ${path("started")}; ${waitFor("full")}; echo 2; touch ${path("printed")}`),
      });
      expect(results).toMatchObject([FULL, { verdict: "AC" }]);
    });
  },
);
