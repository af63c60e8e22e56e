// What the problem.xml of a Polygon package says about its tests.
import type { XmlElement } from "@rgrove/parse-xml";
import { collect } from "../io/streams/bytes.ts";
import { InputError } from "../puzzle/input-error.ts";
import { type File, gap, isInTarget, type PassedOver } from "../results/pairing/classify.ts";
import { baseName, folderOf } from "../store/keys.ts";
import type { Content } from "../store/store.ts";

type Open = (absolutePath: string) => Promise<Content | undefined>;

/** The packages in one folder tree, bucket or zip. */
export class PolygonPackages {
  readonly #open: Open;
  /** What each problem.xml says, so that it is read once. */
  readonly #marks = new Map<string, Promise<Map<string, boolean>>>();

  constructor(open: Open) {
    this.#open = open;
  }

  /** Undefined for a test that no problem.xml lists. */
  async isSample({ path }: File): Promise<boolean | undefined> {
    // Polygon numbers its tests, in a folder such as `tests/` beside problem.xml.
    const [, root, test = ""] = /^(.*\/)([^/]+\/[^/]*\d[^/]*)$/s.exec(path) ?? [];
    return root ? (await this.#marksIn(root)).get(test.replace(/\.gz$/i, "")) : undefined;
  }

  /** If `file` is a problem.xml, the tests that it lists and the package lacks. */
  async missingTests(file: File): Promise<PassedOver<File>[]> {
    if (baseName(file.path) !== "problem.xml" || !isInTarget(file)) return [];
    const root = folderOf(file.path);
    const gaps: PassedOver<File>[] = [];
    try {
      for (const test of (await this.#marksIn(root)).keys()) {
        if ((await this.#open(root + test)) || (await this.#open(`${root}${test}.gz`))) continue;
        const missing = { ...file, name: folderOf(file.name) + test, path: root + test };
        gaps.push(gap(missing, "problem.xml lists this test, but it is missing"));
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      gaps.push(gap(file, error.message));
    }
    return gaps;
  }

  #marksIn(root: string): Promise<Map<string, boolean>> {
    const marks = this.#marks.get(root) ?? this.#open(`${root}problem.xml`).then(sampleMarks);
    this.#marks.set(root, marks);
    return marks;
  }
}

/** For the path of each test in a Polygon package's problem.xml, whether it is a sample. */
async function sampleMarks(problem: Content | undefined): Promise<Map<string, boolean>> {
  const marks = new Map<string, boolean>();
  const root = problem && (await rootOf(String(await collect(problem.read()))));
  for (const testSet of root ? elementsAt(root, "judging", "testset") : []) {
    const pattern = elementsAt(testSet, "input-path-pattern")[0]?.text.trim() ?? "";
    for (const [index, { attributes }] of elementsAt(testSet, "tests", "test").entries()) {
      const path = pattern.replace(/%(\d*)d/, (_, digits) => String(index + 1).padStart(Number(digits), "0"));
      marks.set(path, attributes.sample === "true");
    }
  }
  return marks;
}

async function rootOf(xml: string): Promise<XmlElement | null> {
  const { parseXml } = await import("@rgrove/parse-xml");
  try {
    return parseXml(xml).root;
  } catch (error) {
    const [reason] = (error as Error).message.split("\n");
    throw new InputError("not-text", `problem.xml, which marks the samples, is not valid XML: ${reason}`);
  }
}

function elementsAt(parent: XmlElement, ...[name, ...rest]: string[]): XmlElement[] {
  if (!name) return [parent];
  const named = parent.children.filter((child): child is XmlElement => "attributes" in child && child.name === name);
  return named.flatMap((child) => elementsAt(child, ...rest));
}
