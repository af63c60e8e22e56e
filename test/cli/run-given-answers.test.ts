import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { usePlaces } from "../support/places.ts";
import { faults } from "../support/proxy.ts";
import { noS3 } from "../support/s3.ts";
import { zipOf } from "../support/zip.ts";
import { BAD, many, ONE, ONE_TWO, statuses, TWO } from "./samples.ts";

const { places, bucket } = usePlaces();
const DISAGREES = {
  input: "1.in",
  status: "disagrees",
  result: "1.out",
  error: { code: "mismatch", case: 2, message: "the answer is 2, but 1.ans says 7" },
};

describe.each(places)("in a %s", (_, newPlace) => {
  test("a wrong N.ans disagrees on every run until it is corrected, and N.out is written", async () => {
    const place = await newPlace({ "1.in": ONE_TWO, "1.ans": "1\n7\n" });
    for (const flags of [["--dry-run"], [], [], ["--force"]]) {
      const { status, json } = await place.command("run", ...flags);
      expect({ status, json }).toMatchObject({ status: 1, json: [DISAGREES] });
      expect(json[0].error.fix).not.toContain("--force");
    }
    expect(await place.keys()).toEqual(["1.ans", "1.in", "1.out"]);
    expect([await place.text("1.out"), await place.text("1.ans")]).toEqual(["1\n2\n", "1\n7\n"]);
    await place.put("1.ans", "\ufeff1\r\n2");
    expect(await place.command("run")).toMatchObject({ status: 0, json: [{ status: "current" }] });
  });

  test("a result of ours that has become a test's answers is compared, and never pruned", async () => {
    const place = await newPlace({ "1.in": ONE });
    await place.command("run");
    await place.remove("1.in");
    await place.put("1.inp", TWO);
    expect(statuses(await place.command("run", "--prune"))).toEqual({ "1.inp": "disagrees" });
    expect(await place.keys()).toEqual(["1.inp", "1.out"]);
  });

  test("our result from before a rename to another letter case is an orphan, and no answers", async () => {
    const place = await newPlace({ "Big.in": ONE });
    await place.command("run");
    await place.remove("Big.in");
    await place.put("big.in", TWO);
    expect(statuses(await place.command("run", "--prune"))).toEqual({ "big.in": "solved", "Big.in": "pruned" });
  });

  test("a file that was answered as an input is compared as soon as it holds answers", async () => {
    const place = await newPlace({ "a_in.txt": ONE, "a_out.txt": TWO });
    expect((await place.command("run")).status).toBe(0);
    await place.put("a_out.txt", "9");
    expect(statuses(await place.command("run"))).toEqual({ "a_in.txt": "disagrees" });
  });

  test("N.ans is compared whoever wrote N.out, at any length, and only for a valid input", async () => {
    const long = 200_000;
    const place = await newPlace({
      ...{ "a.in": ONE, "a.out": "1", "a.ans": "7" },
      ...{ "b.in": ONE, "b.out": "1", "b.ans": "1\n" },
      ...{ "c.in": BAD, "c.ans": "7" },
      ...{ "D.IN": ONE, "D.ANS": "7" },
      ...{ "e.in": many(long), "e.ans": `${"1\n".repeat(long - 1)}7\n` },
      ...{ "f.in": ONE, "f.ans": "" },
    });
    for (const flags of [["--dry-run"], []]) {
      expect(statuses(await place.command("run", ...flags))).toEqual({
        "a.in": "disagrees",
        "b.in": "agrees",
        "c.in": "invalid",
        "D.IN": "disagrees",
        "e.in": "disagrees",
        "f.in": "disagrees",
      });
    }
    expect((await place.keys()).filter((key) => key.endsWith(".err"))).toEqual(["c.err"]);
  });

  test("a mismatch names --force exactly where that ends it, also from the stored error", async () => {
    const place = await newPlace({
      ...{ "text.in": ONE, "text.out": "7" },
      ...{ "program.in": ONE, "program.out": Buffer.from("7f454c4602010100000000", "hex") },
      ...{ "late.in": ONE, "late.out": `${"7\n".repeat(2 ** 20)}\0\0\0` },
      "inner.zip": zipOf({ "1.in": ONE, "1.out": "7" }),
      ...{ "outer.zip": zipOf({ "1.in": ONE }), "outer.out.zip": zipOf({ "1.out": "7" }) },
    });
    const inputsWhere = ({ json }, isIt) => json.filter(isIt).map(({ input }) => input);
    for (const run of [await place.command("run"), await place.command("run")]) {
      expect(inputsWhere(run, ({ status }) => status !== "disagrees")).toEqual([]);
      expect(inputsWhere(run, ({ error }) => error.fix?.includes("--force"))).toEqual(["text.in"]);
    }
    expect(await place.text("text.err")).toContain("--force");
    expect(inputsWhere(await place.command("run", "--force"), ({ status }) => status === "solved")).toEqual([
      "text.in",
    ]);
  });
});

test.skipIf(noS3)("both functions compare N.ans, with a current N.out and not by solving again", async () => {
  const place = await bucket({ "1.ans": "1\n7\n" });
  expect(await place.upload("1.in", ONE_TWO)).toMatchObject(DISAGREES);
  place.inject("GET", "1.in", faults.status(403, "AccessDenied"));
  expect(await place.event("1.in")).toMatchObject(DISAGREES);
  expect((await place.sweep(["1.ans", "1.in", "1.out"])).problems).toMatchObject([DISAGREES]);
  expect(await place.keys()).toEqual(["1.ans", "1.in", "1.out"]);
});

describe.each(["run", "status", "check"])("%s", (command) => {
  const exitOf = async (folder, target) => {
    await cli(["run", target], { cwd: folder.root });
    const { status, stderr } = await cli([command, target], { cwd: folder.root });
    return [status, /says 9/.test(stderr)];
  };

  test.for(["t/in/g/h", "t/in/g/h/1.txt"])("finds the answers to %s, far below in/", async (target) => {
    expect(await exitOf(newFolder({ "t/in/g/h/1.txt": ONE, "t/out/g/h/1.txt": "9" }), target)).toEqual([1, true]);
  });

  test.for(["in", "out"])("finds the answers if %s/ is a link to a folder beside it", async (name) => {
    const folderOf = (each) => (each === name ? "v2" : each);
    const folder = newFolder({ [`t/${folderOf("in")}/1.txt`]: ONE, [`t/${folderOf("out")}/1.txt`]: "9" });
    symlinkSync("v2", folder.path(`t/${name}`));
    expect(await exitOf(folder, "t")).toEqual([1, true]);
  });
});

test("inputs in out/ are answered, if only that folder is named", async () => {
  const cwd = newFolder({ "in/1.in": ONE, "out/1.in": ONE }).root;
  expect(statuses(await cli(["run", "out", "--json"], { cwd }))).toEqual({ "out/1.in": "solved" });
});
