// @module-tag slow
import { expect, test } from "vitest";
import { inParallel } from "../../../lib/io/concurrency/parallel.ts";
import { answer } from "../../../lib/results/answer.ts";
import { checkTest } from "../../../lib/testset/check.ts";
import { openTests } from "../../../lib/testset/open-tests.ts";
import { scan } from "../../../lib/testset/scan.ts";
import { many } from "../../cli/samples.ts";
import { newMemory, targetOf } from "../../support/memory-store.ts";
import { zipOf } from "../../support/zip.ts";

// Stored and padded members make an archive larger than all that the reader keeps in memory, at little cost.
const PAIRS = 800;
const padded = (text, bytes) => text.padEnd(bytes);
const timeOf = (index) => 2 + (index % 7);
// Rows of wall pad an input, because the parser reads them many times as fast as blanks.
const wall = `${"#".repeat(99)}\n`;
const corridor = (time) => `1\n99 200\n${wall}${"@".padEnd(time, ".").padStart(99, "#")}\n${wall.repeat(198)}`;
const numbered = (member) => Array.from({ length: PAIRS }, (_, index) => member(index));
const inputs = numbered((index) => [`${index}.in`, corridor(timeOf(index))]);
const answers = (suffix, bytes, text = timeOf) =>
  numbered((index) => [`${index}.${suffix}`, padded(`${text(index)}`, bytes)]);
const shuffled = (members) => members.map((_, index) => members[(index * 617) % members.length]);
const stored = (members) => zipOf(members, { method: 0 });

/** Runs `check` and then `run` on set.zip, and counts what each reads. */
async function measured(zips) {
  const memory = newMemory(zips);
  const plain = memory.store();
  const size = Object.values(zips).reduce((sum, zip) => sum + zip.length, 0);
  let cost = { requests: 0, share: 0 };
  async function stat(key) {
    const entry = await plain.stat(key);
    function read(range) {
      cost.requests++;
      cost.share += (range ? range.end - range.start : entry.size) / size;
      return entry.read(range);
    }
    return entry && { ...entry, read };
  }
  const store = { ...plain, stat, statResult: stat };
  const tests = openTests(await scan([targetOf(store)]));
  const verdicts = [];
  for await (const verdict of inParallel(tests, 8, (each) => checkTest(each))) verdicts.push(verdict);
  const costs = [cost];
  cost = { requests: 0, share: 0 };
  costs.push(cost);
  return { verdicts, outcome: await answer(store, "set.zip"), costs, memory };
}

function expectCheap(costs, maxShare) {
  for (const { share, requests } of costs) {
    expect(share).toBeLessThanOrEqual(maxShare);
    expect(requests).toBeLessThan(50);
  }
}

test.for([
  ["in pairs", () => answers("ans", 9000).flatMap((member, index) => [member, inputs[index]]), 1.1],
  ["after all inputs, in another order", () => [...inputs, ...shuffled(answers("ans", 9000))], 1.1],
  ["shuffled", () => shuffled([...inputs, ...answers("ans", 30_000)]), 2.1],
])("a zip whose answers lie %s is read in few requests", async ([, members, maxShare]) => {
  const { verdicts, outcome, costs, memory } = await measured({ "set.zip": stored(members()) });
  expect(verdicts.map(({ status }) => status)).toEqual(numbered(() => "agrees"));
  expect(outcome).toMatchObject({ status: "solved", cases: PAIRS });
  expect(memory.keys()).toContain("set.out.zip");
  expectCheap(costs, maxShare);
});

test("large members are streamed, and read once", async () => {
  const large = Array.from({ length: 8 }, (_, index) => [`${index}.in`, many(900_000)]);
  const { outcome, costs } = await measured({ "set.zip": stored(large) });
  expect(outcome.status).toBe("solved");
  expectCheap(costs, 1.1);
});

test("answers that are all wrong cost no more", async () => {
  const zip = stored(shuffled([...inputs, ...answers("ans", 30_000, () => 99)]));
  const { verdicts, outcome, costs } = await measured({ "set.zip": zip });
  expect(verdicts.map(({ status }) => status)).toEqual(numbered(() => "disagrees"));
  expect(outcome.status).toBe("disagrees");
  expectCheap(costs, 2.1);
});

test("someone else's answers, in a zip of their own, take few requests and show each difference", async () => {
  const WRONG = { 797: "99", 798: "", 799: `${timeOf(799)} 1` };
  const theirs = answers("out", 50_000, (index) => WRONG[index] ?? timeOf(index));
  const { verdicts, costs, memory } = await measured({
    "set.zip": stored(shuffled(inputs)),
    "set.out.zip": stored(theirs),
  });
  const messages = [
    "the answer is 8, but set.out.zip/797.out says 99",
    "the answer is 2, but set.out.zip/798.out ends after 0 answers",
    'the input ends after 1 case, but set.out.zip/799.out goes on with "1"',
  ];
  expect(verdicts.flatMap(({ error }) => error?.message ?? []).sort()).toEqual(messages.toSorted());
  expect(
    memory
      .text("set.zip.err")
      .match(/(?<=case \d: ).*/g)
      .sort(),
  ).toEqual(messages.toSorted());
  expectCheap(costs, 1.1);
});

test("large answers, which are solved again to be written, stay within three times the size", async () => {
  const cases = 110_000;
  const [input, expected] = [`${cases}\n${"3 3\n###\n#@#\n###\n".repeat(cases)}`, "IMPOSSIBLE\n".repeat(cases)];
  const large = Array.from({ length: 16 }, (_, index) => [
    [`large-${index}.in`, input],
    [`large-${index}.ans`, expected],
  ]);
  const first = large.flat().map((member) => [...member, { method: 8 }]);
  const zip = stored([...first, ...shuffled([...inputs, ...answers("ans", 30_000)])]);
  const { outcome, costs } = await measured({ "set.zip": zip });
  expect(outcome).toMatchObject({ status: "solved", cases: 16 * cases + PAIRS });
  expectCheap(costs, 3);
});

test("answers that are too many to hold are read one by one, and not by whole blocks", async () => {
  const theirs = answers("out", 90_000, (index) => (index === 799 ? 99 : timeOf(index)));
  const { verdicts, costs } = await measured({ "set.zip": stored(shuffled(inputs)), "set.out.zip": stored(theirs) });
  expect(verdicts.filter(({ status }) => status !== "agrees")).toMatchObject([{ input: "set.zip/799.in" }]);
  for (const { share } of costs) expect(share).toBeLessThanOrEqual(1.1);
});
