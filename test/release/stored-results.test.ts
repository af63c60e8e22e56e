import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { ONE, useHandlers } from "../support/handlers.ts";
import { noS3 } from "../support/s3.ts";
import { unzipped, zipOf } from "../support/zip.ts";
import { BAD_CELL } from "./inputs.ts";
import { FIXTURES } from "./recorded.ts";

const INPUTS = ["answers.in", "error.in", "mismatch.in", "set.zip"];
const CHANGES = {
  "answers.in": BAD_CELL,
  "error.in": ONE,
  "mismatch.out": "2\nIMPOSSIBLE\n",
  "set.zip": zipOf({ "2.in": ONE }),
};
const AFTER_CHANGES = {
  statuses: ["invalid", "solved", "agrees", "solved"],
  keys: ["answers.err", "answers.in", "error.in", "error.out", "mismatch.in", "mismatch.out", "set.out.zip", "set.zip"],
};

const statusesOf = (outcomes) => INPUTS.map((name) => outcomes.find(({ input }) => input.endsWith(name))?.status);

function copyOf(fixture) {
  const folder = newFolder();
  cpSync(join(FIXTURES, fixture), folder.root, { recursive: true });
  return folder;
}

describe.each([
  ["686daef", "folder"],
  ["1707e75", "1707e75/folder"],
])("a folder that %s answered", (_release, fixture) => {
  const run = async (folder) => statusesOf((await cli(["run", folder.root, "--json"])).json);

  // A stamp holds its input's inode, and a copy has another.
  test("is solved once more as a copy, and its results are not taken for someone else's", async () => {
    const folder = copyOf(fixture);
    const keys = folder.keys();
    expect(await run(folder)).toEqual(["solved", "invalid", "disagrees", "solved"]);
    expect(await run(folder)).toEqual(["current", "invalid", "disagrees", "current"]);
    expect(folder.keys()).toEqual(keys);
    expect(folder.text("answers.out")).toBe("2\nIMPOSSIBLE\n");
    expect(folder.text("mismatch.out")).toBe("2\n7\n");
  });

  test("has its results replaced or removed when the inputs change", async () => {
    const folder = copyOf(fixture);
    for (const [name, content] of Object.entries(CHANGES)) folder.put(name, content);
    expect({ statuses: await run(folder), keys: folder.keys() }).toEqual(AFTER_CHANGES);
    expect(await unzipped(folder.bytes("set.out.zip"))).toEqual({ "2.out": "1\n" });
  });
});

describe("a folder in which a run of 1707e75 was killed", () => {
  const MOMENTS = ["after-creating", "after-removing", "after-replacing", "before-removing", "before-replacing"];
  async function runWithNewInputs(folder) {
    for (const moment of MOMENTS) folder.put(`${moment}/a.in`, "1\n5 3\n#####\n#@...\n#####\n");
    const { json } = await cli(["run", ".", "--json"], { cwd: folder.root });
    return MOMENTS.map((moment) => json.find(({ input }) => input === `${moment}/a.in`)?.status);
  }

  test("has its results replaced, whether their stamps are committed or pending", async () => {
    const folder = copyOf("1707e75/killed");
    expect(await runWithNewInputs(folder)).toEqual(MOMENTS.map(() => "solved"));
    expect(folder.keys()).toEqual(MOMENTS.flatMap((moment) => [`${moment}/a.in`, `${moment}/a.out`]));
    expect(MOMENTS.map((moment) => folder.text(`${moment}/a.out`))).toEqual(MOMENTS.map(() => "4\n"));
  });

  test("needs the pending stamps: without them, two results count as someone else's", async () => {
    const folder = copyOf("1707e75/killed");
    for (const moment of MOMENTS) rmSync(folder.path(`${moment}/.fire-escape/pending`), { recursive: true });
    expect(await runWithNewInputs(folder)).toEqual(["disagrees", "solved", "disagrees", "solved", "solved"]);
  });
});

test.for(["before-creating", "after-creating"])("a run of e9f50be that was killed %s is made good", async (moment) => {
  const folder = copyOf(`e9f50be/killed/${moment}`);
  folder.put("a.in", ONE);
  expect((await cli(["run", folder.root, "--json"])).json).toMatchObject([{ status: "solved" }]);
  expect([folder.keys(), folder.text("a.out")]).toEqual([["a.in", "a.out"], "1\n"]);
});

describe.skipIf(noS3)("a bucket that 686daef answered", () => {
  const stage = useHandlers();
  async function copyOfBucket() {
    const here = await stage.newPrefix();
    for (const [key, headers] of Object.entries(JSON.parse(readFileSync(join(FIXTURES, "bucket.json"), "utf8")))) {
      await here.put(key, readFileSync(join(FIXTURES, "bucket", key)), headers);
    }
    return here;
  }

  test.each([
    ["the function", (here) => here.notify(INPUTS)],
    ["the command line", async (here) => (await cli(["run", here.url, "--json"])).json],
  ])("is solved once more by %s, as its solver was older, and is then up to date", async (_, answer) => {
    const here = await copyOfBucket();
    const keys = await here.keys();
    expect(statusesOf(await answer(here))).toEqual(["solved", "invalid", "disagrees", "solved"]);
    expect([await here.keys(), await here.text("mismatch.out")]).toEqual([keys, "2\n7\n"]);
    here.requests();
    const outcomes = await answer(here);
    expect(statusesOf(outcomes)).toEqual(["current", "invalid", "disagrees", "current"]);
    expect(outcomes.flatMap(({ error }) => error ?? [])).toMatchObject([
      { code: "bad-cell", line: 3, column: 2, case: 1 },
      { code: "mismatch", case: 2 },
    ]);
    const actions = Object.keys(here.requests());
    expect(actions).not.toEqual([]);
    expect(actions.filter((action) => !/^(head|get|list)/i.test(action))).toEqual([]);
  });

  test("has its results replaced or removed when the inputs change", async () => {
    const here = await copyOfBucket();
    for (const [name, content] of Object.entries(CHANGES)) await here.put(name, content);
    expect({ statuses: statusesOf(await here.notify(INPUTS)), keys: await here.keys() }).toEqual(AFTER_CHANGES);
    expect(await unzipped(await stage.bucket.bytes(here.key("set.out.zip")))).toEqual({ "2.out": "1\n" });
  });
});
