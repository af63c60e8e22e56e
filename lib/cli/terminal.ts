import { writeSync } from "node:fs";
import { styleText } from "node:util";
import { codeOf, ioError } from "../io/system-error.ts";
import { printable } from "../io/text/quoting.ts";
import type { Screen, TextColour } from "../io/text/screen.ts";
import { withoutWorkflowCommands } from "../io/text/workflow-commands.ts";

const COLUMNS_WITHOUT_A_TERMINAL = 200;
const [WIPE_LINE, WRAP_OFF, WRAP_ON] = ["\r\x1b[K", "\x1b[?7l", "\x1b[?7h"];

let isProgressShown = false;
const printedOnce = new Set<string>();

/** The reader of standard output has gone, as `head` does. That ends a command without a word. */
export class ClosedPipe extends Error {}

const isTerminal = (stream: NodeJS.WriteStream): boolean => stream.isTTY && process.env.TERM !== "dumb";

export function painted(text: string, colour: TextColour, stream: NodeJS.WriteStream): string {
  // Node's own check obeys FORCE_COLOR, which would put escape codes into output that programs read.
  return isTerminal(stream) && !process.env.NO_COLOR ? styleText(colour, text, { validateStream: false }) : text;
}

export function outputScreen(): Screen {
  const { stdout } = process;
  return {
    columns: stdout.columns || COLUMNS_WITHOUT_A_TERMINAL,
    paint: (text, colour) => painted(text, colour, stdout),
  };
}

/** Writes to standard output, and waits for a slow reader. Bytes are only for answers and grids, never users' text. */
export async function print(output: string | Uint8Array): Promise<void> {
  const data = typeof output === "string" ? withoutWorkflowCommands(output) : output;
  try {
    // Setting up process.stdout adds 15% to a small `solve` in the benchmark, but a Windows console needs it for UTF-8.
    if (process.platform === "win32") await writeToStream(data);
    else await writeToDescriptor(typeof data === "string" ? Buffer.from(data) : data);
  } catch (error) {
    if (codeOf(error) === "EPIPE" || codeOf(error) === "ECONNRESET") throw new ClosedPipe();
    throw ioError(error, "write to standard output");
  }
}

/** For a command that goes on when its reader has gone, because its work and its exit status still matter. */
export async function printIfRead(text: string): Promise<void> {
  await print(text).catch((error: unknown) => {
    if (!(error instanceof ClosedPipe)) throw error;
  });
}

async function writeToDescriptor(bytes: Uint8Array): Promise<void> {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(1, bytes, written);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      return writeToStream(bytes.subarray(written));
    }
  }
}

function writeToStream(data: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    ignoreErrorEvents(process.stdout).write(data, (error) => (error ? reject(error) : resolve()));
  });
}

/** Shows one line on a terminal's standard error, in place of the last one. */
export function showProgress(line: string): void {
  isProgressShown = isTerminal(process.stderr);
  // With wrapping turned off, a long line cannot spill into a second one that would stay behind.
  if (isProgressShown) process.stderr.write(WIPE_LINE + WRAP_OFF + line + WRAP_ON);
}

/** Writes a line to a standard error on which `showProgress` shows nothing, such as a pipe or a log. */
export function logProgress(line: string): void {
  if (!isTerminal(process.stderr)) printError(line);
}

export function hideProgress(): void {
  if (isProgressShown) process.stderr.write(WIPE_LINE);
  isProgressShown = false;
}

/** Writes a line for people to standard error. */
export function printError(line: string): void {
  hideProgress();
  ignoreErrorEvents(process.stderr).write(`${withoutWorkflowCommands(line)}\n`);
}

/** For a notice that a watching command would come to again and again. It may hold users' text. */
export function printOnce(line: string): void {
  if (!printedOnce.has(line)) printError(printable(line));
  printedOnce.add(line);
}

export function printWorkflowCommand(line: string): void {
  hideProgress();
  ignoreErrorEvents(process.stderr).write(`${line}\n`);
}

/** Waits for a slow reader of standard error, so that later output cannot overtake it. */
export function flushErrors(): Promise<void> {
  return new Promise((resolve) => ignoreErrorEvents(process.stderr).write("", () => resolve()));
}

function ignoreErrorEvents(stream: NodeJS.WriteStream): NodeJS.WriteStream {
  return stream.listenerCount("error") > 0 ? stream : stream.on("error", () => {});
}
