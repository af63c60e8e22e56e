// Lists some targets and the files beside them, and finds the tests among them. Every command starts here.
import { grouped } from "../io/text/numbers.ts";
import { isInputKind, type Kind, kindOf, resultKeys } from "../results/names.ts";
import { classify, type File, isInTarget, type PassedOver, type Test } from "../results/pairing/classify.ts";
import { inputFoldersOf, isAnswersFolder, isInputFolder, isPairedFolder } from "../results/pairing/layouts.ts";
import { AccessDenied, StoreError } from "../store/errors.ts";
import { fileBehindPlaceholder, folded, otherSpellings } from "../store/keys.ts";
import type { Listing } from "../store/listing.ts";
import type { Listed, ListOptions } from "../store/store.ts";
import { type Target, TooManyFiles } from "./target.ts";

// Their names then take about 1 GB.
const MAX_FILES = 2_000_000;

/** A file in a folder or a bucket. */
export interface StoredFile extends File, Omit<Listed, "error"> {
  readonly target: Target;
}

export type StoredTest = Test<StoredFile>;

export interface TestSet {
  readonly targets: Target[];
  /** In the order of the listings. A zip is one test here, and so is a folder that could not be listed. */
  readonly tests: StoredTest[];
  readonly passedOver: PassedOver<File>[];
  /** What the user should know about the places that were not searched. */
  readonly notices: string[];
  /** Every file by its absolute path, also those that are left out, and the links to folders that were not entered. */
  readonly files: ReadonlyMap<string, StoredFile>;
}

/** A folder that the user named, or without `isWhole` the folder of a file that they named. */
interface Root {
  target: Target;
  folder: string;
  isWhole: boolean;
}

export async function scan(targets: Target[], options: ListOptions = {}): Promise<TestSet> {
  const files = new Map<string, StoredFile>();
  const notices: string[] = [];

  function add(target: Target, listed: Listed, kind: Kind, scope: File["scope"]): void {
    const { version, modifiedMs, error } = listed;
    const key = fileBehindPlaceholder(listed.key) ?? listed.key;
    const [name, absolute, isPlaceholder] = [target.address(key) || "./", target.absolutePath(key), key !== listed.key];
    // Equal strings are kept only once.
    const path = absolute === name ? name : absolute;
    const known = files.get(path);
    // Another target may name what one leaves out, and a placeholder may be left over beside the file itself.
    if (!known || known.kind === "left-out" || (known.isPlaceholder && !isPlaceholder)) {
      files.set(path, { name, path, kind, scope, error, isPlaceholder, target, key, version, modifiedMs });
    } else if (!isPlaceholder) Object.assign(known, { version, modifiedMs });
    if (files.size > MAX_FILES) {
      throw new TooManyFiles(
        `${target.name}: more than ${grouped(MAX_FILES)} files; name a smaller TARGET, such as each folder in turn`,
      );
    }
  }

  async function* list(target: Target, folder: string, shallow: boolean): AsyncGenerator<Listed, void> {
    try {
      yield* target.store.list(folder, { ...options, shallow });
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      // The credentials may reach no further than the prefix that was named.
      if (error instanceof AccessDenied)
        notices.push(`${target.address(folder)}: not searched for answers: access is denied`);
      else yield { key: folder, error };
    }
  }

  async function addFilesIn({ target, isWhole }: Root, folder: string, scope: File["scope"]): Promise<void> {
    for await (const listed of list(target, folder, !isWhole)) {
      const path = listed.key.slice(folder.length);
      const kind = kindOf(fileBehindPlaceholder(path) ?? path);
      const mayHideAnswers = listed.error && (scope === "answers" || path === "");
      if (mayHideAnswers || (kind !== "folder" && kind !== "hidden")) add(target, listed, kind, scope);
    }
  }

  /** Adds the files outside the targets that may be their answers. */
  async function addBeside(root: Root): Promise<void> {
    const { target, folder, isWhole } = root;
    for (const other of [...(isWhole ? [] : [folder]), ...otherSpellings(folder)])
      await addFilesIn(root, other, "beside");
    const path = target.absolutePath(folder);
    // For `t/in/group/`, `paired` is `t/in/` and `rest` is `group/`. A bucket that is named `in` does not count.
    const paired = isPairedFolder(path) ? path : inputFoldersOf(path).at(-1);
    if (!paired || paired === target.address("")) return;
    const rest = path.slice(paired.length);
    const parent = rest.split("/").reduce(parentOf, folder);
    for await (const sibling of list(target, parent, true)) {
      const { key, error } = sibling;
      if (error && key === parent) add(target, sibling, "folder", "beside");
      else if (key.endsWith("/") && key !== parent && isPairedFolder(key) && target.absolutePath(key) !== paired) {
        const holdsAnswers = isWhole && isInputFolder(paired) && isAnswersFolder(key);
        await addFilesIn(root, key + rest, holdsAnswers ? "answers" : "beside");
      }
    }
  }

  const roots = new Map<string, Root>();
  for (const target of targets) {
    let root: Root | undefined;
    for await (const found of target.files(options)) {
      const { folder, kind, isNamed, error } = found;
      if (!error && !isNamed && kind === "hidden") continue;
      add(target, found, kind, isNamed ? "named" : "within");
      if (error && error.code !== "dangling-link") continue;
      if (root?.folder !== folder || root.isWhole === isNamed) {
        root = { target, folder, isWhole: !isNamed };
        roots.set(`${isNamed} ${target.address(folder)}`, root);
      }
    }
  }
  for (const root of roots.values()) await addBeside(root);
  const mayBeTestData = ({ kind, error }: StoredFile): boolean => kind !== "left-out" && (kind !== "folder" || !!error);
  return { targets, ...classify([...files.values()].filter(mayBeTestData)), notices, files };
}

function parentOf(folder: string): string {
  return /^$|(^|\/)\.\.?\/$/.test(folder) ? `${folder}../` : folder.replace(/[^/]*\/+$/, "");
}

/** What the scan saw of a target's store. It knows every key in a test's folder. */
export function listingOf({ files }: TestSet, { absolutePath }: Target): Listing {
  return {
    versionOf: (key) => files.get(absolutePath(key))?.version,
    lacks: (key) => files.get(absolutePath(key))?.isPlaceholder !== false,
  };
}

/** The files that are named like results, but are neither a test's result nor its answers. Their stamps say more. */
export function strayResults(set: TestSet): StoredFile[] {
  const strays = new Map<string, StoredFile>();
  for (const file of set.files.values()) {
    if (file.kind === "result" && isInTarget(file) && !file.error && !file.isPlaceholder) strays.set(file.path, file);
  }
  for (const { input, answers } of set.tests) {
    const results = getsResult(input) ? resultKeys(input.path) : [];
    for (const path of results) strays.delete(path);
    // A.out beside a.in may be our result from before a rename.
    for (const { path } of answers)
      if (strays.has(path) && folded(path) !== folded(results[0] ?? "")) strays.delete(path);
  }
  return [...strays.values()];
}

/** The tests that get a result, which is not so for names such as `1.inp`. */
export function withResults({ tests }: TestSet): StoredTest[] {
  return tests.filter(({ input }) => getsResult(input));
}

const getsResult = ({ kind, error }: StoredFile): boolean => isInputKind(kind) && !error;

/** The targets that hold the test's input, which comes first, and its answers. */
export function targetsHolding({ input, answers }: StoredTest): Target[] {
  return [input, ...answers.filter(isInTarget)].map(({ target }) => target);
}
