import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { startCli } from "../../support/cli.ts";
import { newFolder } from "../../support/folder.ts";
import { has } from "../../support/tools.ts";

export const hasSandbox = has("bwrap", ["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]);
/** What a user adds to judge several solutions on this machine. */
export const HERE = hasSandbox ? [] : ["--no-sandbox"];
/** For a solution that tells the test what it saw through a file. */
export const OUTSIDE = "--no-sandbox";

/** Its answer is 2. */
export const ONE_CASE = "1\n3 3\n#.#\n#@#\n###\n";
/** Its answers are 5, IMPOSSIBLE and 2. A solution that allows a tie with the fire answers the second with 4. */
export const THREE_CASES = [
  ...["3", "7 3", "#######", "#*@....", "#######"],
  ...["7 3", "###.###", "#@...*#", "#######"],
  ...["4 3", "####", "#*@.", "####", ""],
].join("\n");

/** A solution in Python, which is right unless told otherwise. */
export function python({ format = "5427", safe = "time < fire.get(cell, 10**9)", before = "", each = "" } = {}) {
  const [person, fire] = format === "5427" ? "@*" : "JF";
  return `import sys
${before}
words = iter(sys.stdin.read().split())
def search(sources, allowed):
    times, queue = dict.fromkeys(sources, 0), list(sources)
    for x, y in queue:
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if grid.get(cell, "#") != "#" and cell not in times and allowed(cell, times[x, y] + 1):
                times[cell] = times[x, y] + 1
                queue.append(cell)
    return times
for case in range(${format === "4179" ? 1 : "int(next(words))"}):
    ${format === "5427" ? "w, h" : "h, w"} = int(next(words)), int(next(words))
    grid = {(x, y): symbol for y in range(h) for x, symbol in enumerate(next(words))}
    fires = [cell for cell in grid if grid[cell] == "${fire}"]
    fire = search(fires, lambda cell, time: True)
    times = search([cell for cell in grid if grid[cell] == "${person}"], lambda cell, time: ${safe})
    answer = min((time + 1 for (x, y), time in times.items() if x in (0, w - 1) or y in (0, h - 1)), default="IMPOSSIBLE")
    ${each}
    print(answer)
`;
}

export const TIE_ALLOWED = "time <= fire.get(cell, 10**9)";

export const shell = (script) => `#!/bin/sh\n${script}\n`;

/** Starts `judge` in a new folder with these files, with `tests/1.in` unless they hold a test, and a `tmp` of its own. */
export function startJudge(files, args, env = {}) {
  const hasTests = Object.keys(files).some((name) => name.startsWith("tests/"));
  const folder = newFolder(hasTests ? files : { ...files, "tests/1.in": ONE_CASE });
  mkdirSync(folder.path("tmp"));
  const options = { cwd: folder.root, env: { TMPDIR: folder.path("tmp"), ...env } };
  return { folder, ...startCli(["judge", ...HERE, ...args], options) };
}

/** Judges on the folder's tests. `left` lists what stayed in the temporary folder. */
export async function judge(files, args, env = {}) {
  const { folder, done } = startJudge(files, [...args, "--tests", "tests"], env);
  return Object.assign(await done, { folder, left: readdirSync(folder.path("tmp")) });
}

/** The result of one solution. */
export async function judgeOne(name, source, { tests = ONE_CASE, args = [], env = {} } = {}) {
  const run = await judge({ [name]: source, "tests/1.in": tests }, [name, "--json", ...args], env);
  if (run.json.length !== 1 || run.left.length > 0) throw new Error(`${run.stderr} left: ${run.left}`);
  return run.json[0];
}

/** A zombie is dead, though a container may have nobody to collect it. */
export function isAlive(pid) {
  return existsSync(`/proc/${pid}`) && !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, "utf8"));
}
