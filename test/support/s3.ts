import { randomUUID } from "node:crypto";
import {
  CreateBucketCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
} from "@aws-sdk/client-s3";
import { inject } from "vitest";
import { clientFor } from "./seaweed.mjs";

export const s3Endpoint = inject("s3Endpoint");
/** Use as `describe.skipIf(noS3)`. */
export const noS3 = !s3Endpoint;
export const s3 = noS3 ? undefined : clientFor(s3Endpoint);

/** A new, empty bucket on the test server. */
export async function newBucket() {
  const Bucket = `test-${randomUUID()}`;
  await s3.send(new CreateBucketCommand({ Bucket }));
  const bytes = (Key) =>
    s3.send(new GetObjectCommand({ Bucket, Key })).then(
      async ({ Body }) => Buffer.from(await Body.transformToByteArray()),
      (error) => (error.name === "NoSuchKey" ? undefined : Promise.reject(error)),
    );
  return {
    name: Bucket,
    url: `s3://${Bucket}`,
    put: (Key, Body, more = {}) => s3.send(new PutObjectCommand({ Bucket, Key, Body, ...more })),
    remove: (Key) => s3.send(new DeleteObjectCommand({ Bucket, Key })),
    /** Undefined if there is no such object. */
    bytes,
    text: async (key) => (await bytes(key))?.toString(),
    async keys() {
      const keys = [];
      for await (const page of paginateListObjectsV2({ client: s3 }, { Bucket })) {
        keys.push(...(page.Contents ?? []).map(({ Key }) => Key));
      }
      return keys.sort();
    },
  };
}
