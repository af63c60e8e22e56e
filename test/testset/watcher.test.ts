import { expect, test } from "vitest";
import { answer } from "../../lib/results/answer.ts";
import { prune } from "../../lib/results/prune.ts";
import { StoreError } from "../../lib/store/errors.ts";
import { outcomeOf } from "../../lib/testset/outcomes.ts";
import { scan } from "../../lib/testset/scan.ts";
import { Watcher } from "../../lib/testset/watcher.ts";
import { BAD, ONE, README, TWO } from "../cli/samples.ts";
import { newMemory, targetOf } from "../support/memory-store.ts";

const INTERVAL_MS = 5000;

/** `pass` moves the clock on by one interval. `stage.before` runs ahead of each store call. */
function newWatcher(files, options = {}) {
  const stage = { now: 0, calls: [], before() {} };
  const memory = newMemory(files, { now: () => stage.now });
  const store = memory.store(async (call, key, effect) => {
    stage.calls.push(key);
    await stage.before(call, key);
    return effect();
  });
  const work = {
    answerTest: (set, test, store) =>
      outcomeOf(set, test, (key, found) => answer(store, key, { ...found, dryRun: options.dryRun })),
    pruneResult: options.prune && (({ key }, store) => prune(store, key)),
    concurrency: 1,
  };
  const watcher = new Watcher(work, { intervalMs: INTERVAL_MS, now: () => stage.now });
  const scanNow = (list = memory.store().list) => scan([targetOf({ ...store, list })]);

  async function pass(set = scanNow(), isBusy = () => false) {
    stage.now += INTERVAL_MS;
    stage.calls = [];
    const lines = [];
    for await (const { status, input } of watcher.pass(await set, isBusy)) lines.push(`${status} ${input}`);
    return lines;
  }
  /** All that is printed in two passes, after which the watcher must be at rest. */
  async function settle() {
    const lines = [...(await pass()), ...(await pass())];
    expect([await pass(), stage.calls]).toEqual([[], []]);
    return lines;
  }
  return { stage, memory, scanNow, pass, settle };
}

test.for([false, true])("each kind of input is reported once, and then left alone (dry run: %s)", async (dryRun) => {
  const { settle } = newWatcher(
    { "a.in": ONE, "b.in": BAD, "c.in": ONE, "c.out": "1", "d.in": ONE, "d.ans": "7", "e.txt": README, ".f.in": ONE },
    { dryRun },
  );
  expect(await settle()).toEqual(["solved a.in", "invalid b.in", "agrees c.in", "disagrees d.in", "skipped e.txt"]);
});

test("a change of the input, its results or its N.ans selects that input alone", async () => {
  const { stage, memory, pass, settle } = newWatcher({ "예제.in": ONE, "other.in": ONE });
  await settle();
  stage.before = (_, key) => expect(key).not.toContain("other");
  for (const [change, status] of [
    [() => memory.put("예제.in", TWO), "solved"],
    [() => memory.remove("예제.out"), "solved"],
    [() => memory.put("예제.ans".normalize("NFD"), "7"), "disagrees"],
    [() => memory.put("예제.ans".normalize("NFD"), "2"), "current"],
    // The same ETag, without the stamp.
    [() => memory.put("예제.out", "2\n"), "agrees"],
    [() => memory.put("예제.in", BAD), "invalid"],
    [() => memory.remove("예제.err"), "invalid"],
  ]) {
    change();
    expect(await settle()).toEqual([`${status} 예제.in`]);
  }
  memory.remove("예제.in");
  expect([await pass(), stage.calls]).toEqual([[], []]);
});

test.for(["the watcher", "another run"])(
  "a result that %s wrote after one listing is restored, if it is deleted before the next",
  async (writer) => {
    const { memory, scanNow, pass } = newWatcher({ "a.in": ONE });
    const listing = await scanNow();
    if (writer === "another run") await answer(memory.store(), "a.in");
    await pass(listing);
    memory.remove("a.out");
    expect(await pass()).toEqual(["solved a.in"]);
  },
);

test("an incomplete listing selects nothing, and makes the watcher forget nothing", async () => {
  const { stage, memory, scanNow, pass, settle } = newWatcher({ "z.in": ONE });
  await settle();
  memory.put("a.in", ONE);
  async function* firstPage() {
    yield { key: "a.in" };
    throw new StoreError("outage", "no second page");
  }
  expect(await pass(scanNow(firstPage), () => true)).toEqual([]);
  expect(stage.calls).toEqual([]);
  expect(await settle()).toEqual(["solved a.in"]);
});

test("an outage is tried again with growing pauses, and reported once if it lasts", async () => {
  const { stage, memory, pass, settle } = newWatcher({ "a.in": ONE });
  stage.before = () => Promise.reject(new StoreError("outage", "no reply"));
  const [tried, printed] = [[], []];
  for (let passes = 0; passes < 200; passes++) {
    for (const line of await pass()) printed.push([passes, line]);
    if (stage.calls.length > 0) tried.push(passes);
  }
  expect(tried).toEqual([0, 1, 2, 5, 12, 27, 58, 118, 178]);
  expect(printed).toEqual([[1, "failed a.in"]]);

  stage.before = () => {};
  memory.put("a.in", TWO);
  expect(await settle()).toEqual(["solved a.in"]);
});

test("another failure is tried again only after a change, also of the input that took the name", async () => {
  const { memory, settle } = newWatcher({ "a.txt": ONE, "a.txt.in": TWO });
  expect(await settle()).toEqual(["solved a.txt", "failed a.txt.in"]);
  memory.remove("a.txt");
  expect(await settle()).toEqual(["solved a.txt.in"]);
});

test("with prune, the results of a deleted input go, and someone else's file is looked at once", async () => {
  const { memory, settle } = newWatcher({ "a.in": ONE, "b.in": BAD, "their.out": "1" }, { prune: true });
  await settle();
  for (const key of ["a.in", "b.in"]) memory.remove(key);
  expect(await settle()).toEqual(["pruned a.in", "pruned b.in"]);
  expect(memory.keys()).toEqual(["their.out"]);
});

test("answers in another layout are followed, and are never listed themselves", async () => {
  const { memory, settle } = newWatcher({ "in/1.txt": ONE, "out/1.txt": "1", "2.inp": ONE, "2.ans": "1" });
  expect(await settle()).toEqual(["agrees 2.inp", "solved in/1.txt"]);
  for (const key of ["out/1.txt", "2.ans"]) memory.put(key, "7");
  expect(await settle()).toEqual(["disagrees 2.inp", "disagrees in/1.txt"]);
});
