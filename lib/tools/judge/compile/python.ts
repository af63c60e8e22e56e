import { delimiter, join } from "node:path";
import type { Recipe, Sources } from "./recipe.ts";
import { findPython } from "./tools.ts";

/** Rewrites as UTF-8 each file that Python cannot decode, as with CP949 in comments. Then it checks the first. */
const CHECK = String.raw`
import re, sys, tokenize
sys.tracebacklimit = 0
for path in sys.argv[1:]:
    try:
        tokenize.open(path).read()
    except (SyntaxError, UnicodeError, LookupError):
        text = open(path, encoding="utf-8-sig", errors="replace").read()
        text = re.sub(r"^((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+", r"\1utf-8", text)
        open(path, "wb").write(text.encode())
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")`;

export async function python({ folder, searchPath }: Sources): Promise<Recipe> {
  const { interpreter, userBase, libraries } = await findPython();
  return {
    name: "main.py",
    compile: (...copies) => [[interpreter, "-I", "-W", "ignore", "-c", CHECK, ...copies]],
    command: (copy) => [interpreter, "-X", "utf8", "-W", "ignore", join(folder, copy)],
    needs: libraries,
    environment: {
      PYTHONPATH: searchPath.map((path) => join(folder, path)).join(delimiter),
      // Python would look for what `pip install --user` installed below the run's own HOME.
      PYTHONUSERBASE: userBase,
    },
  };
}
