import { lstatSync, readdirSync } from "node:fs";
import { onTestFinished, vi } from "vitest";
import { cli, startCli } from "../support/cli.ts";

/** `run` on the whole folder, from within it, so that outcomes hold short paths. */
export const runIn = (folder, ...flags) => cli(["run", ".", "--json", ...flags], { cwd: folder.root });

/** Starts a command that does not outlive the test. */
export function startIn(folder, args) {
  const started = startCli(args, { cwd: folder.root });
  onTestFinished(async () => {
    started.child.kill("SIGKILL");
    await started.done;
  });
  return started;
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 10 });

/** Differs after any write in the folder, even of a hidden file that is gone again. */
export function snapshot(folder) {
  return ["", ...readdirSync(folder.root, { recursive: true }).sort()].map((name) => {
    const { ino, ctimeMs, size } = lstatSync(folder.path(name));
    return [name, ino, ctimeMs, size];
  });
}
