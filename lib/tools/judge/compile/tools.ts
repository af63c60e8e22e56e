// Finds compilers and interpreters on the user's PATH.
import { execFile } from "node:child_process";
import { join, parse, resolve } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { IoError } from "../../../io/system-error.ts";

/** The absolute path of the first of these programs that is installed. */
export function findTool(...names: string[]): string {
  const path = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!path) throw new IoError(`${names[0]} is not installed, or not on the PATH`);
  return resolve(path);
}

const outputs = new Map<string, Promise<string>>();

/**
 * Runs a tool once, and returns what `pattern` captures of its output. A name on the PATH may be a version manager's
 * script, which is slow and needs the user's environment, or a stub that only offers to install the tool.
 */
async function probe(tool: string, args: string[], pattern: RegExp): Promise<string> {
  const start = () =>
    promisify(execFile)(tool, args).then(
      ({ stdout, stderr }) => stdout + stderr,
      ({ stderr, message }) => Promise.reject(brokenTool(tool, stderr || message)),
    );
  const output = outputs.get(tool) ?? start();
  outputs.set(tool, output);
  const found = pattern.exec(await output)?.[1];
  if (!found) throw brokenTool(tool, await output);
  return found;
}

function brokenTool(tool: string, output: string): IoError {
  return new IoError(`${parse(tool).name} does not work: ${output.trim().split("\n")[0]}`);
}

export async function findCompiler(names: string[]): Promise<string> {
  const tool = findTool(...names);
  await probe(tool, ["--version"], /(.+)/);
  return tool;
}

export async function findPython(): Promise<{ interpreter: string; userBase: string; libraries: string[] }> {
  const tool = process.platform === "win32" ? findTool("py", "python") : findTool("python3");
  // The interpreter's path is often a link. It must stay one, since Python finds its venv by that path.
  const script = "import site, sys; print('at', sys.executable, site.getuserbase(), *sys.path[1:], sep='\\t')";
  const paths = await probe(tool, ["-E", "-X", "utf8", "-c", script], /^at\t(.+)/m);
  const [interpreter = "", userBase = "", ...libraries] = paths.split("\t");
  return { interpreter, userBase, libraries };
}

export async function findJdk(): Promise<{ javac: string; java: string }> {
  const home = await probe(findTool("javac"), ["-J-XshowSettings:properties", "-version"], /java\.home = (.+)/);
  // Up to Java 8 the runtime is a folder inside the JDK.
  const bin = join(home.replace(/[\\/]jre$/, ""), "bin");
  return { javac: findTool(join(bin, "javac")), java: findTool(join(bin, "java")) };
}
