// What a name is, for every command, the functions and the members of zips.
// layouts.ts builds on this: it pairs inputs with answers in the ways that other judges name them.
import { asFolder, baseName, isHidden } from "../store/keys.ts";

const INPUT_SUFFIXES = [".in", ".txt", ".in.gz", ".txt.gz", ".zip"];
export const RESULT_SUFFIXES = [".out", ".err", ".out.zip"];
/** An upload with one of these endings sends an event: an input, or answers to compare with one. */
export const UPLOAD_SUFFIXES = [...INPUT_SUFFIXES, ".out", ".ans"];

const endingIn = (suffixes: string[]): RegExp => new RegExp(`(${suffixes.join("|").replaceAll(".", "\\.")})$`, "i");
const RESULT = endingIn(RESULT_SUFFIXES);
const LEFT_OUT = /(^|\/)(data\/(invalid_[^/]*|valid_output)|files\/tests\/(checker|validator)-tests)\//i;

/** The first kind that fits a path is its kind. A path that fits none is "other". */
const KINDS = [
  ["hidden", { test: isHidden }],
  ["left-out", { test: isLeftOutOfPackage }],
  ["folder", /^$|\/$/],
  // By name only. Its stamp says whether fire-escape wrote it.
  ["result", RESULT],
  ["answers", /\.ans$/i],
  ["zip", { test: isArchive }],
  ["input", endingIn(INPUT_SUFFIXES)],
  ["unopened-archive", /\.(tar(\.\w+)?|tgz|tbz2?|txz|7z|rar|xz|bz2|zst)$/i],
] as const;

export type Kind = (typeof KINDS)[number][0] | "other";

/** `path` starts below the folder that the user named. `isRequested` says that they named or included the file. */
export function kindOf(path: string, isRequested = false): Kind {
  const kind = KINDS.find((row) => row[1].test(path))?.[0] ?? "other";
  return isRequested && (kind === "other" || kind === "unopened-archive") ? "input" : kind;
}

/** A zip in a zip is not opened. The `..` of a path traversal does not hide an input, so that the zip is refused. */
export function kindOfMember(path: string): Kind {
  const kind = kindOf(isPathTraversal(path) && !isLeftOutOfPackage(path) ? baseName(path) : path);
  return kind === "zip" ? "unopened-archive" : kind;
}

/** True for what `run` and the functions answer. */
export function isInputKind(kind: Kind): boolean {
  return kind === "input" || kind === "zip";
}

export function isInput(path: string): boolean {
  return isInputKind(kindOf(path));
}

export function isNeverInput(path: string): boolean {
  return !isInputKind(kindOf(path, true));
}

export function isInputBelow(prefix: string, key: string): boolean {
  const folder = asFolder(prefix);
  const path = key.slice(folder.length);
  return key.startsWith(folder) && isInput(path) && !isLeftOutOfPackage(path, folder);
}

export function isArchive(key: string): boolean {
  return /\.zip$/i.test(key);
}

export function isPathTraversal(member: string): boolean {
  return /^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i.test(member);
}

/**
 * The folder of a problem package that `path` lies in, if it holds no tests: deliberately bad files, or Polygon's tests
 * of the checker and the validator. Both start below `root`, the folder that the user named, which is never left out.
 */
export function leftOutFolder(path: string, root = ""): string | undefined {
  if (!path.includes("/")) return undefined;
  const start = /(?<=^|\/)(data|files(\/tests)?)\/$/i.exec(root)?.[0] ?? "";
  const match = LEFT_OUT.exec(start + path);
  return match ? path.slice(0, match.index + match[0].length - start.length) : undefined;
}

export function isLeftOutOfPackage(path: string, root = ""): boolean {
  return leftOutFolder(path, root) !== undefined;
}

export function leftOutNotice(folder: string): string {
  return `${folder}: left out: a problem package keeps no tests there`;
}

/** For each folder of a zip that is left out, such as `set.zip/data/invalid_input/`. */
export function leftOutNotices(zip: string, members: string[]): string[] {
  const folders = new Set(members.filter((path) => kindOf(path) === "left-out").map((path) => leftOutFolder(path)));
  return [...folders].map((folder) => leftOutNotice(`${zip}/${folder}`));
}

export interface ResultNames {
  answers: string;
  error: string;
}

export function resultNames(key: string): ResultNames {
  if (isArchive(key)) return { answers: `${key.slice(0, -".zip".length)}.out.zip`, error: `${key}.err` };
  const stem = key.replace(/\.in(\.gz)?$/i, "").replace(/(?<=\.txt)\.gz$/i, "");
  return { answers: `${stem}.out`, error: `${stem}.err` };
}

/** Both of the input's `resultNames`, as a list. */
export function resultKeys(key: string): string[] {
  return Object.values(resultNames(key));
}

/** The answers that a test set may bring along for an input: ours by name, and `.ans` in their place. */
export function answerNames(key: string): string[] {
  const { answers } = resultNames(key);
  if (isArchive(key)) return [answers];
  // Old judges name both files in capitals.
  const endings = key.endsWith(".IN") ? ["out", "ans", "OUT", "ANS"] : ["out", "ans"];
  return endings.map((ending) => answers.replace(/out$/, ending));
}

/** What a result's name has in common with its input's. */
export function stemOfResult(key: string): string {
  return key.replace(RESULT, "");
}

/** The usual names of an input that has this result. */
export function inputNamesOf(result: string): string[] {
  return ["", ".gz", ".in", ".in.gz"].map((ending) => stemOfResult(result) + ending);
}

/** As `stemOfResult`, for one of `answerNames`. Any other key is returned as it is. */
export function stemOfAnswers(key: string): string {
  return key.replace(/\.(out\.zip|out|ans)$/i, "");
}
