import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { collect } from "../../lib/io/streams/bytes.ts";
import { answer } from "../../lib/results/answer.ts";
import { isInput } from "../../lib/results/names.ts";
import { Destination } from "../../lib/results/submit/destination.ts";
import { submitInput } from "../../lib/results/submit/submit.ts";
import { BAD, ONE, TWO } from "../cli/samples.ts";
import { newMemory, versionOf } from "../support/memory-store.ts";

// The pauses between polls.
vi.mock("node:timers/promises", () => ({ setTimeout: () => new Promise(setImmediate) }));

const BINARY = "\x7fELF\0\0\0";

/** A bucket whose function answers each upload at once, unless `onUpload` is replaced. */
function newBucket(files) {
  const bucket = { ...newMemory(files), requests: [], onUpload: (key) => answer(bucket.store(), key) };
  bucket.uploads = () => bucket.requests.filter(([call]) => call === "put").map(([, key]) => key);
  bucket.client = {
    ...bucket.store(async (call, key, effect) => {
      if (call !== "list") bucket.requests.push([call, key]);
      await bucket.before?.(call, key);
      return effect();
    }),
    async put(key, body) {
      const bytes = await collect(body);
      bucket.requests.push(["put", key]);
      bucket.put(key, bytes);
      if (isInput(key)) await bucket.onUpload(key);
      return versionOf(bytes);
    },
  };
  return bucket;
}

/** Submits the inputs of a folder, and gives each one's status or the code of its failure. */
async function submit(folder, bucket, { force, isNamed = false, isInOrder } = {}) {
  bucket.requests.length = 0;
  const destination = new Destination(bucket.client, { address: String, timeoutSeconds: 60, force });
  const paths = folder.keys().filter(isInput);
  if (!isNamed) await destination.list("");
  const outcomes = [];
  for (const path of paths) {
    outcomes.push(submitInput(folder.store(), { path, key: path, isNamed, isInFolder: !isNamed }, destination));
    if (isInOrder) await outcomes.at(-1);
  }
  return (await Promise.all(outcomes)).map(({ status, error }) => (status === "failed" ? error.code : status));
}

describe("an input that the bucket has already", () => {
  const SET = { "a.in": ONE, "a.ans": "1", "b.in": BAD };
  async function submitted() {
    const [folder, bucket] = [newMemory(SET), newBucket()];
    expect(await submit(folder, bucket)).toEqual(["solved", "invalid"]);
    expect(bucket.uploads().filter((key) => key.startsWith("a"))).toEqual(["a.ans", "a.in"]);
    return { folder, bucket };
  }

  test("takes one request from the same folder", async () => {
    const { folder, bucket } = await submitted();
    expect(await submit(folder, bucket)).toEqual(["current", "invalid"]);
    expect(bucket.requests.sort().join(" ")).toBe("stat,a.out stat,b.err");
  });

  test.each([
    [{}, false, "current", "1\n"],
    [{ "a.out": "1" }, false, "agrees", "1"],
    [{ "a.out": "9" }, false, "disagrees", "9"],
    [{ "a.out": "9" }, true, "current", "1\n"],
    [{ "a.out": BINARY }, true, "disagrees", BINARY],
  ])("takes two from a clone with %j and force: %s", async (committed, force, status, out) => {
    const { bucket } = await submitted();
    const clone = newMemory({ ...SET, ...committed });
    expect(await submit(clone, bucket, { force })).toEqual([status, "invalid"]);
    expect([clone.text("a.out"), clone.text("b.err")]).toEqual([out, bucket.text("b.err")]);
    expect(bucket.requests.sort().join(" ")).toBe("read,a.out read,b.err stat,a.out stat,b.err");
  });

  test("is uploaded if it is named", async () => {
    const { folder, bucket } = await submitted();
    folder.put("a.ans", "1\n");
    await submit(folder, bucket, { isNamed: true });
    expect(bucket.uploads().sort()).toEqual(["a.in", "b.in"]);
  });

  test.each([
    ["its result was deleted", ({ bucket }) => bucket.remove("a.out"), ["a.in"], "solved"],
    ["it was deleted there", ({ bucket }) => bucket.remove("a.in"), ["a.in"], "solved"],
    ["it was replaced there", ({ bucket }) => bucket.put("a.in", TWO), ["a.in"], "solved"],
    ["it was edited here", ({ folder }) => folder.put("a.in", TWO), ["a.in"], "disagrees"],
    ["only N.ans was edited", ({ folder }) => folder.put("a.ans", "7"), ["a.ans"], "disagrees"],
    ["N.ans was deleted there", ({ bucket }) => bucket.remove("a.ans"), ["a.ans"], "current"],
  ])("after %s", async (_, change, uploads, status) => {
    const { folder, bucket } = await submitted();
    change({ folder, bucket });
    expect([(await submit(folder, bucket))[0], bucket.uploads()]).toEqual([status, uploads]);
    for (const key of ["a.in", "a.ans", "a.out"]) expect(bucket.text(key)).toBe(folder.text(key));
  });

  test("does not get the result of other bytes, which the function has yet to replace", async () => {
    const { folder, bucket } = await submitted();
    for (const place of [folder, bucket]) place.put("a.in", TWO);
    await submit(folder, bucket);
    expect([bucket.uploads(), folder.text("a.out")]).toEqual([["a.in"], "2\n"]);
  });

  test("is uploaded again if an edit is undone during the wait", async () => {
    const { folder, bucket } = await submitted();
    folder.put("a.in", TWO);
    bucket.onUpload = (key) => {
      folder.put("a.in", ONE);
      return answer(bucket.store(), key);
    };
    await submit(folder, bucket);
    expect([bucket.text("a.in"), bucket.text("a.out"), folder.text("a.out")]).toEqual([ONE, "1\n", "1\n"]);
  });
});

test.each([
  [{ "a.ans": "2" }, ["a.ans", "a.in", "a.ans"], "disagrees"],
  [{ "a.ans": "2", "a.in": TWO }, ["a.ans", "a.in", "a.ans", "a.in"], "solved"],
])("the edit %j during the wait reaches the bucket", async (edits, uploads, status) => {
  const [folder, bucket] = [newMemory({ "a.in": ONE, "a.ans": "1" }), newBucket()];
  bucket.onUpload = (key) => {
    for (const [name, text] of Object.entries(edits)) folder.put(name, text);
    return answer(bucket.store(), key);
  };
  expect([await submit(folder, bucket), bucket.uploads()]).toEqual([[status], uploads]);
});

test("an N.ans in the other Unicode spelling goes along, unless it has an input of its own", async () => {
  const [composed, decomposed] = ["NFC", "NFD"].map((form) => "예제".normalize(form));
  const files = { [`${decomposed}.in`]: ONE, [`${composed}.ans`]: "9" };
  const [alone, beside] = [newBucket(), newBucket()];
  expect(await submit(newMemory(files), alone)).toEqual(["disagrees"]);
  expect(alone.uploads()).toEqual([`${composed}.ans`, `${decomposed}.in`]);
  await submit(newMemory({ ...files, [`${composed}.in`]: ONE }), beside, { isInOrder: true });
  expect(beside.uploads()).toEqual([`${decomposed}.in`, `${composed}.ans`, `${composed}.in`]);
});

test("uploads do not wait for earlier results", async () => {
  const keys = Array.from({ length: 50 }, (_, index) => `${index}.in`);
  const [folder, bucket] = [newMemory(Object.fromEntries(keys.map((key) => [key, ONE]))), newBucket()];
  bucket.onUpload = async () => {
    if (bucket.uploads().length === keys.length) for (const key of keys) await answer(bucket.store(), key);
  };
  expect(await submit(folder, bucket)).toEqual(keys.map(() => "solved"));
});

test("of two inputs with the same result names, only the first is uploaded", async () => {
  const [folder, bucket] = [newMemory({ "a.in": ONE, "a.in.gz": gzipSync(TWO), "a.out": "1" }), newBucket()];
  expect(await submit(folder, bucket, { isInOrder: true })).toEqual(["agrees", "name-taken"]);
  expect(bucket.keys()).toEqual(["a.in", "a.out"]);
});

describe("someone else's N.out in the bucket", () => {
  test.each([
    [ONE, "9", false, "name-taken", "9", []],
    [ONE, "9", true, "solved", "1\n", ["a.in"]],
    [ONE, "1", true, "solved", "1\n", ["a.in"]],
    [ONE, BINARY, true, "name-taken", BINARY, []],
    [BAD, "9", true, "invalid", "9", []],
  ])("beside %j, holding %j, with force: %s", async (input, theirs, force, status, out, uploads) => {
    const bucket = newBucket({ "a.in": input, "a.out": theirs });
    await answer(bucket.store(), "a.in");
    expect(await submit(newMemory({ "a.in": input }), bucket, { force })).toEqual([status]);
    expect([bucket.text("a.out"), bucket.uploads()]).toEqual([out, uploads]);
    expect(bucket.requests.filter(([call, key]) => call === "remove" && key !== "a.out")).toEqual([]);
  });

  test.each([false, true])("is refused with the advice to use --force only without it: %s", async (force) => {
    const bucket = newBucket({ "a.out": BINARY });
    const destination = new Destination(bucket.client, { address: String, timeoutSeconds: 60, force });
    const input = await newMemory({ "a.in": ONE }).store().stat("a.in");
    const message = await destination.submit("a.in", input).catch((error) => error.message);
    expect([message.includes("remove them"), message.includes("--force")]).toEqual([true, !force]);
  });

  test("stays when the input has become invalid", async () => {
    const bucket = newBucket({ "a.in": ONE, "a.out": "1" });
    expect(await submit(newMemory({ "a.in": BAD }), bucket, { force: true })).toEqual(["invalid"]);
    expect([bucket.text("a.in"), bucket.text("a.out")]).toEqual([BAD, "1"]);
  });

  test("is not removed if it has changed since it was read", async () => {
    const bucket = newBucket({ "a.out": "9" });
    bucket.before = (call) => call === "remove" && bucket.put("a.out", BINARY);
    expect(await submit(newMemory({ "a.in": ONE }), bucket, { force: true })).toEqual(["name-taken"]);
    expect(bucket.text("a.out")).toBe(BINARY);
  });
});

test("force replaces local answers that an earlier submit found wrong", async () => {
  const [folder, bucket] = [newMemory({ "a.in": ONE, "a.out": "9" }), newBucket()];
  expect(await submit(folder, bucket)).toEqual(["disagrees"]);
  expect(await submit(folder, bucket, { force: true })).toEqual(["current"]);
  expect([folder.keys(), folder.text("a.out"), bucket.uploads()]).toEqual([["a.in", "a.out"], "1\n", []]);
});
