// C and C++, with what Baekjoon's GCC accepts also on other compilers.
import { basename, join } from "node:path";
import type { Recipe, Sources } from "./recipe.ts";
import { findCompiler } from "./tools.ts";

const OPTIONS = ["-O2", "-DONLINE_JUDGE", "-DBOJ", "-w"];
/** Old C, such as `main() {}`, is an error from GCC 14 and clang 16 on. `-fpermissive` is for GCC, the rest for clang. */
const OLD_C = [
  "implicit-int",
  "implicit-function-declaration",
  "int-conversion",
  "incompatible-pointer-types",
  "return-type",
];
const C = {
  compilers: ["gcc", "clang"],
  name: "main.c",
  standards: ["gnu11"],
  options: ["-fpermissive", ...OLD_C.map((warning) => `-Wno-${warning}`)],
};
/** GCC only warns of `register` and of a `size_t` in the braces of an `int`, and clang refuses them. */
const CPP = {
  compilers: ["g++", "clang++"],
  name: "main.cpp",
  // Judges offer them all. Right programs use `gets`, or name a global `next` or `data`, which later standards refuse.
  standards: ["gnu++17", "gnu++20", "gnu++11", "gnu++98"],
  options: ["-Wno-register", "-Wno-narrowing"],
};

/** Only GCC's library has `bits/stdc++.h`. With `-idirafter`, a compiler takes ours only if it has none. */
const ALL_HEADERS =
  `cassert cctype cerrno cfloat cinttypes climits cmath cstdarg cstddef cstdint cstdio cstdlib cstring ctime
  cwchar cwctype algorithm any array atomic bitset charconv chrono complex condition_variable deque exception forward_list
  fstream functional future iomanip iostream iterator limits list locale map memory mutex numeric optional queue random regex
  set sstream stack stdexcept string string_view thread tuple type_traits typeinfo unordered_map unordered_set utility
  valarray variant vector`.replace(/\s*(\S+)/g, "#include <$1>\n");

export const c = (sources: Sources): Promise<Recipe> => recipeFor(C, sources);
export const cpp = (sources: Sources): Promise<Recipe> => recipeFor(CPP, sources);

async function recipeFor(dialect: typeof C, { solution, helpers, folder, searchPath }: Sources): Promise<Recipe> {
  const includes = [solution, ...helpers].flatMap(({ text }) => [...text.matchAll(/^\s*#\s*include\s*"(.+?)"/gm)]);
  const included = includes.map(([, path = ""]) => basename(path));
  const linked = helpers.filter(({ path }) => /\.c(c|pp|xx|\+\+)?$/i.test(path) && !included.includes(basename(path)));
  const headers = [...searchPath.flatMap((path) => ["-iquote", path]), "-idirafter", "include"];
  // A program of MinGW would look for the compiler's libraries on the PATH.
  const [executable, ...linking] = process.platform === "win32" ? ["main.exe", "-static"] : ["main"];
  const compiler = await findCompiler(dialect.compilers);
  return {
    name: dialect.name,
    contentOf: ({ text }) => text,
    otherFiles: { "include/bits/stdc++.h": ALL_HEADERS },
    compile: (copy) =>
      dialect.standards.map((standard) => [
        ...[compiler, `-std=${standard}`, ...OPTIONS, ...dialect.options, ...headers],
        ...[copy, ...linked.map(({ path }) => path), "-o", executable, "-lm", ...linking],
      ]),
    command: () => [join(folder, executable)],
    needs: [compiler],
  };
}
