// What on-upload does for an upload of N.out, N.ans or N.out.zip.
import { describe, expect, test } from "vitest";
import { BAD, ONE, TWO, useHandlers } from "../support/handlers.ts";
import { noS3 } from "../support/s3.ts";
import { zipOf } from "../support/zip.ts";

const stage = useHandlers();
const [NFC, NFD] = ["불", "불".normalize("NFD")];

describe.skipIf(noS3)("uploaded answers", () => {
  test.for([
    ["a.in", TWO, "a.out", "7", "2"],
    ["a.in", TWO, "a.ans", "7", "2"],
    ["A.IN", TWO, "A.ANS", "7", "2"],
    ["a.in.gz", TWO, "a.ans", "7", "2"],
    ["a.txt", TWO, "a.txt.out", "7", "2"],
    [`${NFC}.in`, TWO, `${NFD}.ans`, "7", "2"],
    ["s.zip", zipOf({ "1.in": TWO }), "s.out.zip", zipOf({ "1.out": "7" }), zipOf({ "1.out": "2" })],
  ])("after %s are compared at once, and again when corrected", async ([input, content, answers, wrong, right]) => {
    const here = await stage.newPrefix();
    expect(await here.upload(input, content)).toMatchObject({ status: "solved" });
    expect(await here.upload(answers, wrong)).toMatchObject({ input, status: "disagrees", error: { case: 1 } });
    const corrected = await here.upload(answers, right);
    expect([corrected.input, corrected.error]).toEqual([input, undefined]);
    expect((await here.keys()).filter((key) => key.endsWith(".err"))).toEqual([]);
  });

  test("that come in one event with their input are compared once", async () => {
    const here = await stage.newPrefix({ "a.in": TWO, "a.out": "2", "a.ans": "2\n" });
    here.requests();
    await here.notify(["a.in"]);
    const { GET } = here.requests();
    expect(await here.notify(["a.ans", "a.in", "a.out"])).toMatchObject([{ input: "a.in", status: "agrees" }]);
    expect(here.requests().GET).toBe(GET);
  });

  test("that a sync puts back over the new result get an error file", async () => {
    const here = await stage.newPrefix();
    for (const content of [ONE, TWO]) await here.upload("a.in", content);
    expect(await here.upload("a.out", "1\n")).toMatchObject({ status: "disagrees", result: "a.err" });
  });

  test.for([
    ["our own current result", { "a.in": ONE }, "a.out"],
    ["our own current zip", { "s.zip": zipOf({ "1.in": ONE }) }, "s.out.zip"],
    ["answers without an input", { "a.ans": "1", "ab.in": ONE }, "a.ans"],
    [
      "answers with many spellings, without an input",
      { [`${NFC}/${NFD}/${NFC}.out`]: "1" },
      `${NFC}/${NFD}/${NFC}.out`,
    ],
    ["answers that are gone", {}, "a.out"],
  ])("an event for %s only looks, at most four times, and says nothing", async ([, files, key]) => {
    const here = await stage.newPrefix(files);
    await here.notify(Object.keys(files));
    here.requests();
    const logged = here.logged();
    expect(await here.notify([key])).toEqual([]);
    const { HEAD = 0, LIST = 0, ...others } = here.requests();
    expect([others, here.logged()]).toEqual([{}, logged]);
    expect(HEAD + LIST).toBeLessThanOrEqual(4);
  });

  test("the events of our own writes end after one round", async () => {
    const files = { "a.in": ONE, "b.in": BAD, "c.in": TWO, "c.ans": "7", "d.in": TWO, "d.out": "7" };
    const here = await stage.newPrefix(files);
    await here.notify(Object.keys(files));
    const written = (await here.keys()).filter((key) => !(key in files));
    expect(written).toEqual(["a.out", "b.err", "c.out", "d.err"]);
    here.requests();
    expect(await here.notify(written)).toEqual([]);
    expect(Object.keys(here.requests())).toEqual(["HEAD"]);
  });
});
