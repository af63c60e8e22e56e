import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { runIn } from "../../cli/drive.ts";
import { BAD, LFS_POINTER, many, ONE, ONE_TWO, README, statuses, TWO } from "../../cli/samples.ts";
import { cli } from "../../support/cli.ts";
import { newFolder } from "../../support/folder.ts";
import { newBucket, noS3, s3Endpoint } from "../../support/s3.ts";
import { FLAGS, unicodePath, unzipped, zipOf } from "../../support/zip.ts";

const LINK = { mode: 0o120777 };
const SET = { "1.in": ONE, "t/2.txt": TWO, "t/3.IN.gz": gzipSync(ONE_TWO), "README.txt": README, "main.cpp": "" };
const ANSWERS = { "1.out": "1\n", "t/2.txt.out": "2\n", "t/3.out": "1\n2\n" };

function flipped(zip, at) {
  zip[at] ^= 1;
  return zip;
}

const ACCEPTED = [
  ["deflated members", zipOf(SET), ANSWERS],
  ["stored members", zipOf(SET, { method: 0 }), ANSWERS],
  ["data descriptors", zipOf(SET, { flags: FLAGS.descriptor }), ANSWERS],
  ["zip64", zipOf(SET, { zip64: true }), ANSWERS],
  [
    "the clutter of macOS",
    zipOf({ "t/": "", "t/1.in": ONE, "t/.DS_Store": "\0", "__MACOSX/t/._1.in": "\0", "__MACOSX/2.in": "\0" }),
    { "t/1.out": "1\n" },
  ],
  [
    "backslashes and dots",
    zipOf({ "t\\": "", "t\\x\\1.in": ONE, "./2.in": TWO }),
    { "t/x/1.out": "1\n", "2.out": "2\n" },
  ],
  ["UTF-8 names with the flag", zipOf({ "예제.in": ONE }, { flags: FLAGS.utf8 }), { "예제.out": "1\n" }],
  ["a Unicode path field", zipOf([["_.in", ONE, { extra: unicodePath("_.in", "火.in") }]]), { "火.out": "1\n" }],
  ["a nested zip, which stays shut", zipOf({ "1.in": ONE, "in.zip": zipOf({ "2.in": BAD }) }), { "1.out": "1\n" }],
  ["right answers inside", zipOf({ "1.in": ONE, "1.out": "1\r\n", "1.ans": " 1" }), { "1.out": "1\n" }],
  [
    "a package's bad files",
    zipOf({ "p/data/secret/1.in": ONE, "p/data/invalid_input/1.in": BAD, "p/data/valid_output/1.in": ONE }),
    { "p/data/secret/1.out": "1\n" },
  ],
  [
    "links that are no tests",
    zipOf([
      ["1.in", ONE],
      ["a.cpp", "b.cpp", LINK],
      ["LICENSE.txt", "../x", LINK],
    ]),
    { "1.out": "1\n" },
  ],
  [
    "the longest name that has room for answers",
    zipOf({ [`${"a".repeat(65_531)}.in`]: ONE }),
    { [`${"a".repeat(65_531)}.out`]: "1\n" },
  ],
  ["a count of 0", zipOf({ "1.in": "0\n" }), { "1.out": "" }],
  ["a large member", zipOf({ "1.in": many(50_000), "2.in": TWO }), { "1.out": "1\n".repeat(50_000), "2.out": "2\n" }],
];

const STORED = () => zipOf({ "1.in": TWO }, { method: 0 });
const REFUSED = [
  ["an invalid member", zipOf({ "1.in": ONE, "t/2.in": BAD }), "/t/2.in:3:3: case 1"],
  ["an encrypted member", zipOf([["1.in", ONE, { flags: FLAGS.encrypted }]]), "/1.in: this member is encrypted"],
  ["an unknown method", zipOf([["1.in", ONE, { method: 12 }]]), "/1.in: this member is packed with method 12"],
  ["path traversal", zipOf({ "t/../../1.in": ONE }), "/t/../../1.in: this member's path leads outside"],
  ["path traversal by backslashes", zipOf({ "1.in": ONE, "..\\x": "" }), "/../x: this member's path leads outside"],
  ["an absolute path", zipOf({ "/1.in": ONE }), "//1.in: this member's path leads outside"],
  ["a drive letter", zipOf({ "C:\\1.in": ONE }), "/C:/1.in: this member's path leads outside"],
  ["two members of one name", zipOf({ "t/1.in": ONE, "t\\1.in": TWO }), "/t/1.in: the zip holds two members"],
  ["two members that share a result", zipOf({ "1.in": ONE, "1.IN": TWO }), "/1.IN: another member also needs"],
  [
    "a link",
    zipOf([
      ["1.in", ONE],
      ["2.in", "1.in", LINK],
    ]),
    "/2.in: this member is a symbolic link",
  ],
  [
    "a name of 65,535 bytes",
    zipOf({ [`${"a".repeat(65_532)}.in`]: ONE }),
    `/${"a".repeat(65_532)}.in: the name of its answers`,
  ],
  ["a Git LFS pointer in its place", Buffer.from(LFS_POINTER), ": this is a Git LFS pointer"],
  ["its end cut off", zipOf(SET).subarray(0, -30), ": this is a broken zip file"],
  ["its start cut off", zipOf(SET).subarray(30), ": this is a broken zip file"],
  ["no bytes", Buffer.of(), ": this is a broken zip file"],
  [
    "damage that leaves a valid case",
    STORED().fill("#", STORED().indexOf("@") + 1, STORED().indexOf("@") + 2),
    "/1.in: this is a broken zip",
  ],
  ["a flipped bit in a cell", flipped(STORED(), STORED().indexOf("@")), "/1.in: this is a broken zip"],
  ["a flipped bit in deflated data", flipped(zipOf({ "1.txt": ONE_TWO }), 40), "/1.txt: this is a broken zip"],
  ["a member that is larger than it says", zipOf([["1.in", many(50_000), { size: 9 }]]), "/1.in: this is a broken zip"],
  ["a large member that is cut short", zipOf([["1.in", many(50_000), { size: 1e6 }]]), "/1.in: this is a broken zip"],
];

describe.for([
  ["a folder", async () => newFolder(), false],
  ["a bucket", newBucket, noS3],
])("in %s", ([, newPlace, isSkipped]) => {
  async function placeWith(files) {
    const place = await newPlace();
    for (const [name, content] of Object.entries(files)) await place.put(name, content);
    const run = (...flags) => (place.url ? cli(["run", place.url, "--json", ...flags]) : runIn(place, ...flags));
    return { place, run };
  }
  const numbered = (table) => Object.fromEntries(table.map(([, zip], index) => [`${index}.zip`, zip]));

  describe.skipIf(isSkipped)("a zip", () => {
    test("is answered at the same paths, however it was packed", async () => {
      const { place, run } = await placeWith(numbered(ACCEPTED));
      expect((await run()).json.filter(({ status }) => status !== "solved")).toEqual([]);
      for (const [index, [kind, , answers]] of ACCEPTED.entries()) {
        expect.soft(await unzipped(await place.bytes(`${index}.out.zip`)), kind).toEqual(answers);
      }
      expect((await run()).json.map(({ status }) => status)).toEqual(ACCEPTED.map(() => "current"));
    });

    test("is refused by the name of the bad member, with no answers", async () => {
      const { place, run } = await placeWith(numbered(REFUSED));
      expect((await run()).json.map(({ status }) => status)).toEqual(REFUSED.map(() => "invalid"));
      for (const [index, [kind, , words]] of REFUSED.entries()) {
        expect.soft(await place.text(`${index}.zip.err`), kind).toContain(`${index}.zip${words}`);
      }
      expect(await place.keys()).toHaveLength(2 * REFUSED.length);
    });

    test("has an error that names every bad member, until it is replaced", async () => {
      const members = { "1.in": ONE, "1.ans": "5", "2.in": BAD, "3.in": TWO, "4.in": TWO, "4.out": "6" };
      const { place, run } = await placeWith({ "set.ZIP": zipOf(members) });
      expect((await run()).json).toMatchObject([{ status: "invalid", error: { code: "bad-cell", member: "2.in" } }]);
      expect((await place.text("set.ZIP.err")).match(/^set\.ZIP.*/gm)).toEqual([
        "set.ZIP/1.in: case 1: the answer is 1, but 1.ans says 5",
        expect.stringContaining("set.ZIP/2.in:3:3"),
        "set.ZIP/4.in: case 1: the answer is 2, but 4.out says 6",
      ]);
      await place.put("set.ZIP", zipOf({ ...members, "2.in": ONE }));
      expect((await run("--force")).json).toMatchObject([{ status: "disagrees", error: { code: "mismatch" } }]);
      await place.put("set.ZIP", zipOf(SET));
      expect((await run()).json).toMatchObject([{ status: "solved", cases: 4 }]);
      expect(await place.keys()).toEqual(["set.ZIP", "set.out.zip"]);
    });

    test("without inputs is skipped", async () => {
      const zips = [{}, { "README.txt": README }, { "photo.jpg": "" }, { "in.zip": zipOf(SET) }];
      const { place, run } = await placeWith(numbered(zips.map((members) => ["", zipOf(members)])));
      expect(Object.values(statuses(await run()))).toEqual(zips.map(() => "skipped"));
      expect(await place.keys()).toHaveLength(zips.length);
    });

    test("is compared with someone else's zip of answers, which even --force leaves", async () => {
      const theirs = [
        zipOf(ANSWERS),
        zipOf({ ...ANSWERS, "1.out": "9" }),
        zipOf({ "1.out": "1" }),
        Buffer.from("notes"),
      ];
      const files = theirs.flatMap((zip, index) => [
        [`${index}.zip`, zipOf(SET)],
        [`${index}.out.zip`, zip],
      ]);
      const { place, run } = await placeWith(Object.fromEntries(files));
      expect((await run("--force")).json.map(({ status, error }) => error?.message ?? status)).toEqual([
        "agrees",
        "the answer is 1, but 1.out.zip/1.out says 9",
        expect.stringMatching(/2.out.zip\/t\/2.txt.out .* missing/),
        expect.stringContaining("broken zip"),
      ]);
      for (const [index, zip] of theirs.entries()) expect(await place.bytes(`${index}.out.zip`)).toEqual(zip);
    });
  });
});

test("a zip may have 100,000 files besides its folders, and no more", async () => {
  const members = Array.from({ length: 100_001 }, (_, index) => [`${index}.${index % 100 ? "md" : "in"}`, ONE]);
  const folder = newFolder({
    "a.zip": zipOf([["t/", ""], ...members.slice(1)], { method: 0 }),
    "b.zip": zipOf(members, { method: 0 }),
  });
  expect((await runIn(folder)).json).toMatchObject([
    { status: "solved", cases: 1000 },
    { status: "invalid", error: { code: "too-large", message: expect.stringContaining("100,000") } },
  ]);
  expect(Object.keys(await unzipped(folder.bytes("a.out.zip")))).toHaveLength(1000);
});

test("answers that are too large to keep in memory are written all the same", async () => {
  const cases = 1_600_000;
  const large = `${cases}\n${"3 3\n###\n#@#\n###\n".repeat(cases)}`;
  const folder = newFolder({ "set.zip": zipOf({ "1.in": ONE, "2.in": large, "3.in": TWO }) });
  expect((await runIn(folder)).json).toMatchObject([{ status: "solved", cases: cases + 2 }]);
  const { "2.out": answers, ...others } = await unzipped(folder.bytes("set.out.zip"));
  expect(answers === "IMPOSSIBLE\n".repeat(cases)).toBe(true);
  expect(others).toEqual({ "1.out": "1\n", "3.out": "2\n" });
});

test.skipIf(noS3)("a zip in a bucket is read by ranges, which leave out what is no input", async () => {
  const bucket = await newBucket();
  const small = Array.from({ length: 200 }, (_, index) => [`${index}.in`, ONE]);
  const zip = zipOf([...small, ["film.mp4", randomBytes(8e6)], ["z.in", many(100_000)]], { method: 0 });
  await bucket.put("set.zip", zip);
  const ranges = [];
  const proxy = createServer((from, to) => {
    const { method, url, headers } = from;
    if (method === "GET" && url.includes("set.zip")) ranges.push(headers.range);
    from.pipe(
      request(s3Endpoint + url, { method, headers }, (reply) =>
        reply.pipe(to.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void proxy.close());
  await once(proxy, "listening");

  const env = { AWS_ENDPOINT_URL_S3: `http://127.0.0.1:${proxy.address().port}` };
  expect((await cli(["run", bucket.url, "--json"], { env })).json).toMatchObject([
    { status: "solved", cases: 100_200 },
  ]);
  expect(ranges).not.toContain(undefined);
  expect(ranges.length).toBeLessThan(10);
  const lengths = ranges.map((range) => range.match(/\d+/g)).map(([first, last]) => last - first + 1);
  expect(lengths.reduce((sum, length) => sum + length)).toBeLessThan(zip.length / 2);
});
