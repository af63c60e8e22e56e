import { Rule } from "aws-cdk-lib/aws-events";
import { LambdaFunction as LambdaTarget } from "aws-cdk-lib/aws-events-targets";
import type { Function as LambdaFunction } from "aws-cdk-lib/aws-lambda";
import { Construct } from "constructs";
import { UPLOAD_SUFFIXES } from "../lib/results/names.ts";
import type { Alerts } from "./alerts.ts";
import { bundledFunction } from "./bundled-function.ts";
import type { Inputs } from "./inputs.ts";
import type { FireEscapeProps } from "./props.ts";

/** Creates the on-upload function, and the rule that hands it each uploaded input and its answers. */
export function answerUploads(
  parent: Construct,
  inputs: Inputs,
  alerts: Alerts,
  props: FireEscapeProps,
): LambdaFunction {
  const scope = new Construct(parent, "Uploads");
  const onUpload = bundledFunction(scope, "on-upload", {
    // Nearly two vCPUs. Many accounts allow no more than this.
    memorySize: 3008,
    maxMemory: props.memory,
    reservedConcurrentExecutions: props.concurrency,
    deadLetterQueue: alerts.failureQueue,
    onSuccess: props.onResult,
  });
  inputs.grantAccess(onUpload);

  inputs.bucket.enableEventBridgeNotification();
  // A key needs to match only one alternative, and a wildcard minds letter case. So a pattern can demand the prefix or a
  // suffix, but not both. The handler checks both.
  const bySuffix = UPLOAD_SUFFIXES.map((suffix) => ({ suffix: { "equals-ignore-case": suffix } }));
  new Rule(scope, "Rule", {
    eventPattern: {
      source: ["aws.s3"],
      detailType: ["Object Created"],
      detail: {
        bucket: { name: [inputs.bucket.bucketName] },
        object: { key: inputs.prefix ? [{ prefix: inputs.prefix }] : bySuffix },
      },
    },
    targets: [new LambdaTarget(onUpload, { deadLetterQueue: alerts.failureQueue })],
  });
  return onUpload;
}
