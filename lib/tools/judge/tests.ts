// Inputs wait on the disk in their clean form. The answers stay in memory, where no solution can read them.

import { createReadStream, createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Bytes, collect } from "../../io/streams/bytes.ts";
import { ioError } from "../../io/system-error.ts";
import { solveBytes } from "../../puzzle/answers.ts";
import type { Building } from "../../puzzle/building.ts";
import type { Format } from "../../puzzle/formats.ts";
import { type Case, readBuildings } from "../../puzzle/parse/read-buildings.ts";
import { fileChunks } from "../../puzzle/writer.ts";
import type { SolvedTest } from "../../testset/check.ts";
import { completeSet } from "../generate/complete-set.ts";
import { newFolder } from "./run/workspace.ts";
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

export class JudgeTests {
  readonly all: JudgeTest[] = [];
  readonly #folder: string;

  constructor(workspace: string) {
    this.#folder = newFolder(workspace, "tests");
  }

  async addGenerated(format: Format, seed: number): Promise<void> {
    for (const { name, purpose, buildings } of completeSet(format, seed)) {
      this.all.push({ ...(await this.#write(`${name}.in`, format, [...buildings])), purpose });
    }
  }

  /** A file that is only the count 0 shows no format, and gets `usual`. */
  async addSolved({ name, input, answers }: SolvedTest, usual: Format): Promise<void> {
    const cases = await casesIn(input.read());
    const format = cases[0]?.format ?? (usual === "4179" ? "11624" : usual);
    this.all.push(await this.#write(name, format, cases, answers));
  }

  async #write(name: string, format: Format, cases: Building[], answers?: Buffer): Promise<JudgeTest> {
    const path = join(this.#folder, String(this.all.length));
    try {
      const chunks = fileChunks(format, cases.length, (index) => cases[index] as Building);
      await pipeline(chunks, createWriteStream(path));
    } catch (error) {
      throw ioError(error, `write a copy of ${name}`);
    }
    const expected = (answers ?? (await collect(solveBytes(createReadStream(path))))).toString();
    return { name, format, path, expected, smallCases: isSmall(cases) ? cases : undefined };
  }
}

export async function casesIn(source: Bytes): Promise<Case[]> {
  const cases: Case[] = [];
  for await (const building of readBuildings(source)) cases.push(building);
  return cases;
}
