import { beforeEach, expect, test, vi } from "vitest";
import { Poller } from "../../lib/io/concurrency/poller.ts";

// Time passes only in the poller's pauses.
const clock = vi.hoisted(() => ({ ms: 0 }));
vi.mock("node:timers/promises", () => ({
  async setTimeout(ms) {
    clock.ms += ms;
  },
}));
vi.spyOn(performance, "now").mockImplementation(() => clock.ms);
beforeEach(() => {
  clock.ms = 0;
});

/** Waits for results that come at these seconds. */
async function waitFor(seconds, timeout) {
  const poller = new Poller(timeout);
  let looks = 0;
  const lookFor = (second) => async () => {
    looks++;
    return clock.ms >= 1000 * second ? second : undefined;
  };
  const results = await Promise.all(seconds.map((second) => poller.wait(lookFor(second))));
  return { results, looks };
}

test("the timeout counts from the last result that came", async () => {
  expect((await waitFor([27, 9, 18, 38], 10)).results).toEqual([27, 9, 18, undefined]);
});

test("results that never come cost one timeout in all", async () => {
  const { results } = await waitFor(Array(100).fill(Number.POSITIVE_INFINITY), 10);
  expect([new Set(results), clock.ms]).toEqual([new Set([undefined]), 10_000]);
});

test("a result behind many that do not come still extends the time", async () => {
  const seconds = [...Array(500).fill(0.35), 0.1];
  expect((await waitFor(seconds, 0.2)).results).toEqual(seconds);
});

test("results that come in order take little more than one look each", async () => {
  const seconds = Array.from({ length: 1000 }, (_, index) => index / 100);
  const { results, looks } = await waitFor(seconds, 120);
  expect(results).toEqual(seconds);
  expect(looks).toBeLessThan(1250);
});

test("an error ends only its own wait", async () => {
  const poller = new Poller(1);
  const settled = await Promise.allSettled([poller.wait(() => Promise.reject("no")), poller.wait(async () => "yes")]);
  expect(settled).toMatchObject([{ reason: "no" }, { value: "yes" }]);
});
