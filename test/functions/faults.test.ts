import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { cli } from "../support/cli.ts";
import { newClock } from "../support/clock.ts";
import { objectCreated } from "../support/events.ts";
import { BAD, ONE, TWO, useHandlers } from "../support/handlers.ts";
import { faults } from "../support/proxy.ts";
import { noS3 } from "../support/s3.ts";

const stage = useHandlers();
const FAULTS = {
  500: faults.status(500, "InternalError"),
  503: faults.status(503, "SlowDown"),
  403: faults.status(403, "AccessDenied"),
  "a reset": faults.reset,
  "a cut body": faults.cutBody,
  "a lost reply": faults.lostReply,
};
const pairs = (actions, names) => actions.flatMap((action) => names.map((name) => [name, action]));

/** a.in has answers, and has since been replaced. */
async function replacedBy(content) {
  const here = await stage.newPrefix();
  await here.upload("a.in", ONE);
  await here.put("a.in", content);
  here.requests();
  return here;
}

describe.skipIf(noS3)("events", () => {
  test("a duplicate or late event costs four requests and reads nothing", async () => {
    const here = await stage.newPrefix();
    await here.upload("a.in", ONE);
    // One HEAD more than on AWS: with an endpoint, a write looks at its key once more.
    expect(here.requests()).toEqual({ HEAD: 8, GET: 1, PUT: 1 });
    expect(await here.event("a.in")).toEqual({ input: "a.in", status: "current", result: "a.out" });
    expect(here.requests()).toEqual({ HEAD: 4 });
  });

  test("one for a refused input costs three, and a read of the error file", async () => {
    const here = await stage.newPrefix();
    await here.upload("a.in", BAD);
    expect(here.requests()).toEqual({ HEAD: 7, GET: 1, PUT: 1 });
    expect(await here.event("a.in")).toMatchObject({ status: "invalid", error: { code: "bad-cell", line: 3 } });
    expect(here.requests()).toEqual({ HEAD: 3, GET: 1 });
  });

  test("reversed events leave the answers to the last upload", async () => {
    const here = await stage.newPrefix();
    const events = [];
    for (const [sequencer, content] of [ONE, TWO].entries()) {
      const { ETag } = await here.put("a.in", content);
      const event = objectCreated(stage.bucket.name, here.key("a.in"));
      Object.assign(event.detail.object, { etag: ETag.slice(1, -1), size: content.length, sequencer: `0${sequencer}` });
      events.unshift(event);
    }
    for (const event of events) await stage.onUpload(event);
    expect(await here.text("a.out")).toBe("2\n");
  });

  test("an empty upload, the real one, a bad one and a good one each leave one result", async () => {
    const here = await stage.newPrefix();
    const steps = [
      ["", "a.err", "empty"],
      [ONE, "a.out", "1\n"],
      [BAD, "a.err", "bad-cell"],
      [TWO, "a.out", "2\n"],
    ];
    for (const [content, result, text] of steps) {
      await here.upload("a.in", content);
      expect(await here.keys()).toEqual(["a.in", result].sort());
      expect(await here.text(result)).toContain(text);
    }
  });

  test("several invocations on one key all succeed", async () => {
    const here = await replacedBy(BAD);
    const outcomes = await Promise.all(Array.from({ length: 8 }, () => here.event("a.in")));
    expect(outcomes.map(({ status }) => status)).toEqual(Array(8).fill("invalid"));
    expect(await here.keys()).toEqual(["a.err", "a.in"]);
  });
});

describe.skipIf(noS3)("an input that changes during the work", () => {
  const moments = {
    "before the read": (change) => ["GET", "a.in", faults.after(change)],
    "in mid-read": (change) => ["GET", "a.in", faults.halfway((reply, rest) => change().then(() => reply.end(rest)))],
    "in a read that breaks": (change) => [
      "GET",
      "a.in",
      faults.halfway((reply) => change().then(() => reply.destroy())),
    ],
    "before the write": (change) => ["PUT", "a.out", faults.after(change)],
  };

  test.each(Object.keys(moments))("replaced %s, it gets the new answers", async (moment) => {
    const here = await stage.newPrefix({ "a.in": TWO });
    here.inject(...moments[moment](() => here.put("a.in", TWO.replace("@.", "@#"))), 1);
    expect(await here.event("a.in")).toMatchObject({ status: "solved" });
    expect(await here.text("a.out")).toBe("IMPOSSIBLE\n");
  });

  test.each(Object.keys(moments))("deleted %s, it is gone and has no error file", async (moment) => {
    const here = await stage.newPrefix({ "a.in": TWO });
    here.inject(...moments[moment](() => here.remove("a.in")), 1);
    expect(await here.event("a.in")).toEqual({ input: "a.in", status: "gone" });
    expect(await here.text("a.err")).toBeUndefined();
  });

  test("a slow invocation mends newer answers that its condition took for the old ones", async () => {
    const here = await replacedBy(TWO);
    const overtake = () => here.upload("a.in", `${ONE}\n`);
    here.inject("PUT", "a.out", faults.after(overtake), 1);
    await here.event("a.in");
    expect(await here.text("a.out")).toBe("1\n");
  });

  test.each([
    ["PUT", TWO, "disagrees"],
    ["DELETE", BAD, "invalid"],
  ])("someone else's answers that arrive just before our %s stay", async (action, content, status) => {
    const here = await replacedBy(content);
    const arrive = () => here.put("a.out", "7\n");
    here.inject(action, "a.out", faults.after(arrive), 1);
    expect(await here.event("a.in")).toMatchObject({ status });
    expect(await here.text("a.out")).toBe("7\n");
  });
});

describe.skipIf(noS3)("faults", () => {
  const keyFor = (action) => (action === "GET" || action === "HEAD" ? "a.in" : "a.out");
  const curable = [...pairs(["HEAD", "GET", "PUT"], ["500", "503", "a reset", "a lost reply"]), ["a cut body", "GET"]];

  async function passes(name, action) {
    const here = await replacedBy(TWO);
    here.inject(action, keyFor(action), FAULTS[name], 2);
    expect(await here.event("a.in")).toMatchObject({ status: "solved", result: "a.out", cases: 1 });
    expect(await here.text("a.out")).toBe("2\n");
  }

  async function lasts(name, action) {
    const here = await replacedBy(TWO);
    const end = here.inject(action, keyFor(action), FAULTS[name]);
    await expect(here.event("a.in")).rejects.toThrow("1 of 1 failed");
    expect(here.logged().at(-1)).toMatchObject({ status: "failed", error: { code: "outage" } });
    expect([await here.text("a.out"), await here.text("a.err")]).toEqual(["1\n", undefined]);
    end();
    expect(await here.event("a.in")).toMatchObject({ status: "solved" });
  }

  // Side by side, since they mostly wait for the SDK's back-off.
  test.concurrent.each(curable)("%s on %s that passes is retried", passes);
  test.concurrent.each([...pairs(["HEAD", "GET", "PUT"], ["500", "503", "403", "a reset"]), ["a cut body", "GET"]])(
    "%s on %s that lasts fails, and keeps the last result",
    lasts,
  );

  test("an error file that cannot be written keeps the last answers", async () => {
    const here = await replacedBy(BAD);
    here.inject("PUT", "a.err", FAULTS[403]);
    await expect(here.event("a.in")).rejects.toThrow("access is denied");
    expect(await here.keys()).toEqual(["a.in", "a.out"]);
  });

  test("a removal that failed is made up for by the retry, without another write", async () => {
    const here = await replacedBy(BAD);
    here.inject("DELETE", "a.out", FAULTS[403], 1);
    await expect(here.event("a.in")).rejects.toThrow("could not remove");
    here.requests();
    expect(await here.event("a.in")).toMatchObject({ status: "invalid" });
    expect(here.requests()).toEqual({ HEAD: 7, GET: 2, DELETE: 1 });
    expect(await here.keys()).toEqual(["a.err", "a.in"]);
  });

  test.each([
    ["a gzip", "a.in.gz", { "a.in.gz": gzipSync(TWO) }],
    ["a text file", "a.txt", { "a.txt": TWO }],
    ["a zip", "a.zip", { "a.zip": Buffer.from("PK\x05\x06".padEnd(22, "\0")) }],
    ["someone else's answers", "a.out", { "a.in": TWO, "a.out": "2         \n" }],
  ])("a cut body is never taken for a fault of %s", async (_, cut, files) => {
    const here = await stage.newPrefix(files);
    here.inject("GET", cut, faults.cutBody);
    await expect(here.event(Object.keys(files)[0])).rejects.toThrow("could not read");
    expect(await here.keys()).toEqual(Object.keys(files));
  });

  test("the other records are done before the handler throws", async () => {
    const here = await stage.newPrefix({ "a.in": ONE, "b.in": TWO });
    here.inject("HEAD", "a.in", FAULTS[403]);
    await expect(here.notify(["a.in", "b.in"])).rejects.toThrow("1 of 2 failed");
    expect(await here.text("b.out")).toBe("2\n");
  });

  test("an archived object fails, and is not retried", async () => {
    const here = await replacedBy(TWO);
    here.inject("GET", "a.in", faults.status(403, "InvalidObjectState"));
    const error = { code: "archived", message: expect.stringContaining("restore it") };
    expect(await here.event("a.in")).toEqual({ input: "a.in", status: "failed", error });
    expect(here.requests()).toEqual({ HEAD: 3, GET: 1 });
  });

  test.each(["500", "a cut body"])("%s on a listing that passes is retried", async (name) => {
    const here = await stage.newPrefix({ "a.in": ONE });
    here.inject("LIST", "", FAULTS[name], 1);
    expect((await cli(["run", here.url, "--json"])).json).toMatchObject([{ status: "solved" }]);
  });

  test.each([403, 404])("%i on a listing is reported as that", async (status) => {
    const here = await stage.newPrefix({ "a.in": ONE });
    here.inject("LIST", "", faults.status(status, "Refused"));
    const error = { message: expect.stringMatching(`could not list .* answered ${status}`) };
    expect(await cli(["run", here.url, "--json"])).toMatchObject({ status: 3, json: [{ status: "failed", error }] });
  });
});

describe.skipIf(noS3)("answers of several parts", () => {
  const CASES = 900_000;
  const MANY = `${CASES}\n${"3 3\n###\n#@#\n###\n".repeat(CASES - 1)}1 1\n@\n`;
  const isWhole = async (here) => (await here.text("a.out")) === `${"IMPOSSIBLE\n".repeat(CASES - 1)}1\n`;

  test("arrive whole through passing faults, and are then current", async () => {
    const here = await replacedBy(MANY);
    here.inject("GET", "a.in", faults.cutBody, 2);
    for (const action of ["CREATE", "PART", "COMPLETE"]) here.inject(action, "a.out", FAULTS[500], 1);
    expect(await here.event("a.in")).toMatchObject({ status: "solved", cases: CASES });
    expect(here.requests()).toMatchObject({ CREATE: 2, PART: 3, COMPLETE: 2 });
    expect(await isWhole(here)).toBe(true);
    expect(await here.event("a.in")).toMatchObject({ status: "current" });
    expect(here.requests()).toEqual({ HEAD: 4 });
    expect(await here.unfinishedUploads()).toEqual([]);
  });

  test("leave no upload after a refusal at the very end", async () => {
    const here = await replacedBy(`${MANY}surplus\n`);
    expect(await here.event("a.in")).toMatchObject({ status: "invalid", error: { code: "bad-count" } });
    expect(here.requests()).toMatchObject({ PART: 1, ABORT: 1 });
    expect([await here.keys(), await here.unfinishedUploads()]).toEqual([["a.err", "a.in"], []]);
  });

  test("leave no upload where someone else's answers came first", async () => {
    const here = await stage.newPrefix({ "a.in": MANY });
    const arrive = () => here.put("a.out", "7\n");
    here.inject("COMPLETE", "a.out", faults.after(arrive), 1);
    expect(await here.event("a.in")).toMatchObject({ status: "disagrees" });
    expect([await here.text("a.out"), await here.unfinishedUploads()]).toEqual(["7\n", []]);
  });

  test.concurrent.each([
    ["503", "PART"],
    ["a reset", "PART"],
    ["403", "COMPLETE"],
  ])("leave no upload after %s on %s that lasts", async (name, action) => {
    const here = await replacedBy(MANY);
    here.inject(action, "a.out", FAULTS[name]);
    await expect(here.event("a.in")).rejects.toThrow("could not write");
    expect([await here.text("a.out"), await here.unfinishedUploads()]).toEqual(["1\n", []]);
  });

  test("leave no upload at the deadline", async () => {
    const here = await replacedBy(MANY);
    const clock = newClock();
    let during = [];
    here.inject("PART", "a.out", async () => {
      during = await here.unfinishedUploads();
      clock.runOut();
    });
    await expect(here.event("a.in", clock)).rejects.toThrow("out of time");
    expect([during, await here.unfinishedUploads()]).toEqual([["a.out"], []]);
    expect(await here.text("a.out")).toBe("1\n");
  });
});

test.skipIf(noS3)("hundreds of refusals leak no sockets", async () => {
  // Each is refused long before its body ends.
  const here = await stage.newPrefix({ "a.in": BAD.padEnd(2 ** 19, "#\n") });
  // Without its error file, the input is read again by each event.
  here.inject("PUT", "a.err", FAULTS[403]);
  const before = stage.proxy.sockets.size;
  for (let count = 0; count < 200; count++) await expect(here.event("a.in")).rejects.toThrow("could not write");
  expect(here.requests()).toMatchObject({ GET: 200 });
  await vi.waitFor(() => expect(stage.proxy.sockets.size).toBeLessThan(before + 5), 60_000);
});

test.skipIf(noS3)("a bug is logged with its stack, on-upload throws, and the last result stays", async () => {
  const here = await replacedBy(TWO);
  const bug = vi.spyOn(Uint8Array.prototype, "set").mockImplementation(function (source, offset) {
    if (Buffer.from(source).toString() === TWO) throw new TypeError("planted");
    for (let at = 0; at < source.length; at++) this[at + (offset ?? 0)] = source[at];
  });
  try {
    await expect(here.event("a.in")).rejects.toThrow('"code":"internal"');
    expect(await here.sweep(["a.in"])).toMatchObject({ totals: { failed: 1 } });
  } finally {
    bug.mockRestore();
  }
  const logged = { level: "ERROR", error: { code: "internal", stack: expect.stringMatching(/planted\n +at /) } };
  expect(here.logged().slice(-2)).toMatchObject([logged, logged]);
  expect([await here.keys(), await here.text("a.out")]).toEqual([["a.in", "a.out"], "1\n"]);
});
