// Tells the tests, their answers and all other files apart by their names, in folders, buckets and zips alike.
import type { StoreError } from "../../store/errors.ts";
import { baseName } from "../../store/keys.ts";
import { isArchive, isInputKind, type Kind } from "../names.ts";
import {
  type Claim,
  hasAnswersSuffix,
  hasAnswersWord,
  hasInputSuffix,
  inputFoldersOf,
  inputPathsOf,
  isAmbiguous,
  mayHoldData,
  pairUp,
} from "./layouts.ts";

export interface File {
  /** A path or an s3:// address. A zip's member is `set.zip/1.out`. A folder that could not be listed ends in `/`. */
  readonly name: string;
  /** The absolute path, by which files are paired. A member's starts at the top of its zip. */
  readonly path: string;
  readonly kind: Kind;
  /**
   * The user `named` the file, or it lies `within` a target. Any other file is no test. One `beside` the targets may be
   * a test's answers, and one in their `answers` folder or zip is expected to be.
   */
  readonly scope: "named" | "within" | "answers" | "beside";
  /** Why it cannot be opened, if that is known already. */
  readonly error?: StoreError | undefined;
  /** The file is not downloaded. Only iCloud's hidden placeholder shows that it should be here. */
  readonly isPlaceholder: boolean;
}

export interface Test<F extends File> {
  readonly input: F;
  /** Every answer file that came with it, in any layout. One of them may be our own result. */
  readonly answers: F[];
  /** What the input is if it turns out to hold no building. */
  readonly otherwise: "other" | "answers" | "answers-without-input";
}

/** A file that is neither a test nor a test's answers. */
export interface PassedOver<F extends File> {
  file: F;
  /** Only a file with a reason is shown by name. */
  reason?: string | undefined;
  /** It may hold a test or answers, so the set was not checked completely. */
  isGap?: boolean;
}

export const gap = <F extends File>(file: F, reason = "answers without an input"): PassedOver<F> => ({
  file,
  reason,
  isGap: true,
});

export const isInTarget = ({ scope }: File): boolean => scope === "named" || scope === "within";

const isDangling = ({ error }: File): boolean => error?.code === "dangling-link";

/** Besides the files that get a result, `1.inp` and `fire.in.1` are inputs. */
const hasInputName = ({ kind, path }: File): boolean =>
  (isInputKind(kind) || (kind !== "hidden" && hasInputSuffix(path))) && !hasAnswersSuffix(path);

/** An input even without answers. A file such as a.sol is one if the user names it. */
const isLoneInput = (file: File): boolean =>
  hasInputName(file) || (file.scope === "named" && isInputKind(file.kind) && !file.error);

/** The tests among `files`, in their order, and the files that are neither tests nor their answers. */
export function classify<F extends File>(files: F[]): { tests: Test<F>[]; passedOver: PassedOver<F>[] } {
  const pairs = pairUp(files, claimOf);
  const inputOf = new Map<F, F>();
  const series = new Set<string>();
  for (const [input, answers] of pairs) {
    if (answers.length === 0 || isProgram(input, answers)) pairs.delete(input);
    else {
      for (const file of answers) if (isInTarget(input) || !inputOf.has(file)) inputOf.set(file, input);
      if (!hasInputName(input)) series.add(seriesOf(input));
    }
  }
  const inputFolders = new Set(files.flatMap(({ path }) => inputFoldersOf(path.toLowerCase())));

  const [tests, passedOver]: [Test<F>[], PassedOver<F>[]] = [[], []];
  for (const file of files) {
    const [paired = [], input] = [pairs.get(file), inputOf.get(file)];
    const answers = paired.some(isPlaceholder) ? paired.filter((each) => !isPlaceholder(each)) : paired;
    if (file.isPlaceholder) {
      const matters = file.scope !== "beside" || (input && isInTarget(input));
      if (matters) passedOver.push(gap(file, "only its hidden .icloud placeholder is here; download the file"));
    } else if (input) {
      if (!isInTarget(file)) continue;
      const reason = file.scope === "named" ? `answers to ${input.name}, which was not named` : undefined;
      // A copy of `in/` in `out/` holds tests, if the user asks only about `out/`.
      const mayBeInput = isAmbiguous(file.path) || (!reason && hasInputName(file) && !isInTarget(input));
      if (mayBeInput && !file.error) tests.push({ input: file, answers, otherwise: "answers" });
      else if (!isInTarget(input)) passedOver.push({ file, reason });
    } else {
      const isOrphan = answers.length === 0 && hasAnswersName(file, inputFolders);
      if (isTest(file, paired))
        tests.push({ input: file, answers, otherwise: isOrphan ? "answers-without-input" : "other" });
      else if (isOrphan && file.scope !== "beside") passedOver.push(gap(file));
      else if (isInTarget(file)) passedOver.push(otherFile(file, series));
    }
  }
  return { tests, passedOver };
}

const isPlaceholder = (file: File): boolean => file.isPlaceholder;

function claimOf(file: File): Claim | undefined {
  if (hasInputName(file) && !/\.dat(\.gz)?$/i.test(file.path)) return isInputKind(file.kind) ? "result" : "input";
  return mayHoldData(file.path) && !hasAnswersSuffix(file.path) ? "last-resort" : undefined;
}

/** `main` is a program, even if `main.out` lies beside it. But `1` beside `1.out` is a test. */
function isProgram(file: File, answers: File[]): boolean {
  if (hasInputName(file) || /^\d+$/.test(baseName(file.path))) return false;
  return answers.every(({ path }) => path.slice(0, -".out".length).normalize() === file.path.normalize());
}

/** What could not be listed counts as a test, so that it is reported as one that failed. */
function isTest(file: File, answers: File[]): boolean {
  const { name, path, scope, error } = file;
  if (error && name.endsWith("/")) return true;
  if (error && scope === "named" && !(isDangling(file) && hasAnswersSuffix(path))) return true;
  return isInTarget(file) && (answers.length > 0 || (isLoneInput(file) && !isDangling(file)));
}

/** A folder such as `out/` holds answers only beside one of `inputFolders`. */
function hasAnswersName({ path, kind }: File, inputFolders: Set<string>): boolean {
  if (hasAnswersSuffix(path) || (kind === "result" && isArchive(path))) return true;
  if (!mayHoldData(path)) return false;
  const own = inputFoldersOf(path.toLowerCase());
  const beside = inputPathsOf(path).flatMap((input) => inputFoldersOf(input.path.toLowerCase()));
  return hasAnswersWord(path) || beside.some((folder) => inputFolders.has(folder) && !own.includes(folder));
}

/** `series` are those of the tests that only their answers show to be tests, such as `01` beside `01.a`. */
function otherFile<F extends File>(file: F, series: Set<string>): PassedOver<F> {
  const { name, kind, scope } = file;
  if (/\d/.test(baseName(name)) && series.has(seriesOf(file))) {
    return gap(file, "it is named like the inputs, but has no answers");
  }
  if (isDangling(file)) return { file, reason: "a dangling link", isGap: isLoneInput(file) };
  if (kind === "unopened-archive") return gap(file, whyUnopened(name));
  return { file, reason: scope === "named" ? "a hidden file or an error file is never an input" : undefined };
}

/** The same for names that differ only in their numbers. */
function seriesOf({ name }: File): string {
  return baseName(name).replace(/\d+/g, "0").toLowerCase();
}

function whyUnopened(archive: string): string {
  if (isArchive(archive)) return "this zip was not opened; check it on its own";
  return `this ${/\.(tar(\.\w+)?|t\w+)$/i.test(archive) ? "tar " : ""}archive was not opened; unpack it, or use zip`;
}
