import { describe, expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { newBucket, noS3 } from "../support/s3.ts";
import { BAD, ONE, README, statuses } from "./samples.ts";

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
    const bucket = await bucketOf({ "a.in": ONE });
    const { status, json, stderr } = await cli([
      "run",
      `${bucket.url}/a.in`,
      `${bucket.url}/none`,
      "--dry-run",
      "--json",
    ]);
    expect([status, json[0].status]).toEqual([0, "solved"]);
    expect(stderr).toContain(`${bucket.url}/none: no inputs`);
    expect(await bucket.keys()).toEqual(["a.in"]);
  });

  test.for(["s3://never-made-for-run", "s3://never-made-for-run/a.in"])("%s is an outside fault", async (target) => {
    expect(await cli(["run", target])).toMatchObject({ status: 3, stderr: expect.stringContaining("NoSuchBucket") });
  });
});
