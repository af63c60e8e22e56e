import { createHash } from "node:crypto";
import { createWriteStream, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { solveText } from "../../puzzle/answers.ts";
import { buildingOf } from "../../puzzle/building.ts";
import type { Format } from "../../puzzle/formats.ts";
import { InputError } from "../../puzzle/input-error.ts";
import { limitError } from "../../puzzle/limits.ts";
import { readBuildings } from "../../puzzle/parse/read-buildings.ts";
import { answerText, caseBytes, countLine, fileText } from "../../puzzle/writer.ts";
import { baseName } from "../../store/keys.ts";
import type { SolvedTest } from "../../testset/check.ts";
import type { KnownMistake } from "../audit/mistakes.ts";
import { startModels } from "../audit/run-models.ts";
import { type PackageSettings, packageFiles } from "./package-files.ts";
import { EXPORTED_MISTAKES } from "./programs.ts";
import { addRecord } from "./record.ts";

const SAMPLE = ["#######", "#*..@.#", "#.###.#", "#......", "#######"];
/** A longer sample is in the package, but not in the HTML statement. */
const MAX_SHOWN_BYTES = 4096;

export interface AddedTest {
  name: string;
  format: Format;
  isSample: boolean;
}

/** Builds a package in a new folder. Tests are added one at a time, so a set may be larger than memory. */
export class PackageBuilder {
  readonly tests: AddedTest[] = [];
  readonly caught: KnownMistake[] = [];
  readonly #folder: string;
  readonly #signal: AbortSignal;
  readonly #hash = createHash("sha256");

  constructor(folder: string, signal: AbortSignal) {
    mkdirSync(folder);
    this.#folder = folder;
    this.#signal = signal;
  }

  /** Writes a valid input in the strict form. Throws an InputError if it is beyond the statement's limits. */
  async add({ name, input, answers, cases, isSample }: SolvedTest): Promise<void> {
    if (cases === 0) throw new InputError("not-strict", "a test must hold at least one case");
    const caughtBy = startModels(EXPORTED_MISTAKES.filter((mistake) => !this.caught.includes(mistake)));
    const [hash, caught] = [this.#hash, this.caught];
    const test: AddedTest = { name, format: "5427", isSample: await isSample() };
    async function* strict(): AsyncGenerator<Buffer> {
      let number = 0;
      for await (const building of readBuildings(input.read())) {
        const error = limitError(building.format, building, ++number, cases);
        if (error) throw error;
        caught.push(...caughtBy(building));
        test.format = building.format;
        const bytes = caseBytes(building.format, building);
        hash.update(bytes);
        yield number === 1 ? Buffer.concat([countLine(building.format, cases), bytes]) : bytes;
      }
    }
    const stem = join(this.#folder, `${this.tests.length}`);
    await pipeline(strict(), createWriteStream(`${stem}.in`), { signal: this.#signal });
    writeFileSync(`${stem}.ans`, answers);
    this.tests.push(test);
  }

  /** Gives the tests their names, and writes all other files. `earlier` is the problem.yaml that is replaced. */
  async finish(settings: PackageSettings, format: Format, earlier: string): Promise<void> {
    // A package needs tests of both kinds.
    if (this.tests.every(({ isSample }) => isSample)) for (const test of this.tests) test.isSample = false;
    for (const group of ["sample", "secret"]) mkdirSync(join(this.#folder, "data", group), { recursive: true });
    const digits = Math.max(String(this.tests.length).length, 2);
    const samplePaths: string[] = [];
    for (const [index, { name, isSample }] of this.tests.entries()) {
      const stem = [String(index + 1).padStart(digits, "0"), ...wordsOf(name)].join("-");
      const path = join(this.#folder, "data", isSample ? "sample" : "secret", stem);
      for (const suffix of [".in", ".ans"]) renameSync(join(this.#folder, index + suffix), path + suffix);
      if (isSample) samplePaths.push(path);
    }
    if (samplePaths.length === 0) samplePaths.push(this.#writeExample(format));
    const samples = samplePaths
      .filter((path) => statSync(`${path}.in`).size <= MAX_SHOWN_BYTES)
      .map((path) => ({ input: readFileSync(`${path}.in`, "utf8"), answers: readFileSync(`${path}.ans`, "utf8") }));
    const digest = this.#hash.update(format).digest("hex");
    const files = packageFiles(settings, { format, digest, earlier, caught: this.caught, samples });
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.#folder, path)), { recursive: true });
      writeFileSync(join(this.#folder, path), text);
    }
    await addRecord(this.#folder);
  }

  /** Returns its path, without a suffix. */
  #writeExample(format: Format): string {
    const [path, example] = [join(this.#folder, "data/sample/example"), fileText(format, [buildingOf(SAMPLE)])];
    writeFileSync(`${path}.in`, example);
    writeFileSync(`${path}.ans`, answerText(solveText(example)));
    return path;
  }
}

/** What a package's file name may keep of a test's own: ASCII words, without an earlier number or a suffix. */
function wordsOf(name: string): string[] {
  const stem = baseName(name)
    .replace(/(\.(in|inp|input|txt))?(\.gz)?$/i, "")
    .replace(/^\d+/, "");
  return stem.slice(0, 100).match(/[a-z\d]+/gi) ?? [];
}
