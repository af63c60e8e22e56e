// A server that stops talking. The handler runs in process, so that it can be given a shorter time-out.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { uploadHandler } from "../../functions/on-upload/handler.ts";
import { connect, SILENCE_MS, sharedConnection, TRIES } from "../../lib/store/s3/client.ts";
import { s3Store } from "../../lib/store/s3/s3-store.ts";
import { newClock } from "../support/clock.ts";
import { objectCreated } from "../support/events.ts";
import { ONE, TWO, useHandlers } from "../support/handlers.ts";
import { faults } from "../support/proxy.ts";
import { noS3 } from "../support/s3.ts";

const stage = useHandlers();

/** Sends the event for a.in to a handler with this connection. */
function eventOver(connection, here, clock) {
  const handler = uploadHandler((name, signal) => s3Store(name, signal, connection));
  return handler(objectCreated(stage.bucket.name, here.key("a.in")), clock);
}

test("the functions give up a silent request within 30 seconds", () => {
  expect(sharedConnection().silenceMs).toBe(SILENCE_MS);
  // From 6,000 ms on, the SDK adds 3 seconds to each try.
  expect(SILENCE_MS).toBeLessThan(6000);
  expect(TRIES * SILENCE_MS).toBeLessThan(30_000);
});

describe.skipIf(noS3).concurrent.each([
  ["stalledHeaders", "HEAD", "a.in"],
  ["stalledHeaders", "GET", "a.in"],
  ["stalledHeaders", "PUT", "a.out"],
  ["stalledBody", "GET", "a.in"],
])("%s on %s", (fault, action, name) => {
  test("is tried three times, keeps the last result while it lasts, and is retried if it passes", async () => {
    const here = await stage.newPrefix();
    await here.upload("a.in", ONE);
    await here.put("a.in", TWO);
    const connection = connect(1500);
    const stall = vi.fn(faults[fault]);
    const end = here.inject(action, name, stall);
    await expect(eventOver(connection, here)).rejects.toThrow("1 of 1 failed");
    expect(here.logged().at(-1)).toMatchObject({ status: "failed", error: { code: "outage" } });
    expect(stall).toHaveBeenCalledTimes(3);
    expect([await here.text("a.out"), await here.text("a.err")]).toEqual(["1\n", undefined]);

    end();
    here.inject(action, name, stall, 1);
    expect((await eventOver(connection, here)).outcomes).toMatchObject([{ status: "solved" }]);
    expect(stall).toHaveBeenCalledTimes(4);
    expect(await here.text("a.out")).toBe("2\n");
  });
});

describe.skipIf(noS3)("a silent CompleteMultipartUpload", () => {
  const CASES = 900_000;
  const MANY = `${CASES}\n${"3 3\n###\n#@#\n###\n".repeat(CASES)}`;

  test("is waited for beyond the time-out of other requests", async () => {
    const here = await stage.newPrefix({ "a.in": MANY });
    // As S3 does it: the status comes at once, and the body when the parts are joined.
    here.inject("COMPLETE", "a.out", async ({ forward, response }) => {
      response.writeHead(200).write(" ");
      await sleep(500);
      (await forward()).pipe(response);
    });
    // The other requests get a long time-out, which a busy machine does not reach.
    const patientClient = vi.fn(connect(50).patientClient);
    const { outcomes } = await eventOver({ ...connect(60_000), patientClient }, here);
    expect(outcomes).toMatchObject([{ status: "solved", cases: CASES }]);
    // The second is the copy that adds the digest.
    expect([here.requests().COMPLETE, patientClient.mock.calls.length]).toEqual([1, 2]);
  });

  test("still ends at the deadline", async () => {
    const [here, clock] = [await stage.newPrefix({ "a.in": MANY }), newClock()];
    here.inject("COMPLETE", "a.out", ({ response }) => response.writeHead(200).write(" ", clock.runOut));
    await expect(here.event("a.in", clock)).rejects.toThrow("out of time");
    expect(here.requests()).toMatchObject({ COMPLETE: 1, ABORT: 1 });
  });
});
