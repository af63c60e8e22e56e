// Says whether each input has a current result, and whether its given answers are right. It changes nothing.
import { answer, confirmFromListing } from "../results/answer.ts";
import type { VerifyOptions } from "../results/comparing/given-answers.ts";
import { detailsOf, failedOutcome, type Outcome } from "../results/outcome.ts";
import { currentResult, inputOf, oursOtherThan, readState } from "../results/result-state.ts";
import { needsResult } from "../results/solving/skipping.ts";
import { retryIfChanged } from "../store/errors.ts";
import type { Store } from "../store/store.ts";

/** A file that `run` would skip has no outcome, and neither has someone else's file. */
interface InputStatus {
  outcome?: Outcome<string>;
  /** `run` would write or remove a result. */
  isPending?: boolean;
}

export function statusOfInput(store: Store, key: string, options: VerifyOptions): Promise<InputStatus> {
  return orFailure(key, async () => {
    const confirmed = await confirmFromListing(store, key, options);
    if (confirmed) return { outcome: confirmed };

    const state = await readState(store, key);
    const { input, theirAnswers, namesTaken } = state;
    const current = currentResult(state);
    const [old] = oursOtherThan(state, current?.key);
    if (!input) return old ? { outcome: { input: key, status: "orphan", result: old.key } } : {};
    if (namesTaken) return { outcome: { input: key, status: "missing", error: detailsOf(namesTaken) } };
    const outdated = {
      outcome: old ? { input: key, status: "stale", result: old.key } : { input: key, status: "missing" },
      isPending: true,
    };
    if (current ? old : !theirAnswers && (old || (await needsResult(input)))) return outdated;

    // Without the listing, which has failed to confirm the result above.
    const outcome = await answer(store, key, { ...options, listing: undefined, dryRun: true });
    const { result, error, status } = outcome;
    // The error file that `run` would write is not there yet.
    if (error && !current && result === state.names.error)
      return { outcome: { input: key, status, error }, isPending: true };
    if (old) return error ? { outcome, isPending: true } : outdated;
    if (status === "skipped") return {};
    return { outcome: status === "agrees" && result ? { input: key, status: "foreign", result } : outcome };
  });
}

export function statusOfResult(store: Store, key: string): Promise<InputStatus> {
  return orFailure(key, async () => {
    const input = inputOf(await store.statResult(key));
    return input && !(await store.stat(input)) ? { outcome: { input, status: "orphan", result: key } } : {};
  });
}

function orFailure(key: string, read: () => Promise<InputStatus>): Promise<InputStatus> {
  return retryIfChanged(read).catch((error: unknown) => ({ outcome: failedOutcome(key, error) }));
}
