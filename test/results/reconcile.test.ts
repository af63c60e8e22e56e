import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { answer } from "../../lib/results/answer.ts";
import { stampFor } from "../../lib/results/result-state.ts";
import { encodeStamp } from "../../lib/store/stamp.ts";
import { newMemory, versionOf } from "../support/memory-store.ts";
import { zipOf } from "../support/zip.ts";

const [ONE, BAD] = ["1\n1 1\n@\n", "1\n2 1\n@x\n"];
const LONG = `1000\n${"1 1\n@\n".repeat(1000)}`;

test.each([
  ["a.in", LONG],
  ["a.in.gz", gzipSync(LONG)],
])("%s is refused past a limit, and tried again under a higher one", async (key, content) => {
  const memory = newMemory({ [key]: content });
  const under = (limit) => answer(memory.store(), key, { limit });
  expect(await under(LONG.length - 1)).toMatchObject({ status: "invalid", error: { code: "too-large" } });
  expect(await under(LONG.length)).toMatchObject({ status: "solved", cases: 1000 });
  expect(await under(1)).toMatchObject({ status: "current" });
  expect(memory.keys()).toEqual([key, "a.out"]);
});

test("a dry run tells the outcome and changes nothing", async () => {
  const memory = newMemory({ "a.in": ONE });
  const dryRun = () => answer(memory.store(), "a.in", { dryRun: true });
  expect(await dryRun()).toMatchObject({ status: "solved", cases: 1 });
  expect(memory.keys()).toEqual(["a.in"]);
  await answer(memory.store(), "a.in");
  memory.put("a.in", BAD);
  expect(await dryRun()).toMatchObject({ status: "invalid" });
  expect(memory.keys()).toEqual(["a.in", "a.out"]);
});

test.each([
  [4, { status: "solved" }],
  [5, { status: "failed", error: { code: "unsettled" } }],
])("an input that is replaced during %i attempts ends as %j", async (attempts, outcome) => {
  const memory = newMemory({ "a.in": ONE });
  let replaced = 0;
  const store = memory.store(async (call, _key, effect) => {
    if (call === "write" && replaced < attempts) memory.put("a.in", ONE + "\n".repeat(++replaced));
    return effect();
  });
  expect(await answer(store, "a.in")).toMatchObject(outcome);
});

test.each(["damaged", "format=1&solver=x&version=%"])("a result with the stamp %j is made again", async (stamp) => {
  const memory = newMemory({ "a.in": ONE });
  memory.put("a.out", "7\n", stamp);
  await answer(memory.store(), "a.in");
  expect(memory.text("a.out")).toBe("1\n");
});

test("of two inputs that each wrote one of their shared results, the one with the answers stays", async () => {
  const [memory, elsewhere] = [newMemory({ "a.in": ONE, "a.IN": BAD }), newMemory({ "a.IN": BAD })];
  await answer(memory.store(), "a.in");
  await answer(elsewhere.store(), "a.IN");
  memory.put("a.err", elsewhere.text("a.err"), encodeStamp(elsewhere.stamp("a.err")));
  expect(await answer(memory.store(), "a.in")).toMatchObject({ status: "current" });
  expect(memory.keys()).toEqual(["a.IN", "a.in", "a.out"]);
});

describe("with an old listing", () => {
  const TWO = "1\n3 3\n###\n#@.\n###\n";
  async function listedAsCurrent(files = {}) {
    const memory = newMemory({ "a.in": ONE, ...files });
    await answer(memory.store(), "a.in");
    const listing = memory.listing();
    return { memory, sweep: () => answer(memory.store(), "a.in", { listing }) };
  }

  test("the result of a newer upload stays", async () => {
    const { memory, sweep } = await listedAsCurrent();
    memory.put("a.in", TWO);
    await answer(memory.store(), "a.in");
    expect([(await sweep()).status, memory.text("a.out")]).toEqual(["current", "2\n"]);
  });

  test("a result that was deleted since is made again", async () => {
    const { memory, sweep } = await listedAsCurrent();
    memory.remove("a.out");
    expect(await sweep()).toMatchObject({ status: "solved" });
  });

  test("the N.ans of a newer upload is no mismatch", async () => {
    const { memory, sweep } = await listedAsCurrent({ "a.ans": "1" });
    memory.put("a.in", TWO);
    memory.put("a.ans", "2");
    expect(await sweep()).toMatchObject({ status: "solved" });
  });
});

test("a listing does not confirm answers that still have an old error file beside them", async () => {
  const [memory, earlier] = [newMemory({ "a.in": ONE }), newMemory({ "a.in": BAD })];
  for (const each of [memory, earlier]) await answer(each.store(), "a.in");
  memory.put("a.err", earlier.text("a.err"), encodeStamp(earlier.stamp("a.err")));
  await answer(memory.store(), "a.in", { listing: memory.listing() });
  expect(memory.keys()).toEqual(["a.in", "a.out"]);
});

test("a refusal by the first solver is not believed", async () => {
  const zip = zipOf({ "1.in": ONE, "README.txt": "Round 3\n#######\n" });
  const memory = newMemory({ "p.zip": zip });
  const stamp = { ...stampFor({ key: "p.zip", version: versionOf(zip) }, "p.zip.err"), solver: 1 };
  memory.put("p.zip.err", "refused", encodeStamp({ ...stamp, error: { code: "bad-header", message: "x" } }));
  expect(await answer(memory.store(), "p.zip")).toMatchObject({ status: "solved" });
  expect(memory.keys()).toEqual(["p.out.zip", "p.zip"]);
});
