// The tests of a set as `check` sees them: a zip gives a test for each of its inputs.

import { type NamedContent, toCompare } from "../results/comparing/compare.ts";
import { isArchive, leftOutNotices } from "../results/names.ts";
import { type File, gap, type Test } from "../results/pairing/classify.ts";
import { unlessSkipped } from "../results/solving/skipping.ts";
import type { ZipTests } from "../results/zip/tests.ts";
import { ignoreOutOfReach, StoreError } from "../store/errors.ts";
import { baseName } from "../store/keys.ts";
import type { Content, Entry } from "../store/store.ts";
import { PolygonPackages } from "./polygon.ts";
import { isSample } from "./samples.ts";
import { type StoredFile, type StoredTest, type TestSet, targetsHolding } from "./scan.ts";
import type { Target } from "./target.ts";

export interface OpenTest {
  readonly name: string;
  /** Paths or s3:// addresses. A zip's member is `set.zip/1.out`. */
  readonly answerNames: string[];
  readonly targets: Target[];
  /**
   * Runs `work` on the input and its answers. If that refuses a file without answers that was never meant as test data,
   * such as README.txt, the file is passed over and the result is undefined. Any other error is passed on.
   */
  read<Result>(work: (input: Content, answers: NamedContent[]) => Promise<Result>): Promise<Result | undefined>;
  isSample(): Promise<boolean>;
}

/** A folder, a bucket or a zip. */
interface Place<F extends File> {
  targets: Target[];
  packages: PolygonPackages;
  open(file: F): Promise<Content & { linkText?: Content }>;
}

/** It adds to the set's `passedOver` and `notices`, which are final when every test has been read. */
export async function* openTests(set: TestSet, options: { complete?: boolean } = {}): AsyncGenerator<OpenTest, void> {
  const packages = new Map(set.targets.map((target) => [target, packagesIn(target)]));
  for (const file of options.complete ? set.files.values() : []) {
    set.passedOver.push(...(await (packages.get(file.target) as PolygonPackages).missingTests(file)));
  }
  for (const test of set.tests) {
    const { name, target } = test.input;
    if (isArchive(name)) yield* openZip(set, test, options.complete);
    else yield openStored(set, test, packages.get(target));
  }
}

/** For a test that is no zip. */
export function openStored(set: TestSet, test: StoredTest, packages = packagesIn(test.input.target)): OpenTest {
  return openTest(set, test, { targets: targetsHolding(test), packages, open: entryOf });
}

async function* openZip(set: TestSet, test: StoredTest, isComplete = false): AsyncGenerator<OpenTest, void> {
  const { testsInZip } = await import("../results/zip/tests.ts");
  const { holdDistantAnswers } = await import("../results/zip/distant-answers.ts");
  const { input: zip, answers } = test;
  let found: ZipTests;
  try {
    found = await testsInZip(await entryOf(zip), await Promise.all(answers.map(entryOf)), zip.target.address);
  } catch (error) {
    yield { ...openStored(set, test), read: () => Promise.reject(error) };
    return;
  }
  const { archive, tests, passedOver } = found;
  const packages = new PolygonPackages(async (path) => archive.get(path.slice(1)));
  set.notices.push(...leftOutNotices(zip.name, [...archive.keys()]));
  for (const each of passedOver)
    set.passedOver.push(each, ...(isComplete ? await packages.missingTests(each.file) : []));
  if (tests.length === 0 && zip.scope === "named")
    set.passedOver.push({ file: zip, reason: "this zip holds no inputs" });
  let holding: Promise<void> | undefined;
  for (const each of tests) {
    yield openTest(set, each, {
      targets: targetsHolding(test),
      packages,
      async open({ member }) {
        holding ??= holdDistantAnswers(tests);
        await holding;
        return member;
      },
    });
  }
}

function openTest<F extends File>(set: TestSet, { input, answers, otherwise }: Test<F>, place: Place<F>): OpenTest {
  const { name } = input;
  const { targets, packages, open } = place;
  async function read<Result>(
    work: (input: Content, answers: NamedContent[]) => Promise<Result>,
  ): Promise<Result | undefined> {
    const content = await open(input);
    const files = await Promise.all(answers.map(async (file) => ({ name: file.name, content: await open(file) })));
    const given = await toCompare(files);
    if (given.length > 0) return work(content, given);
    // A link in a zip cannot be read, so the path that it holds is what shows that it is no test data.
    const done = await unlessSkipped(name, content.linkText ?? content, async () => ({
      result: await work(content, []),
    }));
    if (done) return done.result;
    if (otherwise === "answers-without-input") set.passedOver.push(gap(input));
    else if (otherwise === "other")
      set.passedOver.push({ file: input, reason: input.scope === "named" ? "it holds no building" : undefined });
    return undefined;
  }
  const answerNames = answers.map((file) => file.name);
  return { name, answerNames, targets, read, isSample: () => isSample(input, targets[0] as Target, packages) };
}

async function entryOf({ target, key, error }: StoredFile): Promise<Entry> {
  if (error) throw error;
  const entry = await target.store.stat(key);
  if (!entry) throw new StoreError("unsettled", `${baseName(key)} was removed during the work`);
  return entry;
}

function packagesIn({ store, address }: Target): PolygonPackages {
  // In a bucket, an absolute path is the key after the bucket's address. On the disk it is a key itself.
  const start = address("");
  return new PolygonPackages(async (path) =>
    path.startsWith(start) ? store.stat(path.slice(start.length)).catch(ignoreOutOfReach) : undefined,
  );
}
