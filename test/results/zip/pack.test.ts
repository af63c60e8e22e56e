import { expect, test, vi } from "vitest";
import { bytesOf, collect } from "../../../lib/io/streams/bytes.ts";
import { pack } from "../../../lib/results/zip/pack.ts";
import { unzipped } from "../../support/zip.ts";

test("equal answers give an equal zip, at any time", async () => {
  const packed = () => collect(pack(Object.entries({ "1.out": Buffer.from("1\n"), "2.out": bytesOf("2\n") })));
  const first = await packed();
  vi.setSystemTime(Date.now() + 1e9);
  const second = await packed().finally(() => vi.useRealTimers());
  expect(second).toEqual(first);
  expect(await unzipped(first)).toEqual({ "1.out": "1\n", "2.out": "2\n" });
});

test("an error in a member's stream is passed on as it is", async () => {
  const bug = new TypeError("a bug");
  async function* failing() {
    yield Buffer.from("1\n");
    throw bug;
  }
  await expect(collect(pack([["1.out", failing()]]))).rejects.toBe(bug);
});
