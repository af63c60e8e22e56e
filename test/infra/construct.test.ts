import { App, CfnParameter, Stack } from "aws-cdk-lib";
import { Template } from "aws-cdk-lib/assertions";
import { Alias, Key } from "aws-cdk-lib/aws-kms";
import { SqsDestination } from "aws-cdk-lib/aws-lambda-destinations";
import { Bucket } from "aws-cdk-lib/aws-s3";
import { ScheduleExpression } from "aws-cdk-lib/aws-scheduler";
import { Queue } from "aws-cdk-lib/aws-sqs";
import { describe, expect, test } from "vitest";
import { FireEscape } from "../../infra/index.ts";
import { isInput } from "../../lib/results/names.ts";
import { matches as matchesPattern } from "../../local/event-pattern.ts";
import { objectCreated } from "../../local/webhook.ts";
import { all, allows, definitionOf, functionNamed, only, resourcesOf, statementsOf, synthesize } from "./template.ts";

const existing = (stack) => Bucket.fromBucketName(stack, "Existing", "shared");
const mapOf = (resources) => definitionOf(resources).States["Sweep every batch"];

const standard = synthesize();
const shared = synthesize((stack) => ({ bucket: existing(stack), prefix: "tests" }));

describe("the bucket", () => {
  test.each(["InputsBucket", "WorkBucket"])("%s is private, encrypted, TLS-only and drops abandoned uploads", (id) => {
    const bucket = only(standard, "S3::Bucket", id);
    expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
    expect(bucket.BucketEncryption.ServerSideEncryptionConfiguration).toHaveLength(1);
    expect(bucket.LifecycleConfiguration.Rules).toContainEqual(
      expect.objectContaining({ AbortIncompleteMultipartUpload: { DaysAfterInitiation: 7 } }),
    );
    expect(only(standard, "S3::BucketPolicy", id).PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({ Effect: "Deny", Condition: { Bool: { "aws:SecureTransport": "false" } } }),
    );
  });

  test("outlives the stack with its policy, unless its creation is rolled back, and expires only old versions", () => {
    const bucket = only(standard, "S3::Bucket", "Inputs");
    const retained = { DeletionPolicy: "RetainExceptOnCreate", UpdateReplacePolicy: "Retain" };
    expect(bucket).toMatchObject({ ...retained, VersioningConfiguration: { Status: "Enabled" } });
    expect(only(standard, "S3::BucketPolicy", "Inputs")).toMatchObject(retained);
    const rules = bucket.LifecycleConfiguration.Rules;
    expect(rules.some((rule) => rule.NoncurrentVersionExpiration)).toBe(true);
    expect(rules.some((rule) => rule.ExpirationInDays)).toBe(false);
  });

  test("keeps its own notifications when it is the user's", () => {
    expect(all(shared, "S3::Bucket", "Inputs")).toEqual([]);
    expect(shared.find(({ Type }) => Type === "Custom::S3BucketNotifications")).toMatchObject({
      BucketName: "shared",
      Managed: false,
      NotificationConfiguration: { EventBridgeConfiguration: {} },
    });
  });

  test.each([
    ["tests", "tests/"],
    ["tests/", "tests/"],
    ["", ""],
  ])("the prefix %j is %j to the functions and the listing", (prefix, folder) => {
    const resources = synthesize((stack) => ({ bucket: existing(stack), prefix }));
    expect(functionNamed(resources, "on-upload").Environment.Variables.INPUT_PREFIX).toBe(folder);
    expect(functionNamed(resources, "sweep").Environment.Variables.INPUT_PREFIX).toBe(folder);
    expect(mapOf(resources).ItemReader.Arguments).toEqual({ Bucket: "shared", Prefix: folder || undefined });
  });
});

describe("the rule", () => {
  const { EventPattern, Targets } = only(shared, "Events::Rule");
  const sends = (resources, key) => {
    const { EventPattern: pattern } = only(resources, "Events::Rule");
    return matchesPattern(pattern, objectCreated(pattern.detail.bucket.name[0], key, 1));
  };
  const matches = (key) => sends(standard, key);

  test.each(["a.in", "a.In.GZ", "a.out", "a.ANS", "set.out.zip"])(
    "with a prefix, sends %s only from under it",
    (name) => {
      const folders = ["tests/", "tests/week 1/", "", "tests2/", "Tests/", "old/tests/"];
      expect(folders.filter((folder) => sends(shared, folder + name))).toEqual(folders.slice(0, 2));
    },
  );

  test("sends the bucket's new objects to on-upload", () => {
    expect(EventPattern).toMatchObject({
      source: ["aws.s3"],
      "detail-type": ["Object Created"],
      detail: { bucket: { name: ["shared"] } },
    });
    expect(Targets).toMatchObject([{ Arn: `<${functionNamed(shared, "on-upload").id}.Arn>` }]);
  });

  test.each(["a.in", "a.IN", "a.in.gz", "a.In.GZ", "a.txt", "a.TXT.gz", "set.zip", "set.ZIP", "내 시험/a b+c 100%.in"])(
    "matches the input %s",
    (key) => expect([isInput(key), matches(key)]).toEqual([true, true]),
  );

  test.each(["a.err", "a.txt.err", "set.zip.err", "a.gz", "a.bin", "a.in/"])("passes over %s", (key) =>
    expect([isInput(key), matches(key)]).toEqual([false, false]),
  );

  test.each(["a.out", "a.ANS", "a.txt.out", "set.out.zip", ".hidden/a.in"])("leaves %s to the handler", (key) =>
    expect([isInput(key), matches(key)]).toEqual([false, true]),
  );
});

const KEY_ARN = "arn:aws:kms:eu-west-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab";
const encryptedWithWildcard = synthesize((stack) => ({
  bucket: existing(stack),
  prefix: "a*",
  encryptionKey: Key.fromKeyArn(stack, "Key", KEY_ARN),
}));

describe.each(["on-upload", "sweep"])("the rights of %s", (name) => {
  const may = (resources, action, path) =>
    allows(resources, functionNamed(resources, name).Role, action, `arn:aws:s3:::${path}`);

  test("let it read inputs and tell a missing key from a forbidden one", () => {
    expect(may(shared, "s3:GetObject", "shared/tests/week 1/a.in")).toBe(true);
    expect(may(shared, "s3:ListBucket", "shared")).toBe(true);
  });

  test.each(["s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"])("give %s on results only", (action) => {
    const names = ["a.out", "a.txt.err", "set.out.zip", "a.in", "a.txt", "a.ans", "set.zip"];
    expect(names.filter((key) => may(shared, action, `shared/tests/${key}`))).toEqual(names.slice(0, 3));
  });

  test("end at the prefix", () => {
    const resources = statementsOf(shared, functionNamed(shared, name).Role)
      .filter(({ Action }) => Action !== "s3:ListBucket")
      .flatMap(({ Resource }) => Resource);
    for (const resource of resources) expect(resource).toMatch(/^arn:aws:s3:::shared\/tests\/|Logs|FailureQueue/);
    expect(only(shared, "IAM::Role", name.replace("-", "")).ManagedPolicyArns).toBeUndefined();
  });

  test("take a wildcard in the prefix literally", () => {
    const resources = encryptedWithWildcard;
    expect(may(resources, "s3:GetObject", "shared/a*/1.in")).toBe(true);
    expect(may(resources, "s3:GetObject", "shared/ab/1.in")).toBe(false);
  });

  test("cover the key behind an alias that the app creates", () => {
    const resources = synthesize((stack) => ({
      encryptionKey: Key.fromKeyArn(stack, "K", KEY_ARN).addAlias("alias/a"),
    }));
    expect(allows(resources, functionNamed(resources, name).Role, "kms:Decrypt", KEY_ARN)).toBe(true);
  });

  test("cover the key of an encrypted bucket", () => {
    const resources = encryptedWithWildcard;
    for (const action of ["kms:Decrypt", "kms:GenerateDataKey"]) {
      expect(allows(resources, functionNamed(resources, name).Role, action, KEY_ARN)).toBe(true);
    }
  });
});

test("the state machine and summarize cannot touch an object in the inputs' bucket", () => {
  const { RoleArn } = only(shared, "StepFunctions::StateMachine");
  expect(allows(shared, RoleArn, "s3:ListBucket", "arn:aws:s3:::shared")).toBe(true);
  for (const role of [RoleArn, functionNamed(shared, "summarize").Role]) {
    for (const action of ["s3:GetObject", "s3:PutObject"]) {
      expect(allows(shared, role, action, "arn:aws:s3:::shared/tests/a.out")).toBe(false);
    }
  }
});

describe("alerts", () => {
  const topic = `<${only(standard, "SNS::Topic").id}>`;
  const queue = only(standard, "SQS::Queue").id;

  test.each([
    ["ApproximateNumberOfMessagesVisible", `<${queue}.QueueName>`],
    ["ExecutionsFailed", `<${only(standard, "StepFunctions::StateMachine").id}>`],
  ])("an alarm on any %s may publish to the topic", (metric, source) => {
    const alarm = all(standard, "CloudWatch::Alarm").find(({ MetricName }) => MetricName === metric);
    expect(alarm).toMatchObject({
      Dimensions: [{ Value: source }],
      ComparisonOperator: "GreaterThanThreshold",
      Threshold: 0,
      AlarmActions: [topic],
    });
    expect(only(standard, "SNS::Topic").KmsMasterKeyId).toBeUndefined();
    expect(only(standard, "SNS::TopicPolicy").PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({
        Effect: "Allow",
        Principal: { Service: "cloudwatch.amazonaws.com" },
        Action: "sns:Publish",
        Resource: topic,
        Condition: { ArnEquals: { "aws:SourceArn": `<${alarm.id}.Arn>` } },
      }),
    );
  });

  test("the function, the rule and the schedule all fail into the queue", () => {
    expect(functionNamed(standard, "on-upload").DeadLetterConfig.TargetArn).toBe(`<${queue}.Arn>`);
    expect(only(standard, "Events::Rule").Targets[0].DeadLetterConfig.Arn).toBe(`<${queue}.Arn>`);
    expect(only(standard, "Scheduler::Schedule").Target.DeadLetterConfig.Arn).toBe(`<${queue}.Arn>`);
  });
});

describe("options", () => {
  test("by default runs are daily with 20 batches at once, and uploads have no cap", () => {
    expect(only(standard, "Scheduler::Schedule").ScheduleExpression).toBe("rate(1 day)");
    expect(mapOf(standard).MaxConcurrency).toBe(20);
    expect(functionNamed(standard, "on-upload").ReservedConcurrentExecutions).toBeUndefined();
  });

  test.each([
    [{ batchConcurrency: 3 }, 3, undefined],
    [{ concurrency: 5 }, 5, 5],
    [{ concurrency: 5, batchConcurrency: 3 }, 3, 5],
  ])("%j gives %i batches at once, and reserves %s", (props, batches, reserved) => {
    const resources = synthesize(() => props);
    expect(mapOf(resources).MaxConcurrency).toBe(batches);
    expect(all(resources, "Lambda::Function").flatMap((each) => each.ReservedConcurrentExecutions ?? [])).toEqual(
      reserved ? [reserved] : [],
    );
  });

  test("without monitoring the alarms stay, and there is no dashboard", () => {
    const resources = synthesize(() => ({ monitoring: false }));
    expect([all(resources, "CloudWatch::Alarm").length, all(resources, "CloudWatch::Dashboard")]).toEqual([2, []]);
  });

  test("onResult gets what on-upload returns, and failures still go to the failure queue", () => {
    const arn = "arn:aws:sqs:eu-west-1:111122223333:next-step";
    const resources = synthesize((stack) => ({ onResult: new SqsDestination(Queue.fromQueueArn(stack, "Q", arn)) }));
    const { id, Role, DeadLetterConfig } = functionNamed(resources, "on-upload");
    const { FunctionName, DestinationConfig } = only(resources, "Lambda::EventInvokeConfig");
    expect([FunctionName, DestinationConfig]).toEqual([`<${id}>`, { OnSuccess: { Destination: arn } }]);
    expect(allows(resources, Role, "sqs:SendMessage", arn)).toBe(true);
    expect(DeadLetterConfig.TargetArn).toContain("FailureQueue");
  });

  test("the schedule, which fires at once, waits for every policy that a run needs", () => {
    const { DependsOn, Target } = only(standard, "Scheduler::Schedule");
    const roles = [Target.RoleArn, only(standard, "StepFunctions::StateMachine").RoleArn];
    const policies = all(standard, "IAM::Policy").filter(({ Roles }) => roles.includes(Roles[0].replace(">", ".Arn>")));
    expect(policies).toHaveLength(3);
    for (const { id } of policies) expect(DependsOn).toContain(id);
  });

  test("a schedule of the user's replaces the daily one", () => {
    const resources = synthesize(() => ({ schedule: ScheduleExpression.cron({ minute: "0", hour: "3" }) }));
    expect(only(resources, "Scheduler::Schedule").ScheduleExpression).toBe("cron(0 3 * * ? *)");
  });

  test("without a schedule the state machine stays, for runs by hand", () => {
    const resources = synthesize(() => ({ schedule: false }));
    expect(all(resources, "Scheduler::Schedule")).toEqual([]);
    expect(all(resources, "StepFunctions::StateMachine")).toHaveLength(1);
  });

  test.each([
    ["a bucket without a prefix", (stack) => ({ bucket: existing(stack) }), /needs a prefix/],
    ["a prefix from a parameter", (stack) => ({ prefix: new CfnParameter(stack, "P").valueAsString }), /plain string/],
    ["an alias by its name", (stack) => ({ encryptionKey: Alias.fromAliasName(stack, "A", "alias/a") }), /is an alias/],
    [
      "an alias by its ARN",
      (stack) => ({ encryptionKey: Key.fromKeyArn(stack, "A", KEY_ARN.replace("key/", "alias/")) }),
      /is an alias/,
    ],
    ["a concurrency of 0", () => ({ concurrency: 0 }), /whole number from 1/],
    ["a batchConcurrency of 0", () => ({ batchConcurrency: 0 }), /batchConcurrency must be a whole number from 1/],
    ["a fractional concurrency", () => ({ concurrency: 1.5 }), /whole number from 1/],
  ])("%s is refused", (_name, propsFor, message) => {
    expect(() => synthesize(propsFor)).toThrow(message);
  });
});

test.each(["on-upload", "sweep", "summarize"])("%s has 900 s on Node 24 and arm64, and a log that expires", (name) => {
  const logs = only(standard, "Logs::LogGroup", name.replace("-", ""));
  expect(logs.RetentionInDays).toBe(30);
  expect(functionNamed(standard, name)).toMatchObject({
    Runtime: "nodejs24.x",
    Architectures: ["arm64"],
    Timeout: 900,
    LoggingConfig: { LogGroup: `<${logs.id}>` },
  });
});

test("two constructs share a stack and a bucket", () => {
  const stack = new Stack(new App(), "Test");
  const bucket = existing(stack);
  for (const prefix of ["First", "Second"]) new FireEscape(stack, prefix, { bucket, prefix });
  const machines = all(resourcesOf(Template.fromStack(stack).toJSON()), "StepFunctions::StateMachine");
  expect(machines.map((machine) => mapOf([machine]).ItemReader.Arguments.Prefix)).toEqual(["First/", "Second/"]);
  const outputs = Object.keys(Template.fromStack(stack).findOutputs("*", { Value: "shared" }));
  expect(outputs).toEqual([expect.stringMatching(/^FirstBucketName/), expect.stringMatching(/^SecondBucketName/)]);
});
