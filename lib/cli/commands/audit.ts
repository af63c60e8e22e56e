import { existsSync } from "node:fs";
import { basename, extname } from "node:path";
import { checkWritable, writeFiles } from "../../io/files/output-files.ts";
import { isFile, realPath } from "../../io/files/paths.ts";
import { jsonLine, printable } from "../../io/text/quoting.ts";
import { isNeverInput } from "../../results/names.ts";
import type { Content } from "../../store/store.ts";
import { Audit } from "../../tools/audit/audit.ts";
import { reportText, totalsText } from "../../tools/audit/report-text.ts";
import { Exit, UsageError } from "../exit.ts";
import { checkLocal, OutputGuard } from "../output-guard.ts";
import { asKey } from "../targets.ts";
import { outputScreen, printError, printIfRead } from "../terminal.ts";
import { findTests, solveTests } from "../test-set.ts";

interface AuditOptions {
  json?: boolean;
  write?: string;
  force?: boolean;
  include?: string[];
}

export async function audit(args: string[], { json, write, force = false, include }: AuditOptions): Promise<number> {
  if (write !== undefined) checkOutput(write);
  const guard = write === undefined ? undefined : new OutputGuard();
  const set = new Audit();
  const status = await solveTests(await findTests(args, { include }), guard, undefined, { onValid: adding(set) });
  if (set.inputs.length === 0 && status === Exit.ok) {
    if (json) await printIfRead(`${jsonLine({ cases: 0, mistakes: [], duplicates: [], limits: [], written: [] })}\n`);
    printError('"fire-escape generate DIR" makes a complete test set.');
    return Exit.ok;
  }
  if (set.formats.length > 1) printError(`the set mixes the formats ${set.formats.join(", ")}; it is audited as one`);
  const hasSurvivors = set.survivors.length > 0;

  let written: string[] = [];
  if (write && guard) {
    if (status === Exit.ioError) printError("nothing written, since part of the set could not be read");
    else if (set.inputs.length === 0) printError("nothing written, since no input is valid");
    else if (!hasSurvivors) printError("nothing written, since no mistake survives");
    else written = await writeMissingCases(set, write, guard, force);
  }

  const report = set.report();
  if (json) await printIfRead(`${jsonLine({ ...report, written })}\n`);
  else if (set.inputs.length > 0) await printIfRead(reportText(report, outputScreen()));
  printError(totalsText(report));
  for (const path of written) printError(`wrote ${printable(path)}`);
  return Math.max(status, hasSurvivors ? Exit.badInput : Exit.ok);
}

function adding(set: Audit): (name: string, input: Content) => Promise<void> {
  // A file that is also reached through a link is no duplicate of itself.
  const seen = new Set<string>();
  return async (name, input) => {
    const identity = name.startsWith("s3://") ? name : realPath(name);
    if (!seen.has(identity)) await set.add(name, input);
    seen.add(identity);
  };
}

function checkOutput(path: string): void {
  checkLocal("--write", path);
  if (asKey(path).endsWith("/") || isNeverInput(basename(path)) || /\.(zip|gz)$/i.test(path)) {
    throw new UsageError(`${path}: --write needs the name of a plain input, such as extra.in`);
  }
  checkIsFile(path);
  checkWritable(path, "file");
}

function checkIsFile(path: string): void {
  if (existsSync(path) && !isFile(path)) throw new UsageError(`${path} is not a file`);
}

/** The files are claimed only now, because the set decides how many there are, and there may be none. */
async function writeMissingCases(set: Audit, out: string, guard: OutputGuard, replace: boolean): Promise<string[]> {
  const { filesCatching } = await import("../../tools/audit/missing-cases.ts");
  const texts = filesCatching(set.survivors, set.format);
  const files = texts.map((content, at) => ({ path: set.format === "4179" ? numbered(out, at + 1) : out, content }));
  for (const { path } of files) {
    checkIsFile(path);
    guard.claimFile("--write", path, { replace });
  }
  await writeFiles(files, { replace });
  return files.map(({ path }) => path);
}

function numbered(path: string, number: number): string {
  const extension = extname(path);
  return `${path.slice(0, path.length - extension.length)}-${number}${extension}`;
}
