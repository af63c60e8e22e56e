import type { Bytes } from "../../io/streams/bytes.ts";
import { InputError } from "../../puzzle/input-error.ts";
import { baseName } from "../../store/keys.ts";
import type { Entry } from "../../store/store.ts";
import { firstMismatch, isText } from "../comparing/compare.ts";
import { refusalOf, withForceHint } from "../error-file.ts";
import { isArchive } from "../names.ts";
import { detailsOf } from "../outcome.ts";
import type { ResultSource } from "../reconcile.ts";
import { AnswerStream, ByteBudget, ShareExceeded, SizeLimitError } from "./answer-stream.ts";
import type { Finding, Job, Refusal } from "./job.ts";
import { noReadLimit, type ReadLimiter } from "./read-limiter.ts";
import { unlessSkipped } from "./skipping.ts";

export interface SolveOptions extends Pick<Job, "limit" | "onArchive"> {
  /** Replace someone else's text answers, in place of comparing them. */
  force?: boolean | undefined;
  /** Shared by the inputs that are worked on together. */
  limiter?: ReadLimiter | undefined;
  /** An input that grows by more bytes than this as it is unpacked is read alone, to save memory. */
  maxSharedGrowth?: number | undefined;
}

/** Makes results by solving their inputs. */
export function solver(options: SolveOptions): ResultSource {
  const { force, limit, limiter = noReadLimit, maxSharedGrowth = Number.POSITIVE_INFINITY, onArchive } = options;
  const solve = ({ input, theirAnswers, writeAnswers }: Job, bytes: number): Promise<Finding> =>
    limiter(bytes, async (isAlone) => {
      const toCompare = force && (await isReplaceable(input, theirAnswers)) ? undefined : theirAnswers;
      const share = isAlone ? undefined : input.size + maxSharedGrowth;
      return solveInput({ input, theirAnswers: toCompare, writeAnswers, limit, share, onArchive });
    });
  return {
    produce: (job) =>
      solve(job, job.input.size + (job.theirAnswers?.size ?? 0)).catch((error: unknown) => {
        if (!(error instanceof ShareExceeded)) throw error;
        return solve(job, Number.POSITIVE_INFINITY);
      }),
    async rejects(current, input, theirAnswers) {
      const { limit: earlierLimit, error } = current.stamp ?? {};
      if (earlierLimit !== undefined) return earlierLimit < (limit ?? Number.POSITIVE_INFINITY);
      return force === true && error?.code === "mismatch" && isReplaceable(input, theirAnswers);
    },
  };
}

/** --force only replaces text, because the a.out next to a.in is often a compiled program. */
export async function isReplaceable(input: Entry, theirAnswers: Entry | undefined): Promise<boolean> {
  return theirAnswers !== undefined && !isArchive(input.key) && isText(theirAnswers);
}

export async function solveInput(job: Job): Promise<Finding> {
  const { input, limit } = job;
  try {
    if (isArchive(input.key)) return await (await import("../zip/solve-zip.ts")).solveZip(job);
    return (await unlessSkipped(input.key, input, () => solveFile(job))) ?? { status: "skipped" };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...refusalOf(input.key, [detailsOf(error)]), limit: error instanceof SizeLimitError ? limit : undefined };
  }
}

async function solveFile({ input, theirAnswers, writeAnswers, limit, share }: Job): Promise<Finding> {
  const answers = new AnswerStream(input, new ByteBudget({ limit, share }));
  if (!theirAnswers) {
    await writeAnswers(answers);
    return { status: "solved", cases: answers.cases };
  }
  return (await disagreement(input, answers, theirAnswers)) ?? { status: "agrees", cases: answers.cases };
}

/** The refusal, if someone else's answers to `input` differ from ours. */
export async function disagreement(input: Entry, ours: Bytes, theirs: Entry): Promise<Refusal | undefined> {
  const name = baseName(theirs.key);
  let mismatch = await firstMismatch(input.key, ours, [{ name: theirs.key, content: theirs }]);
  // The comparison ends at the first difference, but --force spares a file that is binary anywhere.
  if (mismatch?.case !== undefined && !(await isText(theirs))) {
    mismatch = new InputError("mismatch", `${name} holds no answers: part of it is not text`);
  }
  return mismatch && refusalOf(input.key, [withForceHint(input.key, detailsOf(mismatch))]);
}
