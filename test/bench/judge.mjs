// `judge` on real programs: how small its counter-examples are, what it adds to compiling and running, what its
// sandbox costs, and whom its default limits let through.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { CLI, inTurn, ROOT, timed, WORK } from "./measure.mjs";
import { megabytes, seconds, table, target, times } from "./report.mjs";

const SOLUTIONS = join(import.meta.dirname, "solutions");
const MISTAKEN = readFileSync(join(SOLUTIONS, "mistaken.cpp"), "utf8");
const FOLDER = join(WORK, "judge");
const LIMITS_OF = { c: "native", cpp: "native", java: "java", js: "javascript", py: "python" };
const TOO_SLOW = ["fire-by-fire", "rescans-fire", "late-mark-person", "late-mark-fire"];
const STUDENTS = 30;
const LOOP = `for input in "$3"/*.in; do "$1" "$2" < "$input" | cmp -s - "\${input%.in}.ans" || exit 1; done`;

const cli = (args, statuses) => timed([process.execPath, CLI, ...args], { statuses });
const cellsIn = (input) => input.replace(/[^#.@*]/g, "").length;

export async function judge(rounds) {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const tests = join(FOLDER, "tests");
  cli(["generate", tests]);
  mistakes(await smallMistakes());
  overhead(tests, rounds);
  rmSync(FOLDER, { recursive: true });
}

/** From the source, since the package does not export these and Node 20 cannot load TypeScript. */
async function importSource(path) {
  const outfile = join(FOLDER, `${basename(path, ".ts")}.mjs`);
  await build({ entryPoints: [join(ROOT, path)], outfile, bundle: true, format: "esm", platform: "node" });
  return import(pathToFileURL(outfile));
}

async function smallMistakes() {
  const { SMALL_MISTAKES } = await importSource("lib/tools/judge/small-cases.ts");
  return SMALL_MISTAKES.map(({ id }) => id);
}

function mistakes(ids) {
  const row = table("judge on wrong C++ solutions", "Mistake", "cells", "named as", "compile s", "judge s", "ratio");
  const rows = ids.map((id) => {
    if (!MISTAKEN.includes(`has("${id}")`)) throw new Error(`mistaken.cpp cannot make the mistake ${id}`);
    const source = join(FOLDER, `${id}.cpp`);
    writeFileSync(source, `#define MISTAKE "${id}"\n${MISTAKEN}`);
    const compiling = timed(["g++", "-O2", "-std=gnu++17", source, "-o", join(FOLDER, "main")]).seconds;
    const judging = cli(["judge", source, "--json"], [1]);
    const { counterexample, mistakes = [] } = JSON.parse(judging.stdout);
    const cells = counterexample ? cellsIn(counterexample.input) : Number.POSITIVE_INFINITY;
    const ratio = judging.seconds / compiling;
    row(id, cells, mistakes.join(", "), seconds(compiling), seconds(judging.seconds), times(ratio));
    return { cells, ratio, isNamed: mistakes.includes(id) };
  });
  const worst = (field) => Math.max(...rows.map((measured) => measured[field]));
  target(`the largest counter-example of ${rows.length} mistakes`, worst("cells"), { most: 16 }, (n) => `${n} cells`);
  target("mistakes that `judge` does not name", rows.filter(({ isNamed }) => !isNamed).length, { most: 0 }, String);
  target("`judge` on wrong C++ against compiling it, the worst", worst("ratio"), { most: 10 });
}

function overhead(tests, rounds) {
  const solution = join(SOLUTIONS, "right.py");
  // The loop gets the interpreter itself, as `judge` does, and not a version manager's slow script.
  const python = String(timed(["python3", "-c", "import sys; print(sys.executable)"]).stdout).trim();
  const [loop, given, generated] = inTurn(rounds, [
    () => timed(["sh", "-c", LOOP, "sh", python, solution, tests]),
    () => cli(["judge", solution, "--tests", tests]),
    () => cli(["judge", solution]),
  ]);
  const row = table("judge on a right Python solution", "shell loop s", "with --tests s", "generating them s");
  row(...[loop, given, generated].map(seconds));
  target("`judge` against a shell loop, the worse", Math.max(given, generated) / loop, { most: 1.3 });
}

/** The class is in C++, since the sandbox adds the same to each run, and weighs most where runs are short. */
export async function sandbox(rounds) {
  const download = join(FOLDER, "class");
  mkdirSync(download, { recursive: true });
  const ids = await smallMistakes();
  const right = readFileSync(join(SOLUTIONS, "textbook.cpp"), "utf8");
  for (let student = 0; student < STUDENTS; student++) {
    // Every third student is wrong, and finding a counter-example takes many more runs.
    const source = student % 3 === 0 ? `#define MISTAKE "${ids[(student / 3) % ids.length]}"\n${MISTAKEN}` : right;
    writeFileSync(join(download, `${student}.cpp`), source);
  }
  const judging = (flag) => () => {
    const run = cli(["judge", download, "--class", flag], [1]);
    if (!String(run.stderr).includes(`: ${(STUDENTS * 2) / 3} AC, `)) throw new Error(`${flag}: ${run.stderr}`);
    return run;
  };
  const [inside, outside] = inTurn(Math.min(rounds, 3), [judging("--sandbox"), judging("--no-sandbox")]);
  table(
    `judge on a class of ${STUDENTS} in C++`,
    "in the sandbox s",
    "without it s",
  )(seconds(inside), seconds(outside));
  target(`a class of ${STUDENTS} in the sandbox against without it`, inside / outside, { most: 1.15 });
  rmSync(FOLDER, { recursive: true });
}

/** In each language a textbook solution must pass with room to spare, and each too-slow mistake must fail. */
export async function languages() {
  mkdirSync(FOLDER, { recursive: true });
  const { DEFAULT_LIMITS } = await importSource("lib/tools/default-limits.ts");
  const resultOf = (path) => JSON.parse(cli(["judge", path, "--json"], [0, 1]).stdout);
  const row = table("judge's default limits", "Language", "limits", "textbook", ...TOO_SLOW);
  const rows = Object.entries(LIMITS_OF).map(([extension, kind]) => {
    const limits = DEFAULT_LIMITS[kind];
    const textbook = resultOf(join(SOLUTIONS, `textbook.${extension}`));
    if (textbook.verdict !== "AC") throw new Error(`textbook.${extension} is ${textbook.verdict}`);
    const source = readFileSync(join(SOLUTIONS, `too-slow.${extension === "cpp" ? "c" : extension}`), "utf8");
    const verdicts = TOO_SLOW.map((id) => {
      const path = join(FOLDER, `${id}.${extension}`);
      writeFileSync(path, source.replace("MISTAKE", id));
      return resultOf(path).verdict;
    });
    const figures = [limits, textbook].map((used) => `${used.seconds} s, ${megabytes(used.megabytes)}`);
    row(textbook.language, ...figures, ...verdicts);
    return { verdicts, time: textbook.seconds / limits.seconds, memory: textbook.megabytes / limits.megabytes };
  });
  for (const field of ["time", "memory"]) {
    const worst = Math.max(...rows.map((measured) => measured[field]));
    target(`a textbook solution against its ${field} limit, the worst`, worst, { most: 1 / 3 });
  }
  const unstopped = rows.flatMap(({ verdicts }) => verdicts).filter((verdict) => !["TLE", "MLE"].includes(verdict));
  target("too-slow mistakes that no limit stops", unstopped.length, { most: 0 }, String);
  rmSync(FOLDER, { recursive: true });
}
