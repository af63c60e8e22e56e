// The definition of the state machine.
import { Duration } from "aws-cdk-lib";
import type { IFunction } from "aws-cdk-lib/aws-lambda";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import * as sfn from "aws-cdk-lib/aws-stepfunctions";
import { LambdaInvoke, SnsPublish } from "aws-cdk-lib/aws-stepfunctions-tasks";
import { Construct } from "constructs";
import type { Inputs } from "./inputs.ts";

// Each batch costs state transitions, so it is as large as a state allows: 256 KiB, less a report of 32 KiB and what
// Step Functions wraps around it. A listed object takes about 150 bytes.
const BATCH_LIMITS = { maxItemsPerBatch: 2000, maxInputBytesPerBatch: 208 * 1024 };

interface RunStatesProps {
  readonly inputs: Inputs;
  readonly workBucket: IBucket;
  readonly sweep: IFunction;
  readonly summarize: IFunction;
  readonly topic: ITopic;
  readonly concurrency: number;
}

/** A run: sweep the prefix in batches, sum them up, and alert if something needs attention. */
export function runStates(parent: Construct, props: RunStatesProps): sfn.IChainable {
  const { bucket, prefix } = props.inputs;
  const scope = new Construct(parent, "States");
  // Without this flag the CDK drops resultWriterV2 silently, and the user's app may not set it.
  scope.node.setContext("@aws-cdk/aws-stepfunctions:useDistributedMapResultWriterV2", true);

  const sweepAll = sfn.DistributedMap.jsonata(scope, "Sweep every batch", {
    itemReader: new sfn.S3ObjectsItemReader({ bucket, prefix }),
    itemBatcher: new sfn.ItemBatcher({ ...BATCH_LIMITS, batchInput: { bucket: bucket.bucketName, isListing: true } }),
    maxConcurrency: props.concurrency,
    // A failed batch is reported in the summary, and must not stop the others.
    toleratedFailurePercentage: 100,
    resultWriterV2: new sfn.ResultWriterV2({
      bucket: props.workBucket,
      prefix: "batches",
      writerConfig: new sfn.WriterConfig({ outputType: sfn.OutputType.JSONL, transformation: sfn.Transformation.NONE }),
    }),
  }).itemProcessor(batchStates(scope, props.sweep));

  const summarize = invokeState(scope, "Summarize", props.summarize, {
    payload: {
      run: "{% $states.context.Execution.Name %}",
      startedAt: "{% $states.context.Execution.StartTime %}",
      // A map that had no items may name no manifest, and an expression without a value would fail the run.
      manifest: `{% $merge([{'Bucket': '${props.workBucket.bucketName}'}, $states.input.ResultWriterDetails]) %}`,
    },
    outputs: "{% $states.result.Payload %}",
  });

  const alert = SnsPublish.jsonata(scope, "Send the summary", {
    topic: props.topic,
    subject: "A fire-escape run needs attention",
    message: sfn.TaskInput.fromText("{% $states.input.message %}"),
    outputs: "{% $states.input %}",
  }).addRetry();

  const needsAttention = sfn.Condition.jsonata("{% $states.input.needsAttention %}");
  const allIsWell = sfn.Succeed.jsonata(scope, "All is well");
  const alertOrEnd = sfn.Choice.jsonata(scope, "Needs attention?").when(needsAttention, alert).otherwise(allIsWell);
  return sweepAll.next(summarize).next(alertOrEnd);
}

/**
 * One batch: sweep it, and again while keys are left. Each round passes on those keys as `Items`, and one report on all
 * rounds so far. The last state's output is the `Batch` that summarize reads.
 *
 * Every later round ends at least one input. At seven events a round, 2,000 keys stay within an execution's 25,000.
 */
function batchStates(scope: Construct, sweep: IFunction): sfn.IChainable {
  const done = sfn.Succeed.jsonata(scope, "Batch done");
  const round = invokeState(scope, "Sweep", sweep, {
    payload: {
      BatchInput: "{% $states.input.BatchInput %}",
      Items: "{% $states.input.Items %}",
      reports: "{% [$states.input.reports] %}",
    },
    outputs: {
      // Without `isListing`: the keys that are left are no longer a whole stretch of the listing.
      BatchInput: "{% {'bucket': $states.input.BatchInput.bucket} %}",
      Items: "{% $states.result.Payload.unfinished %}",
      reports: "{% [$states.result.Payload.{'totals': totals, 'problems': problems}] %}",
    },
  });
  // A failed execution has no output, which would lose the report on the rounds before.
  const failure = "$substring($states.errorOutput.Error & ': ' & $states.errorOutput.Cause, 0, 1000)";
  round.addCatch(done, { outputs: `{% $merge([$states.input, {'failure': ${failure}}]) %}` });

  const hasKeysLeft = sfn.Condition.jsonata("{% $count($states.input.Items) > 0 %}");
  return round.next(sfn.Choice.jsonata(scope, "Keys left?").when(hasKeysLeft, round).otherwise(done));
}

/** The JSONata expressions for a function's event, and for the state's output. */
type Call = { payload: Record<string, string>; outputs: Record<string, string> | string };

/** A state that calls a function, and waits out Lambda's own errors and throttling. */
function invokeState(scope: Construct, name: string, lambdaFunction: IFunction, { payload, outputs }: Call) {
  const state = LambdaInvoke.jsonata(scope, name, {
    lambdaFunction,
    payload: sfn.TaskInput.fromObject(payload),
    outputs,
  });
  // The CDK's own retries leave out throttling, which lasts as long as a burst of uploads does.
  state.addRetry({
    errors: ["Lambda.TooManyRequestsException"],
    interval: Duration.seconds(5),
    maxDelay: Duration.minutes(5),
    maxAttempts: 12,
    jitterStrategy: sfn.JitterType.FULL,
  });
  return state;
}
