// Inputs wait on the disk in their clean form. The answers stay in memory, where no solution can read them.

import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { uniqueName } from "../../io/files/temporary-names.ts";
import { type Bytes, collect } from "../../io/streams/bytes.ts";
import { ioError } from "../../io/system-error.ts";
import { solveBytes } from "../../puzzle/answers.ts";
import type { Building } from "../../puzzle/building.ts";
import type { Format } from "../../puzzle/formats.ts";
import { type Case, readBuildings } from "../../puzzle/parse/read-buildings.ts";
import { fileChunks } from "../../puzzle/writer.ts";
import type { SolvedTest } from "../../testset/check.ts";
import { completeSet } from "../generate/complete-set.ts";
import { isSmall } from "./small-cases.ts";

export interface JudgeTest {
  name: string;
  format: Format;
  path: string;
  expected: string;
  /** Kept only for a small file. */
  smallCases: Building[] | undefined;
  /** What a generated test is built to catch. */
  purpose?: string | undefined;
}

export async function generatedTests(workspace: string, format: Format, seed: number): Promise<JudgeTest[]> {
  const tests: JudgeTest[] = [];
  for (const { name, purpose, buildings } of completeSet(format, seed)) {
    const test = await writeInput(workspace, `${name}.in`, format, [...buildings]);
    tests.push({ ...test, purpose, expected: String(await collect(solveBytes(createReadStream(test.path)))) });
  }
  return tests;
}

/** A file that is only the count 0 shows no format, and gets `usual`. */
export async function givenTest(workspace: string, test: SolvedTest, usual: Format): Promise<JudgeTest> {
  const cases = await casesIn(test.input.read());
  const format = cases[0]?.format ?? (usual === "4179" ? "11624" : usual);
  return { ...(await writeInput(workspace, test.name, format, cases)), expected: String(test.answers) };
}

async function writeInput(
  workspace: string,
  name: string,
  format: Format,
  cases: Building[],
): Promise<Omit<JudgeTest, "expected">> {
  const path = join(workspace, uniqueName("test-"));
  const chunks = fileChunks(format, cases.length, (index) => cases[index] as Building);
  await writeFile(path, chunks).catch((error: unknown) => {
    throw ioError(error, `write a copy of ${name}`);
  });
  return { name, format, path, smallCases: isSmall(cases) ? cases : undefined };
}

export async function casesIn(source: Bytes): Promise<Case[]> {
  const cases: Case[] = [];
  for await (const building of readBuildings(source)) cases.push(building);
  return cases;
}
