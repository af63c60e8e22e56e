// The commands of the workflow in docs/test-data.yml, each in a fresh clone, against the built function.
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLI, ROOT, start } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { useHandlers } from "../support/handlers.ts";
import { faults } from "../support/proxy.ts";
import { noS3 } from "../support/s3.ts";
import { until } from "./drive.ts";
import { BAD, ONE, TWO } from "./samples.ts";

const workflow = readFileSync(join(ROOT, "docs/test-data.yml"), "utf8");
const [CHECK, SUBMIT] = [...workflow.matchAll(/- run: (fire-escape .*)/g)].map(([, command]) => command);
const [, FORMAT] = /FORMAT: "(\d+)"/.exec(workflow);
const COMMITTED = { "tests/a.in": ONE, "tests/a.out": "1\n", "tests/b.in": TWO, "tests/b.ans": "2\n" };
const stage = useHandlers();

function step(command, files, env) {
  const clone = newFolder({ ...files, "bin/fire-escape": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
  chmodSync(clone.path("bin/fire-escape"), 0o755);
  const runner = {
    GITHUB_ACTIONS: "true",
    FORMAT,
    GITHUB_WORKSPACE: clone.root,
    PATH: `${clone.path("bin")}:${process.env.PATH}`,
  };
  return start("bash", ["-e", "-c", command], { cwd: clone.root, env: { ...runner, ...env } }).done;
}

test.each([
  [{}, 0, "2 inputs: 2 agrees"],
  [{ "tests/a.in": BAD }, 1, "::error file=tests/a.in,line=3,col=3::"],
  [{ "tests/a.in": ONE.replaceAll("\n", "\r\n") }, 1, "::error file=tests/a.in,line=1"],
  [{ "tests/a.in": TWO }, 1, "::error file=tests/a.in::"],
  [{ "tests/c.in": ONE }, 1, "1 input without answers"],
  [{ "tests/a.in": "1 1\nJ\n" }, 1, "4179"],
])("a pull request with %j exits %i", async (change, status, words) => {
  const run = await step(CHECK, { ...COMMITTED, ...change });
  expect(run).toMatchObject({ status, stderr: expect.stringContaining(words) });
});

test.skipIf(noS3)(
  "a push replaces the answers that a sync left, the next uploads nothing, and a deletion follows",
  async () => {
    const here = await stage.newPrefix({ "a.in": ONE, "a.out": "9\n" });
    const push = () => step(SUBMIT, COMMITTED, { DESTINATION: here.url });
    const uploaded = [];
    for (const name of ["a.in", "b.in"]) {
      here.inject("PUT", name, async (exchange) => {
        await faults.after(() => {})(exchange);
        uploaded.push(name);
      });
    }
    const first = push();
    await until(() => uploaded.length === 2);
    await here.notify(uploaded);
    expect(await first).toMatchObject({ status: 0, stderr: "2 inputs: 2 solved\n" });
    expect([await here.text("a.out"), await here.keys()]).toEqual(["1\n", ["a.in", "a.out", "b.ans", "b.in", "b.out"]]);

    here.requests();
    expect(await push()).toMatchObject({ status: 0, stderr: "2 inputs: 2 current\n" });
    expect(here.requests()).toEqual({ LIST: 1, HEAD: 2, GET: 2 });

    const { "tests/b.in": _input, "tests/b.ans": _answers, ...withoutB } = COMMITTED;
    expect((await step(SUBMIT, withoutB, { DESTINATION: here.url })).status).toBe(0);
    expect(await here.keys()).toEqual(["a.in", "a.out"]);
  },
);
