import { type App, CfnOutput, Stack, Validations } from "aws-cdk-lib";
import { Key } from "aws-cdk-lib/aws-kms";
import { Bucket } from "aws-cdk-lib/aws-s3";
import { ScheduleExpression } from "aws-cdk-lib/aws-scheduler";
import { checkContextNames } from "./context-names.ts";
import { FireEscape } from "./fire-escape.ts";
import type { FireEscapeProps } from "./props.ts";

type Parse<Value> = (text: string, name: string, stack: Stack) => Value;

/** The construct's properties that the context can set, each with how its text is read. */
const OPTIONS: { [Name in keyof FireEscapeProps]: Parse<FireEscapeProps[Name]> } = {
  alertEmail: String,
  batchConcurrency: parseNumber,
  bucket: (bucketName, _, stack) => Bucket.fromBucketName(stack, "ExistingBucket", bucketName),
  concurrency: parseNumber,
  encryptionKey: (arn, _, stack) => Key.fromKeyArn(stack, "ExistingKey", arn),
  memory: parseNumber,
  monitoring: parseBoolean,
  prefix: String,
  replaceAnswers: parseBoolean,
  schedule: parseSchedule,
};

/** The stack that `npm run deploy` creates: one FireEscape, set up from the app's context. */
export function fireEscapeStack(app: App): Stack {
  checkContextNames(Object.keys(app.node.getAllContext()), [...Object.keys(OPTIONS), "stackName"]);
  const stack = new Stack(app, "FireEscape", {
    stackName: String(app.node.tryGetContext("stackName") ?? "FireEscape"),
    description: "Answers the burning-building puzzles in an S3 bucket",
  });
  const fireEscape = new FireEscape(stack, "FireEscape", propsFromContext(stack));

  const outputs = {
    WorkBucketName: fireEscape.workBucket.bucketName,
    StateMachineArn: fireEscape.stateMachine.stateMachineArn,
    AlertTopicArn: fireEscape.alertTopic.topicArn,
    FailureQueueUrl: fireEscape.failureQueue.queueUrl,
  };
  for (const [name, value] of Object.entries(outputs)) new CfnOutput(stack, name, { value });
  // The construct's own outputs have longer names, since a stack may hold several.
  for (const child of fireEscape.node.children) if (child instanceof CfnOutput) child.overrideLogicalId(child.node.id);

  for (const handler of stack.node.children.filter(({ node }) => node.id.startsWith("BucketNotificationsHandler"))) {
    Validations.of(handler).acknowledge({
      id: "AwsSolutions-IAM4",
      reason: "The CDK's own function that turns on a bucket's events writes its log through AWS's managed policy.",
    });
  }
  return stack;
}

function propsFromContext(stack: Stack): FireEscapeProps {
  const props = Object.entries(OPTIONS).map(([name, parse]) => {
    // A value is a string from -c, but any JSON from cdk.json.
    const value: unknown = stack.node.tryGetContext(name);
    return [name, value === undefined ? undefined : parse(String(value), name, stack)];
  });
  return Object.fromEntries(props);
}

function parseNumber(text: string, name: string): number {
  if (Number.isNaN(Number(text))) throw new Error(`${name} must be a whole number, not "${text}"`);
  return Number(text);
}

function parseBoolean(text: string, name: string): boolean {
  if (["true", "on"].includes(text)) return true;
  if (["false", "off"].includes(text)) return false;
  throw new Error(`${name} must be true or false, not "${text}"`);
}

function parseSchedule(text: string): ScheduleExpression | false {
  if (text === "off" || text === "false") return false;
  if (/^(rate|cron|at)\(.+\)$/.test(text)) return ScheduleExpression.expression(text);
  throw new Error(`schedule must be like "rate(6 hours)", "cron(0 3 * * ? *)" or "off", not "${text}"`);
}
