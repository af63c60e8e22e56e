import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { onTestFinished, vi } from "vitest";
import { judgeSolution } from "../../../lib/tools/judge/judge.ts";
import { Runner } from "../../../lib/tools/judge/run/runner.ts";
import { Sandbox } from "../../../lib/tools/judge/run/sandbox.ts";
import { newFolder } from "../../support/folder.ts";
import { ONE_CASE, shell } from "./programs.ts";

/** Judges the first of these files on one case whose answer is 2. The others are its helpers. */
export function judgeHere(files, { isSandboxed = false, ...settings } = {}) {
  const [solution, ...names] = Object.keys(files);
  const sources = newFolder(files);
  const workspace = newFolder({ "1.in": ONE_CASE });
  const runner = new Runner(workspace.root, isSandboxed ? new Sandbox([]) : undefined, new AbortController().signal);
  const tests = [{ name: "1.in", format: "5427", path: workspace.path("1.in"), expected: "2\n" }];
  return judgeSolution(
    sources.path(solution),
    { runner, tests, onStep() {}, ...settings },
    { root: sources.root, names },
  );
}

export function putOnPath(folder) {
  vi.stubEnv("PATH", folder + delimiter + process.env.PATH);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Puts a shell script on the PATH in place of a tool. Returns the folder of its installation. */
export function replaceTool(name, script) {
  const prefix = newFolder({ [`bin/${name}`]: shell(script) });
  chmodSync(prefix.path(`bin/${name}`), 0o755);
  putOnPath(prefix.path("bin"));
  return prefix;
}
