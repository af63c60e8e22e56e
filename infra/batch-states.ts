import type { IFunction } from "aws-cdk-lib/aws-lambda";
import { Choice, Condition, type IChainable, Succeed } from "aws-cdk-lib/aws-stepfunctions";
import type { Construct } from "constructs";
import { invokeState } from "./invoke-state.ts";

// A state holds 256 KiB. The largest here is 64 KiB of keys and four reports of 32 KiB.
export const BATCH_LIMITS = { maxItemsPerBatch: 200, maxInputBytesPerBatch: 64 * 1024 };
const MAX_ROUNDS = 4;

/**
 * One batch: sweep it, and again while keys are left. Each round passes on the keys that are left as `Items`, and
 * adds to `reports`. The last state's output is the `Batch` that the summarize function reads.
 */
export function batchStates(scope: Construct, sweep: IFunction): IChainable {
  const done = Succeed.jsonata(scope, "Batch done");
  const round = invokeState(scope, "Sweep", sweep, {
    payload: { BatchInput: "{% $states.input.BatchInput %}", Items: "{% $states.input.Items %}" },
    outputs: {
      BatchInput: "{% $states.input.BatchInput %}",
      Items: "{% $states.result.Payload.unfinished %}",
      reports:
        "{% $append($states.input.reports, [$states.result.Payload.{'totals': totals, 'problems': problems}]) %}",
    },
  });
  // A failed execution has no output, which would lose the reports of the rounds before.
  const failure = "$substring($states.errorOutput.Error & ': ' & $states.errorOutput.Cause, 0, 1000)";
  round.addCatch(done, { outputs: `{% $merge([$states.input, {'failure': ${failure}}]) %}` });

  const again = `{% $count($states.input.Items) > 0 and $count($states.input.reports) < ${MAX_ROUNDS} %}`;
  return round.next(Choice.jsonata(scope, "Keys left?").when(Condition.jsonata(again), round).otherwise(done));
}
