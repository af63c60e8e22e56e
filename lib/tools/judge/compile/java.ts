// Published solutions call their class anything, and some keep the `package` line of their project.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Recipe, Sources } from "./recipe.ts";
import { findJdk } from "./tools.ts";

const COMMENTS_AND_LITERALS = /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const PUBLIC_TYPE = /\bpublic\s+(?:(?:final|abstract|strictfp)\s+)*(?:class|enum|record|interface)\s+([^\s;<(/\\]+)/;
/** The name and the type of `main(String[])`, as constants of a class file. */
const MAIN_METHOD = ["\x01\x00\x04main", "\x01\x00\x16([Ljava/lang/String;)V"];

export async function java({ solution, folder }: Sources): Promise<Recipe> {
  const { javac, java } = await findJdk();
  // Parallel garbage collection would add processor time, and performance counters would be written to /tmp.
  const jvmOptions = ["-XX:+UseSerialGC", "-XX:-UsePerfData"];
  const compilerOptions = [...jvmOptions, "-XX:TieredStopAtLevel=1"].map((option) => `-J${option}`);
  const properties = ["-Dfile.encoding=UTF-8", "-Djava.io.tmpdir=.", "-DONLINE_JUDGE=1", "-DBOJ=1"];
  return {
    name: `${publicClassOf(withReadableNames(solution.text))}.java`,
    contentOf: ({ text }) => withReadableNames(text),
    compile: (...copies) => [[javac, ...compilerOptions, "-encoding", "UTF-8", "-nowarn", "-d", ".", ...copies]],
    command: (copy, megabytes) => {
      const memory = ["-Xss512m", `-Xms${Math.min(Math.ceil(megabytes / 2), 256)}m`, `-Xmx${Math.ceil(megabytes)}m`];
      return [java, ...jvmOptions, ...memory, ...properties, "-cp", folder, mainClassIn(folder, basename(copy))];
    },
    needs: [javac],
  };
}

/** The name that javac demands of the file. */
export function publicClassOf(source: string): string {
  let outline = source.replace(COMMENTS_AND_LITERALS, " ");
  for (let before = ""; outline !== before; ) [before, outline] = [outline, outline.replace(/\{[^{}]*\}/g, ";")];
  return PUBLIC_TYPE.exec(outline)?.[1] ?? "Main";
}

/** Replaces a class or package name that was not UTF-8, and that decoding has therefore destroyed. */
function withReadableNames(source: string): string {
  const name = publicClassOf(source);
  const renamed = name.includes("\ufffd") ? source.replaceAll(name, "Main") : source;
  return renamed.replace(/^\s*?package .*\ufffd.*/m, (line) => line.replace(/\S.*/, ""));
}

/** The full name of the class to start, among those that javac wrote to `folder` for the source file `file`. */
function mainClassIn(folder: string, file: string): string {
  const preferred = basename(file, ".java");
  const classes = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".class"))
    .sort()
    .map((path) => ({
      name: path.slice(0, -".class".length).replace(/[\\/]/g, "."),
      // A helper may have a `main` too. Each class file holds the name of its source file.
      hasMain: [...MAIN_METHOD, file].every((constant) => readFileSync(join(folder, path)).includes(constant)),
    }));
  const candidates = classes.some(({ hasMain }) => hasMain) ? classes.filter(({ hasMain }) => hasMain) : classes;
  return (candidates.find(({ name }) => name.split(".").at(-1) === preferred) ?? candidates[0])?.name ?? preferred;
}
