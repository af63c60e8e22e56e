import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const CLI = join(ROOT, "dist/cli.js");

/** Starts a program. `output` grows while it runs, and `done` gives it with the exit status. */
export function start(program, args, { input, env, cwd } = {}) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  // A command that refuses its input stops reading it.
  child.stdin.on("error", () => {}).end(input);
  const done = once(child, "close").then(([status, signal]) => ({
    ...output,
    status,
    signal,
    /** The lines of `--json`. */
    get json() {
      return output.stdout
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  }));
  return { child, output, done };
}

export const startCli = (args, options) => start(process.execPath, [CLI, ...args], options);

/** Runs the built command line to its end. */
export const cli = (args, options) => startCli(args, options).done;
