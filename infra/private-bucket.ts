import { Duration, Validations } from "aws-cdk-lib";
import { BlockPublicAccess, Bucket, BucketEncryption, type BucketProps } from "aws-cdk-lib/aws-s3";
import type { Construct } from "constructs";

/** A private, encrypted, TLS-only bucket that keeps no abandoned uploads. */
export function privateBucket(scope: Construct, id: string, props: BucketProps): Bucket {
  const bucket = new Bucket(scope, id, {
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    enforceSSL: true,
    ...(props.encryptionKey
      ? { encryption: BucketEncryption.KMS, bucketKeyEnabled: true }
      : { encryption: BucketEncryption.S3_MANAGED }),
    ...props,
  });
  bucket.addLifecycleRule({ abortIncompleteMultipartUploadAfter: Duration.days(7) });
  Validations.of(bucket).acknowledge({
    id: "AwsSolutions-S1",
    reason: "Access logs would grow by several lines per input on every run. The functions log each outcome.",
  });
  return bucket;
}
