// `run` on many small files, against a script that does nothing but the reading and writing.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, median, timed, WORK } from "./measure.mjs";
import { seconds, table, target } from "./report.mjs";
import { workload } from "./workloads.mjs";

const FILES = 10_000;
const COPY = `
const fs = require("node:fs");
process.chdir(process.argv[1]);
for (const name of fs.readdirSync(".")) {
  fs.writeFileSync(name + ".tmp", String(fs.readFileSync(name).length));
  fs.renameSync(name + ".tmp", name + ".out");
}`;

export function folder(rounds) {
  const input = readFileSync(workload("tiny", { cases: 5 }));
  const root = join(WORK, "folders");
  const filled = (name) => {
    mkdirSync(join(root, name), { recursive: true });
    for (let number = 0; number < FILES; number++) writeFileSync(join(root, name, `${number}.in`), input);
    return join(root, name);
  };
  const run = (path, status) => {
    const { seconds, stderr } = timed([process.execPath, CLI, "run", path]);
    if (!stderr.includes(`10,000 ${status}`)) throw new Error(`expected all to be ${status}: ${stderr}`);
    return seconds;
  };

  rmSync(root, { recursive: true, force: true });
  const samples = Array.from({ length: rounds }, (_, round) => {
    const [theirs, ours] = [filled(`script-${round}`), filled(`run-${round}`)];
    return [timed([process.execPath, "-e", COPY, theirs]).seconds, run(ours, "solved"), run(ours, "current")];
  });
  rmSync(root, { recursive: true });
  const [script, first, second] = [0, 1, 2].map((column) => median(samples.map((sample) => sample[column])));
  table("10,000 small files", "script s", "first run s", "second run s")(...[script, first, second].map(seconds));
  target("`run` on 10,000 files against the script", first / script, { most: 3 });
  target("the second run against the first", second / first, { most: 0.5 });
}
