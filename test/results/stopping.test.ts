// One read of a compressed file can hold thousands of cases, so a stop must not wait for the next read.
import { gzipSync } from "node:zlib";
import { afterEach, describe, expect, test, vi } from "vitest";
import { drain } from "../../lib/io/streams/bytes.ts";
import { AnswerQueue } from "../../lib/puzzle/solve/answer-queue.ts";
import { solveInput } from "../../lib/results/solving/solve-input.ts";
import { diskStore } from "../../lib/store/disk/disk-store.ts";
import { checkTest } from "../../lib/testset/check.ts";
import { newFolder } from "../support/folder.ts";
import { zipOf } from "../support/zip.ts";

const CASES = 400;
// Too large for the kernel's runs of small cases, so that each is seen to be solved.
const CASE = `300 300\n@${".".repeat(299)}\n${`${".".repeat(300)}\n`.repeat(299)}`;
const TEXT = `${CASES}\n${CASE.repeat(CASES)}`;
const GZIP = gzipSync(TEXT);

afterEach(() => vi.restoreAllMocks());

/** The file as an entry. Once its first case is solved, the next turn of the event loop aborts the signal. */
async function stoppedInput(name, bytes) {
  const controller = new AbortController();
  const solved = vi.spyOn(AnswerQueue.prototype, "building");
  solved.mockImplementationOnce(() => setImmediate(() => controller.abort("out of time")));
  const input = await diskStore({ signal: controller.signal }).stat(newFolder({ [name]: bytes }).path(name));
  return { input, solved };
}

describe("a stop is noticed between cases", () => {
  test.each([
    ["a gzip file", "a.in", () => GZIP],
    ["a zip with one member", "a.zip", () => zipOf({ "1.in": TEXT })],
    ["a zip with a gzip file", "a.zip", () => zipOf({ "1.in": GZIP })],
    ["a zip of small members", "a.zip", () => zipOf(Array.from({ length: CASES }, (_, at) => [`${at}.in`, CASE]))],
  ])("of %s", async (_, name, bytes) => {
    const { input, solved } = await stoppedInput(name, bytes());
    await expect(solveInput({ input, writeAnswers: drain })).rejects.toMatchObject({ code: "stopped" });
    expect(solved.mock.calls.length).toBeLessThan(CASES);
  });

  test("of a test that is checked", async () => {
    const { input, solved } = await stoppedInput("a.in", GZIP);
    const verdict = await checkTest({ name: "a.in", read: (use) => use(input, []) });
    expect(verdict).toMatchObject({ status: "failed", error: { code: "stopped" } });
    expect(solved.mock.calls.length).toBeLessThan(CASES);
  });
});
