import { bytesOf } from "../io/streams/bytes.ts";
import { PreconditionFailed, StoreError } from "../store/errors.ts";
import { baseName } from "../store/keys.ts";
import type { Entry, Store, StoredResult } from "../store/store.ts";
import { describeErrorIn, failedOutcome, type Outcome, refusedOutcome } from "./outcome.ts";
import { currentResult, oursOtherThan, type ResultState, readState, stampFor, storedOutcome } from "./result-state.ts";
import type { Finding, Job, Refusal } from "./solving/job.ts";

const MAX_ATTEMPTS = 5;

/** Where results come from: the solver, or for `submit` the deployed function. */
export interface ResultSource {
  produce(job: Job): Promise<Finding>;
  /** True if a result must be made again, although its stamp fits the input. */
  rejects(current: StoredResult, input: Entry, theirAnswers: Entry | undefined): Promise<boolean>;
}

export interface Reconciled {
  outcome: Outcome;
  input?: Entry;
  /** The right answers, ours or someone else's, as they were last seen. */
  answers?: Entry | undefined;
}

/** The outcome of an attempt, and the state that it was made from. */
interface Attempt {
  outcome: Outcome;
  state: ResultState;
}

/**
 * Brings the result of one input up to date. The numbers are the steps in docs/architecture.md.
 *
 * Others may upload and reconcile the same key at any moment. That is safe because every change is conditional, and
 * is followed by another `readState`: whoever changes anything last sees the final state, and fixes it if need be.
 */
export async function reconcile(store: Store, key: string, source: ResultSource): Promise<Reconciled> {
  let last: Attempt | undefined;
  for (let attempts = 0; attempts <= MAX_ATTEMPTS; attempts++) {
    try {
      // 1 and 2. Stat the results and the input, and stop if nothing is left to do.
      const state = await readState(store, key);
      const { input, namesTaken, ourAnswers, theirAnswers } = state;
      if (!input) return { outcome: { input: key, status: "gone" } };
      let outcome = namesTaken ? failedOutcome(key, namesTaken) : await validOutcome(state, input, source, last);
      if (outcome && oursOtherThan(state, outcome.result).length === 0) {
        return { outcome, input, answers: ourAnswers ?? theirAnswers };
      }
      if (attempts === MAX_ATTEMPTS) break;

      // 3 and 4. Solve that version of the input, and write the result.
      if (!outcome) {
        outcome = await writeResult(store, state, input, source);
        last = { outcome, state };
      }
      // 5. Remove our other result. It comes after the write, so that a failed write loses nothing.
      for (const stale of oursOtherThan(state, outcome.result)) await store.remove(stale);
    } catch (error) {
      // 6. Start again, also if someone else has changed one of the files.
      if (!(error instanceof PreconditionFailed)) throw error;
    }
  }
  throw new StoreError("unsettled", `the input or its result changed ${MAX_ATTEMPTS} times during the work`);
}

/** The outcome of the last attempt or of the stored result, if it holds for this state. */
async function validOutcome(
  state: ResultState,
  input: Entry,
  source: ResultSource,
  last: Attempt | undefined,
): Promise<Outcome | undefined> {
  if (last && stillHolds(last, state)) return last.outcome;
  const current = currentResult(state);
  if (!current || (await source.rejects(current, input, state.theirAnswers))) return undefined;
  return storedOutcome(input.key, current);
}

/** True if the attempt's result is in place, and nothing that it was made from has changed. */
function stillHolds({ outcome: { status, result }, state: before }: Attempt, now: ResultState): boolean {
  const written = status === "agrees" ? undefined : result;
  return (
    currentResult(now)?.key === written &&
    now.input?.version === before.input?.version &&
    // Solving with --force has replaced their answers.
    (status === "solved" || now.theirAnswers?.version === before.theirAnswers?.version) &&
    now.errorNameTaken?.message === before.errorNameTaken?.message
  );
}

async function writeResult(store: Store, state: ResultState, input: Entry, source: ResultSource): Promise<Outcome> {
  const { names, ourAnswers, theirAnswers } = state;
  const finding = await source.produce({
    input,
    theirAnswers,
    writeAnswers: (body) =>
      store.write(names.answers, body, stampFor(input, names.answers), ourAnswers ?? theirAnswers),
  });
  if ("error" in finding) return writeErrorFile(store, state, input, finding);
  if (finding.status === "skipped") return { input: input.key, status: "skipped" };
  const { status, cases } = finding;
  // The tests in a zip can agree with their answers although none of them gets a result.
  const hasResult = status === "solved" || theirAnswers !== undefined;
  return {
    input: input.key,
    status,
    ...(hasResult && { result: names.answers }),
    ...(cases !== undefined && { cases }),
  };
}

async function writeErrorFile(store: Store, state: ResultState, input: Entry, refusal: Refusal): Promise<Outcome> {
  const { names, ourError, theirAnswers, errorNameTaken } = state;
  const { error, errorFile, limit } = refusal;
  if (errorNameTaken) {
    const [summary] = describeErrorIn(baseName(input.key), error).split("\n");
    const message = `${errorNameTaken.message}. The error is: ${summary}`;
    return failedOutcome(input.key, new StoreError("name-taken", message));
  }
  const compared = error.code === "mismatch" ? theirAnswers?.version : undefined;
  const stamp = { ...stampFor(input, names.error), error, compared, limit };
  await store.write(names.error, bytesOf(errorFile), stamp, ourError);
  return refusedOutcome(input.key, names.error, error);
}
