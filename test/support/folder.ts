import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A scratch folder with the given files, which is removed after the test. */
export function newFolder(files = {}) {
  const root = mkdtempSync(join(tmpdir(), "fire-escape-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  const bytes = (name) => (existsSync(path(name)) ? readFileSync(path(name)) : undefined);
  const folder = {
    root,
    path,
    put(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
    },
    remove: (name) => rmSync(path(name)),
    /** Undefined if there is no such file. */
    bytes,
    text: (name) => bytes(name)?.toString(),
    /** Every file but the stamps. */
    keys: () =>
      readdirSync(root, { recursive: true })
        .filter((name) => !name.includes(".fire-escape") && statSync(path(name)).isFile())
        .sort(),
  };
  for (const [name, content] of Object.entries(files)) folder.put(name, content);
  return folder;
}
