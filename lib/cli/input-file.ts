import { closeSync, fstatSync, openSync, statSync } from "node:fs";
import type { Bytes } from "../io/streams/bytes.ts";
import { fileBytes } from "../io/streams/file-bytes.ts";
import { ioError, isMissing } from "../io/system-error.ts";
import { describeError, InputError } from "../puzzle/input-error.ts";
import { annotate } from "./annotations.ts";
import { Exit, UsageError } from "./exit.ts";
import { printError } from "./terminal.ts";

export interface InputFile {
  /** For messages. */
  name: string;
  bytes: Bytes;
}

/** For a command that reads one file. Reports a refusal of the file, and returns the exit status. */
export async function readInput(
  path: string | undefined,
  work: (input: InputFile) => Promise<number>,
): Promise<number> {
  const input = openInput(path);
  try {
    return await work(input);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    printError(describeError(input.name, error));
    annotate({ input: input.name, status: "invalid", error });
    return Exit.badInput;
  }
}

/** Without a path, or with `-`, it is standard input. */
function openInput(path: string | undefined): InputFile {
  if (path === undefined || path === "-") {
    const stats = fstatSync(0);
    if (stats.isDirectory()) throw new UsageError("standard input is a folder; this command reads one file");
    // Reading a pipe or a terminal directly can block signals, or fail while it is empty.
    return { name: "<stdin>", bytes: stats.isFile() ? fileBytes(0) : process.stdin };
  }
  if (path.startsWith("s3://")) throw new UsageError(`${path}: this command reads local files; run and check read S3`);
  if (localPath(path) === "folder") throw new UsageError(`${path} is a folder; this command reads one file`);
  return { name: path, bytes: readFile(path) };
}

export function localPath(path: string): "file" | "folder" | "other" {
  try {
    const stats = statSync(path);
    return stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "other";
  } catch (error) {
    if (isMissing(error)) throw new UsageError(`${path}: no such file or folder`);
    throw ioError(error, `stat ${path}`);
  }
}

async function* readFile(path: string): Bytes {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    yield* fileBytes(descriptor);
  } catch (error) {
    throw ioError(error, `read ${path}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
