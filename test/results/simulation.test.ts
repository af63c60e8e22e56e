// Uploads, invocations, sweeps with old listings, pruning and services, interleaved at every store call by a seeded scheduler.
// @module-tag slow
import { setImmediate as allAreWaiting } from "node:timers/promises";
import { expect, test } from "vitest";
import { answer } from "../../lib/results/answer.ts";
import { isInput } from "../../lib/results/names.ts";
import { inputsOfAnswers } from "../../lib/results/pairing/input-of-answers.ts";
import { prune } from "../../lib/results/prune.ts";
import { isRetryable, StoreError } from "../../lib/store/errors.ts";
import { nameHash } from "../../lib/store/stamp.ts";
import { outcomeOf } from "../../lib/testset/outcomes.ts";
import { scan } from "../../lib/testset/scan.ts";
import { Watcher } from "../../lib/testset/watcher.ts";
import { newMemory, targetOf, versionOf } from "../support/memory-store.ts";

const SCHEDULES = 10_000;
const MAX_PASSES = 40;
const MAX_EVENTS = 200;
const [INPUT, RIVAL, ANSWERS, ERROR, GIVEN] = ["a.txt", "a.txt.in", "a.txt.out", "a.txt.err", "a.txt.ans"];

// Some have equal answers, or equal error files, which a condition cannot tell apart.
const VERSIONS = [
  { text: "1\n1 1\n@\n", answer: "1" },
  { text: "1\n2 1\n@.\n", answer: "1" },
  { text: "1\n3 3\n###\n#@.\n###\n", answer: "2" },
  { text: "1\n1 2\n.\nx\n", code: "bad-cell" },
  { text: "1\n1 2\n.\nx\n\n", code: "bad-cell" },
  { text: "1\n1 1\n.\n", code: "bad-person" },
  { text: " \n", code: "empty", isSkippedAsText: true },
];

function randomFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b9);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  return { next, chance: (odds) => next() < odds, pick: (items) => items[Math.floor(next() * items.length)] };
}

/** Lets one actor take one step at a time. Paces differ widely, since the holes need one actor to fall far behind. */
function newScheduler(random) {
  const waiting = [];
  let now = 0;
  return {
    now: () => now,
    actor() {
      const pace = random.pick([1, 1, 5]);
      return () => {
        const at = now + random.next() * (random.chance(0.15) ? 30 : pace);
        return new Promise((resume) => waiting.push({ at, resume }));
      };
    },
    async run() {
      for (await allAreWaiting(); waiting.length > 0; await allAreWaiting()) {
        const next = waiting.sort((a, b) => b.at - a.at).pop();
        now = next.at;
        next.resume();
      }
    },
  };
}

/** The mistake of taking the input's version from an old listing. */
function trusting(store, key, listing) {
  const version = listing?.versionOf(key);
  const old = VERSIONS.find(({ text }) => versionOf(text) === version);
  return old ? { ...store, stat: newMemory({ [key]: old.text }).store().stat } : store;
}

/**
 * Plays one schedule, and returns what is wrong at its end, if anything is. With `prunes`, inputs stay deleted for long
 * or for good. With `serves`, there are no events, and results are deleted too. The other options are mistakes.
 */
async function play(seed, options) {
  const { prunes = false, serves = false } = options;
  const { looksAfterChange = true, writesByListing = false, looksAfterPruning = true, settlesAtOnce = false } = options;
  const { answersSendEvents = true, knowsOwnResults = true } = options;
  const random = randomFrom(seed);
  const scheduler = newScheduler(random);
  // As on MinIO, where a race can cost someone else's file. So these schedules have none.
  const ignoresConditionOfDelete = serves && random.chance(0.3);
  const memory = newMemory({}, { now: scheduler.now, ignoresConditionOfDelete });
  const inputs = random.chance(0.35) ? [INPUT, RIVAL] : [INPUT];
  const faultOdds = random.chance(0.25) ? 0.03 : 0;
  const [latest, history] = [new Map(), []];
  let theirs = random.chance(0.1) && !ignoresConditionOfDelete ? random.pick(["1\n", "2\n"]) : undefined;
  // Then only a last sweep answers the last upload.
  const losesEvents = serves || random.chance(0.15);
  let [running, events] = [0, 0];
  // What the invocations say that started after the last upload.
  let lastWords = [];

  function mayFail() {
    if (random.chance(faultOdds)) throw new StoreError("outage", "no reply");
  }

  /** The store of one actor. Unless it `looksAgain`, it is `stopped` at the first stat after a change. */
  function storeFor(id, looksAgain = true) {
    const turn = scheduler.actor();
    let hasChanged = false;
    return memory.store(async (call, name, effect) => {
      if (hasChanged && call === "stat" && !looksAgain) throw new StoreError("stopped", "the work ends here");
      await turn();
      mayFail();
      history.push(`${id}: ${call} ${name}`);
      const value = effect();
      hasChanged ||= call === "write" || call === "remove";
      if (call === "write" && name === ANSWERS) void sendEvent(ANSWERS);
      mayFail();
      return value;
    });
  }

  const needsRetry = ({ error }) => error && isRetryable(error.code) && error.code !== "stopped";

  async function invoke(key, listing) {
    const [id, words] = [history.length, lastWords];
    history.push(`${listing ? "sweep" : "event"} ${id} for ${key}`);
    running++;
    const store = storeFor(id, looksAfterChange);
    const { status, error } = await answer(writesByListing ? trusting(store, key, listing) : store, key, {
      listing,
    });
    history.push(`${id}: ${status}`);
    if (!listing) words.push(status);
    if (needsRetry({ error })) void invoke(key);
    running--;
  }

  /** What on-upload does for uploaded answers, which our own results are too. */
  async function sendEvent(key) {
    if (losesEvents || !answersSendEvents || ++events > MAX_EVENTS) return;
    running++;
    const store = storeFor(`event ${history.length} for ${key}`);
    try {
      // The mistake is a function that rewrites whatever answers an event names.
      if (!knowsOwnResults) memory.remove(ANSWERS);
      for (const input of knowsOwnResults ? ((await inputsOfAnswers(store, key, isInput)) ?? []) : inputs)
        void invoke(input);
    } catch (error) {
      if (error.code !== "outage") throw error;
      void sendEvent(key);
    }
    running--;
  }

  /** What `run --prune` does for the results, any time from now. After a failure the whole command is run again. */
  async function pruneResults(maxSteps) {
    await pause(maxSteps);
    const store = storeFor(`prune ${history.length}`, looksAfterPruning);
    const outcomes = await Promise.all([ANSWERS, ERROR].map((key) => prune(store, key)));
    if (outcomes.flat().some(needsRetry)) await Promise.all([sweep(0), pruneResults(0)]);
  }

  /** Goes on until everyone else has ended and a whole pass has had nothing to do. */
  async function serve(others) {
    const [id, turn] = [`service ${history.length}`, scheduler.actor()];
    const store = storeFor(id);
    let [hasWorked, areOthersDone, passes] = [false, false, 0];
    void others.then(() => (areOthersDone = true));
    function through(observed) {
      hasWorked = true;
      return settlesAtOnce ? store : observed;
    }
    const work = {
      answerTest: (set, test, observed) => outcomeOf(set, test, (key, found) => answer(through(observed), key, found)),
      pruneResult: prunes ? ({ key }, observed) => prune(through(observed), key) : undefined,
      concurrency: 2,
    };
    const watcher = new Watcher(work, { intervalMs: 1, now: () => passes * 300_000 });
    for (let passesAlone = 0; passesAlone < MAX_PASSES; passes++) {
      const isAlone = areOthersDone;
      if (isAlone) passesAlone++;
      hasWorked = false;
      const set = await scan([targetOf(store)]);
      await turn();
      const isCutShort = set.tests.some(({ input }) => input.error);
      for await (const { status } of watcher.pass(set, () => isCutShort)) history.push(`${id}: ${status}`);
      if (isAlone && !hasWorked && !isCutShort) return;
      await pause(6);
    }
    throw new Error(`seed ${seed}: the service never comes to rest`);
  }

  async function removeResult() {
    await pause(30);
    const key = random.pick([ANSWERS, ERROR]);
    history.push(`delete ${key}, if it is ours`);
    if (memory.stamp(key)) memory.remove(key);
  }

  async function pause(maxSteps) {
    const turn = scheduler.actor();
    for (let steps = random.next() * maxSteps; steps > 0; steps--) await turn();
  }

  async function upload(key) {
    const turn = scheduler.actor();
    for (let left = random.pick([2, 3, 4]); left > 0; left--) {
      await turn();
      const earlier = latest.get(key);
      if (random.chance(prunes ? 0.5 : 0.1)) {
        history.push(`delete ${key}`);
        memory.remove(key);
        latest.delete(key);
        if (prunes && !serves) void pruneResults(3);
        await (prunes ? pause(10) : turn());
        if (prunes && left === 1 && random.chance(0.3)) return;
      }
      // An input that comes back unchanged finds its old result current.
      latest.set(key, prunes && earlier && random.chance(0.5) ? earlier : random.pick(VERSIONS));
      history.push(`upload ${key} ${JSON.stringify(latest.get(key).text)}`);
      memory.put(key, latest.get(key).text);
      lastWords = [];
      if (!losesEvents) {
        do void invoke(key);
        while (random.chance(0.25));
      }
      await turn();
    }
  }

  /** With CRLF, since a condition cannot tell their copy of our very bytes from ours. */
  async function uploadAnswers() {
    const turn = scheduler.actor();
    for (let steps = random.pick([1, 5, 10]); steps > 0; steps--) await turn();
    theirs = random.pick(["1\r\n", "2\r\n"]);
    history.push(`upload ${ANSWERS} ${JSON.stringify(theirs)}`);
    memory.put(ANSWERS, theirs);
    lastWords = [];
    void sendEvent(ANSWERS);
  }

  async function uploadGivenAnswers() {
    await pause(30);
    memory.put(GIVEN, random.pick(["1\n", "2\n"]));
    history.push(`upload ${GIVEN} ${JSON.stringify(memory.text(GIVEN))}`);
    lastWords = [];
    void sendEvent(GIVEN);
  }

  /** A wrong N.ans is reported by every invocation that saw the last upload, and there is one. */
  function reportsGivenAnswers() {
    const right = latest.get(INPUT)?.answer;
    if (losesEvents || inputs.length > 1 || !right || !memory.text(GIVEN) || memory.text(GIVEN).trim() === right)
      return true;
    return (
      lastWords.includes("disagrees") && lastWords.every((status) => status === "disagrees" || status === "failed")
    );
  }

  /** Lists some stretch of the keys, and starts its work any time later. */
  async function sweep(maxSteps) {
    await pause(maxSteps);
    const listing = memory.listing((all) => all.slice(random.pick([0, 0, 1]), random.pick([5, 5, -1])));
    history.push(`list ${memory.keys()}`);
    await pause(maxSteps);
    for (const key of inputs) void invoke(key, listing);
  }

  function fits(key) {
    const { text, answer, code, isSkippedAsText } = latest.get(key);
    const isStamped = (name) =>
      memory.stamp(name)?.version === versionOf(text) && memory.stamp(name).name === nameHash(key);
    const isSolved = answer && !theirs;
    const answersFit = isSolved
      ? memory.text(ANSWERS) === `${answer}\n` && isStamped(ANSWERS)
      : memory.text(ANSWERS) === theirs && !memory.stamp(ANSWERS);
    if (isSolved || (answer && theirs.trim() === answer) || (isSkippedAsText && key === INPUT)) {
      return answersFit && memory.text(ERROR) === undefined;
    }
    const words = code ? `code: ${code}` : `the answer is ${answer}, but ${ANSWERS} says ${theirs.trim()}`;
    return answersFit && isStamped(ERROR) && memory.text(ERROR).includes(words);
  }

  if (theirs) memory.put(ANSWERS, theirs);
  const people = inputs.map(upload);
  if (random.chance(0.2) && !ignoresConditionOfDelete) people.push(uploadAnswers());
  if (random.chance(0.2)) people.push(uploadGivenAnswers());
  if (serves) {
    while (random.chance(0.5)) people.push(removeResult());
    // A second service, which ends first.
    if (random.chance(0.3)) people.push(serve(Promise.all(people)));
    await Promise.all([serve(Promise.all(people)), scheduler.run()]);
  } else {
    while (random.chance(0.4)) void sweep(20);
    await scheduler.run();
    // No event tells an input that the rival which held its result's name is gone.
    if (losesEvents || latest.size < inputs.length) await Promise.all([sweep(0), scheduler.run()]);
    if (latest.size === 0) await Promise.all([pruneResults(0), scheduler.run()]);
  }
  const isEmpty = () => memory.text(ANSWERS) === theirs && memory.text(ERROR) === undefined;
  const hasEnded = running === 0 && events <= MAX_EVENTS;
  if (hasEnded && reportsGivenAnswers() && (latest.size > 0 ? [...latest.keys()].some(fits) : isEmpty()))
    return undefined;
  return { seed, history, answers: memory.text(ANSWERS), error: memory.text(ERROR) };
}

async function firstWrongEnding(schedules, options) {
  for (let seed = 1; seed <= schedules; seed++) {
    const wrong = await play(seed, options);
    if (wrong) return wrong;
  }
}

test.for([
  ["events and sweeps", SCHEDULES, {}],
  ["pruning", SCHEDULES / 10, { prunes: true }],
  ["services", SCHEDULES / 20, { serves: true }],
  ["services that prune", SCHEDULES / 20, { serves: true, prunes: true }],
])("with %s, every schedule ends with the result that fits the input", async ([, schedules, options]) => {
  expect(await firstWrongEnding(schedules, options)).toBeUndefined();
});

test.for([
  ["an invocation does not look again after a change", { looksAfterChange: false }],
  ["a sweep writes because of its listing", { writesByListing: true }],
  ["pruning does not look again after a removal", { prunes: true, looksAfterPruning: false }],
  ["an upload of answers sends no event", { answersSendEvents: false }],
  ["the event for our own result makes it again, so that the chain never ends", { knowsOwnResults: false }],
  ["a service takes an input for settled after any pass", { serves: true, settlesAtOnce: true }],
])("some schedule ends wrong if %s", async ([, options]) => {
  expect(await firstWrongEnding(SCHEDULES / 20, options)).toBeDefined();
});
