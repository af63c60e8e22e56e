import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { writeFiles } from "../../io/files/output-files.ts";
import { isFile, isFolder, isTaken, realPath } from "../../io/files/paths.ts";
import { TEMPORARY_PREFIX, TemporaryOutput } from "../../io/files/whole-files.ts";
import { ioError } from "../../io/system-error.ts";
import { counted, grouped } from "../../io/text/numbers.ts";
import { printable, quote } from "../../io/text/quoting.ts";
import type { Format } from "../../puzzle/formats.ts";
import { isArchive } from "../../results/names.ts";
import { DEFAULT_LIMITS } from "../../tools/default-limits.ts";
import { exchangePackage, settingsInFolder, UNFINISHED_MARK } from "../../tools/export/folder.ts";
import { type AddedTest, PackageBuilder } from "../../tools/export/package-builder.ts";
import {
  DOMJUDGE_ENTRIES,
  type PackageSettings,
  type PackageVersion,
  packageEntries,
} from "../../tools/export/package-files.ts";
import { filesIn, SETTINGS, unchangedFiles } from "../../tools/export/record.ts";
import { settingsInZip, zipOf } from "../../tools/export/zip.ts";
import { Exit, UsageError } from "../exit.ts";
import { interruptionSignal } from "../interruption.ts";
import { checkLocal, OutputGuard } from "../output-guard.ts";
import { printError } from "../terminal.ts";
import { findTests, solveTests } from "../test-set.ts";

interface ExportOptions {
  to: string;
  as: PackageVersion;
  timeLimit?: number;
  name: string;
  author?: string[];
  license?: string;
  force?: boolean;
  include?: string[];
}

export async function exportPackage(args: string[], options: ExportOptions): Promise<number> {
  const { to, as: version, force = false, include } = options;
  checkLocal("--to", to);
  const settings = settingsOf(options);
  const isZip = isArchive(to);
  const signal = interruptionSignal();
  const fail = (error: unknown): never => {
    throw ioError(error, `write ${to}`);
  };
  let output: TemporaryOutput | undefined;
  try {
    const guard = isZip ? guardZip(to, force) : guardFolder(options);
    output = new TemporaryOutput(to);
    const builder = new PackageBuilder(output.path, signal);
    const tests = await findTests(args, { include, signal });
    const status = await solveTests(tests, guard, signal, { onSolved: (test) => builder.add(test).catch(fail) });
    const format = onlyFormat(builder.tests);
    if (status !== Exit.ok || !format || tests.passedOver.some(({ file }) => file.isPlaceholder)) {
      printError("nothing written");
      return Math.max(status, Exit.badInput);
    }
    const earlier = isZip ? await settingsInZip(output.target) : settingsInFolder(output.target);
    await builder.finish(settings, format, earlier);
    let kept: string[] = [];
    if (isZip) await writeFiles([{ path: to, content: zipOf(output.path) }], { replace: force, signal });
    else kept = await writeFolder(output, earlier, options, signal);
    printTotals(to, builder, format);
    if (version === "2025-09") printError('for DOMjudge, use --as domjudge: it would accept "impossible" here');
    printKept(to, kept);
    return Exit.ok;
  } catch (error) {
    return fail(error);
  } finally {
    output?.discard();
  }
}

/** Returns the files that stay in the places of a package, though they are not from this export. */
async function writeFolder(
  output: TemporaryOutput,
  earlier: string,
  options: ExportOptions,
  signal: AbortSignal,
): Promise<string[]> {
  const present = filesIn(output.target, packageEntries("domjudge"));
  const outdated = await unchangedFiles(output.target, present, earlier);
  const built = filesIn(output.path);
  signal.throwIfAborted();
  // Another export may have filled the folder in the meantime.
  guardFolder(options);
  for (const name of built) checkPlace(options.to, name, "file");
  if (isFolder(output.target)) exchangePackage(output, outdated, earlier);
  else output.publish({ replace: true });
  const exported = new Set([...outdated, ...built]);
  return present.filter((name) => !exported.has(name));
}

function settingsOf({ as: version, timeLimit, name, author: authors = [], license }: ExportOptions): PackageSettings {
  // The package format demands an owner of the rights for every other licence.
  if (license && !["unknown", "public domain"].includes(license) && authors.length === 0) {
    throw new UsageError(`--license ${quote(license)} needs --author, to say who owns the rights`);
  }
  if (timeLimit !== undefined && (timeLimit < 0.001 || timeLimit > 86_400)) {
    throw new UsageError("--time-limit must be from 0.001 to 86400 seconds");
  }
  if (timeLimit !== undefined && version === "legacy") {
    printError("--time-limit is ignored: a legacy package has no field for it; use --as domjudge or --as 2025-09");
  }
  return { version, name, authors, license, timeLimit: timeLimit ?? DEFAULT_LIMITS.python.seconds };
}

function guardZip(to: string, force: boolean): OutputGuard {
  if (isTaken(to) && !isFile(to)) throw new UsageError(`${to} is in the way: it is not a file`);
  const guard = new OutputGuard([2]);
  guard.claimFile("--to", to, { replace: force });
  return guard;
}

function guardFolder({ to, force, as: version }: ExportOptions): OutputGuard {
  const entries = packageEntries(version);
  const target = realPath(to);
  if (isTaken(target) && !isFolder(target)) throw new UsageError(`${to} is in the way: it is not a folder`);
  const names = isFolder(target) ? readdirSync(target) : [];
  if (!names.includes(UNFINISHED_MARK)) {
    // Without problem.yaml, a folder such as `submissions` may well hold the work of a class.
    const entry = entries.find((entry) => isTaken(join(target, entry)));
    if (entry && !names.includes(SETTINGS)) {
      throw new UsageError(`${join(to, entry)} is in the way, and is no part of a package; choose another --to`);
    }
    // This export builds its package in a temporary folder here, and so may another.
    if (!force && names.some((name) => !name.startsWith(TEMPORARY_PREFIX))) {
      throw new UsageError(`${to} is not empty; --force replaces the package there`);
    }
  }
  const guard = new OutputGuard([2]);
  for (const entry of entries) guard.claim("--to", `${to}/${entry}`);
  return guard;
}

/** A link to a folder is no folder here: files outside the package would be replaced through it. */
function checkPlace(to: string, name: string, kind: "file" | "folder"): void {
  if (dirname(name) !== ".") checkPlace(to, dirname(name), "folder");
  const stats = lstatSync(join(to, name), { throwIfNoEntry: false });
  if (stats && stats.isDirectory() !== (kind === "folder")) {
    throw new UsageError(`${join(to, name)} is in the way: the package needs a plain ${kind} there; move it`);
  }
}

function printTotals(to: string, { tests, caught }: PackageBuilder, format: Format): void {
  const wrong = `${counted(caught.length, "wrong solution")} that they catch`;
  printError(`wrote ${printable(to)}: ${counted(grouped(tests.length), "test")} in the format ${format}, and ${wrong}`);
  const samples = tests.flatMap(({ name, isSample }) => (isSample ? [printable(name)] : []));
  if (samples.length === 0) printError("all tests are secret, so a small example is the sample");
  else printError(`${counted(grouped(samples.length), "sample")}, which everyone will see: ${samples.join(", ")}`);
  const name = basename(resolve(to)).replace(/\.zip$/i, "");
  if (!/^[a-z0-9]+$/.test(name))
    printError(`rename ${quote(name)} for a judge: a package's name holds only a-z and 0-9`);
}

function printKept(to: string, kept: string[]): void {
  for (const name of kept.filter((name) => name.startsWith("data/") || DOMJUDGE_ENTRIES.includes(name))) {
    printError(`${printable(join(to, name))} was kept: it is not from this export, but a judge will use it`);
  }
}

/** The format of all tests. If there are several, it reports the tests that do not have the commonest. */
function onlyFormat(tests: AddedTest[]): Format | undefined {
  const countOf = (wanted: Format): number => tests.filter(({ format }) => format === wanted).length;
  const [commonest, another] = [...new Set(tests.map(({ format }) => format))].sort((a, b) => countOf(b) - countOf(a));
  for (const { name, format } of tests) {
    if (format !== commonest)
      printError(`${printable(name)}: its format is ${format}, but that of the set is ${commonest}`);
  }
  return another ? undefined : commonest;
}
