import { Duration, RemovalPolicy, Token, Validations } from "aws-cdk-lib";
import { PolicyStatement } from "aws-cdk-lib/aws-iam";
import { Alias, type IKey } from "aws-cdk-lib/aws-kms";
import type { Function as LambdaFunction } from "aws-cdk-lib/aws-lambda";
import type { IBucket } from "aws-cdk-lib/aws-s3";
import { Construct } from "constructs";
import { RESULT_SUFFIXES } from "../lib/results/names.ts";
import { asFolder } from "../lib/store/keys.ts";
import { privateBucket } from "./private-bucket.ts";
import type { FireEscapeProps } from "./props.ts";

/** Where the inputs are, and what a function may do there. */
export interface Inputs {
  readonly bucket: IBucket;
  /** Empty, or ends with a slash. */
  readonly prefix: string;
  /** Tells a function the prefix, and lets it read there and change results, but never an input. */
  grantAccess(handler: LambdaFunction): void;
}

export function createInputs(parent: Construct, props: FireEscapeProps): Inputs {
  if (props.bucket && props.prefix === undefined)
    throw new Error('an existing bucket needs a prefix; "" means all of it');
  if (props.bucket?.bucketName.endsWith("--x-s3")) {
    throw new Error("a directory bucket sends no upload events; use a general purpose bucket");
  }
  if (Token.isUnresolved(props.prefix)) {
    throw new Error("prefix must be a plain string, not a value that is only known at deployment");
  }
  const prefix = asFolder(props.prefix ?? "");
  const bucket = props.bucket ?? createBucket(new Construct(parent, "Inputs"), props.encryptionKey);
  const encryptionKey = props.encryptionKey ?? props.bucket?.encryptionKey;
  if (encryptionKey && isAliasWithoutKey(encryptionKey)) {
    throw new Error("encryptionKey is an alias, which grants nothing in a policy; give the ARN of the key itself");
  }

  function grantAccess(handler: LambdaFunction): void {
    const allow = (actions: string[], resources: string[]) =>
      handler.addToRolePolicy(new PolicyStatement({ actions, resources }));
    // IAM would read these characters of a prefix as wildcards and variables.
    const literalPrefix = prefix.replace(/[*?$]/g, (character) => `\${${character}}`);
    const objects = (suffix: string) => bucket.arnForObjects(`${literalPrefix}*${suffix}`);

    handler.addEnvironment("INPUT_PREFIX", prefix);
    // Without this right, or with a prefix condition on it, S3 answers 403 for a missing key.
    allow(["s3:ListBucket"], [bucket.bucketArn]);
    allow(["s3:GetObject"], [objects("")]);
    allow(["s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"], RESULT_SUFFIXES.map(objects));
    encryptionKey?.grant(handler, "kms:Decrypt", "kms:GenerateDataKey");
    Validations.of(handler.role ?? handler).acknowledge({
      id: "AwsSolutions-IAM5",
      reason: "Users choose the keys, so objects are named by the prefix and a wildcard.",
    });
  }
  return { bucket, prefix, grantAccess };
}

/** An alias that the app creates knows its key, and passes grants on to that. */
function isAliasWithoutKey(key: IKey): boolean {
  return !(key instanceof Alias) && ("aliasName" in key || key.keyArn.includes(":alias/"));
}

function createBucket(scope: Construct, encryptionKey?: IKey): IBucket {
  // The bucket outlives the stack, unless the deployment that creates it is rolled back.
  const removalPolicy = RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE;
  const bucket = privateBucket(scope, "Bucket", {
    encryptionKey,
    versioned: true,
    lifecycleRules: [{ noncurrentVersionExpiration: Duration.days(30), expiredObjectDeleteMarker: true }],
    removalPolicy,
  });
  // The policy is what keeps the bucket TLS-only once the stack is gone.
  bucket.policy?.applyRemovalPolicy(removalPolicy);
  return bucket;
}
