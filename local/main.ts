// `npm run local`: the stack's flow on loopback, with no AWS account. See docs/without-aws.md.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { PutObjectCommand } from "@aws-sdk/client-s3";
import { Command, InvalidArgumentError } from "commander";
import pLimit from "p-limit";
import { Exit, endWith } from "../lib/cli/exit.ts";
import { printError } from "../lib/cli/terminal.ts";
import { IoError } from "../lib/io/system-error.ts";
import { isInput } from "../lib/results/names.ts";
import { claimDataFolder } from "./data-folder.ts";
import { newOutput } from "./output.ts";
import { findSeaweed, ROOT } from "./programs.ts";
import { NO_ACCOUNT } from "./s3-access.ts";
import { type Defer, startStack } from "./stack.ts";

const WITHOUT_SEAWEED = `The local stack needs SeaweedFS. Linux: put micromamba or conda on PATH, and it is installed for you. macOS: brew install seaweedfs. Windows: as on Linux, in WSL.
Without it, \`npm start -- --watch FOLDER\` (fire-escape run --watch) answers the files in a folder as they appear.`;

interface Options {
  port?: number;
  data?: string;
  every?: number;
  context?: string[];
  json?: boolean;
}

function parseOptions(): Options {
  const within = (min: number, max: number, form: RegExp) => (text: string) => {
    if (form.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a number from ${min} to ${max}.`);
  };
  // npm moves to the project's root, but the user's paths start where they typed the command.
  const userPath = (path: string) => resolve(process.env.INIT_CWD ?? "", path);
  const appended = (setting: string, earlier: string[] = []) => [...earlier, setting];
  return new Command("npm run local --")
    .description("Runs the stack on this machine, with no AWS account.")
    .option("--port <n>", "the port of the S3 endpoint (default: a free one)", within(0, 65_535, /^\d+$/))
    .option("--data <dir>", "keep the bucket, port and credentials in this folder between starts", userPath)
    .option("--every <seconds>", "start a scheduled run at this interval", within(0.1, 86_400, /^[\d.]+$/))
    .option("-c, --context <name=value>", "an option of the stack, as for npm run deploy", appended)
    .option("--json", "print one JSON object per line")
    .exitOverride(({ exitCode }) => process.exit(exitCode && Exit.usage))
    .parse()
    .opts<Options>();
}

/** Resolves when `stopping` is aborted. An abort whose reason is an error is a failure. */
async function serve(weed: string, options: Options, stopping: AbortController, defer: Defer): Promise<void> {
  const { signal } = stopping;
  const output = newOutput(options.json === true, signal);
  if (options.data) defer(claimDataFolder(options.data));
  const stack = await startStack(weed, { ...options, output, stopping }, defer);
  void stack.server.ended.then((log) => stopping.abort(new IoError(`SeaweedFS has ended:\n${log}`)));
  const { bucket, prefix } = stack.wiring;
  output.ready(stack.server, bucket, prefix);
  for (const name of readdirSync(join(ROOT, "examples")).filter(isInput)) {
    const [Key, Body] = [`${prefix}examples/${name}`, readFileSync(join(ROOT, "examples", name))];
    await stack.s3.send(new PutObjectCommand({ Bucket: bucket, Key, Body }), { abortSignal: signal });
  }

  const runs = pLimit(1);
  function startRun(): void {
    // At most one run waits, so that a short interval cannot pile them up.
    if (runs.pendingCount > 0) return;
    runs(stack.run).then(
      (result) => output.summary(result),
      (error: Error) => output.note(`The run failed, which would raise an alarm. ${error.name}: ${error.message}`),
    );
  }
  // The events that were waiting when the stack last ended are lost.
  if (stack.isRestart) startRun();
  createInterface({ input: process.stdin }).on("line", startRun);
  if (options.every) setInterval(startRun, options.every * 1000);
  if (!signal.aborted) await once(signal, "abort");
}

const options = parseOptions();
const weed = findSeaweed();
if (!weed) {
  printError(WITHOUT_SEAWEED);
  process.exit(Exit.ioError);
}
for (const name of Object.keys(process.env)) if (name.startsWith("AWS_")) delete process.env[name];
Object.assign(process.env, NO_ACCOUNT);

const stopping = new AbortController();
// Not `once`: Ctrl-C comes twice, from the terminal and from npm, and the second must not interrupt the clean-up.
for (const name of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) process.on(name, () => stopping.abort(name));
const cleanUps: (() => unknown)[] = [];
await serve(weed, options, stopping, (cleanUp) => cleanUps.push(cleanUp)).catch((error) => stopping.abort(error));
while (cleanUps.length > 0) await cleanUps.pop()?.();
if (stopping.signal.reason instanceof Error) endWith(stopping.signal.reason);
process.exit();
