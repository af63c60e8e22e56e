// Compiles and runs the programs of real packages.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bytesOf } from "../../../lib/io/streams/bytes.ts";
import { buildingOf } from "../../../lib/puzzle/building.ts";
import { checkTest } from "../../../lib/testset/check.ts";
import { CATCHING_CASES } from "../../../lib/tools/audit/catching-cases.ts";
import { runModel } from "../../../lib/tools/audit/run-models.ts";
import { cli, ROOT, start } from "../../support/cli.ts";
import { newFolder } from "../../support/folder.ts";
import { rowsOf } from "../../support/grids.ts";
import { answersOf, fileOf } from "../../support/oracle.ts";
import { has } from "../../support/tools.ts";
import { anyGrid, mistakeOf } from "../audit/buildings.ts";

const noCompiler = !has("g++");
const noPython = !has("python3");

const GRIDS = fc.sample(anyGrid, { seed: 12, numRuns: 100 });
const CASES = join(ROOT, "test/cases");

async function exported(format, files) {
  const folder = newFolder(files);
  const { status, stderr } = await cli(["export", ".", "--to", "fire", "--as", "legacy"], { cwd: folder.root });
  expect([status, stderr]).toEqual([0, expect.stringContaining(`format ${format}`)]);
  return folder;
}

async function compiled(folder, source) {
  const program = folder.path(source.replaceAll("/", "-").replace(".cpp", ""));
  const flags = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-D_GLIBCXX_ASSERTIONS"];
  expect(await start("g++", [...flags, folder.path(`fire/${source}`), "-o", program]).done).toMatchObject({
    status: 0,
    stderr: "",
  });
  return (input, ...args) => spawnSync(program, args, { input, encoding: "utf8" });
}

/** One program that runs the source whose number it is given, so that the standard library is compiled only once. */
function combined(sources) {
  const includes = new Set(sources.flatMap((source) => source.match(/^#include .*/gm)));
  const inNamespaces = sources.map(
    (source, at) => `namespace n${at} {\n${source.replace("int main()", "void run()")}}`,
  );
  const calls = sources.map((_, at) => `if (std::stoi(args[1]) == ${at}) n${at}::run();`);
  return [...includes, ...inNamespaces, "int main(int, char** args) {", ...calls, "}"].join("\n");
}

/** What `validate --format` exits with, without a process for each of several hundred files. */
async function validate(bytes, format) {
  const test = { name: "a.in", read: (work) => work({ read: () => bytesOf(bytes) }, []) };
  return { unanswered: 42, invalid: 43 }[(await checkTest(test, { strict: true, format })).status];
}

const testsOf = (folder) =>
  folder
    .keys()
    .filter((name) => /^fire.data.*\.in$/.test(name))
    .map((name) => ({ input: folder.bytes(name), answers: folder.text(name.replace(/in$/, "ans")) }));

describe.skipIf(noCompiler).for(["5427", "4179", "11624"])("in %s", (format) => {
  const groups = format === "4179" ? GRIDS.slice(0, 20).map((grid) => [grid]) : [GRIDS];
  const files = Object.fromEntries(groups.map((grids, index) => [`${index}.in`, fileOf(grids, format)]));

  test("the accepted solutions pass, and a wrong one fails", async () => {
    const folder = await exported(format, files);
    const accepted = await compiled(folder, "submissions/accepted/solution.cpp");
    for (const { input, answers } of testsOf(folder))
      expect(accepted(input)).toMatchObject({ status: 0, stdout: answers });
    for (const grids of groups) expect(accepted(fileOf(grids, format)).stdout).toBe(answersOf(grids));
    const python = [folder.path("fire/submissions/accepted/solution.py")];
    for (const grids of noPython ? [] : groups.slice(0, 5)) {
      const input = fileOf(grids, format);
      expect(spawnSync("python3", python, { input, encoding: "utf8" }).stdout).toBe(answersOf(grids));
    }
    const wrong = await compiled(folder, "submissions/wrong_answer/edge-start.cpp");
    expect(testsOf(folder).some(({ input, answers }) => wrong(input).stdout !== answers)).toBe(true);
  });

  test("the validator agrees with validate --format on every file of test/cases, and at each limit", async () => {
    const folder = await exported(format, files);
    const validator = await compiled(folder, "input_validators/validator.cpp");
    for (const { input } of testsOf(folder)) expect(validator(input).status).toBe(42);

    const row = (width) => ["@".padEnd(width, ".")];
    const column = (height) => [...row(height)[0]];
    const atLimits = [
      [row(1000)],
      [row(1001)],
      [column(1000)],
      [column(1001)],
      [],
      Array(100).fill(["@"]),
      Array(101).fill(["@"]),
    ];
    const clean = fileOf([["#@*", "..."]], format);
    const edits = [...clean].flatMap((_, at) =>
      ["", "0", " ", "\n", "@", "J"].map((text) => clean.slice(0, at) + text + clean.slice(at + 1)),
    );
    const inputs = [
      ...readdirSync(CASES, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => readFileSync(join(entry.parentPath, entry.name))),
      ...["5427", "4179", "11624"].flatMap((other) => atLimits.map((grids) => fileOf(grids, other))),
      ...edits,
    ];
    const verdicts = new Set();
    for (const input of inputs) {
      const expected = await validate(Buffer.from(input), format);
      expect(validator(input).status, `${input}`.slice(0, 200)).toBe(expected);
      verdicts.add(expected);
    }
    expect(verdicts).toEqual(new Set([42, 43]));
  });
});

test.skipIf(noCompiler)(
  "each wrong solution fails without a crash, and answers as its model does",
  async () => {
    const witnesses = Object.values(CATCHING_CASES)
      .flat()
      .filter(({ cells }) => cells.length < 100);
    const grids = [...[...witnesses, ...CATCHING_CASES["small-infinity"]].map(rowsOf), ...GRIDS];
    const folder = await exported("11624", { "a.in": fileOf(grids, "11624") });
    const { input, answers } = testsOf(folder).at(-1);
    const names = readdirSync(folder.path("fire/submissions/wrong_answer"));
    expect(names).toHaveLength(15);
    folder.put("fire/all.cpp", combined(names.map((name) => folder.text(`fire/submissions/wrong_answer/${name}`))));
    const program = await compiled(folder, "all.cpp");
    for (const [at, name] of names.entries()) {
      const { status, stdout } = program(input, String(at));
      const model = runModel(mistakeOf(name.replace(".cpp", "")), grids.map(buildingOf)).answers;
      expect([name, status, stdout]).toEqual([name, 0, model.map((answer) => `${answer ?? "IMPOSSIBLE"}\n`).join("")]);
      expect(stdout).not.toBe(answers);
    }
  },
  300_000,
);
