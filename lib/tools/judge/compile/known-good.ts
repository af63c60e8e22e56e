import { writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { IoError } from "../../../io/system-error.ts";
import { CompiledSolution } from "../judged-run.ts";
import { newFolder } from "../run/workspace.ts";
import { CompileError, type CompileOptions, compile } from "./compile.ts";
import { languageOf } from "./languages.ts";

/** Builds and runs a right program in the way of this solution. Throws an IoError if even that one fails. */
export async function checkMachine(solution: string, options: CompileOptions): Promise<void> {
  const language = languageOf(solution);
  if (!language) return;
  const fault = (failure: string, messages: string) => {
    const lines = messages.trim().split("\n");
    const cause = lines.find((line) => /error|cannot/i.test(line)) ?? lines.at(-1);
    return new IoError(`even a right ${language.name} program ${failure} here${cause && `: ${cause.trim()}`}`);
  };
  const folder = newFolder(options.folder, "known-good");
  const path = join(folder, `Main${extname(solution)}`);
  writeFileSync(path, language.knownGood);
  const program = await compile(path, { ...options, folder, helpers: undefined }).catch((error: unknown) => {
    throw error instanceof CompileError ? fault("does not compile", error.message) : error;
  });
  const { exceeded, status, output, errors } = await new CompiledSolution(program, options.runner).run("", "1");
  // The user may have set limits that no program meets, which says nothing about the machine.
  if (!exceeded && (status !== 0 || !output.includes("1")))
    throw fault("does not run", errors || program.withOwnName(output));
}
