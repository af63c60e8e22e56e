import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import * as library from "../../dist/index.mjs";
import { newFolder } from "../support/folder.ts";

const { InputError, solveStream, solveText } = library;

test("the library exports three names", () => {
  expect(Object.keys(library).sort()).toEqual(["InputError", "solveStream", "solveText"]);
});

test("solveText gives numbers, and null for IMPOSSIBLE", () => {
  expect(solveText("2\n3 1\n*@.\n3 3\n###\n#@#\n###\n")).toEqual([1, null]);
  expect(solveText("0")).toEqual([]);
});

test("solveText throws an InputError, and the next call is not affected", () => {
  expect(() => solveText("1\n3 1\nJ.x\n")).toThrow(InputError);
  expect(solveText("1\n3 1\n@.*\n")).toEqual([1]);
  expect(() => solveText(Buffer.from("0"))).toThrow(TypeError);
});

test("solveStream is a step of a pipeline", async () => {
  const folder = newFolder({ "a.in": "1\n3 1\n*@.\n" });
  await pipeline(createReadStream(folder.path("a.in")), solveStream, createWriteStream(folder.path("a.out")));
  expect(folder.text("a.out")).toBe("1\n");
});

test.each([
  ["plain", Buffer.from("2\n1 1\n@\n")],
  ["gzip", gzipSync("2\n1 1\n@\n").subarray(0, 16)],
])("a %s source that breaks is not taken for a bad input", async (_name, start) => {
  const outage = new Error("connection reset");
  async function* source() {
    yield start;
    throw outage;
  }
  const reading = pipeline(source, solveStream, async (answers) => {
    for await (const _ of answers);
  });
  await expect(reading).rejects.toBe(outage);
});

test("solveStream reads no further than its reader asks", async () => {
  let chunks = 0;
  function* endless() {
    yield "1000000000\n";
    for (; ; chunks++) yield "1 1\n@\n";
  }
  const answers = solveStream(endless());
  for (let asked = 0; asked < 3; asked++) expect(String((await answers.next()).value)).toBe("1\n");
  await answers.return();
  expect(chunks).toBeLessThan(5);
});
