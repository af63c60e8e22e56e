import type { VerifyOptions } from "../results/comparing/given-answers.ts";
import { isInputKind } from "../results/names.ts";
import { failedOutcome, type Outcome } from "../results/outcome.ts";
import { checkTest } from "./check.ts";
import { openStored } from "./open-tests.ts";
import { listingOf, type StoredTest, type TestSet } from "./scan.ts";
import type { Target } from "./target.ts";

/** What `run`, `status` or `submit` does with an input that gets a result. Its outcome holds keys. */
type Work = (key: string, options: VerifyOptions) => Promise<Outcome<string> | undefined>;

/** A test's outcome, under the names that people write. A test that gets no result by its name is only checked. */
export async function outcomeOf(set: TestSet, test: StoredTest, work: Work): Promise<Outcome<string> | undefined> {
  const { name, key, kind, target, error } = test.input;
  if (error) return failedOutcome(name, error);
  if (!isInputKind(kind)) return checkTest(openStored(set, test));
  const outcome = await work(key, { given: test.answers.map((file) => file.key), listing: listingOf(set, target) });
  const isAnswerFile = outcome?.status === "skipped" && test.otherwise !== "other";
  return outcome && !isAnswerFile ? addressed(outcome, target) : undefined;
}

export function addressed(outcome: Outcome<string>, { address }: Target): Outcome<string> {
  return { ...outcome, input: address(outcome.input), ...(outcome.result && { result: address(outcome.result) }) };
}
