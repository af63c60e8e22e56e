import { accessSync, closeSync, constants, existsSync, openSync, statSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { IoError, ifPresent, ioError } from "../system-error.ts";
import { withoutWorkflowCommands } from "../text/workflow-commands.ts";
import { TemporaryOutput } from "./whole-files.ts";

const STANDARD_STREAM = /^\/(dev\/std(out|err)|(dev|proc\/self)\/fd\/[12])$/;

export interface OutputFile {
  path: string;
  /** In chunks, it may be larger than memory. */
  content: string | Iterable<Buffer> | AsyncIterable<Uint8Array>;
}

/** Each file appears whole, and none does before all are on the disk. A pipe or a device is written to directly. */
export async function writeFiles(
  files: OutputFile[],
  options: { replace: boolean; signal?: AbortSignal },
): Promise<void> {
  const outputs = new Map<string, TemporaryOutput>();
  let path = "";
  try {
    for (const file of files) {
      path = file.path;
      if (!existsSync(path) || statSync(path).isFile()) outputs.set(path, new TemporaryOutput(path));
      const { content } = file;
      const data =
        typeof content === "string" && STANDARD_STREAM.test(path) ? withoutWorkflowCommands(content) : content;
      await writeFile(outputs.get(path)?.path ?? path, data, { signal: options.signal });
    }
    for (path of outputs.keys()) outputs.get(path)?.publish(options);
  } catch (error) {
    throw ioError(error, `write ${path}`);
  } finally {
    for (const output of outputs.values()) output.discard();
  }
}

/** Throws now the error that writing would meet later. It leaves nothing behind. */
export function checkWritable(path: string, kind: "file" | "folder"): void {
  if (kind === "file" && path.endsWith("/")) throw new IoError(`could not write ${path}: that is a folder's name`);
  let trial: TemporaryOutput | undefined;
  try {
    const stats = ifPresent(() => statSync(path));
    // Opening a pipe would wait for its reader, and closing it would end that reader's input.
    if (stats?.isFIFO()) accessSync(path, constants.W_OK);
    else if (kind === "file" && stats && !stats.isFile()) closeSync(openSync(path, constants.O_WRONLY));
    else {
      // Permissions show neither a full disk nor a name that the file system refuses.
      trial = new TemporaryOutput(path);
      writeFileSync(trial.path, "\n");
    }
  } catch (error) {
    throw ioError(error, `write ${path}`);
  } finally {
    trial?.discard();
  }
}
