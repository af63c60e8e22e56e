// Every command and its options. main.ts comes here for all but a plain `solve`.
import { setFlagsFromString } from "node:v8";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { Exit, endWith } from "./exit.ts";
import { printError } from "./terminal.ts";

/** Put in by the build. */
declare const PACKAGE_VERSION: string;

// A large set's names stay in memory, and V8 would let the heap grow to four times their size between collections.
setFlagsFromString("--heap-growing-percent=30");

const JSON_HELP = "print one JSON object per line";
const TARGETS_HELP = "files, folders or s3://bucket/prefix";
const FILE_HELP = "standard input without it, or with -";
/** Those of the problem package format, in both its versions. */
const LICENSES = ["unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"];
const EXIT_HELP =
  "\nExit status: 0 all is well; 1 an input is invalid or disagrees; 2 wrong usage; 3 an I/O error or a bug.";

function wholeNumber(text: string): number {
  if (!/^0*[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError("Expected a whole number from 1.");
  return Number(text);
}

function seed(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 32) return Number(text);
  throw new InvalidArgumentError("Expected a whole number from 0 to 4294967295.");
}

const appended = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("Expected a number of seconds above 0.");
  return Number(text);
}

function oneLine(text: string): string {
  if (/^\s*$|[\p{Cc}\p{Zl}\p{Zp}\ufffe\uffff]/u.test(text))
    throw new InvalidArgumentError("Expected one line of text.");
  return text.trim();
}

function includeOption(): Option {
  return new Option("--include <glob>", "take these names as inputs too; may be repeated").argParser(appended);
}

function formatOption(description: string): Option {
  return new Option("--format <format>", description).choices(["5427", "4179", "11624"]);
}

/** A command is loaded when it is called, so that none pays for the packages of another. */
function loading<Args extends unknown[]>(load: () => Promise<(...args: Args) => Promise<number>>) {
  return async (...args: Args): Promise<void> => {
    const status = await (await load())(...args);
    // An interruption has set its own.
    process.exitCode ??= status;
  };
}

const program = new Command("fire-escape")
  .description("Solves, checks and audits test data for the burning-building puzzle (formats 5427, 4179 and 11624).")
  .version(PACKAGE_VERSION)
  .addHelpText("after", EXIT_HELP)
  .configureOutput({ outputError: (text) => printError(text.trimEnd()) })
  .exitOverride();

program
  .command("solve")
  .description("print the answers to one file")
  .argument("[file]", FILE_HELP)
  .action(loading(async () => (await import("./commands/solve.ts")).solve));

program
  .command("run")
  .description("write the answers, or an error file, next to every input")
  .argument("<target...>", TARGETS_HELP)
  .option("--json", JSON_HELP)
  .option("--force", "replace answers that fire-escape did not write")
  .option("--dry-run", "say what would happen, and write nothing")
  .option("--prune", "also remove the results of fire-escape whose input is gone")
  .option("--watch", "go on answering files or uploads as they appear or change")
  .option("--every <seconds>", "with --watch on a bucket: how often to list it (default: 5)", seconds)
  .addOption(includeOption())
  .option("--concurrency <n>", "inputs in work at once (default: 8 in a folder, 64 in a bucket)", wholeNumber)
  .action(loading(async () => (await import("./commands/run.ts")).run));

program
  .command("status")
  .description("say which results are missing, stale or refused and which answers are wrong, and change nothing")
  .argument("<target...>", TARGETS_HELP)
  .option("--json", JSON_HELP)
  .option("--all", "print the current inputs too")
  .option("--wait <seconds>", "first wait up to this long until run would write nothing more", seconds)
  .addOption(includeOption())
  .action(loading(async () => (await import("./commands/status.ts")).status));

program
  .command("submit")
  .description("upload files or folders, wait for the deployed function, and save its results next to them")
  .usage("[options] <path...> s3://bucket/prefix")
  .argument("<path...>", "local files or folders, then the bucket and prefix")
  .option("--timeout <seconds>", "how long to wait for the next result", seconds, 120)
  .option("--delete", "also remove the inputs and N.ans that the folders lack, and their results")
  .option("--dry-run", "say what would be uploaded and deleted, and change nothing")
  .option("--force", "replace answers that fire-escape did not write, here and in the bucket")
  .option("--json", JSON_HELP)
  .action(loading(async () => (await import("./commands/submit.ts")).submit));

program
  .command("check")
  .description("compare inputs with the answers that came with them, and write nothing")
  .argument("<target...>", TARGETS_HELP)
  .option("--json", JSON_HELP)
  .option("--strict", "also demand the judge's exact form")
  .addOption(formatOption("refuse a file of any other format"))
  .option("--complete", "also exit 1 unless all inputs and answers were found in pairs and checked")
  .addOption(includeOption())
  .action(loading(async () => (await import("./commands/check.ts")).check));

program
  .command("validate")
  .description("the strict check as a problem package's input validator: exit 42 if valid, 43 if not")
  .argument("[file]", FILE_HELP)
  .addOption(formatOption("refuse a file of any other format"))
  .action(loading(async () => (await import("./commands/validate.ts")).validate));

program
  .command("explain")
  .description("show the fire's arrival times and the route of one case")
  .argument("<file>", "standard input with -")
  .option("--case <n>", "which case", wholeNumber, 1)
  .option("--json", "print one JSON object")
  .option("--html <out>", "write a page that plays the fire and the escape")
  .option("--svg <out>", "write a picture")
  .action(loading(async () => (await import("./commands/explain.ts")).explain));

program
  .command("audit")
  .description("say which known wrong solutions a test set lets through")
  .argument("<target...>", TARGETS_HELP)
  .option("--json", "print one JSON object")
  .option("--write <out.in>", "write small cases that catch the survivors")
  .option("--force", "let --write replace an existing file")
  .addOption(includeOption())
  .action(loading(async () => (await import("./commands/audit.ts")).audit));

program
  .command("generate")
  .description("write a complete test set with its answers, or one file of one family of buildings")
  .argument("[out]", "a folder; with --family a file, or - for standard output")
  .addOption(formatOption("the format to write").default("5427"))
  .option("--seed <n>", "another seed gives other random cases", seed, 1)
  .option("--family <name>", "write one file of this kind of building")
  .option("--size <WxH>", "with --family: the width and height (default: 1000x1000 for most)")
  .option("--cases <n>", "with --family: how many buildings (default: 1)", wholeNumber)
  .option("--force", "replace the file, or the earlier set")
  .option("--list", "print the families")
  .action(loading(async () => (await import("./commands/generate.ts")).generate));

program
  .command("judge")
  .description("run solutions on a test set, and show the smallest building on which each fails")
  .argument("<solution...>", "C, C++, Java, Python or JavaScript files, executables, or folders of them")
  .option("--class", "read one folder or zip as a class, as a learning platform hands it out")
  .option("--tests <target>", `${TARGETS_HELP}; may be repeated (default: the generated set)`, appended)
  .addOption(includeOption())
  .addOption(formatOption("of the generated set (default: 5427); with --tests, refuse any other"))
  .option("--seed <n>", "of the generated set (default: 1)", seed)
  .option("--time-limit <seconds>", "processor time for each test (default: 1, more for slow languages)", seconds)
  .option("--memory-limit <mb>", "memory for each test (default: 256, more for slow languages)", wholeNumber)
  .option("--command <command>", "run another language, as in 'pypy3 {}'")
  .option("--jobs <n>", "solutions at once (default: half the processors)", wholeNumber)
  .option("--sandbox", "insist on the sandbox, which has no network and none of your files")
  .option("--no-sandbox", "run solutions with your rights: they can read and change your files")
  .option("--save <dir>", "write each counter-example there, with its answers")
  .option("--json", JSON_HELP)
  .option("--csv <out>", "write a row for each solution")
  .option("--html <out>", "write a page with every verdict and counter-example")
  .option("--feedback <dir>", "write a page for each student there, with their result alone")
  .addHelpText("after", "\nThe sandbox is the default. Where it does not work, one solution runs with your rights.")
  .addHelpText("after", "Exit status: 0 all are accepted; 1 one is not; 2 wrong usage; 3 one could not be judged.")
  .action(loading(async () => (await import("./commands/judge.ts")).judge));

program
  .command("export")
  .description("write a test set as a problem package for Kattis or DOMjudge")
  .argument("<target...>", TARGETS_HELP)
  .requiredOption("--to <out>", "a folder, or a zip if it ends in .zip")
  .addOption(
    new Option("--as <version>", "the version of the package format; domjudge adds to legacy")
      .choices(["legacy", "2025-09", "domjudge"])
      .makeOptionMandatory(),
  )
  .option("--time-limit <seconds>", "for each test (default: judge's limit for Python)", seconds)
  .option("--name <title>", "the problem's title", oneLine, "Fire Escape")
  .option("--author <name>", "may be repeated", (name, earlier?: string[]) => appended(oneLine(name), earlier))
  .addOption(new Option("--license <license>", "most need --author").choices(LICENSES))
  .option("--force", "replace an earlier package; in a folder, files that you added stay")
  .addOption(includeOption())
  .action(loading(async () => (await import("./commands/export.ts")).exportPackage));

program.parseAsync().catch((error: Error) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? Exit.ok : Exit.usage;
  else endWith(error);
});
