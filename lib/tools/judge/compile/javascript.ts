import { extname, join } from "node:path";
import { compileFunction } from "node:vm";
import type { Recipe, Sources } from "./recipe.ts";

export async function javascript({ solution, helpers, folder }: Sources): Promise<Recipe> {
  const extension = extname(solution.path).toLowerCase();
  // A solution is among its own helpers if one of them imports it. A renamed copy would then run its code twice.
  const isImported = helpers.some(({ path }) => path === solution.path);
  const newName = extension === ".js" && isModule(solution.text) ? "main.mjs" : `main${extension}`;
  return {
    name: isImported ? undefined : newName,
    contentOf: ({ text }) => text,
    // Node would otherwise take the module type from a package.json above the temporary folder.
    otherFiles: { "package.json": "{}" },
    compile: (copy) => [[process.execPath, "--check", copy]],
    command: (copy, megabytes) => [
      ...[process.execPath, "--stack-size=65536", `--max-old-space-size=${Math.ceil(megabytes)}`],
      join(folder, copy),
    ],
  };
}

/** Node tells by itself only from 20.19 on, and its `--check` then passes any `.js` that starts like a module. */
function isModule(text: string): boolean {
  try {
    // This only parses the text.
    compileFunction(text, ["exports", "require", "module", "__filename", "__dirname"]);
    return false;
  } catch {
    return /\b(import|export|await)\b/.test(text);
  }
}
