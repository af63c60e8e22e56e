import { expect, test } from "vitest";
import { kindOf } from "../../lib/results/names.ts";
import { classify } from "../../lib/results/pairing/classify.ts";

/** The answers of each test by its name, and the files that are passed over by name. */
function sorted(names) {
  const { tests, passedOver } = classify(
    names.map((name) => ({ name, path: `/set/${name}`, scope: "within", kind: kindOf(name) })),
  );
  const inputs = tests.filter(({ otherwise }) => otherwise !== "answers");
  return {
    tests: Object.fromEntries(inputs.map(({ input, answers }) => [input.name, answers.map(({ name }) => name)])),
    named: passedOver.filter(({ reason }) => reason).map(({ file }) => file.name),
  };
}

test.for([
  "1.in 1.out 1.ans 1.output 1.sol",
  "1.inp 1.out",
  "1.input 1.output",
  "1.IN 1.Ans",
  "Fire.in fire.OUT",
  "1.in.gz 1.ans.gz",
  "1.in 1.out.gz",
  "fire.in.1 fire.out.1 fire.ans.1",
  "FIRE.IN.10a fire.out.10a",
  "in.txt out.txt ans.txt output.txt answer.txt",
  "in1.txt ans1.txt",
  "INPUT_01.TXT Output_01.txt",
  "sample_input.txt sample_answer.txt",
  "test_in_3.txt test_out_3.txt",
  "1.in.txt 1.out.txt",
  "testIn2.txt testOut2.txt",
  "sampleinput.txt sampleoutput.txt",
  "예제in1.txt 예제out1.txt",
  "input_no_way_out.txt output_no_way_out.txt",
  "fire_in_hall_input.txt fire_in_hall_output.txt",
  "input1 output1",
  "in1.dat out1.dat",
  "input1.in output1.out",
  "input1.txt.gz output1.txt.gz",
  "in/1.txt out/1.txt ans/1.txt output/1.txt answer/1.txt",
  "in/1.txt out/1.txt.out",
  "in/1.in out/1.in",
  "in/1.in out/1.ans in/1.out",
  "Input/1.in Output/1.out",
  "inputs/small/1 outputs/small/1",
  "input/input00.txt output/output00.txt",
  "01 01.a",
  "test01 test01.a",
  "fire.in01 fire.out01",
  "a.txt a.txt.out a.txt.ans",
  "001.dat 001.ans 001.out",
  "input.txt expected.txt expected_output.txt",
  "1.in 1.expected",
  "input/1.txt expected/1.txt",
  "set.zip SET.OUT.ZIP",
])("%s are an input and its answers", (names) => {
  const [input, ...answers] = names.split(" ");
  expect(sorted([input, ...answers])).toEqual({ tests: { [input]: answers }, named: [] });
});

test.for([
  ["main.txt maout.txt", { "main.txt": [], "maout.txt": [] }],
  ["input.cpp output.cpp in/a.png out/a.png", {}],
  ["way-in.in way-out.in", { "way-in.in": [], "way-out.in": [] }],
  ["way-in.in way-out.in way-out.out", { "way-in.in": [], "way-out.in": ["way-out.out"] }],
  ["in/1.in in/1.out out/1.in out/1.out", { "in/1.in": ["in/1.out"], "out/1.in": ["out/1.out"] }],
  ["a.in A.in a.out", { "a.in": ["a.out"], "A.in": [] }],
  ["in.txt out.txt input.txt output.txt", { "in.txt": ["out.txt"], "input.txt": ["output.txt"] }],
  ["1.inp fire.in.2 02", { "1.inp": [], "fire.in.2": [] }],
  ["1.dat 1.in 1.ans 2.dat", { "1.in": ["1.ans"] }],
  ["main main.dat main.out", { "main.dat": ["main.out"] }],
  ["1.in 1.inp 1.out", { "1.in": ["1.out"], "1.inp": [] }],
  ["in/a.zip out/a.zip", { "in/a.zip": [], "out/a.zip": [] }],
  ["1 1.in 1.out 2 2.cpp", { "1.in": ["1.out"] }],
])("%s are no pairs beyond those expected", ([names, tests]) => {
  expect(sorted(names.split(" "))).toEqual({ tests, named: [] });
});

test.for([
  ["01 01.a 02 more/3 Makefile", { "01": ["01.a"] }, ["02", "more/3"]],
  ["in1.dat out1.dat in10.dat map2.dat", { "in1.dat": ["out1.dat"] }, ["in10.dat"]],
  ["in/1 in/2 out/1 out/3", { "in/1": ["out/1"] }, ["in/2", "out/3"]],
])("among %s, what continues a series without its other half is named", ([names, tests, named]) => {
  expect(sorted(names.split(" "))).toEqual({ tests, named });
});

test("answers without an input, and archives that stay shut, are named", () => {
  const named = [
    "2.ans",
    "2.sol",
    "fire.out.2",
    "02.a",
    "out/2",
    "output2",
    "main.out",
    "a.tar.gz",
    "a.7z",
    "2.in.xz",
    "b.out.zip",
  ];
  expect(sorted(["in/1.in", "main", "notes.md", "1.err", ...named])).toEqual({ tests: { "in/1.in": [] }, named });
});
