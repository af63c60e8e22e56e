import { existsSync, fstatSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { checkWritable } from "../io/files/output-files.ts";
import { isFolder, isTaken, nearestExisting, realPath } from "../io/files/paths.ts";
import { ioError } from "../io/system-error.ts";
import { UsageError } from "./exit.ts";

const STREAMS = ["the input", "the file that standard output goes to", "the file that standard error goes to"];

/**
 * Refuses to let an output replace one of the command's inputs, a folder that holds one, or another output.
 * Inputs and outputs may be added in any order, so outputs can be checked before the tests are found.
 */
export class OutputGuard {
  /** Both maps are keyed by `identityOf`. This one says what each file is, for a message. */
  readonly #protected = new Map<string, string>();
  readonly #outputs = new Map<string, { flag: string; path: string }>();

  /** `descriptors` are the standard streams that the command uses. The shell may have connected them to files. */
  constructor(descriptors = [1, 2]) {
    for (const descriptor of descriptors) {
      const stats = fstatSync(descriptor, { bigint: true });
      if (stats.isFile()) this.#protected.set(`${stats.dev}:${stats.ino}`, STREAMS[descriptor] as string);
    }
  }

  /** Protects the file and every path above it. For a zip's member, such as `set.zip/1.in`, that includes the zip. */
  protect(name: string, role: string): void {
    if (name.startsWith("s3://")) return;
    for (const start of new Set([resolve(name), realPath(name)])) {
      for (let path = start; path !== dirname(path); path = dirname(path)) {
        const identity = identityOf(path);
        this.#protected.set(identity, `${role}, ${name}`);
        this.#refuseOverlap(identity);
      }
    }
  }

  /** Registers a file or folder that will be replaced as a whole. */
  claim(flag: string, path: string): void {
    const identity = identityOf(realPath(path));
    this.#outputs.set(identity, { flag, path });
    this.#refuseOverlap(identity);
  }

  /** As `claim`, for a file. It also makes sure that the file can be written, whatever the other outputs are. */
  claimFile(flag: string, path: string, { replace }: { replace: boolean }): void {
    checkLocal(flag, path);
    checkWritable(path, "file");
    const other = this.#outputs.get(identityOf(realPath(path)));
    if (other) throw new UsageError(`${flag} ${path} would replace the output of ${other.flag}`);
    this.claim(flag, path);
    this.protect(dirname(path), `the folder for ${flag}`);
    if (!replace && isTaken(path)) throw new UsageError(`${path} exists; --force replaces it`);
  }

  #refuseOverlap(identity: string): void {
    const [output, input] = [this.#outputs.get(identity), this.#protected.get(identity)];
    if (output && input) throw new UsageError(`${output.flag} ${output.path} would replace ${input}`);
  }
}

export function checkLocal(flag: string, path: string): void {
  if (path === "" || path === "-" || path.startsWith("s3://")) throw new UsageError(`${flag} needs a local path`);
}

/** It is wrong usage if a file stands where `path` needs a folder, or the other way round. */
export function refuseObstacle(path: string, kind: "file" | "folder"): void {
  try {
    const existing = nearestExisting(path);
    const needsFolder = kind === "folder" || existing !== path;
    if (isFolder(existing) !== needsFolder) throw new UsageError(`${existing} is ${needsFolder ? "not " : ""}a folder`);
  } catch (error) {
    throw ioError(error, `write ${path}`);
  }
}

/** The same for all the links to a file. */
function identityOf(path: string): string {
  if (!existsSync(path)) return path;
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}
