// Which tests are samples. Samples are public, so in doubt a test is none.
import { resolve, sep } from "node:path";
import { dirname, isAbsolute } from "node:path/posix";
import type { File } from "../results/pairing/classify.ts";
import type { PolygonPackages } from "./polygon.ts";
import type { Target } from "./target.ts";

/** A bucket is no folder. */
const LAST_SECRET_FOLDER = /^(.*(?<!:\/)\/)?secret\//is;
/** Only the file's own name and its own folder count. */
const SAMPLE_NAME = /(^|\/)samples?\/[^/]*$|(?<![a-z])sample[^/]*$/i;

export async function isSample(file: File, target: Target, packages: PolygonPackages): Promise<boolean> {
  return !isSecret(file, target) && ((await packages.isSample(file)) ?? SAMPLE_NAME.test(file.name));
}

/** A folder named `secret` far above the target, as in /home/secret/2026/fire/tests, says nothing about its tests. */
function isSecret({ name, scope }: File, target: Target): boolean {
  if (target.isLocal && !isAbsolute(name) && LAST_SECRET_FOLDER.test(name)) return true;
  const fullPath = (path: string): string => (target.isLocal ? resolve(path).replaceAll(sep, "/") : path);
  const path = fullPath(name);
  const secret = LAST_SECRET_FOLDER.exec(path)?.[0] ?? "";
  const parent = dirname(scope === "named" ? dirname(path) : fullPath(target.name));
  return secret.length > parent.length || /\/data\/secret\//i.test(path);
}
