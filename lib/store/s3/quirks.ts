// What other S3 servers do differently from AWS. docs/without-aws.md has the same as a table, by server.
import type { IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import type { HeadObjectCommandOutput, S3Client } from "@aws-sdk/client-s3";
import { quote } from "../../io/text/quoting.ts";
import { PreconditionFailed, StoreError } from "../errors.ts";
import { statusOf } from "./errors.ts";

export type Condition = { IfMatch: string } | { IfNoneMatch: "*" };

/** Cloudflare R2 wants all parts but the last to have one size. S3's 10,000 parts then hold 78 GiB. */
export const PART_BYTES = 8 * 2 ** 20;

/**
 * An ETag in quotes, which not every reply has, and without the mark of a proxy that has unpacked the body.
 * rclone over `crypt`, versitygw, OpenList and MinIO's old gateway can give one that is empty or zeros for any content.
 */
export function versionOf(etag = ""): string | undefined {
  const bare = etag.replace(/^W\/|"/g, "");
  return /^0*(-\d+)?$/.test(bare) ? undefined : `"${bare}"`;
}

export function noVersion(key: string): StoreError {
  const fix = "upload it through S3 to a server that keeps ETags, or run on the folder that the server serves";
  return new StoreError("outage", `the server gives no ETag for ${key}, so an edit would go unnoticed; ${fix}`);
}

export function conditionOn(version: string | undefined): Condition {
  return version ? { IfMatch: version } : { IfNoneMatch: "*" };
}

/**
 * Sends a change, provided that the key still holds `version`, or nothing without it.
 * Garage and rclone ignore every condition, MinIO that of a DELETE, and Ceph those of a DELETE and a multipart upload.
 */
export async function afterAnotherLook<Reply>(
  version: string | undefined,
  look: () => Promise<string | undefined>,
  send: (condition: Condition) => Promise<Reply>,
): Promise<Reply> {
  if ((await look()) !== version) throw new PreconditionFailed("the object has changed");
  return send(conditionOn(version)).catch(async (error: Error) => {
    // Ceph and DigitalOcean Spaces refuse an ETag in quotes, although HTTP demands them.
    if (!version || statusOf(error.cause) !== 412 || (await look()) !== version) throw error;
    return send({ IfMatch: version.replaceAll('"', "") });
  });
}

/** Such an endpoint leads to other keys, unless it is chance, as with the bucket `minio` on minio.example.com. */
export function namesBucket(endpoint: string, bucket: string): boolean {
  return endpoint.includes(`//${bucket}.`) || endpoint.split("/").includes(bucket, 3);
}

/** Google Cloud Storage and some proxies unpack a stored gzip as they send it, or give no length in a HEAD. */
export function mayHaveOtherLength({ ContentLength, ContentEncoding = "" }: HeadObjectCommandOutput): boolean {
  return !ContentLength || ContentEncoding.includes("gzip");
}

/** A HEAD gave no sign of that, and a download has shown it. The next stat of the key measures the download. */
export class OtherLength extends PreconditionFailed {}

/** How S3 writes keys in listings and notifications. A key that does not decode is returned as it is. */
export function formDecoded(key: string): string {
  try {
    return decodeURIComponent(key.replaceAll("+", " "));
  } catch {
    return key;
  }
}

/** For a listing that does not say whether its keys are encoded: some servers never encode, and some rclones always. */
export async function areEncoded(keys: string[], isPrefix: (key: string) => Promise<boolean>): Promise<boolean> {
  // In an encoded listing, this one cannot also be a key as it stands: that key would be listed with more escapes.
  const [key] = keys
    .filter((each) => formDecoded(each) !== each)
    .sort((a, b) => Number(b.includes("%")) - Number(a.includes("%")) || b.length - a.length);
  if (key === undefined || (await isPrefix(key))) return false;
  if (await isPrefix(formDecoded(key))) return true;
  throw new StoreError(
    "outage",
    `the listed key ${quote(key)} is not there; the server may encode keys without saying so`,
  );
}

/** Looks at each reply before the SDK's parser does. A second call for the same client changes nothing. */
export function checkReplies(client: S3Client): void {
  client.middlewareStack.add(
    (next, context) => async (args) => {
      const output = await next(args);
      const response = output.response as { statusCode: number; body: unknown };
      const body = response.body as IncomingMessage;
      // MinIO drops a connection after a 412 without saying so. A request could spend all its tries on such sockets.
      if (response.statusCode === 412) {
        const { socket } = body;
        body.once("end", () => socket.destroy());
      }
      // The parser would take a console's web page, or any other XML, for a listing without keys.
      if (context.commandName === "ListObjectsV2Command" && response.statusCode < 300) {
        const bytes = await buffer(body);
        if (!/<(\w+:)?ListBucket\w*(Result|Response)\b/.test(bytes.toString("latin1", 0, 1000))) {
          throw Object.assign(new Error("the reply is not an S3 listing"), { name: "NotAListing" });
        }
        response.body = bytes;
      }
      return output;
    },
    { name: "checkReplies", step: "deserialize", priority: "low", override: true },
  );
}
