import pMap from "p-map";
import { describe, expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { usePlaces } from "../support/places.ts";
import { newBucket, noS3 } from "../support/s3.ts";
import { BAD, ONE, README, statuses, TWO } from "./samples.ts";

async function bucketOf(files) {
  const bucket = await newBucket();
  for (const [key, content] of Object.entries(files)) await bucket.put(key, content);
  return bucket;
}

describe.skipIf(noS3)("run on a bucket", () => {
  test("a prefix means prefix/, and never prefix2/", async () => {
    const others = { "t2/a.in": ONE, "t.in": ONE, "t/.old/a.in": ONE, "t/README.txt": README };
    const bucket = await bucketOf({ "t/a b+.in": ONE, "t/x/b.in": BAD, ...others });
    const first = await cli(["run", `${bucket.url}/t`, "--json"]);
    expect(first.status).toBe(1);
    expect(first.json).toContainEqual({
      input: `${bucket.url}/t/a b+.in`,
      status: "solved",
      result: `${bucket.url}/t/a b+.out`,
      cases: 1,
    });
    expect(await bucket.keys()).toEqual(
      [...Object.keys(others), "t/a b+.in", "t/a b+.out", "t/x/b.in", "t/x/b.err"].sort(),
    );
    const second = await cli(["run", `${bucket.url}/t/`, "--json"]);
    expect(Object.values(statuses(second)).sort()).toEqual(["current", "invalid", "skipped"]);
  });

  test("a single object is an input under any name, and its neighbours are not", async () => {
    const bucket = await bucketOf({ "01": ONE, "01.in": ONE });
    expect((await cli(["run", `${bucket.url}/01`, "--json"])).json).toMatchObject([{ input: `${bucket.url}/01` }]);
    expect(await bucket.text("01.out")).toBe("1\n");
  });

  test("overlapping targets give each input one outcome", async () => {
    const { url } = await bucketOf({ "t/a.in": ONE, "t/c.dat": ONE, "t/x/b.in": ONE });
    const { json } = await cli([
      "run",
      `${url}/t/x`,
      `${url}/t`,
      `${url}/t/`,
      `${url}/t/a.in`,
      `${url}/t/c.dat`,
      "--json",
    ]);
    expect(json.map(({ input }) => input.slice(url.length))).toEqual(["/t/a.in", "/t/x/b.in", "/t/c.dat"]);
  });

  test("--dry-run writes nothing, and a prefix without inputs says so", async () => {
    const bucket = await bucketOf({ "a.in": ONE, "none/notes.md": "" });
    const { status, json, stderr } = await cli([
      "run",
      `${bucket.url}/a.in`,
      `${bucket.url}/none`,
      "--dry-run",
      "--json",
    ]);
    expect([status, json[0].status]).toEqual([0, "solved"]);
    expect(stderr).toContain(`${bucket.url}/none: no inputs`);
    expect(await bucket.keys()).toEqual(["a.in", "none/notes.md"]);
  });

  test("a prefix under which there is no object is wrong usage, and starts no work", async () => {
    const bucket = await bucketOf({ "tests/a.in": ONE });
    for (const command of ["run", "status", "check"]) {
      const { status, stderr } = await cli([command, `${bucket.url}/tests`, `${bucket.url}/tset`]);
      expect([status, stderr]).toEqual([2, expect.stringContaining("/tset: no object has this name or lies under it")]);
    }
    expect(await bucket.keys()).toEqual(["tests/a.in"]);
  });

  test("an empty bucket is no wrong usage, but check and status find no test there", async () => {
    const { url } = await bucketOf({});
    const commands = [
      ["run", url],
      ["status", url],
      ["check", url],
      ["status", `${url}/later`, "--wait", "0.1"],
    ];
    const runs = await Promise.all(commands.map((args) => cli(args)));
    expect(runs.map(({ status }) => status)).toEqual([0, 1, 1, 1]);
  });

  test.for(["s3://never-made-for-run", "s3://never-made-for-run/a.in"])("%s is an outside fault", async (target) => {
    expect(await cli(["run", target])).toMatchObject({ status: 3, stderr: expect.stringContaining("NoSuchBucket") });
  });
});

describe.skipIf(noS3)("the listing", () => {
  const { bucket } = usePlaces();

  test.for(["run", "status"])("leaves %s one HEAD for a current input", async (command) => {
    const names = ["a.in", "b.IN", "c.txt", "d.in", "d/1.in", "e/1.in", "불 +.in"];
    const place = await bucket({ ...Object.fromEntries(names.map((name) => [name, ONE])), "d.ans": "1\n" });
    await place.command("run");
    place.requests();
    expect(await place.command(command)).toMatchObject({ status: 0, stderr: "7 inputs: 7 current\n" });
    expect(place.requests()).toEqual({ LIST: 1, HEAD: 7 });
  });

  test.for([
    ["another N.ans that agrees", { "a.in": ONE, "a.ans": "1" }, { HEAD: 8, GET: 3, PUT: 1 }, { HEAD: 2, GET: 2 }],
    ["an N.ans of equal ETag", { "a.in": ONE, "a.ans": "1\n" }, { HEAD: 8, GET: 1, PUT: 1 }, { HEAD: 1 }],
    ["a bad cell", { "a.in": BAD }, { HEAD: 7, GET: 1, PUT: 1 }, { HEAD: 3, GET: 1 }],
    ["someone else's N.out", { "a.in": ONE, "a.out": "1" }, { HEAD: 7, GET: 2 }, { HEAD: 7, GET: 2 }],
  ])("leaves an input with %s only these requests", async ([, files, ...runs]) => {
    const place = await bucket(files);
    for (const requests of runs) {
      await place.command("run");
      expect(place.requests()).toEqual({ LIST: 1, ...requests });
    }
  });

  test("hides nothing that lies on another page than its input", async () => {
    const place = await bucket({ "a.in": ONE, "a.in0.in": BAD, "b.in": ONE });
    await place.command("run");
    await place.put("a.ans", "7");
    await place.put("b.in", TWO);
    const between = Array.from({ length: 1000 }, (_, index) => `a.f${index}`);
    await pMap(between, (name) => place.put(name, ""), { concurrency: 16 });
    const expected = { "a.in": "disagrees", "a.in0.in": "invalid", "b.in": "solved" };
    expect(statuses(await place.command("run"))).toEqual(expected);
  });
});
