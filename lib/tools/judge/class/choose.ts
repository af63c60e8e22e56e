// Which of a student's files are solutions, and which are their helpers.
import { posix } from "node:path";
import { folderOf } from "../../../store/keys.ts";
import { languageOf } from "../compile/languages.ts";
import { inNaturalOrder } from "../solutions.ts";
import { canStart, importsOf, isC, javaClassesIn, type Source } from "./imports.ts";

const MAX_SOLUTIONS = 5;

export interface Choice {
  solution: Source;
  /** What it imports, directly or not. */
  helpers: Source[];
  /** The other files that could have been the solution. */
  others: Source[];
}

const stemOf = ({ name }: Source): string => posix.parse(name).name.toLowerCase();

/** `test_fire` and `FireTest` test `fire`, and a bare `test` tests `main`. */
function isTestOf(test: Source, tested: Source): boolean {
  const subject = stemOf(test).replace(/^tests?_?|[_.]?tests?$/, "");
  return subject !== stemOf(test) && (subject || "main") === stemOf(tested);
}

/** The solutions, with the likeliest first. `candidates` are those of `files` that can be run. */
export function choose(candidates: Source[], files: Source[]): Choice[] {
  const byName = importable(files);
  const imports = new Map(files.map((file) => [file, importsOf(file, byName)]));
  const usedBy = (file: Source): Source[] => imports.get(file) ?? [];
  const isUnitTest = (file: Source): boolean => usedBy(file).some((other) => isTestOf(file, other));
  const programs = new Set(candidates.filter((file) => canStart(file) && !isUnitTest(file)));
  const preferences: ((file: Source) => boolean)[] = [
    (file) => programs.has(file),
    (file) => languageOf(file.name) !== undefined,
    (file) => file.isSource,
    (file) => stemOf(file) === "main",
  ];
  const compare = (a: Source, b: Source): number =>
    preferences.map((score) => Number(score(b)) - Number(score(a))).find(Boolean) ?? inNaturalOrder(a.name, b.name);
  const ranked = [...candidates].sort(compare);
  const inUse = [...reachedFrom([...programs], usedBy)];
  const isHelper = (file: Source): boolean => {
    // A helper may import the solution in turn.
    const own = reachedFrom([file], usedBy);
    return inUse.some((other) => !own.has(other) && usedBy(other).includes(file));
  };
  const solutions = ranked.filter((file) => programs.has(file) && !isHelper(file));
  return (solutions.length > 0 ? solutions : ranked).slice(0, MAX_SOLUTIONS).map((solution) => {
    const needed = reachedFrom([solution], usedBy);
    // A solution is copied under another name, so one that a helper imports must also be there under its own.
    const isRenamed = /\.(py|[cm]?js)$/.test(solution.name);
    const helpers = [...needed].slice(1);
    if (isRenamed && helpers.some((file) => usedBy(file).includes(solution))) helpers.push(solution);
    return { solution, helpers, others: ranked.filter((file) => !needed.has(file)) };
  });
}

/**
 * The helpers, and those that no import names: in C and C++ the sources without `main`, and in Java the files that
 * declare a class under another name. One may be a stray draft, so they are only for a solution that fails to compile.
 */
export function likelyHelpers({ solution, others }: Choice, files: Source[]): Source[] {
  const byName = importable(files);
  // A class is more likely to be meant for others if its file is no program.
  for (const file of [...files.filter((file) => !canStart(file)), ...files]) {
    for (const name of javaClassesIn(file)) {
      const path = posix.join(posix.dirname(file.name), `${name}.java`);
      if (!byName.has(path)) byName.set(path, file);
    }
  }
  // A project's build file may name a folder of headers. The compiler finds their copies at the top.
  for (const file of files.filter(({ name }) => /\.h(pp)?$/.test(name))) {
    const name = /(?:^|\/)include\/(.*)/.exec(file.name)?.[1] ?? posix.basename(file.name);
    if (!byName.has(name)) byName.set(name, { ...file, name });
  }
  const otherProjects = others
    .filter((file) => canStart(file) && !solution.name.startsWith(folderOf(file.name)))
    .map(({ name }) => folderOf(name));
  const parts = others.filter(
    (file) => isC(solution) && isC(file) && !canStart(file) && !otherProjects.some((at) => file.name.startsWith(at)),
  );
  return [...reachedFrom([solution, ...parts], (file) => importsOf(file, byName))].slice(1);
}

function importable(files: Source[]): Map<string, Source> {
  // A Python file is also found by its name alone, since a solution may add its folder to `sys.path`.
  const modules = files.filter(({ name }) => name.endsWith(".py"));
  // A variable `fire` is no use of `fire.java`, nor is the number in `5427.java`.
  const named = files.filter(({ name }) => !/(^|\/)[a-z\d][^/]*\.java$/.test(name));
  return new Map([
    ...modules.map((file) => [posix.basename(file.name), file] as const),
    ...named.map((file) => [file.name, file] as const),
  ]);
}

function reachedFrom(start: Source[], usedBy: (file: Source) => Source[]): Set<Source> {
  const reached = new Set(start);
  for (const file of reached) for (const helper of usedBy(file)) reached.add(helper);
  return reached;
}
