import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { fromBuffer } from "yauzl";
import { forms, invalid, published } from "../support/cases.ts";
import { start } from "../support/cli.ts";
import {
  formEncoded,
  notification,
  objectCreated,
  sampleEvent,
  snsMessage,
  viaSns,
  viaSqs,
} from "../support/events.ts";
import { newFolder } from "../support/folder.ts";
import { BAD, bundleOf, ONE, TWO, useHandlers } from "../support/handlers.ts";
import { answersOf, fileOf } from "../support/oracle.ts";
import { faults } from "../support/proxy.ts";
import { noS3 } from "../support/s3.ts";
import { fromCondaForge } from "../support/seaweed.mjs";
import { zipOf } from "../support/zip.ts";

const stage = useHandlers();

describe.skipIf(noS3)("the sample events", () => {
  const replay = (name) => stage.onUpload(sampleEvent(name, stage.bucket.name));

  test("Object Created is answered", async () => {
    const [input, result] = ["my tests/a b+c 100%.in", "my tests/a b+c 100%.out"];
    await stage.bucket.put(input, TWO);
    expect(await replay("object-created")).toEqual({ outcomes: [{ input, status: "solved", result, cases: 1 }] });
    expect(await stage.bucket.text(result)).toBe("2\n");
  });

  test("a notification has an outcome for each input among its records", async () => {
    await stage.bucket.put("week 1/a b+c 100%.in", ONE);
    await stage.bucket.put("week 1/불.txt", "1\n1 1\n.\n");
    expect((await replay("s3-notification")).outcomes).toMatchObject([
      { input: "week 1/a b+c 100%.in", status: "solved", result: "week 1/a b+c 100%.out" },
      { input: "week 1/불.txt", status: "invalid", result: "week 1/불.txt.err" },
    ]);
  });

  test("s3:TestEvent causes no request", async () => {
    const before = stage.proxy.requests.length;
    expect(await replay("s3-test-event")).toEqual({ outcomes: [] });
    expect(stage.proxy.requests).toHaveLength(before);
  });

  const others = [null, {}, { Records: [{ body: "from a queue" }] }, viaSqs(7), viaSns({ Records: [null] })];
  test.each(others.map((event) => [event]))("%j is refused as no upload", async (event) => {
    await expect(stage.onUpload(event)).rejects.toThrow("expected an EventBridge Object Created event");
  });
});

describe.skipIf(noS3).each([
  ["SQS", viaSqs],
  ["SNS", viaSns],
  ["SNS and then SQS", (...events) => viaSqs(...events.map(snsMessage))],
])("events that come through %s", (_, wrapped) => {
  test("are answered, each key once", async () => {
    const here = await stage.newPrefix({ "a b+c.in": ONE, "불.in": TWO, "bad.in": BAD });
    const { name } = stage.bucket;
    const notified = notification(name, ["a b+c.in", "bad.in"].map(here.key));
    const events = [notified, sampleEvent("s3-test-event", name), objectCreated(name, here.key("불.in")), notified];
    expect(await stage.onUpload(wrapped(...events))).toEqual({
      outcomes: [
        expect.objectContaining({ input: here.key("a b+c.in"), status: "solved" }),
        expect.objectContaining({ input: here.key("bad.in"), status: "invalid" }),
        expect.objectContaining({ input: here.key("불.in"), status: "solved" }),
      ],
    });
    expect([await here.text("a b+c.out"), await here.text("불.out")]).toEqual(["1\n", "2\n"]);
  });

  test("make the function throw after an outage, so that the messages stay", async () => {
    const here = await stage.newPrefix({ "a.in": ONE, "b.in": TWO });
    here.inject("GET", "a.in", faults.status(403, "AccessDenied"));
    const events = ["a.in", "b.in"].map((key) => objectCreated(stage.bucket.name, here.key(key)));
    await expect(stage.onUpload(wrapped(...events))).rejects.toThrow("1 of 2 failed");
    expect(await here.text("b.out")).toBe("2\n");
  });
});

describe.skipIf(noS3)("files", () => {
  test.each([...published, ...forms])("$name gets its answers", async ({ input, answers }) => {
    const here = await stage.newPrefix();
    const cases = answers.split("\n").length - 1;
    expect(await here.upload("a.in", input)).toEqual({ input: "a.in", status: "solved", result: "a.out", cases });
    expect(await here.text("a.out")).toBe(answers);
  });

  test.each(invalid)("$name gets an error file and no answers", async ({ input, expected }) => {
    const here = await stage.newPrefix();
    const outcome = await here.upload("a.in", input);
    expect(outcome).toMatchObject({ status: "invalid", result: "a.err", error: expected });
    expect(await here.text("a.err")).toContain(outcome.error.message);
    expect(await here.text("a.out")).toBeUndefined();
    const error = { ...expected, message: outcome.error.message };
    expect(await here.event("a.in")).toMatchObject({ status: "invalid", result: "a.err", error });
  });
});

describe.skipIf(noS3)("keys", () => {
  /** Makes a key of this many bytes. The test server takes at most 255 in a segment. */
  const padded = (here, name, bytes) =>
    `${"d".repeat(200)}/`.repeat(4) + name.padStart(bytes - 804 - here.key("").length, "n");

  const stems = ["my tests/a b+c 100%", "불 탈출", "불 탈출".normalize("NFD"), "a%20b", "a&b=c?d#e", `<'">`, "🔥"];
  test.each(stems)("%s.in is found from a raw, an encoded and a notified key", async (stem) => {
    const [input, result] = [`${stem}.in`, `${stem}.out`];
    const here = await stage.newPrefix({ [input]: TWO });
    expect(await here.event(input)).toMatchObject({ input, status: "solved", result });
    expect(await here.event(formEncoded(input))).toEqual({ input, status: "current", result });
    expect(await here.notify([input])).toEqual([{ input, status: "current", result }]);
    expect(await here.keys()).toEqual([input, result]);
  });

  test("the raw key comes first where both exist", async () => {
    const here = await stage.newPrefix({ "a+b.in": ONE, "a b.in": TWO });
    await here.event("a+b.in");
    expect(await here.keys()).toEqual(["a b.in", "a+b.in", "a+b.out"]);
  });

  test.each(["a+b.in", "100%.in"])("%s is gone if it exists in neither form", async (input) => {
    expect(await (await stage.newPrefix()).event(input)).toEqual({ input, status: "gone" });
  });

  test("a key that is too long only while it is encoded is found", async () => {
    const input = `${"불".repeat(70)}/${"불".repeat(70)}.in`;
    const here = await stage.newPrefix({ [input]: ONE });
    expect(await here.event(formEncoded(input))).toMatchObject({ input, status: "solved" });
  });

  test("a result may have a key of 1,024 bytes", async () => {
    const here = await stage.newPrefix();
    expect(await here.upload(padded(here, "a.in", 1023), ONE)).toMatchObject({ status: "solved" });
  });

  test.each([ONE, BAD])("an input whose result would pass 1,024 bytes fails, and is not retried", async (content) => {
    const here = await stage.newPrefix();
    const error = { code: "bad-name", message: expect.stringContaining("too long") };
    expect(await here.upload(padded(here, "a.in", 1024), content)).toMatchObject({ status: "failed", error });
    expect(here.requests()).toEqual({});
  });

  test("error files, folder markers and other files cause no request", async () => {
    const here = await stage.newPrefix();
    const names = ["a.ERR", "b.in/", ".a.in", ".a.out", "__MACOSX/a.in", "a.cpp"];
    for (const name of names) expect(await here.event(name)).toBeUndefined();
    expect(await here.notify(names)).toEqual([]);
    expect(here.requests()).toEqual({});
  });

  test.each([".in", ".in/"])("INPUT_PREFIX %s covers that folder and no other", async (prefix) => {
    const files = { ".in/a.in": ONE, ".in2/a.in": ONE, "a.in": ONE };
    const here = await stage.newPrefix(files);
    vi.stubEnv("INPUT_PREFIX", here.key(prefix));
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await here.notify(Object.keys(files))).toMatchObject([{ input: ".in/a.in", status: "solved" }]);
    expect((await here.sweep(Object.keys(files))).totals).toMatchObject({ current: 1, solved: 0 });
  });

  test.each([
    ["불/예제".normalize("NFD"), "solved"],
    [`불/${"예제".normalize("NFD")}`, "disagrees"],
  ])("an N.ans of the other spelling counts only within INPUT_PREFIX: %s is %s", async (stem, status) => {
    const here = await stage.newPrefix({ "불/예제.in": ONE, [`${stem}.ans`]: "9\n" });
    vi.stubEnv("INPUT_PREFIX", here.key("불/"));
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await here.event("불/예제.in")).toMatchObject({ status });
  });
});

test.skipIf(noS3)("with replaceAnswers, someone else's text answers to a valid input are replaced", async () => {
  const theirs = {
    "a.out": "7\n",
    "b.out": "7\n",
    "program.out": "\x7fELF\0\0\0",
    "bad.out": "7\n",
    "given.ans": "7\n",
  };
  const here = await stage.newPrefix({
    "a.in": ONE,
    "b.in": ONE,
    "program.in": ONE,
    "bad.in": BAD,
    "given.in": ONE,
    ...theirs,
  });
  expect(await here.event("a.in")).toMatchObject({ status: "disagrees" });

  vi.stubEnv("REPLACE_ANSWERS", "true");
  onTestFinished(() => vi.stubEnv("REPLACE_ANSWERS", undefined));
  expect(await here.event("a.in")).toMatchObject({ status: "solved" });
  const { totals } = await here.sweep(["b.in", "program.in", "bad.in", "given.in"]);
  expect(totals).toMatchObject({ solved: 1, disagrees: 2, invalid: 1 });
  expect(await here.text("a.err")).toBeUndefined();
  for (const [name, text] of Object.entries({ ...theirs, "a.out": "1\n", "b.out": "1\n" })) {
    expect(await here.text(name), name).toBe(text);
  }
});

test.skipIf(noS3)("each outcome is logged once, on one line", async () => {
  const here = await stage.newPrefix({ "a\u2028.in": ONE, "b.in": BAD, "b.IN": ONE });
  const outcomes = await here.notify(["a\u2028.in", "b.in", "b.in", "b.IN", "b.err"]);
  const levels = { solved: "INFO", invalid: "WARN", failed: "ERROR" };
  expect(outcomes.map(({ status }) => status)).toEqual(Object.keys(levels));
  expect(here.logged()).toHaveLength(3);
  for (const outcome of outcomes) {
    expect(here.logged()).toContainEqual({ level: levels[outcome.status], bucket: stage.bucket.name, ...outcome });
  }
  expect(stage.logged.join("")).not.toMatch(/[\n\u2028]/);
});

test.skipIf(noS3)("the bundle runs alone in an empty folder under Lambda's Node", async ({ skip }) => {
  const node = fromCondaForge("node", "nodejs=24");
  skip(!node && process.env.CI !== "true", "Node 24 needs micromamba, mamba or conda");
  // Diagonal walls with a gap at alternate ends, so that no shortcut applies and the search goes to the second thread.
  const isWall = (x, y) =>
    x % 300 === 0 || y % 300 === 0 || ((x + y) % 4 === 0 && ((x + y) % 8 ? x > 1 && y < 299 : y > 1 && x < 299));
  const cellAt = (x, y) => ({ "1,1": "@", "300,299": "." })[`${x},${y}`] ?? (isWall(x, y) ? "#" : ".");
  const grid = Array.from({ length: 301 }, (_, y) => Array.from({ length: 301 }, (_, x) => cellAt(x, y)).join(""));
  const grids = Array(300).fill(grid);
  const zip = zipOf({ "set/1.in": TWO });
  const files = { "large.in": fileOf(grids), "set.zip": zip, "paper.in": "%PDF-1.7\n%\0\0\0\0\n" };
  const here = await stage.newPrefix(files);

  const folder = newFolder();
  copyFileSync(bundleOf("on-upload"), folder.path("index.mjs"));
  const program = `process.on("worker", () => console.log("a thread started"));
    import("./index.mjs").then(({ handler }) => handler(JSON.parse(process.argv[1])));`;
  const event = JSON.stringify(notification(stage.bucket.name, Object.keys(files).map(here.key)));
  const { status, stdout, stderr } = await start(node, ["-e", program, event], { cwd: folder.root }).done;

  expect([status, JSON.parse(stderr).input]).toEqual([0, here.key("paper.in")]);
  expect(await here.text("paper.err")).toMatch(/PDF/i);
  expect(stdout.includes("a thread started")).toBe(availableParallelism() > 1);
  expect(await here.text("large.out")).toBe(answersOf([grid]).repeat(grids.length));
  const packed = await promisify(fromBuffer)(await stage.bucket.bytes(here.key("set.out.zip")), { lazyEntries: true });
  packed.readEntry();
  const [member] = await once(packed, "entry");
  expect(member.fileName).toBe("set/1.out");
  expect(`${await buffer(await promisify(packed.openReadStream).call(packed, member))}`).toBe("2\n");
});
