// The local side of `submit`: `reconcile` on the disk, with the deployed function as the source of results.
import { collect } from "../../io/streams/bytes.ts";
import { retryIfChanged } from "../../store/errors.ts";
import { baseName, folderOf } from "../../store/keys.ts";
import type { Store, StoredResult } from "../../store/store.ts";
import { answersByKey, compareWith, verify } from "../comparing/given-answers.ts";
import { storedError } from "../error-file.ts";
import { isArchive } from "../names.ts";
import { failedOutcome, type Outcome } from "../outcome.ts";
import { type ResultSource, reconcile } from "../reconcile.ts";
import type { Finding, Job } from "../solving/job.ts";
import { needsResult } from "../solving/skipping.ts";
import { disagreement, isReplaceable, solveInput, solver } from "../solving/solve-input.ts";
import type { Destination } from "./destination.ts";

export interface Submission {
  path: string;
  /** Where it goes in the bucket. */
  key: string;
  /** A file that the user named is uploaded even if the bucket has it. */
  isNamed: boolean;
  /** A folder's input takes its N.ans along. */
  isInFolder: boolean;
  /** The paths of the local answers that came with it. */
  given?: string[] | undefined;
  /** Is given the version of the local N.out as it was last seen, unless the input has failed. */
  onResult?(version: string | undefined): void;
}

/** Gets a local input's result from the bucket, and saves it beside the input. It never throws. */
export function submitInput(
  disk: Store,
  { path, key, isNamed, isInFolder, given, onResult }: Submission,
  destination: Destination,
): Promise<Outcome> {
  const { force } = destination.options;
  const sentVersions = new Map<string, string>();
  async function sendGivenAnswers(): Promise<void> {
    for (const name of isInFolder ? await answersByKey(disk, path) : []) {
      const file = /\.ans$/i.test(name) && (await disk.stat(name));
      if (!file || sentVersions.get(name) === file.version) continue;
      await destination.uploadIfChanged(folderOf(key) + baseName(name), file);
      sentVersions.set(name, file.version);
    }
  }

  const mustUpload = (): boolean => isNamed && !destination.wasUploaded(key);
  const source: ResultSource = {
    async produce(job) {
      const { input } = job;
      const isReplaced = force && (await isReplaceable(input, job.theirAnswers));
      const local = isReplaced ? { ...job, theirAnswers: undefined } : job;
      // The function writes nothing for such an input, so waiting for its result would only time out.
      if (!(await needsResult(input))) return solveInput(job);
      // First, so that the function compares the input with its own N.ans.
      await sendGivenAnswers();
      const existing = mustUpload() ? undefined : await destination.existingResult(key, input);
      const result = existing ?? (await destination.submit(key, input));
      return result ? save(result, local) : solveInput(local);
    },
    rejects: async (current, input, theirAnswers) =>
      mustUpload() ||
      (await solver({ force }).rejects(current, input, theirAnswers)) ||
      !(await destination.existingResult(key, input)),
  };

  async function submit(): Promise<Outcome> {
    const reconciled = await reconcile(disk, path, source);
    if (reconciled.outcome.status !== "failed") onResult?.(reconciled.answers?.version);
    // N.ans may have changed although the input has not, also during the wait.
    if (reconciled.outcome.result) await sendGivenAnswers();
    const sent = [...sentVersions.keys()].map((name) => folderOf(key) + baseName(name));
    let outcome = await verify(disk, reconciled, { given });
    if (!outcome.error && reconciled.answers && outcome.result) {
      outcome = await compareWith(outcome, reconciled.answers, await destination.answersOf(key, sent));
    }
    const isOurs = outcome.status === "solved" || outcome.status === "current";
    return isOurs ? { ...outcome, status: destination.wasUploaded(key) ? "solved" : "current" } : outcome;
  }
  return destination.inTurn(() => retryIfChanged(submit)).catch((error: unknown) => failedOutcome(path, error));
}

async function save(result: StoredResult, job: Job): Promise<Finding> {
  const { input, theirAnswers } = job;
  if (result.stamp?.error) {
    const errorFile = String(await collect(result.read()));
    return { error: storedError(result.stamp.error, errorFile), errorFile, limit: result.stamp.limit };
  }
  if (!theirAnswers) {
    await job.writeAnswers(result.read());
    return { status: "solved" };
  }
  // Zips are compared member by member, which the local solver already does.
  if (isArchive(input.key)) return solveInput(job);
  return (await disagreement(input, result.read(), theirAnswers)) ?? { status: "agrees" };
}
