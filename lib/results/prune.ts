// Removes a result of ours whose input is gone. Only the command line does this, and only with --prune.
import { PreconditionFailed, StoreError } from "../store/errors.ts";
import { baseName, placeholderFor } from "../store/keys.ts";
import type { Store } from "../store/store.ts";
import { type AnswerOptions, answer } from "./answer.ts";
import { inputNamesOf, isInput, resultNames } from "./names.ts";
import { failedOutcome, type Outcome, type Status } from "./outcome.ts";
import { inputOf } from "./result-state.ts";

/** `pruned` is no `Status`, because those are what the functions count. */
export type RunOutcome = Outcome<Status | "pruned">;

/** Gives no outcome for a result that stays. It never throws: an error is the outcome `failed`. */
export async function prune(store: Store, key: string, options: AnswerOptions = {}): Promise<RunOutcome[]> {
  const outcomes: RunOutcome[] = [];
  let owner: string | undefined;
  try {
    const result = await store.statResult(key);
    owner = inputOf(result);
    if (!result || !owner) return [];
    const inputs = inputsWithNamesOf(owner);
    // An input that is a dangling link, or has a hidden placeholder, is only out of reach for now.
    for (const name of [...inputs, placeholderFor(owner)]) if (await exists(store, name)) return [];

    try {
      if (!options.dryRun) await store.remove(result);
      outcomes.push({ input: owner, status: "pruned", result: key });
    } catch (error) {
      // This is also the reply to a repeated request whose first try did remove the result, so look again even so.
      if (!(error instanceof PreconditionFailed)) throw error;
    }
    // An input that came back meanwhile may have been found current, and then nobody else would answer it.
    for (const input of inputs) if (await exists(store, input)) outcomes.push(await answer(store, input, options));
  } catch (error) {
    // A result that changes while it is read is in use.
    if (!(error instanceof PreconditionFailed)) outcomes.push(failedOutcome(owner ?? key, error));
  }
  return outcomes;
}

/** `input`, and those that would take over its results, as `a.in.gz` does those of `a.in`. */
function inputsWithNamesOf(input: string): Set<string> {
  const { answers } = resultNames(input);
  const others = inputNamesOf(answers).filter(
    (other) => isInput(baseName(other)) && resultNames(other).answers === answers,
  );
  return new Set([input, ...others]);
}

async function exists(store: Store, key: string): Promise<boolean> {
  try {
    return (await store.stat(key, { danglingLinks: true })) !== undefined;
  } catch (error) {
    const code = error instanceof StoreError ? error.code : undefined;
    if (code === "dangling-link") return true;
    // The name of a rival or a placeholder may be too long for any file.
    if (code === "bad-name") return false;
    throw error;
  }
}
