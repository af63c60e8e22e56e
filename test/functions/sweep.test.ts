import { ListObjectsV2Command } from "@aws-sdk/client-s3";
import pMap from "p-map";
import { describe, expect, test, vi } from "vitest";
import { sweepReport } from "../../functions/batch-report.ts";
import { cli } from "../support/cli.ts";
import { newClock } from "../support/clock.ts";
import { batch, sampleEvent } from "../support/events.ts";
import { BAD, ONE, TWO, useHandlers } from "../support/handlers.ts";
import { faults } from "../support/proxy.ts";
import { newBucket, noS3, s3 } from "../support/s3.ts";

const stage = useHandlers();
const NONE = { solved: 0, current: 0, invalid: 0, agrees: 0, disagrees: 0, skipped: 0, gone: 0, failed: 0 };
const numbered = (count, name) => Array.from({ length: count }, (_, index) => name(index));

describe.skipIf(noS3)("a batch", () => {
  test("the sample is answered", async () => {
    const files = { "1.in": ONE, "1.out": "1\n", "a b+c 100%.in": TWO, "broken.in": BAD };
    for (const [name, content] of Object.entries(files)) await stage.bucket.put(`tests/${name}`, content);
    expect(await stage.sweep(sampleEvent("sweep-batch", stage.bucket.name))).toEqual({
      totals: { ...NONE, agrees: 1, solved: 1, invalid: 1 },
      problems: [expect.objectContaining({ input: "tests/broken.in", status: "invalid" })],
      unfinished: [],
    });
    expect(await stage.bucket.text("tests/a b+c 100%.out")).toBe("2\n");
  });

  test("goes on past a failing key", async () => {
    const here = await stage.newPrefix({ "a.in": ONE, "c.in": TWO });
    here.inject("GET", "a.in", faults.status(500, "InternalError"));
    expect(await here.sweep(["a.in", "b.in", "c.in"])).toMatchObject({
      totals: { ...NONE, failed: 1, gone: 1, solved: 1 },
      problems: [{ input: "a.in", error: { code: "outage" } }],
    });
    expect(here.logged().map(({ status }) => status)).toEqual(["failed", "gone", "solved"]);
  });

  test("returns the keys that it has no time for before the deadline, and takes them back", async () => {
    const slow = numbered(12, (index) => `${index}.in`);
    const here = await stage.newPrefix(Object.fromEntries(["quick.in", ...slow].map((name) => [name, TWO])));
    const quickIsDone = () => vi.waitUntil(() => here.logged().length > 0, 60_000);
    const stalls = [faults.stalledBody, faults.stalledHeaders];
    const ends = slow.map((name, index) => here.inject("GET", name, stalls[index % 2]));
    const clock = newClock();
    const [report] = await Promise.all([here.sweep(["quick.in", ...slow], clock), quickIsDone().then(clock.runOut)]);
    expect(report).toEqual({ totals: { ...NONE, solved: 1 }, problems: [], unfinished: slow });
    for (const end of ends) end();
    const again = { BatchInput: { bucket: stage.bucket.name }, Items: report.unfinished.map(here.key) };
    expect(await stage.sweep(again)).toEqual({ totals: { ...NONE, solved: 12 }, problems: [], unfinished: [] });
  });

  test("counts every problem, and lists a hundred", async () => {
    const names = numbered(120, (index) => `${index}.in`);
    const here = await stage.newPrefix();
    for (const name of names) here.inject("HEAD", name, faults.status(405, "MethodNotAllowed"));
    const { totals, problems } = await here.sweep(names);
    expect([totals.failed, problems.map(({ input }) => input)]).toEqual([120, names.slice(0, 100)]);
  });
});

test.each([0, 228])("a reply stays under 256 KiB with long keys, of which %i are unfinished", (late) => {
  const keys = numbered(260, (index) => `${index}.in`.padStart(1020, "n"));
  const failed = keys.slice(late).map((input) => ({ input, status: "failed", error: { message: `stat ${input}` } }));
  const report = sweepReport(failed, keys.slice(0, late));
  expect([report.totals.failed, report.unfinished.length]).toEqual([260 - late, late]);
  expect(report.problems).not.toEqual([]);
  expect(Buffer.byteLength(JSON.stringify(report))).toBeLessThan(256 * 1024);
});

describe.skipIf(noS3)("a batch that is a stretch of the listing", () => {
  const names = numbered(10, (index) => `${index}.in`);

  /** Ten inputs with current answers, between two other files, and their listing. */
  async function listed() {
    const here = await stage.newPrefix({
      "!.md": "",
      "~.md": "",
      ...Object.fromEntries(names.map((name) => [name, ONE])),
    });
    await here.sweep(names);
    const { Contents } = await s3.send(new ListObjectsV2Command({ Bucket: stage.bucket.name, Prefix: here.key("") }));
    here.requests();
    return { here, Items: Contents.map(({ Key, ETag, Size }) => ({ Key, Etag: ETag, Size })) };
  }
  const sweep = (Items, isListing) => stage.sweep({ BatchInput: { bucket: stage.bucket.name, isListing }, Items });

  test("costs one HEAD for a current input", async () => {
    const { here, Items } = await listed();
    expect((await sweep(Items, true)).totals).toEqual({ ...NONE, current: 10 });
    expect(here.requests()).toEqual({ HEAD: 10 });
  });

  test("is not trusted without its mark", async () => {
    const { here, Items } = await listed();
    await here.put("3.in", TWO);
    expect((await sweep(Items)).totals).toEqual({ ...NONE, current: 9, solved: 1 });
  });

  test("finds answers that lie beyond its end", async () => {
    const { here, Items } = await listed();
    const upToLastInput = Items.slice(0, -2);
    expect(upToLastInput.at(-1).Key).toBe(here.key("9.in"));
    expect((await sweep(upToLastInput, true)).totals).toEqual({ ...NONE, current: 10 });
  });
});

test.skipIf(noS3)("run finds a key that XML cannot carry", async () => {
  const here = await stage.newPrefix({ "bell\x07.in": TWO });
  await cli(["run", here.url]);
  expect(await here.text("bell\x07.out")).toBe("2\n");
});

describe.skipIf(noS3)("5,000 objects", () => {
  const ODD = ["plain", "a b+c 100%", "불", "불".normalize("NFD"), "a%20b", "<&>'\""];
  const stems = numbered(100, (index) => `set ${index % 3}/${ODD[index % ODD.length]} ${index}`);
  // For each stem, by what follows it. Most are no inputs, which fill the listing's pages at little cost.
  const files = {
    "-valid.in": TWO,
    "-invalid.in": BAD,
    "-current.in": ONE,
    "-agrees.in": TWO,
    "-agrees.out": "2\r\n",
    "-disagrees.in": TWO,
    "-disagrees.out": "7\n",
    "-notes.txt": "Nothing to solve.\n",
    ...Object.fromEntries(numbered(41, (index) => [`-${index}.cpp`, ""])),
  };
  const results = {
    "-valid.out": "2\n",
    "-invalid.err": expect.stringContaining("bad-cell"),
    "-current.out": "1\n",
    "-agrees.out": "2\r\n",
    "-disagrees.out": "7\n",
    "-disagrees.err": expect.stringContaining("mismatch"),
  };
  const forEachStem = (byEnding) =>
    stems.flatMap((stem) => Object.entries(byEnding).map(([ending, value]) => [stem + ending, value]));
  const concurrently = (items, work) => pMap(items, work, { concurrency: 16 });

  async function throughSweep(bucket) {
    const [keys, totals] = [await bucket.keys(), { ...NONE }];
    while (keys.length > 0) {
      const report = await stage.sweep(batch(bucket.name, keys.splice(0, 200)), newClock());
      for (const status in totals) totals[status] += report.totals[status];
    }
    return totals;
  }

  async function throughRun(bucket) {
    const totals = { ...NONE };
    for (const { status } of (await cli(["run", bucket.url, "--json"])).json) totals[status]++;
    return totals;
  }

  test("end right through sweep and through run, and a second run writes nothing", { timeout: 300_000 }, async () => {
    const bucket = await newBucket();
    await concurrently(forEachStem(files), ([key, content]) => bucket.put(key, Buffer.from(content)));
    await stage.sweep(
      batch(
        bucket.name,
        stems.map((stem) => `${stem}-current.in`),
      ),
    );
    const before = await bucket.keys();
    expect(before).toHaveLength(5000);
    const made = forEachStem(results)
      .map(([key]) => key)
      .filter((key) => !before.includes(key));
    const same = { ...NONE, invalid: 100, agrees: 100, disagrees: 100, skipped: 100 };

    for (const through of [throughSweep, throughRun]) {
      expect(await through(bucket)).toEqual({ ...same, solved: 100, current: 100 });
      expect(await bucket.keys()).toEqual([...before, ...made].sort());
      await concurrently(forEachStem(results), async ([key, text]) => expect(await bucket.text(key)).toEqual(text));

      stage.proxy.requests.length = 0;
      expect(await through(bucket)).toEqual({ ...same, current: 200 });
      expect(stage.proxy.requests.filter(({ action }) => !["HEAD", "GET", "LIST"].includes(action))).toEqual([]);
      await concurrently(made, bucket.remove);
    }
  });
});
