import { expect, test, vi } from "vitest";
import { errorCommand, withoutWorkflowCommands } from "../../lib/io/text/workflow-commands.ts";
import { CLI, cli, start } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { zipOf } from "../support/zip.ts";
import { BAD, ONE } from "./samples.ts";

const env = { GITHUB_ACTIONS: "true" };
const POSER = "::warning::##[error]x.in";

/** The lines that the runner would obey, each without its message. */
const commandsIn = ({ stdout, stderr }) =>
  `${stdout}\n${stderr}`
    .split(/[\r\n]/)
    .filter((line) => /^\s*::|##\[/.test(line))
    .map((line) => /^::error .*?::/.exec(line)?.[0] ?? line);

test.each([
  ["::a", "\\u003a:a"],
  ["a\n \t\u00a0:::b\r::c", "a\n \t\u00a0\\u003a::b\r\\u003a:c"],
  ["a ###[b] ##[", "a ###\\u005bb] ##\\u005b"],
  ["std::vector\n:\n: #[", "std::vector\n:\n: #["],
])("%j is printed as %j, and only in GitHub Actions", (text, printed) => {
  expect(withoutWorkflowCommands(text)).toBe(text);
  vi.stubEnv("GITHUB_ACTIONS", "true");
  expect(withoutWorkflowCommands(text)).toBe(printed);
  vi.unstubAllEnvs();
});

test("an annotation escapes its file and its message", () => {
  const command = errorCommand({ file: "a%0A,b:\r\n\x1b.in", line: 1, col: undefined }, "100%, a: b\r\nc");
  expect(command).toBe("::error file=a%250A%2Cb%3A%0D%0A\\x1b.in,line=1::100%25, a: b%0D%0Ac");
});

test.each(["check", "run"])("%s annotates what is invalid or disagrees, and JSON keeps its meaning", async (name) => {
  const files = { [POSER]: BAD, "a.in": ONE, "a.ans": "9", "b.in": ONE, "s.zip": zipOf({ "1.in": BAD }) };
  const run = await cli([name, ".", "--json"], { cwd: newFolder(files).root, env });
  expect(commandsIn(run).sort()).toEqual([
    "::error file=%3A%3Awarning%3A%3A##[error]x.in,line=3,col=3::",
    "::error file=a.in::",
    "::error file=s.zip::",
  ]);
  expect(run.json.map(({ input }) => input)).toContain(POSER);
});

test.each([
  [["status", "."], 0],
  [["check", "."], 1],
  [["solve", POSER], 1],
  [["audit", "."], 1],
  [["run", "--a\n::warning::##[error]"], 0],
])("%j prints no command but %i annotation", async (args, count) => {
  const run = await cli(args, { cwd: newFolder({ [POSER]: "1\n9 1\n::a::##[b]\n" }).root, env });
  expect(commandsIn(run)).toEqual(Array(count).fill(expect.stringMatching(/^::error file=%3A.*,line=3/)));
  expect(run.stdout + run.stderr).toContain("##\\u005berror]");
});

test("a file that is written to standard output holds no command", async () => {
  const cwd = newFolder({ [POSER]: ONE }).root;
  const script = `"$0" "$1" explain "$2" --svg /dev/stdout | cat`;
  const run = await start("sh", ["-c", script, process.execPath, CLI, POSER], { cwd, env }).done;
  expect([run.stdout.includes("<svg"), commandsIn(run)]).toEqual([true, []]);
});

test("a path starts at the top of the checkout", async () => {
  const folder = newFolder({ "tests/a.in": BAD });
  const run = await cli(["check", "./a.in"], {
    cwd: folder.path("tests"),
    env: { ...env, GITHUB_WORKSPACE: folder.root },
  });
  expect(commandsIn(run)).toEqual(["::error file=tests/a.in,line=3,col=3::"]);
});
