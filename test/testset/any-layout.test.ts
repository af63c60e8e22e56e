// Random sets in random layouts. Every command must find the same tests, and none may pass over a wrong answer.
// @module-tag slow
import fc from "fast-check";
import { expect, test } from "vitest";
import { ONE, README, TRAPPED, TWO } from "../cli/samples.ts";
import { cli } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { newBucket, noS3 } from "../support/s3.ts";
import { zipOf } from "../support/zip.ts";

const LAYOUTS = [
  "#.in #.ans",
  "#.in #.out",
  "#.IN #.OUT",
  "#.txt #.txt.ans",
  "#.inp #.out",
  "#.dat #.ans",
  "# #.a",
  "fire.in.# fire.out.#",
  "in#.txt out#.txt",
  "input_#.txt expected_#.txt",
  "test_in_#.txt test_out_#.txt",
  "in/#.txt out/#.txt",
  "in/#.in out/#.in",
  "input/input#.txt output/output#.txt",
  `예제#.in ${"예제#.ans".normalize("NFD")}`,
];
const BUILDINGS = [
  [ONE, "1"],
  [TWO, "2"],
  [TRAPPED, "IMPOSSIBLE"],
];
const CLUTTER = { "README.txt": `${README}#####\n`, "main.cpp": "", ".hidden/1.in": "", "a/notes.md": "" };

const tests = fc.array(
  fc.record({
    folder: fc.constantFrom("", "a/", "a/b/"),
    layout: fc.constantFrom(...LAYOUTS),
    building: fc.constantFrom(...BUILDINGS),
  }),
  { minLength: 8, maxLength: 12 },
);

/** The files of a set, its inputs, and the one whose answers are wrong. */
function setOf(tests, wrongAt) {
  const [files, inputs] = [{ ...CLUTTER }, []];
  for (const [index, { folder, layout, building }] of tests.entries()) {
    const [input, answers] = layout.split(" ").map((name) => folder + name.replace("#", index + 10));
    Object.assign(files, { [input]: building[0], [answers]: `${index === wrongAt ? 7 : building[1]}\r\n` });
    inputs.push(input);
  }
  return { files, inputs: inputs.toSorted(), wrong: inputs[wrongAt] };
}

async function bucketWith(files) {
  const bucket = await newBucket();
  await Promise.all(Object.entries(files).map(([name, content]) => bucket.put(`set/${name}`, content)));
  return `${bucket.url}/set`;
}

test.for([
  ["a folder", (files) => newFolder(files).root, 1],
  ["a zip", (files) => newFolder({ "set.zip": zipOf(files) }).path("set.zip"), 2],
  ...(noS3 ? [] : [["a bucket", bucketWith, 3]]),
])("in %s, check, run and status find the same tests and the same wrong answer", async ([where, place, seed]) => {
  const sets = fc.sample(fc.tuple(tests, fc.nat(7)), { seed, numRuns: 6 });
  for (const [index, [drawn, wrongAt]] of sets.entries()) {
    const { files, inputs, wrong } = setOf(drawn, index === 0 ? undefined : wrongAt);
    const target = await place(files);
    for (const command of [["check"], ["run"], ["status", "--all"], ["run"]]) {
      const { status, json } = await cli([...command, target, "--json"]);
      const outcomes = json.filter(({ status }) => status !== "skipped");
      const short = ({ input, error }) => error?.member ?? input.slice(target.length + 1);
      const disagreeing = outcomes.filter(({ status }) => status === "disagrees").map(short);
      expect({ command, status, disagreeing }).toEqual({
        command,
        status: wrong ? 1 : 0,
        disagreeing: wrong ? [wrong] : [],
      });
      // For the other commands, a zip is one input.
      if (where !== "a zip" || command[0] === "check") expect(outcomes.map(short).sort()).toEqual(inputs);
      expect(json.length - outcomes.length).toBe(command[0] === "run" && where !== "a zip" ? 1 : 0);
    }
  }
});
