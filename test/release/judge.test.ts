import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { HERE } from "../tools/judge/programs.ts";
import { expectAsReleased, keyedBy } from "./recorded.ts";

// Two searches, with one mistake: `<=` lets the person enter a cell in the second that it catches fire.
const TIE_ALLOWED = `
const tokens = require("node:fs").readFileSync(0, "utf8").trim().split(/\\s+/);
for (let cases = tokens.shift(); cases > 0; cases--) {
  const [width, height] = tokens.splice(0, 2).map(Number);
  const cells = tokens.splice(0, height).map((row) => "E" + row + "E").join("");
  const grid = [..."E".repeat(width + 2) + cells + "E".repeat(width + 2)];
  function spread(start, mayEnter) {
    const times = new Map(grid.flatMap((cell, at) => (cell === start ? [[at, 0]] : [])));
    for (const [at, time] of times) {
      for (const next of grid[at] === "E" ? [] : [at - 1, at + 1, at - width - 2, at + width + 2]) {
        if (grid[next] !== "#" && !times.has(next) && mayEnter(next, time + 1)) times.set(next, time + 1);
      }
    }
    return times;
  }
  const fire = spread("*", (at) => grid[at] !== "E");
  const person = spread("@", (at, time) => time <= (fire.get(at) ?? Infinity));
  console.log(String([...person].find(([at]) => grid[at] === "E")?.[1] ?? "IMPOSSIBLE"));
}`;

// Shell scripts start in a millisecond, and need no compiler.
const SOLUTIONS = {
  "accepted.sh": "#!/bin/sh\necho IMPOSSIBLE\n",
  "crash.sh": "#!/bin/sh\necho last words >&2\nexit 1\n",
  "lower-case.sh": "#!/bin/sh\necho impossible\n",
  "not-judged.sh": "#!/no/such/interpreter\n",
  "syntax-error.js": "(",
  "tie.js": TIE_ALLOWED,
};

// The columns that depend neither on the machine nor on wording.
const STABLE_COLUMNS = 5;

/** Keeps the form of what is measured or freely worded, and leaves out its value. */
function formOf(result) {
  return JSON.parse(JSON.stringify(result), (field, value) => {
    if (["seconds", "megabytes"].includes(field)) return value === null || value >= 0 ? "a number or null" : value;
    if (field === "notes") return value.every((note) => typeof note === "string") ? "sentences" : value;
    return field === "stderr" ? typeof value : value;
  });
}

test("judge keeps its JSON, the first columns of its CSV, its saved files and its exit statuses", async () => {
  const folder = newFolder({ ...SOLUTIONS, "tests/tie.in": "1\n3 3\n*.#\n#@#\n###\n" });
  for (const name of Object.keys(SOLUTIONS)) if (name.endsWith(".sh")) chmodSync(folder.path(name), 0o755);
  const judge = (...args) =>
    cli(["judge", ...HERE, ...args, "--tests", "tests", "--time-limit", "60", "--memory-limit", "1024"], {
      cwd: folder.root,
    });

  const all = await judge(...Object.keys(SOLUTIONS), "--json", "--csv", "a.csv", "--html", "a.html", "--save", "saved");
  const [header, ...rows] = folder.text("a.csv").split(/\r?\n/);
  const cellsOf = (name) => rows.find((row) => row.startsWith(`${name},`)).split(",", STABLE_COLUMNS);
  const saved = folder.keys().filter((key) => key.startsWith("saved/"));
  expectAsReleased("1707e75/judge", {
    statuses: [(await judge("accepted.sh")).status, (await judge("syntax-error.js")).status, all.status],
    results: keyedBy("solution", all.json.map(formOf)),
    columns: { ...header.split(",") },
    // Not those of a solution that was not judged: its count of 0 passed tests is no promise.
    rows: ["accepted.sh", "crash.sh", "tie.js"].map(cellsOf),
    saved,
  });
  // Which of the smallest buildings is found is no promise, but the saved files are that counter-example.
  const { counterexample } = all.json.find(({ solution }) => solution === "tie.js");
  expect(counterexample).toEqual({
    input: folder.text("saved/tie.in"),
    expected: folder.text("saved/tie.ans"),
    got: expect.any(String),
  });
  expect(folder.text("a.html")).toContain("tie.js");
});
