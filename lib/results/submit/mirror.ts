// `submit --delete`: removes from a bucket the inputs and the N.ans that the local folders lack.
import { inParallel } from "../../io/concurrency/parallel.ts";
import { PreconditionFailed, StoreError } from "../../store/errors.ts";
import { baseName, foldersOnPath } from "../../store/keys.ts";
import type { Entry, Listed, Store } from "../../store/store.ts";
import { isInputKind, isLeftOutOfPackage, kindOf, resultKeys } from "../names.ts";
import { failedOutcome, type Outcome } from "../outcome.ts";
import { prune } from "../prune.ts";
import { inputOf, readState } from "../result-state.ts";
import { needsResult } from "../solving/skipping.ts";
import { isReplaceable } from "../solving/solve-input.ts";
import type { Destination } from "./destination.ts";

/**
 * Removes those of the `listed` objects below `folder` that have to go. `held` are the keys of the local files. One
 * that ends in `/` stands for all below it.
 */
export function removeLeftovers(
  destination: Destination,
  listed: Listed[],
  folder: string,
  held: Set<string>,
): AsyncIterable<Outcome<string> | undefined> {
  const isHeld = (key: string): boolean => held.has(key) || foldersOnPath(key).some((above) => held.has(above));
  const leftovers = listed.filter(({ key }) => {
    const path = key.slice(folder.length);
    const kind = kindOf(path);
    return (kind === "answers" || isInputKind(kind)) && !isLeftOutOfPackage(path, folder) && !isHeld(key);
  });
  return inParallel(leftovers, destination.store.concurrency, (object) => removeLeftover(destination, object));
}

/** Gives no outcome for an object that stays, or is gone already. It never throws. */
async function removeLeftover(destination: Destination, listed: Listed): Promise<Outcome<string> | undefined> {
  const { store, options } = destination;
  const { key } = listed;
  try {
    const isRemoved = await (/\.ans$/i.test(key)
      ? removeAsListed(store, listed, await store.stat(key))
      : removeInput(store, listed, options.force));
    if (!isRemoved) return undefined;
    destination.forget(key);
    return { input: options.address(key), status: "deleted" };
  } catch (error) {
    const changed = new StoreError("unsettled", `${baseName(key)} changed during the work, and so was not deleted`);
    return failedOutcome(options.address(key), error instanceof PreconditionFailed ? changed : error);
  }
}

async function removeInput(store: Store, listed: Listed, force = false): Promise<boolean> {
  const { key } = listed;
  const { input, ourAnswers, ourError, theirAnswers } = await readState(store, key);
  if (!input) return false;
  // Only a result of ours tells a test from notes.txt or photos.zip. An outdated one may be from a stricter release.
  const hasResult = [ourAnswers, ourError].some((result) => inputOf(result) === key);
  if (!/\.in(\.gz)?$/i.test(key) && !(hasResult && (await needsResult(input)))) return false;
  const removesTheirs = force && (await isReplaceable(input, theirAnswers));
  // The input goes first, or the function could answer it again.
  await removeAsListed(store, listed, input);
  if (theirAnswers && removesTheirs) await store.remove(theirAnswers);
  for (const result of resultKeys(key)) {
    const failure = (await prune(store, result)).find(({ status }) => status === "failed");
    if (failure) throw new StoreError("outage", `it was deleted, but its result was not: ${failure.error?.message}`);
  }
  return true;
}

async function removeAsListed(store: Store, { key, version }: Listed, object: Entry | undefined): Promise<boolean> {
  if (!object) return false;
  if (object.version !== version) throw new PreconditionFailed(key);
  await store.remove({ ...object, stamp: undefined });
  return true;
}
