// Synthesises the real stack, and reads from its template how the local one must be connected.
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { UsageError } from "../lib/cli/exit.ts";
import { IoError } from "../lib/io/system-error.ts";
import type { Pattern } from "./event-pattern.ts";
import { ROOT } from "./programs.ts";
import { all, definitionOf, only, type Resource, resolved, resourcesOf, type Template } from "./template.ts";

const BUCKET_NAMES = { BucketName: "fire-escape", WorkBucketName: "fire-escape-work" };

export interface FunctionSettings {
  /** The logical id. */
  name: string;
  /** The folder that a deployment would zip. */
  code: string;
  handler: string;
  environment: Record<string, string>;
  timeoutSeconds: number;
  memoryMb: number;
}

export type Wiring = Awaited<ReturnType<typeof synthesize>>;

interface FunctionProperties {
  Code: { S3Key: string };
  Handler: string;
  Environment?: { Variables: Record<string, string> };
  Timeout: number;
  MemorySize: number;
}

/** Runs the app as `npm run synth` does, with the options in cdk.json and in `args`, but into `folder`. */
export async function synthesize(folder: string, args: string[], signal?: AbortSignal) {
  const warnings = await runApp(folder, args, signal);
  const assembly = join(folder, "cdk.out");
  const template: Template = JSON.parse(await readFile(join(assembly, "FireEscape.template.json"), "utf8"));

  const names = bucketNames(template);
  const outputs = resolved(template.Outputs, names);
  const resources = resourcesOf(template, names);
  const rule = only<{ EventPattern: Pattern; Targets: { Arn: string }[] }>(resources, "Events::Rule");
  const targets = rule.Targets.map(({ Arn }) => Arn);
  const functionAt = (arn: string) => settingsOf(resources, arn, assembly);
  return {
    /** What the app printed, such as about an option that it does not know. */
    warnings,
    resources,
    bucket: String(outputs?.BucketName?.Value),
    workBucket: String(outputs?.WorkBucketName?.Value),
    /** Where the inputs are. Empty, or ends with a slash. */
    prefix: targets.map(functionAt)[0]?.environment.INPUT_PREFIX ?? "",
    /** What the rule matches, and the ARNs that it sends that to. */
    rule: { pattern: rule.EventPattern, targets },
    stateMachine: definitionOf(resources),
    functionAt,
  };
}

/** Returns what the app wrote to standard error. */
async function runApp(cwd: string, args: string[], signal: AbortSignal | undefined): Promise<string> {
  // The CDK's template validator takes seconds to load, and only checks what CloudFormation would accept.
  const env = { ...process.env, CDK_OUTDIR: undefined, CDK_VALIDATION: "false" };
  const command = [join(ROOT, "dist/cdk-app.js"), ...args];
  const { stderr } = await promisify(execFile)(process.execPath, command, { cwd, env, signal }).catch((error) => {
    if (!error.stderr) throw error;
    // The options are the app's only input, so with options a failure is most likely theirs.
    const Failure = args.length > 0 ? UsageError : IoError;
    throw new Failure(`could not synthesise the stack: ${error.stderr.trim()}`);
  });
  return stderr.trim();
}

/** Gives names to the new buckets, as CloudFormation would. An existing bucket already has its name in the template. */
function bucketNames({ Outputs }: Template): Record<string, string> {
  const entries = Object.entries(BUCKET_NAMES).flatMap(([output, name]) => {
    const id = (Outputs?.[output]?.Value as { Ref?: string } | undefined)?.Ref;
    return id ? Object.entries({ [id]: name, [`${id}.Arn`]: `arn:aws:s3:::${name}` }) : [];
  });
  return Object.fromEntries(entries);
}

function settingsOf(resources: Resource[], arn: string, assembly: string): FunctionSettings {
  const found = all<FunctionProperties>(resources, "Lambda::Function").find(({ id }) => arn === `<${id}.Arn>`);
  if (!found) throw new Error(`${arn} is no function of the template`);
  const { id, Code, Handler, Environment, Timeout, MemorySize } = found;
  return {
    name: id,
    code: join(assembly, `asset.${Code.S3Key.replace(/\.zip$/, "")}`),
    handler: Handler,
    environment: Environment?.Variables ?? {},
    timeoutSeconds: Timeout,
    memoryMb: MemorySize,
  };
}
