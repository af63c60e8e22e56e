import type { IKey } from "aws-cdk-lib/aws-kms";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import type { ScheduleExpression } from "aws-cdk-lib/aws-scheduler";
import type { ITopic } from "aws-cdk-lib/aws-sns";
import type { IQueue } from "aws-cdk-lib/aws-sqs";
import type { IStateMachine } from "aws-cdk-lib/aws-stepfunctions";
import { Construct } from "constructs";
import { Alerts } from "./alerts.ts";
import { Inputs } from "./inputs.ts";
import { Runs } from "./runs.ts";
import { Uploads } from "./uploads.ts";

export interface FireEscapeProps {
  /**
   * An existing bucket, in the stack's account and region. Needs a `prefix`.
   * @default a new private, versioned bucket that outlives the stack
   */
  readonly bucket?: IBucket;
  /**
   * The folder that holds the inputs: "tests" and "tests/" are the same, and "" is the whole bucket.
   * @default the whole of the new bucket
   */
  readonly prefix?: string;
  /**
   * The KMS key of the bucket. An imported bucket does not know its own.
   * @default the key that `bucket` names, if any; a new bucket uses S3's own keys
   */
  readonly encryptionKey?: IKey;
  /**
   * When to go over every input. With `false`, runs start only by hand.
   * @default once a day
   */
  readonly schedule?: ScheduleExpression | false;
  /**
   * Gets the alarms, and the summaries of runs that need attention.
   * @default nobody is subscribed to `alertTopic`
   */
  readonly alertEmail?: string;
  /**
   * The most uploads, and the most batches of a run, that are worked on at once.
   * @default no cap on uploads, and 20 batches
   */
  readonly concurrency?: number;
}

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

  constructor(scope: Construct, id: string, props: FireEscapeProps = {}) {
    super(scope, id);
    const { concurrency, schedule } = props;
    // To Lambda 0 means "never run", and to Step Functions "no cap".
    if (concurrency !== undefined && !(Number.isInteger(concurrency) && concurrency >= 1)) {
      throw new Error(`concurrency must be a whole number from 1, not ${concurrency}`);
    }

    const inputs = new Inputs(this, "Inputs", props);
    const alerts = new Alerts(this, "Alerts", props.alertEmail);
    new Uploads(this, "Uploads", { inputs, alerts, concurrency });
    const runs = new Runs(this, "Runs", { inputs, alerts, concurrency, schedule });

    this.bucket = inputs.bucket;
    this.workBucket = runs.workBucket;
    this.stateMachine = runs.stateMachine;
    this.alertTopic = alerts.topic;
    this.failureQueue = alerts.failureQueue;
  }
}
