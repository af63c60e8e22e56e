// After random edits, renames and deletions, `run --watch` must end in the state that a fresh `run` would leave.
// @module-tag slow
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { cli } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { newBucket, noS3 } from "../support/s3.ts";
import { startIn, until } from "./drive.ts";
import { BAD, ONE, README, TWO } from "./samples.ts";

const INPUTS = ["a.in", "a.in.gz", "b.txt", "q~/c.in", "in/d.txt", "e.inp"];
const ANSWERS = ["a.out", "a.ans", "a.err", "b.txt.out", "q~/c.out", "out/d.txt", "e.ans"];

const input = fc.constantFrom(...INPUTS);
const change = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant("put"), input, fc.constantFrom(ONE, TWO, gzipSync(ONE), BAD, README)) },
  {
    weight: 2,
    arbitrary: fc.tuple(
      fc.constant("put"),
      fc.constantFrom(...ANSWERS.filter((name) => name !== "a.err")),
      fc.constantFrom("1", "2"),
    ),
  },
  { weight: 3, arbitrary: fc.tuple(fc.constant("remove"), fc.constantFrom(...INPUTS, ...ANSWERS)) },
  { weight: 1, arbitrary: fc.tuple(fc.constant("rename"), input, input) },
);

function folder() {
  const here = newFolder();
  return { ...here, target: here.root, flags: [], remove: (name) => rmSync(here.path(name), { force: true }) };
}

async function bucket() {
  const here = await newBucket();
  return { ...here, target: here.url, flags: ["--every", "0.1"] };
}

test.for([["folder", folder], ...(noS3 ? [] : [["bucket", bucket]])])("in a %s", async ([, newPlace]) => {
  const place = await newPlace();
  const { output } = startIn(newFolder(), ["run", place.target, "--watch", "--json", "--prune", ...place.flags]);
  await until(() => output.stderr.includes("Watching"));
  const verdictOf = ({ status, error }) => error?.code ?? status.replace("solved", "current");

  for (const changes of fc.sample(fc.array(change, { minLength: 8, maxLength: 12 }), { seed: 1, numRuns: 6 })) {
    for (const [index, [kind, name, other]] of changes.entries()) {
      const content = kind === "rename" ? await place.bytes(name) : other;
      if (kind !== "put") await place.remove(name);
      if (content) await place.put(kind === "put" ? name : other, content);
      // Some changes come while the work on earlier ones is under way.
      await sleep(index % 3 === 0 ? 150 : 0);
    }
    await vi.waitFor(
      async () => {
        const fresh = await cli(["run", place.target, "--json", "--prune", "--dry-run"]);
        expect(fresh.json.filter(({ status }) => status === "solved" || status === "pruned")).toEqual([]);
        const pending = (await cli(["status", place.target, "--json"])).json.filter(
          ({ status, error }) => !error && ["missing", "stale"].includes(status),
        );
        expect(pending).toEqual([]);
        const printed = output.stdout
          .split("\n")
          .slice(0, -1)
          .map((line) => JSON.parse(line));
        for (const outcome of fresh.json) {
          expect([
            outcome.input,
            verdictOf(printed.findLast(({ input }) => input === outcome.input) ?? { status: "none" }),
          ]).toEqual([outcome.input, verdictOf(outcome)]);
          if (outcome.result) expect(await place.bytes(outcome.result.slice(place.target.length + 1))).toBeDefined();
        }
      },
      { timeout: 30_000, interval: 400 },
    );
  }
});
