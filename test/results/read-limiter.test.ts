import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { answer } from "../../lib/results/answer.ts";
import { newReadLimiter } from "../../lib/results/solving/read-limiter.ts";
import { newMemory } from "../support/memory-store.ts";

const MIB = 2 ** 20;

/** For each size, the indices of those that were being read when it started. */
async function companyOf(sizes) {
  const [limiter, reading] = [newReadLimiter(), new Set()];
  const read = async (index) => {
    const company = [...reading];
    reading.add(index);
    await nextTurn();
    reading.delete(index);
    return company;
  };
  return Promise.all(sizes.map((size, index) => limiter(size, () => read(index))));
}

test("a large input is read alone, and later small ones do not overtake it", async () => {
  expect(await companyOf([0, 10, 8 * MIB, 1e10, 10, 10])).toEqual([[], [0], [], [], [], [4]]);
});

test.each([
  [10, 16],
  [MIB, 8],
  [3 * MIB, 2],
])("inputs of %i bytes are read %i at once", async (size, atOnce) => {
  const company = await companyOf(Array(40).fill(size));
  expect(Math.max(...company.map((others) => others.length + 1))).toBe(atOnce);
});

test("a read that fails gives up its turn", async () => {
  const limiter = newReadLimiter();
  await expect(limiter(1e10, () => Promise.reject(new Error("cut")))).rejects.toThrow("cut");
  expect(await limiter(1e10, async () => "read")).toBe("read");
});

test("an input waits for a turn only if it has to read", async () => {
  const [memory, limiter] = [newMemory({ "a.in": "1\n1 1\n@\n", "b.in": "1\n1 1\n@\n" }), newReadLimiter()];
  await answer(memory.store(), "a.in");
  const { waiting } = await limiter(1e10, async () => {
    const waiting = answer(memory.store(), "b.in", { limiter });
    expect(await answer(memory.store(), "a.in", { limiter })).toMatchObject({ status: "current" });
    await nextTurn();
    expect(memory.text("b.out")).toBeUndefined();
    return { waiting };
  });
  expect(await waiting).toMatchObject({ status: "solved" });
});
