import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../lib/cli/exit.ts";
import { isOtherProcess } from "../lib/io/files/temporary-names.ts";
import { ioError, isSystemError } from "../lib/io/system-error.ts";
import { printable } from "../lib/io/text/quoting.ts";
import type { S3Access } from "./s3-access.ts";

/** Marks the folder as ours, and holds the id of the process that uses it. */
const PID_FILE = "fire-escape.pid";

/** Holds the port and the credentials, so that a client's settings stay right after a restart. */
const ACCESS_FILE = "fire-escape-access.json";

/** Reserves the folder of `--data`, since two servers would damage it. Returns a function that releases it. */
export function claimDataFolder(folder: string): () => void {
  const pidFile = join(folder, PID_FILE);
  try {
    mkdirSync(folder, { recursive: true });
    if (existsSync(pidFile)) {
      const pid = Number(readFileSync(pidFile, "utf8"));
      if (pid > 0 && isOtherProcess(pid)) throw new UsageError(`${printable(folder)} is in use by process ${pid}`);
    } else if (readdirSync(folder).length > 0) {
      throw new UsageError(`${printable(folder)} holds other files; --data takes a new or empty folder`);
    }
    writeFileSync(pidFile, `${process.pid}\n`);
  } catch (error) {
    throw ioError(error, `use ${printable(folder)} for --data`);
  }
  return () => writeFileSync(pidFile, "");
}

/** How the last start with this folder was reached, if it kept that. */
export function keptAccess(folder: string): S3Access | undefined {
  const path = join(folder, ACCESS_FILE);
  if (!existsSync(path)) return undefined;
  try {
    const { endpoint, accessKeyId, secretAccessKey } = JSON.parse(readFileSync(path, "utf8"));
    // Without credentials, SeaweedFS would let everyone in.
    if (URL.canParse(endpoint) && accessKeyId && secretAccessKey) return { endpoint, accessKeyId, secretAccessKey };
  } catch (error) {
    if (isSystemError(error)) throw ioError(error, `read ${printable(path)}`);
  }
  throw new UsageError(`${printable(path)} is damaged; remove it to get a new port and new credentials`);
}

export function keepAccess(folder: string, { endpoint, accessKeyId, secretAccessKey }: S3Access): void {
  const text = `${JSON.stringify({ endpoint, accessKeyId, secretAccessKey })}\n`;
  writeFileSync(join(folder, ACCESS_FILE), text, { mode: 0o600 });
}
