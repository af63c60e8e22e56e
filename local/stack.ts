// Starts the S3 server and the emulators, and connects them as the template says.
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CreateBucketCommand, GetObjectCommand, ListBucketsCommand, type S3Client } from "@aws-sdk/client-s3";
import type { Outcome } from "../lib/results/outcome.ts";
import { keepAccess, keptAccess } from "./data-folder.ts";
import { matches } from "./event-pattern.ts";
import { LocalFunction } from "./lambda.ts";
import type { Output, RunResult } from "./output.ts";
import { clientFor, clientSettings, NO_ACCOUNT, type S3Access } from "./s3-access.ts";
import { freePorts, startSeaweed } from "./seaweed.ts";
import { startExecution } from "./step-functions.ts";
import { synthesize, type Wiring } from "./synthesize.ts";
import { type ObjectCreated, startWebhook } from "./webhook.ts";

interface StackOptions {
  port?: number;
  data?: string;
  /** Options of the stack, each as `NAME=VALUE`. */
  context?: string[];
  output: Output;
  /** Stops the start. The stack aborts it with an error when it cannot go on. */
  stopping: AbortController;
}

/** Registers a clean-up. The caller runs them in reverse order, also when the start fails halfway. */
export type Defer = (cleanUp: () => unknown) => void;

export async function startStack(weed: string, options: StackOptions, defer: Defer) {
  const { data, context = [], output, stopping } = options;
  const { signal } = stopping;
  const folder = mkdtempSync(join(tmpdir(), "fire-escape-local-"));
  defer(() => rmSync(folder, { recursive: true, force: true }));
  const kept = data ? keptAccess(data) : undefined;
  const port = options.port ?? (kept && (await keptPort(kept, output)));
  const credentials = kept ?? {
    accessKeyId: randomBytes(10).toString("hex"),
    secretAccessKey: randomBytes(20).toString("hex"),
  };
  let isReady = false;
  const webhook = await startWebhook((event) => {
    if (isReady) route(event).catch((error) => stopping.abort(error));
  });
  defer(webhook.stop);

  const appArguments = context.flatMap((setting) => ["-c", setting]);
  // Each takes seconds, so they run side by side. If one fails, the clean-up still waits for the other to end.
  const synthesizing = synthesize(folder, appArguments, signal);
  defer(() => synthesizing.catch(() => {}));
  const starting = startSeaweed(weed, { port, data, credentials, webhook, signal });
  defer(async () => (await starting.catch(() => undefined))?.stop());
  const [wiring, server] = await Promise.all([synthesizing, starting]);
  if (wiring.warnings) output.note(wiring.warnings);
  if (data) keepAccess(data, server);
  const s3 = clientFor(server);
  const functions = new Map<string, LocalFunction>();
  defer(() => Promise.all([...functions.values()].map((each) => each.stop())));

  function functionAt(arn: string): LocalFunction {
    const environment = { ...NO_ACCOUNT, ...clientSettings(server) };
    const local = functions.get(arn) ?? new LocalFunction(wiring.functionAt(arn), environment);
    functions.set(arn, local);
    return local;
  }

  async function route(event: ObjectCreated): Promise<void> {
    for (const arn of matches(wiring.rule.pattern, event) ? wiring.rule.targets : []) {
      const reply = await functionAt(arn).invokeWithRetries(event);
      if ("deadLetter" in reply) output.deadLetter(event.detail.object.key, reply.deadLetter);
      else for (const outcome of (reply.result as { outcomes: Outcome[] }).outcomes) output.outcome(outcome);
    }
  }

  /** One execution of the state machine, as the schedule starts it. */
  async function run(): Promise<RunResult> {
    const invoke = (arn: string, event: unknown) => functionAt(arn).invoke(event);
    const publish = (subject: string) => output.note(`The alert topic would get "${subject}".`);
    const result = await startExecution(wiring.stateMachine, {}, { s3, invoke, publish });
    const { summary: address, message } = result as { summary: string; message: string };
    const [, Bucket, Key] = /^s3:\/\/([^/]+)\/(.+)$/.exec(address) ?? [];
    const { Body } = await s3.send(new GetObjectCommand({ Bucket, Key }));
    return { summary: JSON.parse((await Body?.transformToString()) ?? ""), message };
  }

  const isRestart = !(await createBuckets(s3, wiring)).includes(wiring.bucket);
  isReady = true;
  return { wiring, server, s3, run, isRestart };
}

/** The port of the last start, unless another program has taken it since. */
async function keptPort({ endpoint }: S3Access, output: Output): Promise<number | undefined> {
  const { port } = new URL(endpoint);
  return freePorts(Number(port), 1).then(
    ([free]) => free,
    () => void output.note(`Port ${port} of the last start is in use, so the stack moves to another.`),
  );
}

/** Returns those that were not there yet. */
export async function createBuckets(s3: S3Client, { bucket, workBucket }: Wiring): Promise<string[]> {
  const { Buckets = [] } = await s3.send(new ListBucketsCommand());
  const missing = [bucket, workBucket].filter((name) => !Buckets.some(({ Name }) => Name === name));
  for (const Bucket of missing) await s3.send(new CreateBucketCommand({ Bucket }));
  return missing;
}
