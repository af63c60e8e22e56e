import { collect } from "../io/streams/bytes.ts";
import { StoreError } from "../store/errors.ts";
import { baseName } from "../store/keys.ts";
import type { Listing } from "../store/listing.ts";
import { nameHash, SOLVER_VERSION, type Stamp } from "../store/stamp.ts";
import type { Entry, Store, StoredResult } from "../store/store.ts";
import { isSigned, storedError } from "./error-file.ts";
import { type ResultNames, resultNames, stemOfResult } from "./names.ts";
import { type Outcome, refusedOutcome } from "./outcome.ts";

/** An input, the files that have the names of its results, and who wrote those. */
export interface ResultState {
  readonly names: ResultNames;
  readonly input: Entry | undefined;
  readonly ourAnswers: StoredResult | undefined;
  readonly theirAnswers: StoredResult | undefined;
  readonly ourError: StoredResult | undefined;
  /** Why no error file may be written. */
  readonly errorNameTaken: StoreError | undefined;
  /** Why this input may have no result at all. */
  readonly namesTaken: StoreError | undefined;
}

export async function readState(store: Store, key: string): Promise<ResultState> {
  const names = resultNames(key);
  // Stat the results first. Otherwise the result of a newer upload would look stale, and we would delete it.
  const [answers, error] = await Promise.all([store.statResult(names.answers), store.statResult(names.error)]);
  const input = await store.stat(key);
  const answersOwner = await otherOwner(store, key, answers);
  const errorOwner = await otherOwner(store, key, error);
  const ourAnswers = answers?.stamp && !answersOwner ? answers : undefined;

  // Two inputs with the same result names can each write one of them at once. The one that wrote the answers gets both.
  const isErrorOfRival = errorOwner !== undefined && resultNames(errorOwner).answers === names.answers;
  const winsErrorName = isErrorOfRival && ourAnswers?.stamp?.name === nameHash(key);
  const isOurError = error && (errorOwner ? winsErrorName : error.stamp || (await isSigned(error)));

  let namesTaken = answersOwner ? taken(names.answers, answersOwner) : undefined;
  if (isErrorOfRival && !winsErrorName) namesTaken ??= taken(names.error, errorOwner);
  return {
    names,
    input,
    ourAnswers,
    theirAnswers: answers?.stamp ? undefined : answers,
    ourError: isOurError ? error : undefined,
    errorNameTaken: error && !isOurError ? taken(names.error, errorOwner) : undefined,
    namesTaken,
  };
}

/** The input that a result of ours was written for. One that was copied from another name has none. */
export function inputOf(result: StoredResult | undefined): string | undefined {
  if (!result?.stamp) return undefined;
  const input = stemOfResult(result.key) + result.stamp.ending;
  return nameHash(input) === result.stamp.name ? input : undefined;
}

/** The other input that `result` was written for, if that still exists. */
async function otherOwner(store: Store, key: string, result: StoredResult | undefined): Promise<string | undefined> {
  const owner = inputOf(result);
  return owner === undefined || owner === key ? undefined : (await store.stat(owner))?.key;
}

function taken(result: string, owner: string | undefined): StoreError {
  const holder = owner ? `the result of ${baseName(owner)}` : "a file that fire-escape did not write";
  return new StoreError("name-taken", `the name ${baseName(result)} is taken by ${holder}; rename one of them`);
}

/** Our result that fits the input as it is now, if there is one. */
export function currentResult({ input, ourAnswers, ourError, theirAnswers }: ResultState): StoredResult | undefined {
  if (!input) return undefined;
  if (fits(ourAnswers?.stamp, input)) return ourAnswers;
  const stamp = ourError?.stamp;
  if (!fits(stamp, input) || !stamp.error) return undefined;
  return stamp.error.code !== "mismatch" || stamp.compared === theirAnswers?.version ? ourError : undefined;
}

/**
 * Our answers, if the listing and one stat show that they are current and have no error file beside them. A listing may
 * be old, so never write or delete because of it: in every other case, call `readState`.
 */
export async function confirmedResult(store: Store, key: string, listing: Listing): Promise<StoredResult | undefined> {
  const names = resultNames(key);
  if (listing.lacks(names.answers) || !listing.lacks(names.error)) return undefined;
  const result = await store.statResult(names.answers);
  const version = result?.stamp && (listing.versionOf(key) ?? (await store.stat(key))?.version);
  return version && fits(result?.stamp, { key, version }) ? result : undefined;
}

export function fits(stamp: Stamp | undefined, input: { key: string; version: string }): stamp is Stamp {
  // A newer solver's result counts, so that two versions do not undo each other's work.
  return stamp?.version === input.version && stamp.solver >= SOLVER_VERSION && stamp.name === nameHash(input.key);
}

/** What a current result says about its input. */
export async function storedOutcome(
  key: string,
  result: StoredResult,
): Promise<Outcome<"current" | "invalid" | "disagrees">> {
  const error = result.stamp?.error;
  if (!error) return { input: key, status: "current", result: result.key };
  return refusedOutcome(key, result.key, storedError(error, String(await collect(result.read()))));
}

/** Our results, apart from the one with the key `kept`. */
export function oursOtherThan({ ourAnswers, ourError }: ResultState, kept: string | undefined): StoredResult[] {
  return [ourAnswers, ourError].filter((result): result is StoredResult => result !== undefined && result.key !== kept);
}

export function stampFor(input: { key: string; version: string }, resultKey: string): Stamp {
  const ending = input.key.slice(stemOfResult(resultKey).length);
  return { solver: SOLVER_VERSION, name: nameHash(input.key), ending, version: input.version };
}
