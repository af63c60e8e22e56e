import { join } from "node:path";
import { CompleteMultipartUploadCommand, CreateMultipartUploadCommand, UploadPartCommand } from "@aws-sdk/client-s3";
import { beforeAll, describe, expect, test } from "vitest";
import { cli, ROOT } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { captureLog } from "../support/log.ts";
import { newBucket, noS3, s3 } from "../support/s3.ts";
import { unzipped, zipOf } from "../support/zip.ts";
import { runIn, startIn, until } from "./drive.ts";
import { BAD, ONE, README, statuses, TWO } from "./samples.ts";

captureLog();
process.env.POWERTOOLS_METRICS_DISABLED = "true";

/** A local folder, and a bucket whose deployed function answers only when the test lets it. */
async function scene(files) {
  const [folder, bucket] = [newFolder(files), await newBucket()];
  const { handler } = await import(join(ROOT, "dist/functions/on-upload/index.mjs"));
  const answer = (key) => handler({ detail: { bucket: { name: bucket.name }, object: { key } } });
  const start = (...args) => startIn(folder, ["submit", ...args, `${bucket.url}/up`, "--json"]);
  const uploaded = (name) => until(async () => (await bucket.bytes(`up/${name}`))?.equals(folder.bytes(name)));
  async function submit(...names) {
    const { done } = start(...names);
    for (const name of names) await uploaded(name).then(() => answer(`up/${name}`));
    return done;
  }
  return { folder, bucket, answer, start, uploaded, submit };
}

describe.skipIf(noS3)("submit", () => {
  // A new SeaweedFS holds back its second write for longer than the commands wait here.
  beforeAll(async () => {
    for (const bucket of [await newBucket(), await newBucket()]) await bucket.put("first", ONE);
  }, 60_000);

  test("saves the function's answers, errors and zips next to each file, as results of ours", async () => {
    const zips = { "s.zip": zipOf({ "1.in": TWO }), "t.zip": zipOf({ "1.in": TWO, "1.ans": "9" }) };
    const { folder, bucket, submit } = await scene({ "a +%.in": ONE, "b.in": BAD, ...zips });
    const run = await submit("a +%.in", "b.in", "s.zip", "t.zip");
    expect(statuses(run)).toEqual({ "a +%.in": "solved", "b.in": "invalid", "s.zip": "solved", "t.zip": "disagrees" });
    expect(run).toMatchObject({ status: 1, json: { 1: { error: { code: "bad-cell", line: 3, column: 3 } } } });
    expect(folder.text("a +%.out")).toBe("1\n");
    expect(folder.text("b.err")).toBe(await bucket.text("up/b.err"));
    expect(await unzipped(folder.bytes("s.out.zip"))).toEqual({ "1.out": "2\n" });
    expect(statuses(await runIn(folder))).toMatchObject({ "a +%.in": "current", "s.zip": "current" });
  });

  test("never takes the result of an earlier upload, and says where to look when it times out", async () => {
    const { folder, bucket, start, submit } = await scene({ "a.in": BAD });
    await submit("a.in");
    folder.put("a.in", ONE);
    await submit("a.in");
    expect(folder.keys()).toEqual(["a.in", "a.out"]);

    folder.put("a.in", TWO);
    const { status, json } = await start("a.in", "--timeout", "0.3").done;
    expect([status, json[0].status]).toEqual([3, "failed"]);
    for (const words of ["after 0.3 s", `${bucket.url}/up/a.out`, `${bucket.url}/up/a.err`, "failure queue"]) {
      expect(json[0].error.message).toContain(words);
    }
    expect([folder.keys(), folder.text("a.out")]).toEqual([["a.in", "a.out"], "1\n"]);
    await submit("a.in");
    expect(folder.text("a.out")).toBe("2\n");
  });

  test("never takes the result of a later upload", async () => {
    const { folder, bucket, answer, start, uploaded } = await scene({ "a.in": ONE });
    const { done } = start("a.in");
    await uploaded("a.in");
    await bucket.put("up/a.in", TWO);
    await answer("up/a.in");
    expect(await done).toMatchObject({ status: 3, stdout: expect.stringContaining("was replaced") });
    expect(folder.keys()).toEqual(["a.in"]);
  });

  test("uploads again a file that is edited during the wait", async () => {
    const { folder, answer, start, uploaded } = await scene({ "a.in": ONE });
    const { done } = start("a.in");
    await uploaded("a.in");
    folder.put("a.in", TWO);
    await answer("up/a.in");
    await uploaded("a.in");
    await answer("up/a.in");
    expect([(await done).status, folder.text("a.out")]).toEqual([0, "2\n"]);
  });

  test("compares someone else's local answers, and leaves them", async () => {
    const zips = { "s.zip": zipOf({ "1.in": ONE }), "s.out.zip": zipOf({ "1.out": "9" }) };
    const { folder, submit } = await scene({ "a.in": ONE, "a.out": "1", "b.in": ONE, "b.out": "9", ...zips });
    expect(statuses(await submit("a.in", "b.in", "s.zip"))).toEqual({
      "a.in": "agrees",
      "b.in": "disagrees",
      "s.zip": "disagrees",
    });
    expect([folder.text("a.out"), folder.text("b.out")]).toEqual(["1", "9"]);
    expect(folder.text("b.err")).toContain("the answer is 1, but b.out says 9");
  });

  test("compares a local N.ans, and saves the answers all the same", async () => {
    const { folder, submit } = await scene({ "a.in": ONE, "a.ans": "1", "b.in": ONE, "b.ans": "9" });
    expect(statuses(await submit("a.in", "b.in"))).toEqual({ "a.in": "solved", "b.in": "disagrees" });
    expect(folder.keys()).toEqual(["a.ans", "a.in", "a.out", "b.ans", "b.in", "b.out"]);
  });

  test("says at once that someone else's answers hold the name in the bucket", async () => {
    const { bucket, start } = await scene({ "a.in": ONE });
    await bucket.put("up/a.out", "1\n");
    const { status, json } = await start("a.in", "--timeout", "1000").done;
    expect([status, json[0].error.code]).toEqual([3, "name-taken"]);
    expect(json[0].error.message).toContain(`${bucket.url}/up/a.out`);
    expect(await bucket.keys()).toEqual(["up/a.out"]);
  });

  test("blames a timeout on someone else's .err that holds the name", async () => {
    const { bucket, start } = await scene({ "a.in": BAD });
    await bucket.put("up/a.err", "log");
    expect((await start("a.in", "--timeout", "0.1").done).json[0].error.message).toContain("a.err is taken");
  });

  test("does not wait for files that the function would skip", async () => {
    const { bucket, start } = await scene({ "README.txt": README, "docs.zip": zipOf({ "README.txt": README }) });
    const run = await start("README.txt", "docs.zip", "--timeout", "1000").done;
    expect([run.status, statuses(run)]).toEqual([0, { "README.txt": "skipped", "docs.zip": "skipped" }]);
    expect(await bucket.keys()).toEqual([]);
  });

  test("puts a folder's inputs and N.ans at their relative paths, and nothing else", async () => {
    const inputs = { "set/a.in": ONE, "set/x/a.in": TWO, "set/x/a.ans": "2", "set/in/1.txt": ONE };
    const others = { "set/a.out": "1", "set/b.err": "log", "set/.c.in": ONE, "set/.git/d.in": ONE, "set/e.ans": "1" };
    const answersElsewhere = { "set/out/1.txt": "9", "set/data/invalid_input/1.in": BAD };
    const { folder, bucket, answer, start } = await scene({ ...inputs, ...others, ...answersElsewhere });
    await bucket.put("up/theirs.in", TWO);
    const { done } = start("set");
    for (const key of ["up/a.in", "up/x/a.in", "up/in/1.txt"])
      await until(() => bucket.bytes(key)).then(() => answer(key));
    const run = await done;
    expect(statuses(run)).toEqual({
      "set/a.in": "agrees",
      "set/in/1.txt": "disagrees",
      "set/x/a.in": "solved",
    });
    expect(run.stderr).toContain("1 disagrees");
    expect(folder.text("set/x/a.out")).toBe("2\n");
    const keys = ["a.in", "a.out", "in/1.txt", "in/1.txt.out", "theirs.in", "x/a.ans", "x/a.in", "x/a.out"];
    expect(await bucket.keys()).toEqual(keys.map((name) => `up/${name}`));
  });

  test("uploads a folder's input again if the bucket got it in parts", async () => {
    const { bucket, answer, start } = await scene({ "a.in": ONE });
    const object = { Bucket: bucket.name, Key: "up/a.in" };
    const { UploadId } = await s3.send(new CreateMultipartUploadCommand(object));
    const { ETag } = await s3.send(new UploadPartCommand({ ...object, UploadId, PartNumber: 1, Body: ONE }));
    const MultipartUpload = { Parts: [{ ETag, PartNumber: 1 }] };
    await s3.send(new CompleteMultipartUploadCommand({ ...object, UploadId, MultipartUpload }));
    await answer("up/a.in");
    // The result is stamped with the old ETag, so it does not answer the new upload.
    expect((await start(".", "--timeout", "0.1").done).json[0].error.message).toContain("no result after");
  });

  test("uploads again a file that is edited after its result came, while another one waits", async () => {
    const { folder, answer, start, uploaded } = await scene({ "a.in": ONE, "b.in": TWO });
    const { done } = start("a.in", "b.in", "--timeout", "1000");
    await uploaded("a.in").then(() => answer("up/a.in"));
    await until(() => folder.text("a.out"));
    folder.put("a.in", TWO);
    for (const name of ["b.in", "a.in"]) await uploaded(name).then(() => answer(`up/${name}`));
    const run = await done;
    expect([run.status, run.json.length, folder.text("a.out")]).toEqual([0, 2, "2\n"]);
  });

  test("compares again an N.out that is edited while another input waits", async () => {
    const { folder, answer, start, uploaded } = await scene({ "a.in": ONE, "b.in": TWO });
    const { done } = start("a.in", "b.in", "--timeout", "1000");
    await uploaded("a.in").then(() => answer("up/a.in"));
    await until(() => folder.text("a.out"));
    folder.put("a.out", "9");
    await uploaded("b.in").then(() => answer("up/b.in"));
    expect(statuses(await done)).toEqual({ "a.in": "disagrees", "b.in": "solved" });
  });

  test("compares an N.ans that only the bucket has", async () => {
    const { bucket, submit } = await scene({ "a.in": ONE });
    await bucket.put("up/a.ans", "9");
    const { status, json } = await submit("a.in");
    expect([status, json[0].error.message]).toEqual([1, `the answer is 1, but ${bucket.url}/up/a.ans says 9`]);
  });

  test("ends its wait at Ctrl-C", async () => {
    const { folder, start, uploaded } = await scene({ "a.in": ONE });
    const { child, done } = start("a.in", "--timeout", "1000");
    await uploaded("a.in");
    child.kill("SIGINT");
    expect([(await done).status, folder.keys()]).toEqual([130, ["a.in"]]);
  });
});

test.for([
  [["a.in"], "then s3://bucket/prefix"],
  [["s3://bucket"], "one or more files"],
  [["gone.in", "s3://bucket"], "no such file"],
  [["/dev/null", "s3://bucket"], "neither a file nor a folder"],
  [["a.in", "x", "s3://bucket"], "x/a.in would replace a.in"],
  [["a.dat", "s3://bucket"], "only answers"],
  [["a.in", "s3://bucket", "--delete"], "mirrors only folders"],
  [["a.in", "x/a.in", "s3://bucket"], "two files are named a.in"],
  [["a.in", "s3://bucket", "--timeout", "soon"], "number of seconds"],
])("submit %j is wrong usage", async ([args, words]) => {
  const cwd = newFolder({ "a.in": ONE, "x/a.in": ONE, "a.dat": ONE }).root;
  expect(await cli(["submit", ...args], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});
