import { inParallel } from "../../lib/io/concurrency/parallel.ts";
import { jsonLine } from "../../lib/io/text/quoting.ts";
import { failedOutcome, type Outcome } from "../../lib/results/outcome.ts";
import { inputsOfAnswers } from "../../lib/results/pairing/input-of-answers.ts";
import { isRetryable } from "../../lib/store/errors.ts";
import { isOurAnswers, isOurInput, type LambdaContext, type OpenBucket } from "../environment.ts";
import { CONCURRENCY, Invocation } from "../invocation.ts";
import type { Measured } from "../metrics.ts";
import { type Upload, type UploadEvent, uploadsIn } from "./uploads.ts";

export function uploadHandler(openBucket: OpenBucket) {
  return async (event: UploadEvent, context?: LambdaContext): Promise<{ outcomes: Outcome[] }> => {
    const uploads = uploadsIn(event);
    const invocation = new Invocation(openBucket, context);
    const work = async (upload: Upload): Promise<Outcome[]> => {
      const found = await (upload.keys.some(isOurAnswers) ? compare : answer)(upload, invocation);
      // An input and its answers may come in one event, and then share an outcome.
      const measured = found.filter((each) => !invocation.hasReported(each));
      for (const each of measured) invocation.report(upload.bucket, each);
      return measured.map(({ outcome }) => outcome);
    };
    const outcomes: Outcome[] = [];
    for await (const each of inParallel(uploads, CONCURRENCY, work)) outcomes.push(...each);
    invocation.end();
    // If we throw, Lambda retries and then raises the alarm. That suits an outage or a bug, but not a bad file.
    const failed = outcomes.filter(({ error }) => error && (isRetryable(error.code) || error.code === "internal"));
    if (failed.length > 0) throw new Error(`${failed.length} of ${outcomes.length} failed: ${jsonLine(failed[0])}`);
    return { outcomes };
  };
}

/** Answers the first of the upload's keys that exists. */
async function answer({ bucket, keys }: Upload, invocation: Invocation): Promise<Measured[]> {
  let chosen: Measured | undefined;
  for (const key of keys.filter(isOurInput)) {
    const next = await invocation.answer(bucket, key);
    const { status, error } = next.outcome;
    if (!chosen || status !== "gone") chosen = next;
    // A key may be too long only because it is encoded.
    if (status !== "gone" && error?.code !== "bad-name") break;
  }
  return chosen ? [chosen] : [];
}

/** For uploaded answers: answers the inputs of the first of the upload's keys that exists. */
async function compare({ bucket, keys }: Upload, invocation: Invocation): Promise<Measured[]> {
  for (const key of keys.filter(isOurAnswers)) {
    try {
      const inputs = await inputsOfAnswers(invocation.open(bucket), key, isOurInput);
      if (inputs) return await Promise.all(inputs.map((input) => invocation.answer(bucket, input)));
    } catch (error) {
      const outcome = failedOutcome(key, error);
      if (outcome.error?.code !== "bad-name") return [{ outcome, bytes: 0, seconds: 0 }];
    }
  }
  return [];
}
