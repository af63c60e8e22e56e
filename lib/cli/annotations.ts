import { existsSync } from "node:fs";
import { dirname, normalize, relative, resolve, sep } from "node:path";
import { isFile } from "../io/files/paths.ts";
import { errorCommand, isInGitHubActions } from "../io/text/workflow-commands.ts";
import { describeErrorIn, type Outcome } from "../results/outcome.ts";
import { printWorkflowCommand } from "./terminal.ts";

/** In GitHub Actions, shows the error of a local input at its line in the pull request. */
export function annotate({ input, status, error }: Outcome<string>): void {
  const isRefused = status === "invalid" || status === "disagrees";
  if (!isRefused || !error || !isInGitHubActions()) return;
  // A member of a zip may be named `set.zip/1.in`. Its lines are not the zip's.
  let file = input;
  while (!existsSync(file) && /\.zip\//i.test(file)) file = dirname(file);
  // Standard input, or an object in a bucket.
  if (!isFile(file)) return;
  const position = file === input && error.member === undefined && { line: error.line, col: error.column };
  printWorkflowCommand(errorCommand({ file: pathInRepository(file), ...position }, describeErrorIn(input, error)));
}

/** GitHub expects a path from the top of the checkout, whatever the step's working directory. */
function pathInRepository(path: string): string {
  const checkout = resolve(process.env.GITHUB_WORKSPACE ?? ".");
  const inRepository = resolve(path).startsWith(checkout + sep) ? relative(checkout, path) : normalize(path);
  return inRepository.replaceAll(sep, "/");
}
