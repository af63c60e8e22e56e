// For an event: which inputs an upload of N.out, N.ans or N.out.zip belongs to.
import { allSpellings } from "../../store/keys.ts";
import type { Store } from "../../store/store.ts";
import { answerNames, resultNames, stemOfAnswers } from "../names.ts";
import { fits, inputOf } from "../result-state.ts";

// With the stat of the answers, an event for answers without an input takes at most four requests.
const MAX_LISTINGS = 3;

/**
 * The inputs to answer because `key` was uploaded, or undefined if it does not exist. Our own current result needs none,
 * which ends the chain of events that each write of ours starts. `isInput` says which keys may be answered.
 */
export async function inputsOfAnswers(
  store: Store,
  key: string,
  isInput: (key: string) => boolean,
): Promise<string[] | undefined> {
  const answers = await store.statResult(key);
  if (!answers) return undefined;
  const owner = inputOf(answers);
  const input = owner && isInput(owner) ? await store.stat(owner) : undefined;
  if (input) {
    const isCurrent = fits(answers.stamp, input) && !(await store.statResult(resultNames(input.key).error))?.stamp;
    return isCurrent ? [] : [input.key];
  }
  const spellings = allSpellings(key).filter((spelling) => isInput(`${stemOfAnswers(spelling)}.in`));
  for (const spelling of spellings.slice(0, MAX_LISTINGS - Number(owner !== undefined))) {
    const stem = stemOfAnswers(spelling);
    const inputs: string[] = [];
    // One listing finds the input in any letter case. With the dot, that of `1` does not go through `10` to `199999`.
    for await (const { key: other } of store.list(/\.txt$/i.test(stem) ? stem : `${stem}.`, { shallow: true })) {
      if (isInput(other) && answerNames(other).includes(spelling)) inputs.push(other);
    }
    if (inputs.length > 0) return inputs;
  }
  return [];
}
