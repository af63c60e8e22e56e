import { expect, test } from "vitest";
import { isInput, isInputBelow, isNeverInput, kindOf, kindOfMember, resultNames } from "../../lib/results/names.ts";

test.each([
  // The path; its kind; its kind if the user names it; its kind in a zip.
  ["t/a.in", "input", "input", "input"],
  ["a.ZIP", "zip", "zip", "unopened-archive"],
  ["a.out.zip", "result", "result", "result"],
  ["a.ans", "answers", "answers", "answers"],
  ["a.tar.gz", "unopened-archive", "input", "unopened-archive"],
  ["a.inp", "other", "input", "other"],
  ["a.in/", "folder", "folder", "folder"],
  ["__MACOSX/data/invalid_input/a.in", "hidden", "hidden", "hidden"],
  ["data/invalid_input/a.in", "left-out", "left-out", "left-out"],
  ["./t/./a.in", "input", "input", "input"],
  ["../a.in", "hidden", "hidden", "input"],
])("%s is of the kind %s", (path, ...kinds) => {
  expect([kindOf(path), kindOf(path, true), kindOfMember(path)]).toEqual(kinds);
});

test.each([
  ["a.in", "a.out", "a.err"],
  ["a.IN", "a.out", "a.err"],
  ["b.in/a.in.GZ", "b.in/a.out", "b.in/a.err"],
  ["a.txt", "a.txt.out", "a.txt.err"],
  ["a.TXT.gz", "a.TXT.out", "a.TXT.err"],
  ["a.out.in", "a.out.out", "a.out.err"],
  ["set.zip", "set.out.zip", "set.zip.err"],
])("%s is an input, and its results %s and %s never are", (input, answers, error) => {
  expect(isInput(input)).toBe(true);
  expect(resultNames(input)).toEqual({ answers, error });
  expect([answers, error].map(isNeverInput)).toEqual([true, true]);
});

test.each(["01", "a.dat", "a.gz", "a.in.bak"])("%s is an input only on request", (name) => {
  expect([isInput(name), isNeverInput(name)]).toEqual([false, false]);
  expect(resultNames(name)).toEqual({ answers: `${name}.out`, error: `${name}.err` });
});

test.each(["a.ANS", "a.OUT.zip", "a.in/", ".in", "b/.git/a.in", "__macosx/a.in", "b/node_modules/a.txt"])(
  "%s is never an input",
  (name) => {
    expect([isInput(name), isNeverInput(name)]).toEqual([false, true]);
  },
);

test.each([
  ["", "a.in", true],
  ["tests", "tests/a.in", true],
  ["tests/", "tests/a.in", true],
  ["tests", "tests2/a.in", false],
  [".tests", ".tests/a.in", true],
  ["tests", "tests/.old/a.in", false],
])("below %j, %s is an input: %s", (prefix, key, expected) => {
  expect(isInputBelow(prefix, key)).toBe(expected);
});
