import { devNull } from "node:os";
import { S3Client } from "@aws-sdk/client-s3";

export const REGION = "us-east-1";

export interface S3Access {
  endpoint: string;
  accessKeyId: string;
  secretAccessKey: string;
}

/** The settings that point a client at the server. */
export function clientSettings({ endpoint, accessKeyId, secretAccessKey }: S3Access): Record<string, string> {
  return {
    AWS_ENDPOINT_URL_S3: endpoint,
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: accessKeyId,
    AWS_SECRET_ACCESS_KEY: secretAccessKey,
  };
}

/** Keeps the SDK away from the account that the user has set up. */
export const NO_ACCOUNT = {
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
};

/** While a new SeaweedFS holds back writes, it also answers 500 to some, more often than the SDK's three tries cover. */
export function clientFor({ endpoint, accessKeyId, secretAccessKey }: S3Access, maxAttempts = 8): S3Client {
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  return new S3Client({
    endpoint,
    maxAttempts,
    region: REGION,
    forcePathStyle: true,
    credentials: { accessKeyId, secretAccessKey },
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
  });
}
