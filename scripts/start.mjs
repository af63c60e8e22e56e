// `npm start`: runs the command line on the user's paths, or on the examples and then shows what it wrote.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

const args = process.argv.slice(2);
const isDemo = args.length === 0;
const { status } = spawnSync(process.execPath, [resolve("dist/cli.js"), "run", ...(isDemo ? ["examples"] : args)], {
  stdio: "inherit",
  // npm moves to the project's root, but the user's paths start where they typed the command.
  cwd: isDemo ? undefined : process.env.INIT_CWD,
});
if (isDemo) {
  for (const name of readdirSync("examples").filter((name) => name.endsWith(".out"))) {
    console.log(`\nexamples/${name}\n${readFileSync(`examples/${name}`, "utf8").trimEnd().replace(/^/gm, "  ")}`);
  }
}
process.exitCode = status ?? 1;
