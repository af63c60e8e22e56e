import { execFileSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from "node:fs";
import { join } from "node:path";
import { families, usualCases, writeWorkload } from "./generate.mjs";
import { CLI, timed, WORK } from "./measure.mjs";
import { shapes } from "./shapes.mjs";

export const FAMILIES = Object.keys(families);
export const SHAPES = Object.keys(shapes);
const SEED = Number(process.env.SEED ?? 1);

export function buildPeers() {
  mkdirSync(WORK, { recursive: true });
  for (const [name, ...flags] of [
    ["textbook", "-O2", "-std=c++17"],
    ["tuned", "-O3", "-march=native"],
    ["peak", "-O2"],
  ]) {
    execFileSync(process.env.CXX ?? "g++", [
      ...flags,
      join(import.meta.dirname, `${name}.cpp`),
      "-o",
      join(WORK, name),
    ]);
  }
}

/** A file in the work folder, which `write` makes unless an earlier run has. */
function cached(name, write) {
  const path = join(WORK, name);
  if (!existsSync(path)) {
    write(`${path}.part`);
    renameSync(`${path}.part`, path);
  }
  return path;
}

export function workload(kind, { cases = usualCases(kind), side = 1000 } = {}) {
  const build = families[kind] ?? shapes[kind];
  return cached(`${kind}-${cases}-${side}-${SEED}.in`, (path) =>
    writeWorkload(path, build, { seed: SEED, cases, side }),
  );
}

/** `start`, then `piece` so many times. */
export function repeated(name, start, piece, count) {
  return cached(name, (path) => {
    const file = openSync(path, "w");
    writeSync(file, start);
    for (let done = 0; done < count; done++) writeSync(file, piece);
    closeSync(file);
  });
}

export const solveCommand = (file) => [process.execPath, CLI, "solve", file];
export const solve = (file) => timed(solveCommand(file));
export const peer = (name, file) => timed([join(WORK, name)], { stdin: file });

export function expectSame(what, first, ...others) {
  if (!others.every((other) => first.equals(other))) throw new Error(`the answers to ${what} differ`);
}
