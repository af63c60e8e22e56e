import { retryIfChanged } from "../store/errors.ts";
import type { Store } from "../store/store.ts";
import { type VerifyOptions, verify } from "./comparing/given-answers.ts";
import { dryRunStore } from "./dry-run.ts";
import { failedOutcome, type Outcome } from "./outcome.ts";
import { reconcile } from "./reconcile.ts";
import { confirmedResult } from "./result-state.ts";
import { type SolveOptions, solver } from "./solving/solve-input.ts";

export interface AnswerOptions extends SolveOptions, VerifyOptions {
  /** Say what would happen, and change nothing. */
  dryRun?: boolean | undefined;
}

/** What every trigger does for an input. It never throws: an error is the outcome `failed`. */
export function answer(store: Store, key: string, options: AnswerOptions = {}): Promise<Outcome> {
  return retryIfChanged(async () => {
    const confirmed = await confirmFromListing(store, key, options);
    if (confirmed) return confirmed;
    const reconciled = await reconcile(options.dryRun ? dryRunStore(store) : store, key, solver(options));
    return verify(store, reconciled, { given: options.given, limiter: options.limiter });
  }).catch((error: unknown) => failedOutcome(key, error));
}

/** The outcome `current`, if the listing and one stat show it. */
export async function confirmFromListing(
  store: Store,
  key: string,
  options: VerifyOptions,
): Promise<Outcome | undefined> {
  const answers = options.listing && (await confirmedResult(store, key, options.listing));
  if (!answers) return undefined;
  const outcome = await verify(
    store,
    { outcome: { input: key, status: "current", result: answers.key }, answers },
    options,
  );
  // Answers that differ may belong to an upload that is newer than the listing, so `reconcile` must look again.
  return outcome.status === "current" ? outcome : undefined;
}
