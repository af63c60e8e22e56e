import { execFileSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { fileOf, rocks, zigzag } from "./buildings.mjs";
import { CLI, timed, WORK } from "./measure.mjs";

export const FAMILIES = ["open", "rubble", "inferno", "hall", "offices", "maze", "snake", "tiny"];
/** Chosen to defeat the kernel's shortcuts. */
export const SHAPES = [
  "spiral",
  "comb",
  "upright",
  "too-late",
  "pillars",
  "wide",
  "tall",
  "rings",
  "lattice",
  "diagonal",
  "caves",
  "winding",
];
const DRAWN = { zigzag, rocks };
/** The family `hall`, three cells wide between its walls. */
const LONG_HALLS = { "wide-hall": "100000x5", "tall-hall": "5x100000" };
export const EXTRA = Object.keys({ ...DRAWN, ...LONG_HALLS });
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

/** The size at which a building of this kind has as many cells as a square of `side`. */
function sizeOf(kind, side) {
  const length = Math.floor(side ** 2 / 5);
  return { wide: `${length}x5`, tall: `5x${length}`, "too-late": `${side | 1}x${side}` }[kind] ?? `${side}x${side}`;
}

/** As many as make about 100 MB. */
const casesOf = (kind) => (kind === "tiny" ? 500_000 : kind in LONG_HALLS ? 200 : 100);

export function workload(kind, { cases = casesOf(kind), side = 1000 } = {}) {
  const size = kind === "tiny" ? [] : ["--size", LONG_HALLS[kind] ?? sizeOf(kind, side)];
  const family = kind in LONG_HALLS ? "hall" : kind;
  const flags = ["--family", family, ...size, "--cases", cases, "--seed", SEED, "--force"].map(String);
  return cached(`${kind}-${cases}-${side}-${SEED}.in`, (path) =>
    kind in DRAWN
      ? writeFileSync(path, fileOf(DRAWN[kind], cases, SEED))
      : timed([process.execPath, CLI, "generate", path, ...flags]),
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

/** A corridor from the person to the exit, with one-cell alcoves along its last fifth. Its answer is `width - 1`. */
export function alcoves(width) {
  const wall = "#".repeat(width);
  const besideCorridor = `${".#".repeat(Math.floor(0.09 * width))}#`.padStart(width, "#");
  const lines = [1, `${width} 5`, wall, wall, "#@".padEnd(width, "."), besideCorridor, wall];
  return repeated(`alcoves-${width}.in`, `${lines.join("\n")}\n`, "", 0);
}

export const solveCommand = (file) => [process.execPath, CLI, "solve", file];
export const solve = (file) => timed(solveCommand(file));
export const peer = (name, file) => timed([join(WORK, name)], { stdin: file });

export function expectSame(what, first, ...others) {
  if (!others.every((other) => first.equals(other))) throw new Error(`the answers to ${what} differ`);
}
