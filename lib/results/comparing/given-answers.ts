// The answers that came with an input, such as N.ans. They are never written, and no stamp records them, so each run
// compares them again.
import { collect, drain } from "../../io/streams/bytes.ts";
import { type ErrorDetails, InputError } from "../../puzzle/input-error.ts";
import { ignoreOutOfReach } from "../../store/errors.ts";
import { folded, folderOf, otherSpellings } from "../../store/keys.ts";
import type { Listing } from "../../store/listing.ts";
import type { Content, Entry, Store } from "../../store/store.ts";
import { answerNames, isArchive, resultNames } from "../names.ts";
import { detailsOf, type Outcome } from "../outcome.ts";
import type { Reconciled } from "../reconcile.ts";
import { AnswerStream } from "../solving/answer-stream.ts";
import { noReadLimit, type ReadLimiter } from "../solving/read-limiter.ts";
import { solveInput } from "../solving/solve-input.ts";
import { firstMismatch, type NamedContent, toCompare } from "./compare.ts";

const MAX_SMALL_BYTES = 2 ** 16;

export interface VerifyOptions {
  /** The keys of the answers that a scan has paired with the input. Without them, those that its key leads to. */
  given?: string[] | undefined;
  /** The listing around the key, which saves requests. */
  listing?: Listing | undefined;
  limiter?: ReadLimiter | undefined;
}

/** Compares the given answers with the right ones, and changes the outcome if they differ. */
export async function verify(store: Store, reconciled: Reconciled, options: VerifyOptions = {}): Promise<Outcome> {
  const { outcome, input, answers } = reconciled;
  if (outcome.error || outcome.status === "gone") return outcome;
  const { given = await answersByKey(store, outcome.input, options.listing), listing, limiter } = options;
  // Equal ETags mean equal content.
  const isSame = (version: string | undefined): boolean => Boolean(version) && version === answers?.version;
  const files: Entry[] = [];
  const ours = resultNames(outcome.input).answers;
  for (const key of given) {
    // `reconcile` has already compared the file that has the result's name.
    if (key === ours || isSame(listing?.versionOf(key))) continue;
    // Our own result from before the input was renamed, as from A.in to a.in.
    if (folded(key) === folded(ours) && (await store.statResult(key))?.stamp) continue;
    const file = await store.stat(key, { danglingLinks: true });
    if (file && !isSame(file.version)) files.push(file);
  }
  if (isArchive(outcome.input))
    return withError(outcome, await zipMismatch(input ?? (await store.stat(outcome.input)), files));

  const named = await toCompare(files.map((content) => ({ name: content.key, content })));
  if (outcome.status === "skipped") return input && (answers || named.length > 0) ? refused(input) : outcome;
  return answers ? compareWith(outcome, answers, named, limiter) : outcome;
}

export async function compareWith(
  outcome: Outcome,
  answers: Content,
  files: NamedContent[],
  limiter = noReadLimit,
): Promise<Outcome> {
  for (const file of files) {
    if (await isSmallCopy(file.content, answers)) continue;
    const mismatch = await limiter(answers.size + file.content.size, () =>
      firstMismatch(outcome.input, answers.read(), [file]),
    );
    const fix = "Correct or remove those answers, which fire-escape never changes.";
    if (mismatch) return withError(outcome, { fix, ...detailsOf(mismatch) });
  }
  return outcome;
}

/** Most answers equal ours byte for byte, which is much faster to see than comparing their tokens. */
async function isSmallCopy(file: Content, answers: Content): Promise<boolean> {
  if (file.size !== answers.size || file.size === 0 || file.size > MAX_SMALL_BYTES) return false;
  return (await collect(file.read())).equals(await collect(answers.read()));
}

function withError(outcome: Outcome, error: ErrorDetails | undefined): Outcome {
  return error ? { ...outcome, status: "disagrees", error } : outcome;
}

/** For a zip of answers whose name differs from our result's, if only in letter case. */
async function zipMismatch(input: Entry | undefined, zips: Entry[]): Promise<ErrorDetails | undefined> {
  for (const theirAnswers of zips) {
    const finding = input && (await solveInput({ input, theirAnswers, writeAnswers: drain }));
    if (finding && "error" in finding) return finding.error;
  }
  return undefined;
}

/** A file that came with answers was meant as a test. It gets no error file, which would outlast those answers. */
async function refused(input: Entry): Promise<Outcome> {
  try {
    await drain(new AnswerStream(input));
    return { input: input.key, status: "skipped" };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { input: input.key, status: "invalid", error: detailsOf(error) };
  }
}

/** The keys that may hold the input's N.ans. An input of another Unicode spelling keeps its answers to itself. */
export async function answersByKey(store: Store, input: string, listing?: Listing): Promise<string[]> {
  const folder = folderOf(input);
  // Another spelling of the folder may lie outside what was listed.
  const mayExist = (key: string): boolean => !(key.startsWith(folder) && listing?.lacks(key));
  const exists = async (key: string) => mayExist(key) && (await store.stat(key).catch(ignoreOutOfReach)) !== undefined;
  const keys = answerNames(input).filter((key) => key !== resultNames(input).answers && mayExist(key));
  for (const spelling of otherSpellings(input)) {
    for (const key of answerNames(spelling)) if ((await exists(key)) && !(await exists(spelling))) keys.push(key);
  }
  return keys;
}
