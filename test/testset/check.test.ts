import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { runIn, snapshot } from "../cli/drive.ts";
import { BAD, many, ONE, ONE_TWO, README, statuses, TWO } from "../cli/samples.ts";
import { cli } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { newBucket, noS3 } from "../support/s3.ts";
import { FLAGS, zipOf } from "../support/zip.ts";

const checkIn = (folder, ...args) => cli(["check", "--json", ...(args[0] ? args : ["."])], { cwd: folder.root });

const LAYOUTS = [
  ["data/secret/1.in", "data/secret/1.ans"],
  ["sample-1.in", "sample-1.out"],
  ["FIRE.IN", "FIRE.OUT"],
  ["a.txt", "a.txt.out"],
  ["tests/01", "tests/01.a"],
  ["input000.txt", "output000.txt"],
  ["input/input001.txt", "output/output001.txt"],
];
const FILES = { "README.txt": README, "tests/02": ONE, "alone.in": ONE, "bad.in": BAD, "bad.ans": "1\n" };
const EXPECTED = { "alone.in": "unanswered", "bad.in": "invalid" };
for (const [input, answers] of LAYOUTS) {
  Object.assign(FILES, { [input]: TWO, [answers]: "2\n", [`wrong/${input}`]: TWO, [`wrong/${answers}`]: "3\n" });
  Object.assign(EXPECTED, { [input]: "agrees", [`wrong/${input}`]: "disagrees" });
}
const below = (prefix) => Object.fromEntries(Object.entries(EXPECTED).map(([name, status]) => [prefix + name, status]));

describe("finds answers in every layout, and writes nothing", () => {
  test("in a folder, and in a zip there", async () => {
    const folder = newFolder({ ...FILES, "set.zip": zipOf(FILES) });
    const before = snapshot(folder);
    const run = await checkIn(folder);
    expect([run.status, statuses(run)]).toEqual([1, { ...EXPECTED, ...below("set.zip/") }]);
    expect(run.json).toContainEqual({
      input: "set.zip/tests/01",
      status: "agrees",
      result: "set.zip/tests/01.a",
      cases: 1,
    });
    expect(snapshot(folder)).toEqual(before);
  });

  test.skipIf(noS3)("in a bucket, and in a zip there", async () => {
    const bucket = await newBucket();
    const files = Object.entries({ ...FILES, "set.zip": zipOf(FILES) });
    await Promise.all(files.map(([name, content]) => bucket.put(`t/${name}`, content)));
    const run = await cli(["check", `${bucket.url}/t`, "--json"]);
    expect(statuses(run)).toEqual({ ...below(`${bucket.url}/t/`), ...below(`${bucket.url}/t/set.zip/`) });
    expect(await bucket.keys()).toHaveLength(files.length);
  });

  test("for an input that is named alone", async () => {
    const inputs = LAYOUTS.map(([input]) => input);
    const { status, json } = await checkIn(newFolder(FILES), ...inputs, "alone.in");
    expect([status, json.map(({ status }) => status)]).toEqual([0, [...inputs.map(() => "agrees"), "unanswered"]]);
  });
});

test("compares by token, and names the file, the case and both values", async () => {
  const table = [
    ["1\r\n2\r\n"],
    ["\ufeff1 \n\n\t2"],
    ["1 2\x1a"],
    [Buffer.from("\ufeff1\r\n2\r\n", "utf16le")],
    [gzipSync("1\n2\n")],
    ["1\nIMPOSSIBLE\n", 2, "the answer is 2, but a.ans says IMPOSSIBLE"],
    ["12\n", 1, "the answer is 1, but a.ans says 12"],
    ["01\n2\n", 1, "the answer is 1, but a.ans says 01"],
    ["1\n", 2, "the answer is 2, but a.ans ends after 1 answer"],
    ["", 1, "the answer is 1, but a.ans ends after 0 answers"],
    ["1\n2\n3\n", 3, 'the input ends after 2 cases, but a.ans goes on with "3"'],
    ["1\n2\n\0\0\0", undefined, "a.ans holds no answers: this seems to be binary data, not text"],
  ];
  const folder = newFolder();
  for (const [index, [answers]] of table.entries()) {
    folder.put(`${10 + index}/a.in`, ONE_TWO);
    folder.put(`${10 + index}/a.ans`, answers);
  }
  const { json } = await checkIn(folder);
  expect(json.map(({ error }) => [error?.case, error?.message])).toEqual(table.map(([, at, message]) => [at, message]));
});

test("finds a difference far into long answers, and in the second of two answer files", async () => {
  const long = { "a.in": many(200_000), "a.out": `${"1\r\n".repeat(199_999)}2` };
  const { json } = await checkIn(newFolder({ ...long, "b.in": ONE, "b.out": "1", "b.ans": "2" }));
  expect(json).toMatchObject([{ error: { case: 200_000 } }, { error: { message: expect.stringContaining("b.ans") } }]);
});

test("reads our own answers too, so that stale ones show", async () => {
  const folder = newFolder({ "a.in": ONE });
  await runIn(folder);
  folder.put("a.in", TWO);
  expect(statuses(await checkIn(folder))).toEqual({ "a.in": "disagrees" });
});

test("refuses a broken zip and members that cannot be read, and passes over a zip without inputs", async () => {
  const odd = zipOf([
    ["1.in", ONE],
    ["2.in", ONE, { flags: FLAGS.encrypted }],
    ["../3.in", ONE],
  ]);
  const folder = newFolder({ "cut.zip": odd.subarray(0, 50), "odd.zip": odd, "photos.zip": zipOf({ "a.jpg": "" }) });
  expect(statuses(await checkIn(folder))).toEqual({
    "cut.zip": "invalid",
    "odd.zip/1.in": "unanswered",
    "odd.zip/2.in": "invalid",
    "odd.zip/../3.in": "invalid",
  });
});

test("--strict refuses a loose form, but never hides a worse fault behind it", async () => {
  const loose = (text) => text.replaceAll("\n", "\r\n");
  const folder = newFolder({ "a.in": ONE, "b.in": loose(ONE), "c.in": loose(BAD), "d.in": loose(ONE), "d.ans": "9" });
  folder.put("e.zip", zipOf({ "1.txt": loose(ONE), "README.txt": README }));
  const codes = ({ json }) => json.map(({ status, error }) => error?.code ?? status);
  expect(codes(await checkIn(folder, ".", "--strict"))).toEqual([
    "unanswered",
    "not-strict",
    "bad-cell",
    "mismatch",
    "not-strict",
  ]);
  expect(codes(await checkIn(folder))).toEqual(["unanswered", "unanswered", "bad-cell", "mismatch", "unanswered"]);
});

test("says so where a target has no inputs, and exits 2 where there is none", async () => {
  const folder = newFolder({ "README.txt": README });
  expect(await checkIn(folder)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: ".: no inputs\n1 other file passed over\n",
  });
  expect((await checkIn(folder, "nowhere")).status).toBe(2);
});

test.skipIf(noS3)("an outside fault outranks an invalid input", async () => {
  const run = await checkIn(newFolder({ "a.in": BAD }), "a.in", "s3://never-made-for-check");
  expect([run.status, Object.values(statuses(run))]).toEqual([3, ["invalid", "failed"]]);
});

test("HackerRank's answers are found from within input/, and in capitalised folders", async () => {
  const folder = newFolder({ "Input/input00.txt": "1 1\n@\n", "Output/output00.txt": "2\n" });
  for (const cwd of [folder.root, folder.path("Input")]) {
    expect((await cli(["check", "--json", "."], { cwd })).json).toMatchObject([{ status: "disagrees" }]);
  }
});

test("a file that is named like answers, but has no input, is checked if the user names it", async () => {
  expect(statuses(await checkIn(newFolder({ "a.sol": ONE }), "a.sol"))).toEqual({ "a.sol": "unanswered" });
});
