import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { usePlaces } from "../support/places.ts";
import { noS3 } from "../support/s3.ts";
import { zipOf } from "../support/zip.ts";
import { runIn, snapshot, startIn } from "./drive.ts";
import { BAD, LFS_POINTER, ONE, README, statuses, TWO } from "./samples.ts";

const { places, bucket } = usePlaces();

describe.each(places)("in a %s", (_, newPlace) => {
  const ANSWERED = { "a.in": ONE };
  const REFUSED = { "a.in": BAD };
  test.each([
    ["current", 0, ANSWERED, {}, { result: "a.out" }],
    ["missing", 1, {}, ANSWERED, {}],
    ["stale", 1, ANSWERED, { "a.in": TWO }, { result: "a.out" }],
    ["stale", 1, REFUSED, ANSWERED, { result: "a.err" }],
    ["invalid", 1, REFUSED, {}, { result: "a.err", error: expect.objectContaining({ code: "bad-cell", line: 3 }) }],
    [
      "disagrees",
      1,
      { ...ANSWERED, "a.out": "7" },
      {},
      { result: "a.err", error: expect.objectContaining({ code: "mismatch", case: 1 }) },
    ],
    ["foreign", 0, {}, { ...ANSWERED, "a.out": "1" }, { result: "a.out" }],
    ["disagrees", 1, {}, { ...ANSWERED, "a.out": "7" }, { error: expect.objectContaining({ code: "mismatch" }) }],
    ["invalid", 1, {}, { ...REFUSED, "a.out": "7" }, { error: expect.objectContaining({ code: "bad-cell" }) }],
    ["disagrees", 1, ANSWERED, { "a.ans": "7" }, { result: "a.out", error: expect.objectContaining({ case: 1 }) }],
    ["missing", 1, {}, { ...ANSWERED, "a.ans": "7" }, {}],
  ])("%s exits %i, and changes nothing (%#)", async (status, exit, before, after, more) => {
    const place = await newPlace(before);
    await place.command("run");
    for (const [name, text] of Object.entries(after)) await (text ? place.put(name, text) : place.remove(name));
    const changes = place.changes();
    const { json, ...ending } = await place.command("status", "--all");
    expect(json).toEqual([{ input: "a.in", status, ...more }]);
    expect([ending.status, ending.stderr]).toEqual([exit, `1 input: 1 ${status}\n`]);
    expect(place.changes()).toEqual(changes);
  });

  test("an orphan is no failure, but a set without a test is", async () => {
    const place = await newPlace({ "a.in": ONE, "b.in": BAD, "c.in": ONE });
    await place.command("run");
    for (const name of ["a.in", "b.in"]) await place.remove(name);
    const json = [
      { input: "a.in", status: "orphan", result: "a.out" },
      { input: "b.in", status: "orphan", result: "b.err" },
    ];
    expect(await place.command("status")).toMatchObject({ status: 0, json });
    await place.remove("c.in");
    expect(await place.command("status")).toMatchObject({ status: 1, stderr: expect.stringContaining("no inputs") });
  });

  test("failed exits 3, and the others are still told", async () => {
    const place = await newPlace({ "a.in": ONE, "b.in": ONE });
    place.breakResult("a.out");
    const result = await place.command("status");
    expect([result.status, statuses(result)]).toEqual([3, { "a.in": "failed", "b.in": "missing" }]);
  });

  test("counts what is current without printing it, and takes --include", async () => {
    const place = await newPlace({ "a.in": ONE, "b.dat": ONE, "s.zip": zipOf({ "1.in": ONE }), "other.out": "1" });
    await place.command("run", "--include", "*.dat");
    await place.put("c.dat", ONE);
    expect(await place.command("status")).toMatchObject({ status: 0, json: [], stderr: "2 inputs: 2 current\n" });
    expect(await place.command("status", "--include", "*.dat")).toMatchObject({
      json: [{ input: "c.dat", status: "missing" }],
      stderr: "4 inputs: 3 current, 1 missing\n",
    });
  });

  test("leaves out exactly what run skips", async () => {
    const place = await newPlace({
      "README.txt": README,
      "answered.txt": README,
      "answered.txt.out": "1",
      "packed.txt.gz": gzipSync(README),
      "docs.zip": zipOf({ "README.txt": README }),
      "code.zip": zipOf({ "a.cpp": "" }),
      "grid.txt": ONE,
      "none.txt": "0\n",
      "cut.txt": "1\n3 3\n###\n",
      "prose.in": README,
      "set.zip": zipOf({ "README.txt": README, "1.txt": ONE }),
      "paired.zip": zipOf({ "1.txt": "", "1.txt.out": "1" }),
      "broken.zip": "PK",
    });
    const missing = Object.keys(statuses(await place.command("status")));
    const { json } = await place.command("run");
    expect(missing).toEqual(json.filter(({ status }) => status !== "skipped").map(({ input }) => input));
    expect(missing).toHaveLength(8);
  });

  test("a .txt that is a Git LFS pointer is missing, and then invalid", async () => {
    const zip = zipOf({ "1.in": ONE, "2.txt": LFS_POINTER });
    const place = await newPlace({ "a.txt": LFS_POINTER, "b.txt.gz": LFS_POINTER, "c.zip": zip });
    expect(Object.values(statuses(await place.command("status")))).toEqual(["missing", "missing", "missing"]);
    const refused = { status: "invalid", error: { message: expect.stringContaining("Git LFS pointer") } };
    for (const command of ["run", "status"]) {
      expect(await place.command(command)).toMatchObject({ status: 1, json: [refused, refused, refused] });
    }
    expect(await place.text("a.txt.err")).toContain("git lfs pull");
  });

  test("says why an input whose result's name is taken has none", async () => {
    const place = await newPlace({ "a.in": ONE });
    await place.command("run");
    await place.put("a.in.gz", gzipSync(ONE));
    const { json } = await place.command("status");
    expect(json).toMatchObject([{ input: "a.in.gz", status: "missing", error: { code: "name-taken" } }]);
  });
});

test.skipIf(noS3)("reads no input that its name shows to be test data", async () => {
  const place = await bucket({ "a.in": ONE, "b.in.gz": gzipSync(BAD) });
  await place.command("status");
  expect(place.requests()).not.toHaveProperty("GET");
});

test("leaves the temporary files of a killed run, and prints lines for people", async () => {
  const folder = newFolder({ "a.in": ONE, "b.in": ONE, "b.out": "1", ".fire-escape/draft-4194305-x-0": "1" });
  const before = snapshot(folder);
  const { stdout } = await cli(["status", "."], { cwd: folder.root });
  expect(stdout).toBe("missing    a.in\nforeign    b.in → b.out\n");
  expect(snapshot(folder)).toEqual(before);
});

test("tells orphans from results whose input lies far away in the listing", async () => {
  const between = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`a.j/${index}`, ""]));
  const folder = newFolder({ "a.in": ONE, "b.in": ONE, ...between });
  await cli(["run", folder.root]);
  folder.remove("b.in");
  const result = await cli(["status", ".", "--json", "--all"], { cwd: folder.root });
  expect(result.json.map(({ input, status }) => `${input} ${status}`)).toEqual(["a.in current", "b.in orphan"]);
});

describe("--wait", () => {
  test("reports as usual when the time is up, and says everything once", async () => {
    const cwd = newFolder({ "a.in": ONE, "data/invalid_input/b.in": BAD }).root;
    const [waited, usual] = await Promise.all([
      cli(["status", ".", "--wait", "0.2"], { cwd }),
      cli(["status", "."], { cwd }),
    ]);
    expect([waited.status, waited.stdout, waited.stderr]).toEqual([1, usual.stdout, usual.stderr]);
  });

  test("waits for the error file that a wrong N.out will get", async () => {
    const folder = newFolder({ "a.in": ONE, "a.out": "7" });
    const { done } = startIn(folder, ["status", ".", "--json", "--wait", "1000"]);
    // Long enough for a command that does not wait to have ended.
    await cli(["status", ".", "--wait", "0.3"], { cwd: folder.root });
    await runIn(folder);
    expect((await done).json).toMatchObject([{ status: "disagrees", result: "a.err" }]);
  });

  test("ends once nothing is missing or stale, although an input is invalid", async () => {
    const folder = newFolder({ "a.in": ONE });
    await runIn(folder);
    folder.put("a.in", TWO);
    folder.put("b.in", BAD);
    const { done } = startIn(folder, ["status", "b.in", "a.in", "--all", "--json", "--wait", "1000"]);
    for (const name of ["b.in", "a.in"]) await cli(["run", name], { cwd: folder.root });
    expect(statuses(await done)).toEqual({ "a.in": "current", "b.in": "invalid" });
  });
});
