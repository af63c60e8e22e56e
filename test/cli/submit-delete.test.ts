// `submit --delete` and `--dry-run`, against the built function.
import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { newFolder } from "../support/folder.ts";
import { useHandlers } from "../support/handlers.ts";
import { faults } from "../support/proxy.ts";
import { noS3 } from "../support/s3.ts";
import { zipOf } from "../support/zip.ts";
import { snapshot, startIn } from "./drive.ts";
import { BAD, ONE, README, TWO } from "./samples.ts";

const stage = useHandlers();

/** A folder, and a prefix whose objects have been answered. Each later upload of an input is answered too. */
async function scene(local, remote) {
  const [folder, here] = [newFolder(local), await stage.newPrefix(remote)];
  await here.notify(Object.keys(remote));
  for (const name of Object.keys(local)) {
    here.inject("PUT", name, (exchange) => faults.none(exchange).then(() => here.event(name)));
  }
  here.requests();
  async function submit(...flags) {
    const run = await startIn(folder, ["submit", ".", here.url, "--json", ...flags]).done;
    const statuses = Object.fromEntries(run.json.map(({ input, status }) => [input.replace(here.url, "s3:"), status]));
    return { ...run, statuses };
  }
  return { folder, here, submit };
}

describe.skipIf(noS3)("submit --delete", () => {
  const TESTS = { "b.in": TWO, "b.ans": "2", "x/c.txt": ONE, "d.in": BAD, "e.zip": zipOf({ "1.in": ONE }) };
  const OTHERS = {
    "notes.txt": README,
    "photos.zip": zipOf({ "a.jpg": "" }),
    "main.cpp": "",
    ".f.in": ONE,
    "g.out": "1",
  };
  const OUTCOMES = {
    "a.in": "current",
    ...Object.fromEntries(Object.keys(TESTS).map((name) => [`s3:${name}`, "deleted"])),
  };

  test("removes the tests that the folder lacks, with our results, and no other object", async () => {
    const { here, submit } = await scene({ "a.in": ONE }, { "a.in": ONE, ...TESTS, ...OTHERS });
    const { status, statuses } = await submit("--delete");
    expect([status, statuses]).toEqual([0, OUTCOMES]);
    expect(await here.keys()).toEqual(["a.in", "a.out", ...Object.keys(OTHERS)].sort());
  });

  test("with --dry-run tells the same, and changes nothing on either side", async () => {
    const { folder, here, submit } = await scene({ "a.in": ONE, "new.in": TWO }, { "a.in": ONE, ...TESTS, ...OTHERS });
    const before = snapshot(folder);
    const { status, statuses, stderr } = await submit("--delete", "--dry-run");
    expect([status, statuses]).toEqual([0, { ...OUTCOMES, "new.in": "solved" }]);
    expect(stderr.match(/would upload .*/g)).toEqual([`would upload ${here.url}new.in`]);
    expect(Object.keys(here.requests()).sort()).toEqual(["GET", "HEAD", "LIST"]);
    expect(snapshot(folder)).toEqual(before);
  });

  test.for([
    [[], ["a.in", "a.out", "b.out"]],
    [["--force"], ["a.in", "a.out"]],
  ])("with %j leaves %j of someone else's answers", async ([flags, keys]) => {
    const { here, submit } = await scene({ "a.in": ONE }, { "a.in": ONE, "b.in": TWO, "b.out": "2" });
    expect((await submit("--delete", ...flags)).status).toBe(0);
    expect(await here.keys()).toEqual(keys);
  });

  test("removes a leftover N.ans before its input is compared with it", async () => {
    const { here, submit } = await scene({ "a.in": TWO }, { "a.in": ONE, "a.ans": "1" });
    expect((await submit("--delete")).statuses).toEqual({ "s3:a.ans": "deleted", "a.in": "solved" });
    expect([await here.keys(), await here.text("a.out")]).toEqual([["a.in", "a.out"], "2\n"]);
  });

  test("lets a.in.gz take over from a.in, and is named where it would help", async () => {
    const { here, submit } = await scene({ "a.in.gz": TWO }, { "a.in": ONE });
    expect((await submit()).json[0].error).toMatchObject({
      code: "name-taken",
      message: expect.stringContaining("--delete"),
    });
    expect((await submit("--delete")).statuses).toEqual({ "s3:a.in": "deleted", "a.in.gz": "solved" });
    expect([await here.keys(), await here.text("a.out")]).toEqual([["a.in.gz", "a.out"], "2\n"]);
  });

  test("spares a version that is newer than the listing", async () => {
    const { here, submit } = await scene({ "a.in": ONE }, { "a.in": ONE, "b.in": ONE });
    here.inject(
      "HEAD",
      "b.out",
      faults.after(() => here.put("b.in", TWO)),
      1,
    );
    expect(await submit("--delete")).toMatchObject({ status: 3, statuses: { "s3:b.in": "failed" } });
    expect(await here.text("b.in")).toBe(TWO);
  });

  test.for([{}, { "README.txt": README }])("removes nothing for a folder that holds %j", async (files) => {
    const { here, submit } = await scene(files, { "a.in": ONE });
    const { status, stderr } = await submit("--delete");
    expect([status, stderr]).toEqual([
      1,
      expect.stringContaining("nothing was deleted, since the folders hold no input"),
    ]);
    expect(await here.keys()).toEqual(["a.in", "a.out"]);
  });

  test("does not take a linked or a left-out folder for lacking", async () => {
    const inputs = { "secret/1.in": ONE, "invalid_input/bad.in": BAD };
    const folder = newFolder(Object.fromEntries(Object.entries(inputs).map(([name, text]) => [`data/${name}`, text])));
    symlinkSync("secret", folder.path("data/sample"));
    const { here } = await scene({}, { ...inputs, "sample/1.in": ONE });
    const keys = await here.keys();
    expect((await startIn(folder, ["submit", "data", here.url, "--delete"]).done).status).toBe(0);
    expect(await here.keys()).toEqual(keys);
  });

  test("spares a note that has an outdated result, and removes a folder that has become a file", async () => {
    const { here, submit } = await scene({ "a.in": ONE, x: "" }, { "a.in": ONE, "notes.txt": BAD, "x/b.in": ONE });
    await here.put("notes.txt", README);
    expect((await submit("--delete")).statuses).toEqual({ "s3:x/b.in": "deleted", "a.in": "current" });
    expect(await here.text("notes.txt")).toBe(README);
  });

  test("does not take a dangling link or a file that is not downloaded for lacking", async () => {
    const remote = { "a.in": ONE, "b.in": ONE, "c.in": ONE, "disk/d.in": ONE };
    const { folder, here, submit } = await scene({ "a.in": ONE, ".c.in.icloud": "" }, remote);
    for (const name of ["b.in", "disk"]) symlinkSync("nowhere", folder.path(name));
    const keys = await here.keys();
    expect((await submit("--delete")).statuses).toEqual({ "a.in": "current" });
    expect(await here.keys()).toEqual(keys);
  });
});
