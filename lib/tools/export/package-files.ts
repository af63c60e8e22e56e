import { parseDocument, stringify } from "yaml";
import type { Format } from "../../puzzle/formats.ts";
import type { KnownMistake } from "../audit/mistakes.ts";
import { acceptedPython, acceptedSolution, validatorFor, wrongSolution } from "./programs.ts";
import { htmlStatement, latexStatement, type Sample } from "./statement.ts";

/** `domjudge` is `legacy` with `DOMJUDGE_ENTRIES`. */
export type PackageVersion = "legacy" | "2025-09" | "domjudge";

export const DOMJUDGE_ENTRIES = ["problem.html", "domjudge-problem.ini"];

/** Where a package has its files. */
export function packageEntries(version: PackageVersion): string[] {
  const common = ["problem.yaml", "problem_statement", "statement", "data", "input_validators", "submissions"];
  return version === "domjudge" ? [...common, ...DOMJUDGE_ENTRIES] : common;
}

/** What the user chose. Each text is one line. */
export interface PackageSettings {
  version: PackageVersion;
  name: string;
  authors: string[];
  license: string | undefined;
  /** In seconds. */
  timeLimit: number;
}

interface Contents {
  format: Format;
  /** A SHA-256 of the tests, so that equal tests give an equal package. */
  digest: string;
  /** The problem.yaml of the package that is replaced. Judges know a problem by its uuid. */
  earlier: string;
  caught: KnownMistake[];
  /** Those that are short enough to show in a statement. */
  samples: Sample[];
}

/** Every file of a package but its tests, by path. */
export function packageFiles(settings: PackageSettings, contents: Contents): Record<string, string> {
  const { version, name, timeLimit } = settings;
  const { format, caught, samples } = contents;
  const files: Record<string, string> = {
    "problem.yaml": problemYaml(settings, contents),
    [`${version === "2025-09" ? "statement" : "problem_statement"}/problem.en.tex`]: latexStatement(format, name),
    "input_validators/validator.cpp": validatorFor(format),
    "submissions/accepted/solution.cpp": acceptedSolution(format),
    "submissions/accepted/solution.py": acceptedPython(format),
  };
  for (const mistake of caught) files[`submissions/wrong_answer/${mistake.id}.cpp`] = wrongSolution(format, mistake);
  if (version === "2025-09") {
    // The default comparison would accept "impossible".
    for (const group of ["sample", "secret"])
      files[`data/${group}/test_group.yaml`] = "output_validator_args: [case_sensitive]\n";
  } else if (version === "domjudge") {
    files["problem.html"] = htmlStatement(format, name, samples);
    files["domjudge-problem.ini"] = `timelimit = ${timeLimit}\n`;
  }
  return files;
}

/** Users' text is written as JSON, which is YAML too. */
function problemYaml({ version, name, authors, license, timeLimit }: PackageSettings, contents: Contents): string {
  const derived = contents.digest.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
  const uuid = parseDocument(contents.earlier).get("uuid") || derived;
  const about = [`name: ${JSON.stringify(name)}`, stringify({ uuid }).trim(), license && `license: ${license}`];
  const lines =
    version === "2025-09"
      ? [
          "problem_format_version: 2025-09\ntype: pass-fail",
          ...about,
          authors.length > 0 && `credits:\n  authors: ${JSON.stringify(authors)}`,
          `limits:\n  time_limit: ${timeLimit}`,
          // The limit must be a multiple of the resolution, which is 1 by default.
          !Number.isInteger(timeLimit) && `  time_resolution: ${timeLimit}`,
        ]
      : [
          ...about,
          authors.length > 0 && `author: ${JSON.stringify(authors.join(", "))}`,
          "validator_flags: case_sensitive",
        ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
