// Only the folders and the tests' own bytes are pinned. File names, the statement, the settings and the programs may change.
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { unzipped } from "../support/zip.ts";
import { BAD_CELL, TWO_CASES } from "./inputs.ts";
import { expectAsReleased } from "./recorded.ts";

const TESTS = { "tests/sample/1.in": "1\n1 1\n@\n", "tests/2.in": TWO_CASES };

function layoutOf(files) {
  const places = Object.keys(files).map((path) => [path.replace(/\/[^/]*$/, "/"), true]);
  const testsIn = (group) =>
    Object.keys(files)
      .filter((path) => path.startsWith(`data/${group}/`) && path.endsWith(".in"))
      .map((path) => ({ input: files[path], answers: files[path.replace(/in$/, "ans")] }));
  return { places: Object.fromEntries(places), sample: testsIn("sample"), secret: testsIn("secret") };
}

test("export keeps its layout in a folder and a zip, and its exit statuses", async () => {
  const folder = newFolder({ ...TESTS, "bad.in": BAD_CELL });
  const status = async (...args) => (await cli(["export", ...args], { cwd: folder.root })).status;
  const toZip = ["tests", "--to", "fire.zip", "--as", "legacy"];
  expect(await status("tests", "--to", "fire", "--as", "2025-09")).toBe(0);
  expect([await status(...toZip), await status(...toZip), await status(...toZip, "--force")]).toEqual([0, 2, 0]);
  expect(await status("bad.in", "--to", "bad", "--as", "legacy")).toBe(1);

  const inFolder = folder.keys().filter((key) => key.startsWith("fire/"));
  expectAsReleased("1707e75/export", {
    "2025-09": layoutOf(Object.fromEntries(inFolder.map((key) => [key.slice("fire/".length), folder.text(key)]))),
    legacy: layoutOf(await unzipped(folder.bytes("fire.zip"))),
  });
});
