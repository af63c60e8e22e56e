import { randomUUID } from "node:crypto";
import { CreateBucketCommand, GetObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { s3Client } from "../../lib/stores/s3-client.ts";

export const hasS3 = Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL);

export async function newBucket() {
  const Bucket = randomUUID();
  await s3Client().send(new CreateBucketCommand({ Bucket }));
  return Bucket;
}

export const put = (Bucket, Key, Body) => s3Client().send(new PutObjectCommand({ Bucket, Key, Body }));

export async function readSummary(address) {
  const [, Bucket, Key] = /^s3:\/\/([^/]+)\/(.+)$/.exec(address);
  const { Body } = await s3Client().send(new GetObjectCommand({ Bucket, Key }));
  return JSON.parse(await Body.transformToString());
}

export const succeeded = (output) => ({ Status: "SUCCEEDED", Output: JSON.stringify(output) });

/** Writes a manifest and its files as a Distributed Map's result writer does. A file is a list of executions. */
export async function writeResults({ Bucket, Key }, filesByStatus) {
  const ResultFiles = { FAILED: [], PENDING: [], SUCCEEDED: [] };
  for (const [status, files] of Object.entries(filesByStatus)) {
    for (const [index, executions] of files.entries()) {
      const key = Key.replace("manifest.json", `${status}_${index}.jsonl`);
      const body = executions.map((execution) => JSON.stringify(execution)).join("\n");
      await put(Bucket, key, body);
      ResultFiles[status].push({ Key: key, Size: Buffer.byteLength(body) });
    }
  }
  await put(Bucket, Key, JSON.stringify({ DestinationBucket: Bucket, ResultFiles }, null, 2));
}
