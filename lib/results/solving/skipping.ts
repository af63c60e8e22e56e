import { collect } from "../../io/streams/bytes.ts";
import { CorruptArchive, InputError } from "../../puzzle/input-error.ts";
import { isBlank } from "../../puzzle/parse/characters.ts";
import { decode, UnsupportedEncoding } from "../../puzzle/parse/decode.ts";
import { lfsPointerError } from "../../puzzle/parse/lfs-pointer.ts";
import { readCases } from "../../puzzle/parse/read-cases.ts";
import { hasPerson, isOnlyCells, sizesIn } from "../../puzzle/parse/text-line.ts";
import type { Content, Entry } from "../../store/store.ts";
import { isArchive } from "../names.ts";

const HEAD_BYTES = 64 * 1024;

/**
 * The rule for skipping. If `work` refuses a file that was plainly never meant as test data, such as README.txt, the
 * result is undefined. Any other error is passed on.
 */
export async function unlessSkipped<Result>(
  name: string,
  content: Content,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError && (await isNotTestData(name, content))) return undefined;
    throw error;
  }
}

/** False if no answers would be written, even if all is well. Nothing is solved, and only the start of a test is read. */
export async function needsResult(input: Entry): Promise<boolean> {
  if (!isArchive(input.key)) return !(await wouldSkip(input.key, input));
  const { testsInZip } = await import("../zip/tests.ts");
  try {
    for (const test of (await testsInZip(input, [], String)).tests) {
      const { key, kind, member } = test.input;
      if (kind === "input" && !(await wouldSkip(key, member.linkText ?? member))) return true;
    }
    return false;
  } catch (error) {
    // The zip is refused, or one of its members is.
    if (error instanceof InputError) return true;
    throw error;
  }
}

async function wouldSkip(name: string, content: Content): Promise<boolean> {
  if (!(await isNotTestData(name, content))) return false;
  try {
    // A file without cells can still be valid, with a count of 0.
    for await (const cases of readCases(content.read(), { building() {} })) if (cases > 0) break;
    return false;
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}

async function isNotTestData(name: string, content: Content): Promise<boolean> {
  if (!/\.txt(\.gz)?$/i.test(name)) return false;
  try {
    return !(await startsWithBuilding(content));
  } catch (error) {
    // Nobody can tell what a file holds that cannot be unpacked.
    if (error instanceof CorruptArchive) return false;
    if (!(error instanceof InputError)) throw error;
    const head = await collect(content.read(), HEAD_BYTES);
    // Nor what a Git LFS pointer stands for.
    if (lfsPointerError(head)) return false;
    // UTF-32, and UTF-16 without its mark, are refused as a whole, but may well hold a grid.
    return !(error instanceof UnsupportedEncoding && showsBuilding(head.toString("latin1").replaceAll("\0", "")));
  }
}

/** Throws an InputError if it is not text. */
export async function startsWithBuilding(content: Content): Promise<boolean> {
  return showsBuilding((await collect(decode(content.read()), HEAD_BYTES)).toString());
}

/** A row with a person, or a size line above what is mostly a row. A README's rule of `#` or `*` is neither. */
function showsBuilding(text: string): boolean {
  const spaced = text.replace(/[^!-~\r\n]/gu, (other) => (isBlank(other.codePointAt(0) as number) ? " " : other));
  const lines = spaced.split(/[\r\n]/).map((line) => line.trim());
  return lines.filter(Boolean).some((line, index, all) => {
    if (isOnlyCells(line) && hasPerson(line)) return true;
    const next = sizesIn(line) ? [...(all[index + 1] ?? "").replaceAll(" ", "")] : [];
    return next.length > 0 && 2 * next.filter(isOnlyCells).length >= next.length;
  });
}
