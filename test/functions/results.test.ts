// Whose a result is, in a bucket.
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { BAD, ONE, TWO, useHandlers } from "../support/handlers.ts";
import { noS3 } from "../support/s3.ts";

const stage = useHandlers();

describe.skipIf(noS3)("our results", () => {
  test("stay when their input is deleted", async () => {
    const here = await stage.newPrefix();
    await here.upload("a.in", ONE);
    await here.remove("a.in");
    expect(await here.event("a.in")).toEqual({ input: "a.in", status: "gone" });
    expect(await here.keys()).toEqual(["a.out"]);
  });

  test("stay ours in a copied prefix", async () => {
    const here = await stage.newPrefix({ "old/a.in": ONE, "old/b.in": BAD });
    await here.notify(["old/a.in", "old/b.in"]);
    for (const name of ["a.in", "a.out", "b.in", "b.err"]) await here.copy(`old/${name}`, `new/${name}`);
    here.requests();
    expect(await here.notify(["new/a.in", "new/b.in"])).toMatchObject([{ status: "current" }, { status: "invalid" }]);
    expect(here.requests()).toEqual({ HEAD: 7, GET: 1 });
    expect(await here.upload("new/a.in", TWO)).toMatchObject({ status: "solved" });
  });

  test("are made again under another input's name", async () => {
    const here = await stage.newPrefix();
    await here.upload("a.in", BAD);
    await here.copy("a.err", "b.err");
    await here.upload("b.in", BAD);
    expect(await here.text("b.err")).toMatch(/^b\.in:3:2/);
  });

  test("go when a text file becomes something else", async () => {
    const here = await stage.newPrefix();
    expect(await here.upload("README.txt", ONE)).toMatchObject({ result: "README.txt.out" });
    expect(await here.upload("README.txt", "Tests for week 1.\n")).toEqual({ input: "README.txt", status: "skipped" });
    expect(await here.keys()).toEqual(["README.txt"]);
  });
});

describe.skipIf(noS3)("results that are already stored", () => {
  // Later releases must read these, so they are never to be edited.
  const stampOf = (solver) =>
    `format=1&solver=${solver}&name=1fdd90b57d14342d&ending=.in&version=%22a4732c9bc2eb2071fcd9f543282a5a47%22`;
  const metadata = (solver) => ({
    "fire-escape-stamp": stampOf(solver),
    "fire-escape-md5": "b026324c6904b2a9cb4b88d6d61c81d1",
  });
  const SIGNATURE = "-- written by fire-escape, which removes this file once the fault is mended";

  test.each([
    ["an older", 1, "solved", 2],
    ["this", 2, "current", 2],
    ["a newer", 1000, "current", 1000],
  ])("answers of %s solver", async (_, solver, status, solverAfter) => {
    const here = await stage.newPrefix({ "a.in": ONE });
    await here.put("a.out", "1\n", { Metadata: metadata(solver) });
    expect(await here.event("a.in")).toMatchObject({ status });
    expect((await here.head("a.out")).Metadata).toEqual(metadata(solverAfter));
  });

  test("a new error file ends with the signature", async () => {
    const here = await stage.newPrefix();
    await here.upload("a.in", BAD);
    expect((await here.text("a.err")).split("\n").slice(-2)).toEqual([SIGNATURE, ""]);
  });

  test.each(["\n", "\r\n", ""])("an error file without metadata is known by its signature and %j", async (lineEnd) => {
    const here = await stage.newPrefix({ "a.err": `a.in: the file is empty\n\n${SIGNATURE}${lineEnd}` });
    await here.upload("a.in", ONE);
    expect(await here.keys()).toEqual(["a.in", "a.out"]);
  });
});

describe.skipIf(noS3)("someone else's answers", () => {
  test("that agree are compared on each run, and never changed", async () => {
    const here = await stage.newPrefix({ "a.in": TWO, "a.out": " 2\r\n" });
    const agrees = { input: "a.in", status: "agrees", result: "a.out", cases: 1 };
    expect([await here.event("a.in"), await here.event("a.in")]).toEqual([agrees, agrees]);
    expect(here.requests()).toEqual({ HEAD: 14, GET: 4 });
  });

  test.each([
    ["a.in", ONE],
    ["a.out", "2\n"],
  ])("that differ get an error file until %s is corrected", async (name, corrected) => {
    const here = await stage.newPrefix({ "a.in": TWO, "a.out": "1\n" });
    const disagrees = { status: "disagrees", result: "a.err", error: { code: "mismatch", case: 1 } };
    expect(await here.event("a.in")).toMatchObject(disagrees);
    expect(await here.text("a.err")).toContain("case 1: the answer is 2, but a.out says 1");
    here.requests();
    expect(await here.event("a.in")).toMatchObject(disagrees);
    expect(here.requests()).toEqual({ HEAD: 3, GET: 1 });
    await here.put(name, corrected);
    expect(await here.event("a.in")).toMatchObject({ status: "agrees" });
    expect(await here.keys()).toEqual(["a.in", "a.out"]);
  });

  test("give way to ours once they are deleted", async () => {
    const here = await stage.newPrefix({ "a.out": "1\n" });
    await here.upload("a.in", TWO);
    await here.remove("a.out");
    expect(await here.event("a.in")).toMatchObject({ status: "solved" });
    expect(await here.keys()).toEqual(["a.in", "a.out"]);
  });

  test("include ours once edited, even if the metadata was kept", async () => {
    const here = await stage.newPrefix();
    await here.upload("a.in", ONE);
    await here.put("a.out", "7\n", { Metadata: (await here.head("a.out")).Metadata });
    expect(await here.event("a.in")).toMatchObject({ status: "disagrees" });
    expect(await here.upload("a.in", BAD)).toMatchObject({ status: "invalid" });
    expect(await here.text("a.out")).toBe("7\n");
  });

  test("are replaced by --force only if they are text and the input is valid", async () => {
    const program = "\x7fELF\0\0\0\0";
    const files = { "a.in": TWO, "a.out": "7\n", "b.in": BAD, "b.out": "7\n", "c.in": TWO, "c.out": program };
    const here = await stage.newPrefix(files);
    await here.event("a.in");
    const { json } = await cli(["run", here.url, "--force", "--json"]);
    expect(json.map(({ status }) => status)).toEqual(["solved", "invalid", "disagrees"]);
    const texts = await Promise.all(["a.out", "a.err", "b.out", "c.out"].map(here.text));
    expect(texts).toEqual(["2\n", undefined, "7\n", program]);
  });
});

test.skipIf(noS3).each(["", "a compiler's warnings\n".repeat(9)])("someone else's .err is left alone", async (text) => {
  const here = await stage.newPrefix({ "a.err": text });
  expect(await here.upload("a.in", ONE)).toMatchObject({ status: "solved" });
  const error = { code: "name-taken", message: expect.stringMatching(/a\.err is taken.*a\.in:3:2/) };
  expect(await here.upload("a.in", BAD)).toMatchObject({ status: "failed", error });
  expect([await here.text("a.err"), await here.text("a.out")]).toEqual([text, undefined]);
});

describe.skipIf(noS3)("inputs that share a result's name", () => {
  test.each([
    ["a.in", ONE, "a.in.gz", gzipSync(TWO), "a.out"],
    ["a.IN", BAD, "a.in", TWO, "a.out"],
    ["a.txt.in", ONE, "a.txt", TWO, "a.txt.out"],
  ])("%s keeps it until it is gone", async (first, content, second, secondContent, result) => {
    const here = await stage.newPrefix();
    const kept = await here.upload(first, content);
    const error = { code: "name-taken", message: expect.stringContaining(first) };
    expect(await here.upload(second, secondContent)).toEqual({ input: second, status: "failed", error });
    expect(await here.keys()).toEqual([first, second, kept.result].sort());
    await here.remove(first);
    expect(await here.event(second)).toMatchObject({ status: "solved", result });
    expect([await here.keys(), await here.text(result)]).toEqual([[second, result].sort(), "2\n"]);
  });

  test("within one event, the first record keeps it", async () => {
    const here = await stage.newPrefix({ "a.in": ONE, "a.IN": TWO });
    expect(await here.notify(["a.in", "a.IN"])).toMatchObject([{ status: "solved" }, { status: "failed" }]);
  });
});

describe.skipIf(noS3)("an input of more than 20 GB", () => {
  test("is refused without a read, and the command line tries it again", async () => {
    const here = await stage.newPrefix({ "a.in": TWO });
    const end = here.inject("HEAD", "a.in", async ({ forward, response }) => {
      const { headers } = (await forward()).resume();
      response.writeHead(200, { ...headers, "content-length": 20e9 + 1 }).end();
    });
    const error = { code: "too-large", message: expect.stringMatching(/20 GB.*command line/) };
    expect(await here.event("a.in")).toMatchObject({ status: "invalid", error });
    expect(here.requests()).toEqual({ HEAD: 7, PUT: 1 });
    end();
    expect(await here.event("a.in")).toMatchObject({ status: "invalid", error });
    expect((await cli(["run", here.url, "--json"])).json).toMatchObject([{ status: "solved" }]);
    expect(await here.event("a.in")).toMatchObject({ status: "current" });
    expect(await here.keys()).toEqual(["a.in", "a.out"]);
  });
});
