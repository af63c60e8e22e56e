import { once } from "node:events";
import { realpathSync } from "node:fs";
import { dirname, relative } from "node:path";
import { watch as watchFolder } from "chokidar";
import { asFolder, baseName, isHidden } from "../pipeline/names.ts";
import type { Found, Target } from "../pipeline/target.ts";
import { localPath } from "./input-file.ts";
import { asKey } from "./targets.ts";

// A file is taken once it has been left alone this long, so that a copy in progress is not refused.
const QUIET_MS = 400;
const TICK_MS = 50;

interface Change {
  target: Target;
  files: Found[];
}

/** Starts to watch local targets. The changes since then follow, until the signal ends them. */
export async function watch(targets: Target[], signal: AbortSignal): Promise<AsyncIterable<Change>> {
  let failure: unknown;
  const watches = targets.map((target) => {
    const touched = new Map<string, { found: Found; at: number }>();
    const isFile = localPath(target.name) === "file";
    // A file's folder is watched, because an editor that saves by renaming replaces the file itself.
    const given = isFile ? dirname(target.name) : target.name;
    // The watcher follows no links, not even the one that it is given.
    const root = realpathSync(given);
    const pathOf = (file: string): string => asKey(relative(root, file));
    const folder = asFolder(asKey(given)).replace(/^\.\/$/, "");
    const isIgnored = (path: string): boolean => (isFile ? path !== baseName(asKey(target.name)) : isHidden(path));
    const touch = (file: string): void => {
      const path = pathOf(file);
      touched.set(path, { found: { key: folder + path, path, isNamed: isFile }, at: performance.now() });
    };
    const watcher = watchFolder(root, {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      followSymlinks: false,
      ignored: (file) => pathOf(file) !== "" && isIgnored(pathOf(file)),
    });
    watcher.on("add", touch).on("change", touch);
    watcher.on("error", (error) => {
      failure ??= new Error(`could not watch ${target.name}: ${(error as Error).message}`);
    });
    return { target, touched, watcher };
  });
  const close = (): Promise<unknown> => Promise.all(watches.map(({ watcher }) => watcher.close()));

  async function* changes(): AsyncGenerator<Change, void> {
    try {
      while (!signal.aborted) {
        await new Promise((resolve) => setTimeout(resolve, TICK_MS));
        if (failure) throw failure;
        for (const { target, touched } of watches) {
          const quiet = [...touched.values()].filter(({ at }) => performance.now() - at >= QUIET_MS);
          for (const { found } of quiet) touched.delete(found.path);
          if (quiet.length > 0) yield { target, files: quiet.map(({ found }) => found) };
        }
      }
    } finally {
      await close();
    }
  }

  await Promise.all(watches.map(({ watcher }) => once(watcher, "ready"))).catch(async () => {
    await close();
    throw failure;
  });
  return changes();
}
