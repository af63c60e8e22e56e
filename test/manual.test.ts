// The manual's links lead somewhere, its examples print what it shows, and it names every flag.
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { CLI, cli, ROOT, start } from "./support/cli.ts";
import { newFolder } from "./support/folder.ts";

const docs = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", ...docs.map((name) => `docs/${name}`)];
const textOf = (page) => readFileSync(join(ROOT, page), "utf8");
const proseOf = (page) => textOf(page).replace(/^ *```.*?^ *```$/gms, "");

/** As GitHub makes them from the headings. */
function anchorsOf(page) {
  const headings = proseOf(page).match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function examplesOf(page) {
  const blocks = textOf(page).match(/(?<=^```console\n).*?(?=^```$)/gms) ?? [];
  return blocks
    .flatMap((block) => block.split(/^\$ /m).slice(1))
    .map((example) => /^(.*?)\n(.*)$/s.exec(example).slice(1));
}

test("each link leads to a file and a heading that exist", () => {
  const links = [...PAGES, "CHANGELOG.md"].flatMap((page) =>
    (proseOf(page).match(/(?<=\]\()(?!https:)[^)]+/g) ?? []).map((link) => ({ page, link })),
  );
  const broken = links.filter(({ page, link }) => {
    const [path, anchor] = link.split("#");
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(broken).toEqual([]);
});

test.for(PAGES.filter((page) => examplesOf(page).length > 0))(
  "the examples in %s print what it shows",
  async (page) => {
    const folder = newFolder({ "bin/fire-escape": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
    chmodSync(folder.path("bin/fire-escape"), 0o755);
    const isInput = (path) => !/\.(out|err)$|\.fire-escape$/.test(path);
    cpSync(join(ROOT, "examples"), folder.path("examples"), { recursive: true, filter: isInput });
    const options = { cwd: folder.root, env: { PATH: `${folder.path("bin")}:${process.env.PATH}` } };
    for (const [command, output] of examplesOf(page)) {
      const { stdout } = await start("bash", ["-c", `exec 2>&1; ${command}`], options).done;
      expect(stdout, command).toBe(output);
    }
  },
);

test("it names every command and every flag", async () => {
  const manual = PAGES.map(textOf).join();
  const commands = (await cli(["--help"])).stdout.match(/(?<=^ {2})(?!help)[a-z]+/gm);
  const helps = await Promise.all(commands.map((command) => cli([command, "--help"])));
  const flags = helps.flatMap(({ stdout }) => stdout.match(/(?<=^ {2})--[a-z-]+/gm) ?? []);
  expect([commands, flags]).toEqual([expect.arrayContaining(["run"]), expect.arrayContaining(["--force"])]);
  expect([...commands, ...flags].filter((word) => !new RegExp(`[\` ]${word}[\` ]`).test(manual))).toEqual([]);
});
