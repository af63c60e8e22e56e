#!/usr/bin/env node
import { solve } from "./commands/solve.ts";
import { endWith } from "./exit.ts";

const [command, file, ...more] = process.argv.slice(2);

// A plain `solve` runs in loops over many small files, and loading the argument parser would take longer than solving.
if (command === "solve" && !file?.startsWith("-") && more.length === 0) {
  solve(file).then((status) => {
    process.exitCode = status;
  }, endWith);
} else import("./program.ts").catch(endWith);
