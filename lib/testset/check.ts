import { KeptCopy } from "../io/streams/kept-copy.ts";
import { type Format, requireFormat } from "../puzzle/formats.ts";
import { type ErrorDetails, InputError } from "../puzzle/input-error.ts";
import { StrictForm } from "../puzzle/parse/strict-form.ts";
import { firstMismatch } from "../results/comparing/compare.ts";
import { withForceHint } from "../results/error-file.ts";
import { isInput, resultNames } from "../results/names.ts";
import { detailsOf, failedOutcome, type Outcome } from "../results/outcome.ts";
import { AnswerStream } from "../results/solving/answer-stream.ts";
import { PreconditionFailed, StoreError } from "../store/errors.ts";
import { baseName } from "../store/keys.ts";
import type { Content } from "../store/store.ts";
import type { OpenTest } from "./open-tests.ts";

type Verdict = Outcome<"agrees" | "disagrees" | "unanswered" | "invalid" | "failed">;

/** A valid test that agrees with its answers, if it has any. */
export interface SolvedTest {
  name: string;
  /** The version that was solved. Reading it fails if the file has changed since. */
  input: Content;
  answers: Buffer;
  cases: number;
  isSample: OpenTest["isSample"];
}

/** What a callback throws becomes the test's verdict. */
export interface CheckOptions {
  strict?: boolean | undefined;
  format?: Format | undefined;
  /** For a valid input, whether or not its answers are right. */
  onValid?: (name: string, input: Content) => Promise<void>;
  onSolved?: (test: SolvedTest) => Promise<void>;
}

/** Compares an input with all the answers that came with it. A file that is passed over has no verdict. */
export async function checkTest(test: OpenTest, options: CheckOptions = {}): Promise<Verdict | undefined> {
  const { name, isSample } = test;
  try {
    const form = options.strict ? new StrictForm() : undefined;
    const kept = new KeptCopy(options.onSolved ? Number.POSITIVE_INFINITY : 0);
    const checked = await test.read(async (input, given) => {
      const ours = new AnswerStream(form ? watchedBy(form, input) : input);
      return { input, ours, result: given[0]?.name, mismatch: await firstMismatch(name, kept.of(ours), given) };
    });
    if (!checked) return undefined;
    const { input, ours, result, mismatch } = checked;
    const { cases, format } = ours;
    requireFormat(options.format, format);
    await options.onValid?.(name, input);
    // A wrong answer matters more than the form.
    if (mismatch) return { input: name, status: "disagrees", cases, error: mismatchError(test, mismatch) };
    form?.end();
    await options.onSolved?.({ name, input, answers: kept.bytes() as Buffer, cases, isSample });
    return { input: name, ...(result ? { status: "agrees", result } : { status: "unanswered" }), cases };
  } catch (error) {
    const hasChanged = error instanceof PreconditionFailed;
    const cause = hasChanged ? new StoreError("unsettled", "it or its answers changed during the work") : error;
    if (!(error instanceof InputError)) return failedOutcome(name, cause);
    return { input: name, status: error.code === "mismatch" ? "disagrees" : "invalid", error: detailsOf(error) };
  }
}

function watchedBy(form: StrictForm, input: Content): Content {
  return { size: input.size, signal: input.signal, read: () => form.watch(input.read()) };
}

function mismatchError({ name, answerNames }: OpenTest, mismatch: InputError): ErrorDetails {
  const getsResult = isInput(baseName(name)) && !/\.zip\//i.test(name);
  const isReplaceable = getsResult && answerNames.every((answers) => answers === resultNames(name).answers);
  return isReplaceable ? withForceHint(name, detailsOf(mismatch)) : detailsOf(mismatch);
}
