// The commands on many small files: against scripts that do the least, and against ten times as many files.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, median, timed, WORK, weighed } from "./measure.mjs";
import { megabytes, seconds, table, target, times } from "./report.mjs";
import { workload } from "./workloads.mjs";

const FILES = 10_000;
const MAX_FILES = 2_000_000;
const ROOT = join(WORK, "folders");
const COPY = `
const fs = require("node:fs");
process.chdir(process.argv[1]);
for (const name of fs.readdirSync(".")) {
  fs.writeFileSync(name + ".tmp", String(fs.readFileSync(name).length));
  fs.renameSync(name + ".tmp", name + ".out");
}`;
const LOOP = 'cd "$1" && for name in *.in; do "$0" < "$name" > "$name.out"; done';

/** A new folder with `count` tests. `files` gives the content for each ending. */
function filled(name, count, files) {
  const path = join(ROOT, name);
  mkdirSync(path, { recursive: true });
  for (let number = 0; number < count; number++) {
    for (const [ending, content] of Object.entries(files)) writeFileSync(join(path, `${number}.${ending}`), content);
  }
  return path;
}

function smallTest() {
  const path = workload("tiny", { cases: 5 });
  return { in: readFileSync(path), ans: timed([join(WORK, "tuned")], { stdin: path }).stdout };
}

/** Fails unless the command gives each test that status. */
function measured(command, path, count, status) {
  const result = weighed([process.execPath, CLI, command, path]);
  if (!result.stderr.includes(`${count.toLocaleString("en")} ${status}`)) {
    throw new Error(`expected all to be ${status}: ${result.stderr}`);
  }
  return result;
}

export function folder(rounds) {
  const test = smallTest();
  const inputs = (name) => filled(name, FILES, { in: test.in });
  const run = (path, status) => measured("run", path, FILES, status).seconds;

  rmSync(ROOT, { recursive: true, force: true });
  const samples = Array.from({ length: rounds }, (_, round) => {
    const [copied, looped, ours] = ["script", "loop", "run"].map((name) => inputs(`${name}-${round}`));
    const answered = filled(`answered-${round}`, FILES, test);
    return [
      timed([process.execPath, "-e", COPY, copied]).seconds,
      run(ours, "solved"),
      run(ours, "current"),
      run(answered, "solved"),
      timed(["sh", "-c", LOOP, join(WORK, "tuned"), looped]).seconds,
    ];
  });
  rmSync(ROOT, { recursive: true });
  const medians = samples[0].map((_, column) => median(samples.map((sample) => sample[column])));
  const [script, first, second, answered, loop] = medians;
  const columns = ["script s", "first run s", "second run s", "first run with N.ans s", "tuned in a loop s"];
  table("10,000 small files", ...columns)(...medians.map(seconds));
  target("`run` on 10,000 files against the script", first / script, { most: 2.5 });
  target("the same against tuned in a shell loop", loop / first, { least: 8 });
  target("the same files with an `N.ans` each, against those without", answered / first, { most: 1.5 });
  target("the second run against the first", second / first, { most: 0.5 });
}

export function scale() {
  const test = smallTest();
  rmSync(ROOT, { recursive: true, force: true });
  const [few, many] = [FILES, 10 * FILES].map((count) => {
    const path = filled(`${count}`, count, test);
    const statuses = { check: "agrees", run: "solved", status: "current" };
    return Object.entries(statuses).map(([command, status]) => {
      // A virtual machine may drop idle files from the page cache, which would slow only the larger set.
      timed(["find", path, "-type", "f", "-exec", "cksum", "{}", "+"]);
      return { command, ...measured(command, path, count, status) };
    });
  });
  rmSync(ROOT, { recursive: true });
  const row = table("Tests with answers", "Command", "10,000 s", "100,000 s", "ratio", "peak memory");
  const ratios = many.map((large, index) => large.seconds / few[index].seconds);
  for (const [index, large] of many.entries()) {
    const both = [few[index].seconds, large.seconds].map(seconds);
    row(large.command, ...both, times(ratios[index]), megabytes(large.megabytes));
  }
  target("`run`, `status` and `check` on 100,000 tests against 10,000, the worst", Math.max(...ratios), { most: 12 });
  target("their peak memory", Math.max(...many.map((large) => large.megabytes)), { most: 300 }, megabytes);
}

/** One file more than a command takes. */
export function names() {
  rmSync(ROOT, { recursive: true, force: true });
  const folders = Array.from({ length: 100 }, (_, number) => filled(`${number}`, MAX_FILES / 100, { in: "" }));
  folders.push(filled("last", 1, { in: "" }));
  const refusal = weighed([process.execPath, CLI, "run", ROOT], { statuses: [2] });
  if (!refusal.stderr.includes("name a smaller TARGET")) throw new Error(`expected advice: ${refusal.stderr}`);
  const written = folders.filter((path) => existsSync(join(path, ".fire-escape"))).length;
  rmSync(ROOT, { recursive: true });
  table("2,000,001 files are refused", "s", "peak memory")(seconds(refusal.seconds), megabytes(refusal.megabytes));
  target("folders written to before the refusal of 2,000,001 files", written, { most: 0 }, String);
}
