import { CfnOutput, Names } from "aws-cdk-lib";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import type { IQueue } from "aws-cdk-lib/aws-sqs";
import type { IStateMachine } from "aws-cdk-lib/aws-stepfunctions";
import { Construct } from "constructs";
import { Alerts } from "./alerts.ts";
import { createInputs } from "./inputs.ts";
import { createDashboard } from "./monitoring.ts";
import type { FireEscapeProps } from "./props.ts";
import { createRuns } from "./runs.ts";
import { answerUploads } from "./uploads.ts";

/**
 * Writes the answers next to every input in a bucket, on upload and on a schedule.
 *
 * @example
 * new FireEscape(stack, "Judge", { bucket, prefix: "tests/", alertEmail: "judges@example.com" });
 */
export class FireEscape extends Construct {
  /** Holds the inputs and their results. */
  readonly bucket: IBucket;
  /** Holds the summaries of runs. */
  readonly workBucket: IBucket;
  /** Each execution is one run over every input. */
  readonly stateMachine: IStateMachine;
  /** Gets the alarms, and the summaries of runs that need attention. */
  readonly alertTopic: ITopic;
  /** Holds the events that could not be handled. */
  readonly failureQueue: IQueue;
  /** The dashboard's address in the AWS console, which is also an output of the stack. Needs `monitoring`. */
  readonly dashboardUrl?: string;

  constructor(scope: Construct, id: string, props: FireEscapeProps = {}) {
    super(scope, id);
    const { monitoring = true } = props;
    // To Lambda 0 means "never run", and to Step Functions "no cap".
    checkCap("concurrency", props.concurrency, 1);
    checkCap("batchConcurrency", props.batchConcurrency, 1);
    // The benchmark shows that the largest inputs fit into this much.
    checkCap("memory", props.memory, 512);

    const inputs = createInputs(this, props);
    const alerts = new Alerts(this, "Alerts", props.alertEmail);
    const onUpload = answerUploads(this, inputs, alerts, props);
    const runs = createRuns(this, inputs, alerts, props);
    if (props.replaceAnswers) for (const each of [onUpload, runs.sweep]) each.addEnvironment("REPLACE_ANSWERS", "true");

    if (monitoring) {
      // This name keeps the metrics of this construct apart from those of others in the account.
      const service = Names.uniqueResourceName(this, { separator: "-", allowedSpecialCharacters: "-" });
      for (const each of [onUpload, runs.sweep]) each.addEnvironment("POWERTOOLS_SERVICE_NAME", service);
      this.dashboardUrl = createDashboard(this, { service, onUpload, runs, alerts });
      new CfnOutput(this, "DashboardUrl", { value: this.dashboardUrl });
    } else {
      for (const each of [onUpload, runs.sweep]) each.addEnvironment("POWERTOOLS_METRICS_DISABLED", "true");
    }

    new CfnOutput(this, "BucketName", { value: inputs.bucket.bucketName });
    this.bucket = inputs.bucket;
    this.workBucket = runs.workBucket;
    this.stateMachine = runs.stateMachine;
    this.alertTopic = alerts.topic;
    this.failureQueue = alerts.failureQueue;
  }
}

function checkCap(name: string, cap: number | undefined, min: number): void {
  if (cap !== undefined && !(Number.isInteger(cap) && cap >= min)) {
    throw new Error(`${name} must be a whole number from ${min}, not ${cap}`);
  }
}
