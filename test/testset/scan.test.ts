import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { bytesOf } from "../../lib/io/streams/bytes.ts";
import { verify } from "../../lib/results/comparing/given-answers.ts";
import { isInputBelow } from "../../lib/results/names.ts";
import { s3Error } from "../../lib/store/s3/errors.ts";
import { BAD, LFS_POINTER, ONE, README, statuses, TWO } from "../cli/samples.ts";
import { filesIn } from "../support/cases.ts";
import { cli, ROOT } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { newBucket, noS3 } from "../support/s3.ts";
import { zipOf } from "../support/zip.ts";

const SETS = join(ROOT, "test/cases/sets");
const PACKAGES = join(ROOT, "test/cases/packages");
const [, ...ROWS] = readFileSync(join(SETS, "EXPECTED.tsv"), "utf8")
  .trim()
  .split("\n")
  .map((row) => row.split("\t"));

const nfd = (name) => name.normalize("NFD");
const inFolder = (folder, ...args) => cli([...args, "--json"], { cwd: folder.root });
const check = (files, ...args) => inFolder(newFolder(files), "check", ...args);

async function bucketWith(files) {
  const bucket = await newBucket();
  await Promise.all(Object.entries(files).map(([name, content]) => bucket.put(name, content)));
  return bucket.url;
}

describe.for([
  ["in a folder", (files) => newFolder(files).root, false],
  ["in a bucket", bucketWith, noS3],
  ["in a zip", (files) => newFolder({ "set.zip": zipOf(files) }).path("set.zip"), false],
])("%s", ([where, place, isSkipped]) => {
  // For the other commands a zip is one input, with one result.
  const rows = ROWS.filter(([, command]) => command.startsWith("check") || where !== "in a zip");
  test.skipIf(isSkipped).for(rows)("the set %s gives its row", async ([set, command, exit, expected, words]) => {
    const target = await place(filesIn(join(SETS, set)));
    const { status, stdout, stderr } = await cli([...command.split(" "), target]);
    const found = (stdout.match(/^\w+/gm) ?? []).sort().join(" ");
    expect([status, found]).toEqual([Number(exit), expected]);
    expect(stdout + stderr).toContain(words);
  });

  test.skipIf(isSkipped).for([
    ["two-folders", "out/test1.txt"],
    ["in1-ans1", "ans1.txt"],
    ["inp", "fire.out"],
    ["dat-ans", "001.ans"],
  ])("every command finds the wrong answer in the set %s", async ([set, answers]) => {
    const target = await place(filesIn(join(SETS, set)));
    const out = newFolder().path("fire");
    for (const args of [["run"], ["run"], ["status"], ["audit"], ["export", "--as", "legacy", "--to", out]]) {
      const { status, stdout, stderr } = await cli([...args, target]);
      expect([status, stdout.includes("skipped"), stderr]).toEqual([
        1,
        false,
        expect.stringContaining(`${answers} says`),
      ]);
    }
  });

  test.skipIf(isSkipped)("a file that is named like answers, but holds a building, is an input", async () => {
    const target = await place({ "no_way_in.txt": ONE, "no_way_out.txt": "1", "way-in.txt": ONE, "way-out.txt": TWO });
    const { stderr } = await cli(["check", target]);
    expect(stderr).toBe("3 inputs: 1 agrees, 2 unanswered\n");
    expect((await cli(["run", target])).stderr).toBe(
      where === "in a zip" ? "1 input: 1 solved\n" : "3 inputs: 3 solved\n",
    );
  });

  test.skipIf(isSkipped)("a test that problem.xml lists and the package lacks fails --complete", async () => {
    const { "tests/02": _input, "tests/02.a": _answers, ...files } = filesIn(join(PACKAGES, "polygon"));
    const target = await place(files);
    const { status, stderr } = await cli(["check", "--complete", target]);
    expect([status, stderr]).toEqual([1, expect.stringContaining(`${target}/tests/02: problem.xml lists this test`)]);
    expect((await cli(["check", target])).status).toBe(0);
  });

  test.skipIf(isSkipped).for(["check", "run"])("%s pairs names of either Unicode spelling", async (command) => {
    const target = await place({
      [nfd("예제.in")]: ONE,
      "예제.ans": "7",
      "été/é.in": ONE,
      [nfd("été/é.ans")]: "8",
      // Inputs of both spellings keep their own answers, or stay without.
      "둘.in": ONE,
      "둘.ans": "1",
      [nfd("둘.in")]: TWO,
      [nfd("둘.ans")]: "2",
      "셋.in": ONE,
      "셋.ans": "1",
      [nfd("셋.in")]: TWO,
    });
    const { status, stdout, stderr } = await cli([command, target, "--json"]);
    // A zip has one outcome, and only its error file names every member.
    const said = command === "run" && where === "in a zip" ? readFileSync(`${target}.err`, "utf8") : stdout;
    expect([status, [...new Set(said.match(/ans says \d/g))].sort()]).toEqual([1, ["ans says 7", "ans says 8"]]);
    expect(stderr).not.toMatch(/passed over|not compared/);
  });

  test.skipIf(isSkipped)("a Polygon package has only its own tests, and problem.xml marks the samples", async () => {
    const target = await place(filesIn(join(PACKAGES, "polygon")));
    const folder = newFolder({});
    const { stderr } = await cli(["export", target, "--to", folder.path("fire"), "--as", "legacy"]);
    expect(stderr).toContain(`${target}/files/tests/checker-tests/: left out`);
    expect(stderr).toContain(`1 sample, which everyone will see: ${target}/tests/01\n`);
    expect(folder.keys().filter((key) => key.endsWith(".in"))).toEqual([
      "fire/data/sample/01.in",
      "fire/data/secret/02.in",
    ]);
  });

  test.skipIf(isSkipped)("a hidden placeholder is named, and fails --complete", async () => {
    const ignored = { ".1.in.icloud": "x", ".git/.3.in.icloud": "x", "data/invalid_input/.4.in.icloud": "x" };
    const target = await place({ ...filesIn(join(PACKAGES, "not-downloaded")), ...ignored });
    const { status, stderr } = await cli(["check", "--complete", target]);
    expect([status, stderr.match(/\S+(?=: only its hidden)/g)]).toEqual([1, [`${target}/2.ans`, `${target}/2.in`]]);
  });
});

describe("Unicode spellings", () => {
  test("--include matches either, and a result keeps its input's own", async () => {
    const folder = newFolder({ [nfd("예제.dat")]: ONE, "é.dat": ONE });
    const { json } = await inFolder(folder, "run", ".", "--include", "예제*", "--include", nfd("é*"));
    expect(json.map(({ result }) => result).sort()).toEqual(["é.dat.out", nfd("예제.dat.out")]);
  });

  test("a name whose other spelling would be too long is solved", async () => {
    const { json } = await inFolder(newFolder({ [`${"불".repeat(40)}.in`]: ONE }), "run", ".");
    expect(json).toMatchObject([{ status: "solved" }]);
  });

  test("a zip finds the zip of its answers", async () => {
    const files = { [nfd("예제.zip")]: zipOf({ "1.in": ONE }), "예제.out.zip": zipOf({ "1.out": "7" }) };
    expect((await check(files, ".")).json).toMatchObject([{ status: "disagrees" }]);
  });

  test("a missing folder points to its other spelling", async () => {
    const { status, stderr } = await check({ "시험/1.in": ONE }, nfd("시험"));
    expect([status, stderr]).toEqual([2, expect.stringContaining("(composed, NFC) does: 시험\n")]);
  });

  test("a spelling that may not be read does not fail the input, but an outage does", async () => {
    const answers = { size: 1, read: () => bytesOf("1") };
    const outcome = { input: "시험/1.in", status: "solved", result: "시험/1.out" };
    const compareWith = (status) => {
      const error = s3Error({ name: "Unknown", message: "", $metadata: { httpStatusCode: status } }, "read", "bucket");
      const stat = async (key) => (key.startsWith("시험/") ? undefined : Promise.reject(error));
      return verify({ stat }, { outcome, answers });
    };
    expect(await compareWith(403)).toBe(outcome);
    await expect(compareWith(500)).rejects.toThrow("500");
  });

  test.skipIf(noS3)("answers in the prefix's other spelling still disagree in a second run", async () => {
    const url = await bucketWith({ "시험/1.in": ONE, [nfd("시험/1.ans")]: "7" });
    const run = async () => (await cli(["run", `${url}/시험`, "--json"])).json[0].status;
    expect([await run(), await run()]).toEqual(["disagrees", "disagrees"]);
  });

  test.skipIf(noS3)("an empty prefix points to its other spelling", async () => {
    const url = await bucketWith({ [nfd("시험/1.in")]: ONE });
    const { stderr } = await cli(["check", `${url}/시험`]);
    expect(stderr).toContain(`its other Unicode spelling (decomposed, NFD) does: ${url}/${nfd("시험")}\n`);
  });
});

test("a Polygon package is complete without its self-tests", async () => {
  const { status, json } = await cli(["check", "--complete", "--json", join(PACKAGES, "polygon")]);
  expect([status, json.length]).toEqual([0, 2]);
});

test("run names the files that are not downloaded, and does not fail", async () => {
  const files = { "1.in": ONE, ".1.in.icloud": "", ".2.in.icloud": "", ".2.out.icloud": "" };
  const { status, stderr } = await inFolder(newFolder(files), "run", ".");
  expect([status, stderr.match(/\S+(?=: only its hidden)/g)]).toEqual([0, ["2.in"]]);
});

test("a placeholder outside the target counts only as the answers to a test", async () => {
  const { stderr } = await check({ "1.in": ONE, ".1.ans.icloud": "", ".2.in.icloud": "" }, "1.in");
  expect(stderr.match(/\S+(?=: only its hidden)/g)).toEqual(["1.ans"]);
});

describe("answers outside the target", () => {
  const FILES = {
    "t/In/1.txt": ONE,
    "t/In/2.txt": ONE,
    "t/OUT/1.TXT": "5",
    "t/OUT/3.txt": "1",
    "t/a.IN": ONE,
    "t/A.Ans": "5",
  };

  test.for([
    ["in a folder", (files) => newFolder(files).root, false],
    ["in a bucket", bucketWith, noS3],
  ])("are found %s", async ([, place, isSkipped], { skip }) => {
    if (isSkipped) skip();
    const root = await place(FILES);
    const files = await cli(["check", "--json", `${root}/t/In/1.txt`, `${root}/t/a.IN`]);
    expect(files.json.map(({ error }) => error.message)).toEqual([
      "the answer is 1, but OUT/1.TXT says 5",
      "the answer is 1, but A.Ans says 5",
    ]);
    expect(files.stderr).not.toContain("passed over");
    const folder = await cli(["check", "--json", `${root}/t/In`]);
    expect(Object.values(statuses(folder))).toEqual(["disagrees", "unanswered"]);
    expect(folder.stderr).toContain("OUT/3.txt: answers without an input");
  });

  test.for([
    ["run", "t/In", "t/OUT/1.TXT"],
    ["run", "t/a.IN", "t/A.Ans"],
    ["status", "t/In/1.txt", "t/OUT/1.TXT"],
  ])("are compared by %s %s", async ([command, target, answers]) => {
    const folder = newFolder(FILES);
    await inFolder(folder, "run", ".");
    const { status, json } = await inFolder(folder, command, target);
    expect([status, json[0].error.message]).toEqual([1, `the answer is 1, but ${answers.slice(2)} says 5`]);
  });

  test("are no tests, and are not passed over, when the shell names every file", async () => {
    const files = { "1.in": ONE, "1.sol": "1", "in2.txt": ONE, "out2.txt": "1", "in/3": ONE, "out/3": "1" };
    const run = await check(files, "--complete", "1.in", "1.sol", "in", "in2.txt", "out", "out2.txt");
    expect(run).toMatchObject({ status: 0, stderr: "3 inputs: 3 agrees\n" });
  });

  test("are found in the zip of answers beside a zip", async () => {
    const zips = {
      "set.zip": zipOf({ "1.in": ONE, "2.in": TWO }),
      "set.out.zip": zipOf({ "1.out": "1", "2.out": "7" }),
    };
    expect((await check(zips, "set.zip")).json).toMatchObject([
      { status: "agrees", result: "set.out.zip/1.out" },
      { status: "disagrees", error: { message: "the answer is 2, but set.out.zip/2.out says 7" } },
    ]);
  });
});

describe("a file that has answers is never passed over", () => {
  const messages = ({ json }) => json.map(({ input, status, error }) => `${input} ${status} ${error?.message}`);

  test("if it is empty, prose or a Git LFS pointer", async () => {
    const files = { "in1.txt": "", "in2.txt": LFS_POINTER, "in3.txt": README, "in4.txt": ONE };
    const folder = newFolder({ ...files, "out1.txt": "1", "out2.txt": "1", "out3.txt": "1", "out4.txt": LFS_POINTER });
    const run = await inFolder(folder, "check", ".");
    expect(messages(run)).toEqual([
      expect.stringMatching(/^in1.txt invalid .*empty/),
      expect.stringMatching(/^in2.txt invalid .*LFS/),
      expect.stringMatching(/^in3.txt invalid/),
      expect.stringMatching(/^in4.txt disagrees out4.txt .*LFS/),
    ]);
    expect(run.json[3].error.fix).toContain("git lfs pull");
    const audit = await inFolder(folder, "audit", ".");
    expect([audit.status, audit.stderr.match(/^in\d/gm)]).toEqual([1, ["in1", "in2", "in3", "in4"]]);
  });

  test("if it or its answers are a dangling link", async () => {
    const folder = newFolder({ "1.ans": "1", "2.in": ONE });
    for (const name of ["1.in", "2.ans", "3.in"]) symlinkSync("gone", folder.path(name));
    const expected = [
      "1.in failed 1.in is a dangling link: gone does not exist",
      "2.in failed 2.ans is a dangling link: gone does not exist",
    ];
    const run = await inFolder(folder, "check", ".");
    expect([run.status, messages(run)]).toEqual([3, expected]);
    expect(run.stderr).toContain("3.in: a dangling link");
    expect(messages(await inFolder(folder, "check", "1.in", "2.in"))).toEqual(expected);
  });

  test("if it or its answers are a link in a zip", async () => {
    const link = { mode: 0o120777 };
    const zip = zipOf([
      ["in1.txt", "x", link],
      ["out1.txt", "1"],
      ["2.in", ONE],
      ["2.ans", "1", link],
      ["README.txt", "x", link],
    ]);
    expect(messages(await check({ "s.zip": zip }, "."))).toEqual([
      expect.stringMatching(/^s.zip\/in1.txt invalid .*symbolic link/),
      expect.stringMatching(/^s.zip\/2.in disagrees .*symbolic link/),
    ]);
  });
});

describe("the account", () => {
  const PAIR = { "1.in": ONE, "1.ans": "1" };

  test("counts the other files, and names those that matter", async () => {
    const zip = zipOf({ ...PAIR, "inner.zip": "", "__MACOSX/._1.in": "" });
    const others = {
      "main.txt": README,
      "README.txt": README,
      "a.cpp": "",
      "output.txt": "1",
      "old.tgz": "",
      "s.zip": zip,
    };
    const run = await check({ ...PAIR, ...others, "way-out.txt": ONE }, ".", "README.txt");
    expect([run.status, Object.keys(statuses(run))]).toEqual([0, ["1.in", "s.zip/1.in", "way-out.txt"]]);
    expect(run.stderr.split("\n").slice(1, -1)).toEqual([
      "6 other files passed over, including:",
      "  README.txt: it holds no building",
      "  old.tgz: this tar archive was not opened; unpack it, or use zip",
      "  output.txt: answers without an input",
      "  s.zip/inner.zip: this zip was not opened; check it on its own",
    ]);
  });

  test("says why a named file was passed over", async () => {
    const { stderr } = await check({ ...PAIR, "1.err": "" }, "1.ans", "1.err");
    expect(stderr).toMatch(/1.ans: answers to 1.in, which was not named\n.*1.err: .*never an input/);
  });

  test.for([
    ["pairs and a README", { ...PAIR, "README.txt": README }, 0],
    ["no input", { "README.txt": README }, 1],
    ["an input without answers", { ...PAIR, "2.inp": ONE }, 1],
    ["a numbered input without answers", { "01": ONE, "01.a": "1", "02": ONE }, 1],
    ["a Git LFS pointer without answers", { ...PAIR, "2.txt": LFS_POINTER }, 1],
    ["answers without an input", { ...PAIR, "ans2.txt": "1" }, 1],
    ["a tar archive", { ...PAIR, "more.tar": "" }, 1],
    ["a zip in a zip", { "s.zip": zipOf({ ...PAIR, "more.zip": "" }) }, 1],
  ])("decides --complete for %s", async ([, files, status]) => {
    expect((await check(files, ".", "--complete")).status).toBe(status);
  });
});

test("check names run --force only for answers that it would replace", async () => {
  const wrong = { "1.in": ONE, "1.out": "7" };
  const { json } = await check({ ...wrong, "2.in": ONE, "2.ans": "7", "s.zip": zipOf(wrong) }, ".");
  expect(json.map(({ error }) => error.fix)).toEqual([expect.stringContaining("run --force"), undefined, undefined]);
});

test.for([
  ["check", "unanswered"],
  ["run", "solved"],
])("%s reports a link that cannot be followed, and goes on in its folder", async ([command, status]) => {
  const folder = newFolder({ "a.in": ONE, "z.in": ONE });
  symlinkSync("x".repeat(300), folder.path("more"));
  const run = await inFolder(folder, command, ".");
  expect([run.status, statuses(run)]).toEqual([3, { "a.in": status, "more/": "failed", "z.in": status }]);
});

test("--include adds inputs to check and audit", async () => {
  const folder = newFolder({ "in/a.map": ONE, "out/a.map": "9" });
  expect(statuses(await inFolder(folder, "check", ".", "--include", "*.MAP"))).toEqual({ "in/a.map": "disagrees" });
  expect((await inFolder(folder, "audit", ".", "--include", "*.map")).json).toMatchObject([{ cases: 1 }]);
});

test("a named file that --include matches too has one outcome", async () => {
  const run = await inFolder(
    newFolder({ "d/a.dat": ONE, "d/b.dat": ONE }),
    "run",
    "d",
    "d/a.dat",
    "--include",
    "*.dat",
  );
  expect(run.json.map(({ input }) => input).sort()).toEqual(["d/a.dat", "d/b.dat"]);
});

describe("a problem package's bad files", () => {
  const FILES = { "p/data/secret/1.in": ONE, "p/data/Invalid_Answer/1.in": BAD, "p/data/valid_output/1.in": BAD };

  test.for(["check", "audit", "run"])("are left out by %s, which says so", async (command) => {
    const folder = newFolder({ ...FILES, "p.zip": zipOf(FILES) });
    const { stdout, stderr } = await cli([command, ".", "../../p.zip"], { cwd: folder.path("p/data") });
    expect(stdout + stderr).not.toMatch(/(Answer|output)\/1.in/);
    expect(stderr.match(/\w+\/: left out/g)).toHaveLength(4);
  });

  test("are read where the user names their folder", async () => {
    const run = await check(FILES, "p", "p/data/valid_output");
    expect(statuses(run)).toEqual({ "p/data/secret/1.in": "unanswered", "p/data/valid_output/1.in": "invalid" });
    expect(run.stderr.match(/\w+\/: left out/g)).toEqual(["Invalid_Answer/: left out"]);
  });

  test("are no inputs of the functions, unless the prefix names their folder", () => {
    const prefixes = ["", "p", "p/data/", "p/data/invalid_input"];
    expect(prefixes.map((prefix) => isInputBelow(prefix, "p/data/invalid_input/1.in"))).toEqual([
      false,
      false,
      false,
      true,
    ]);
    expect(["mydata/invalid_input/1.in", "data/invalid_1.in"].every((key) => isInputBelow("", key))).toBe(true);
  });
});

describe("--format", () => {
  const FILES = { "11624.in": "1\n1 1\nJ\n", "4179.in": "1 1\nJ\n", "5427.in": ONE, "bad.in": BAD, "none.in": "0\n" };

  test.for([
    ["11624", "unanswered wrong-format wrong-format bad-cell unanswered"],
    ["4179", "wrong-format unanswered wrong-format bad-cell wrong-format"],
    ["5427", "wrong-format wrong-format unanswered bad-cell unanswered"],
  ])("%s refuses the other formats in check", async ([format, codes]) => {
    const { json } = await check(FILES, ".", "--format", format);
    expect(json.map(({ status, error }) => error?.code ?? status).join(" ")).toBe(codes);
  });

  test("refuses them in validate, and an unknown format is wrong usage", async () => {
    const validate = async (format) => (await cli(["validate", "--format", format], { input: ONE })).status;
    expect(await Promise.all(["5427", "4179", "1"].map(validate))).toEqual([42, 43, 2]);
  });
});
