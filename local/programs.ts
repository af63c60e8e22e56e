// Finds the programs that npm does not bring, or installs them into the ignored .cache folder.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import which from "which";

/** The root of the checkout, whether this file runs from local/ or from dist/local/. */
export const ROOT = import.meta.dirname.replace(/([\\/]dist)?[\\/]local$/, "");

const onPath = (program: string): string | null => which.sync(program, { nothrow: true });

/** The path of a conda-forge package's program, or undefined if it cannot be had. */
export function fromCondaForge(program: string, specification: string): string | undefined {
  const prefix = join(ROOT, ".cache", specification.replace(/\W/g, "-"));
  const path = join(prefix, "bin", program);
  const installer = ["micromamba", "mamba", "conda"].map(onPath).find(Boolean);
  if (!existsSync(path) && installer) {
    console.error(`Installing ${specification} from conda-forge into ${prefix}`);
    // Test files that run side by side may both install it. So each has its own folder, and links to it when it is whole.
    const own = `${prefix}-${randomUUID()}`;
    const args = ["create", "-y", "-q", "-p", own, "--override-channels", "-c", "conda-forge", specification];
    const isNeeded = spawnSync(installer, args, { stdio: ["ignore", 2, 2] }).status === 0 && !existsSync(path);
    rmSync(isNeeded ? prefix : own, { recursive: true, force: true });
    if (isNeeded) symlinkSync(basename(own), prefix);
  }
  return existsSync(path) ? path : undefined;
}

export function findSeaweed(): string | undefined {
  return onPath("weed") ?? fromCondaForge("weed", "seaweedfs=4.18");
}
