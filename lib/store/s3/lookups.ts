// What a bucket holds. A reply that may only seem to say "nothing" is checked with a listing.
import type { Readable } from "node:stream";
import {
  GetObjectCommand,
  type HeadObjectCommandOutput as Head,
  HeadObjectCommand,
  ListObjectsV2Command,
  type ListObjectsV2CommandOutput as Page,
} from "@aws-sdk/client-s3";
import { PreconditionFailed, StoreError, throwIfStopped } from "../errors.ts";
import type { Listed, ListOptions } from "../store.ts";
import { type SdkError, WRONG_ENDPOINT } from "./causes.ts";
import type { Connection } from "./client.ts";
import { s3Error, statusOf } from "./errors.ts";
import { areEncoded, formDecoded, namesBucket, noVersion, versionOf } from "./quirks.ts";

const MAX_KEY_BYTES = 1024;

export function lookups(connection: Connection, Bucket: string, signal: AbortSignal | undefined) {
  const [{ client }, options] = [connection, { abortSignal: signal }];
  let hasListed = false;

  async function* list(folder: string, { shallow }: ListOptions = {}): AsyncGenerator<Listed, void> {
    let token: string | undefined;
    do {
      const page = await pageOf(folder, shallow ? "/" : undefined, token);
      const isEncoded = page.EncodingType || (await areEncoded(keysOf(page), isPrefix));
      const decoded = (key = ""): string => (isEncoded ? formDecoded(key) : key);
      for (const { Key, ETag, LastModified } of page.Contents ?? []) {
        yield { ...listedObject(decoded(Key), ETag), modifiedMs: LastModified?.getTime() };
      }
      for (const { Prefix } of page.CommonPrefixes ?? []) yield { key: decoded(Prefix) };
      token = page.NextContinuationToken;
    } while (token);
  }

  async function pageOf(Prefix: string, Delimiter: string | undefined, ContinuationToken?: string): Promise<Page> {
    // Encoded, because XML cannot carry every key.
    const command = new ListObjectsV2Command({ Bucket, Prefix, Delimiter, EncodingType: "url", ContinuationToken });
    const doing = `list s3://${Bucket}/${Prefix}`;
    const page = await client.send(command, options).catch((cause: unknown) => {
      const error = s3Error(cause, doing, Bucket, signal);
      // The server has taken the request for one about an object.
      throw error instanceof PreconditionFailed
        ? new StoreError("outage", `${error.message} (${WRONG_ENDPOINT})`)
        : error;
    });
    if (page.IsTruncated && !page.NextContinuationToken) {
      throw new StoreError("outage", `could not ${doing}: the server cut the listing short`);
    }
    hasListed = true;
    return page;
  }

  async function isPrefix(text: string): Promise<boolean> {
    return keysOf(await pageOf(text, "/")).length > 0;
  }

  async function isListed(key: string): Promise<boolean> {
    for await (const listed of list(key, { shallow: true })) if (listed.key === key) return true;
    return false;
  }

  /** Only an object with a version has one. */
  async function headOf(key: string, mayBeMissing = true): Promise<Head | undefined> {
    throwIfStopped(signal);
    if (Buffer.byteLength(key) > MAX_KEY_BYTES) {
      throw new StoreError("bad-name", "the result's name is too long: a key has at most 1,024 bytes");
    }
    let head: Head | undefined;
    let type: string | undefined;
    try {
      head = await client.send(new HeadObjectCommand({ Bucket, Key: key }), options);
      type = head.ContentType;
    } catch (error) {
      const status = statusOf(error);
      // With rights on a prefix alone, S3 answers 403 for a missing key. One that is listed may have come just now.
      if (status === 403 && mayBeMissing) return (await isListed(key)) ? headOf(key, false) : undefined;
      if (status !== 404)
        throw s3Error((status === 400 && (await explainedByGet(key))) || error, `stat ${key}`, Bucket, signal);
      type = (error as SdkError).$response?.headers?.["content-type"];
    }
    // With a wrong endpoint, a listing fails. A console's port answers with a web page.
    const { endpoint } = connection;
    if (endpoint && (type?.includes("html") || (!hasListed && namesBucket(endpoint, Bucket)))) await isPrefix(key);
    if (!head || versionOf(head.ETag)) return head;
    // Some servers answer for a folder too.
    if (await isListed(key)) throw noVersion(key);
    return undefined;
  }

  /** The reply to a HEAD has no body to say what a 400 means, so a GET of one byte asks again. */
  function explainedByGet(Key: string): Promise<unknown> {
    return client.send(new GetObjectCommand({ Bucket, Key, Range: "bytes=0-0" }), options).then(
      ({ Body }) => void (Body as Readable).destroy(),
      (error: unknown) => statusOf(error) === 400 && error,
    );
  }

  return { list, headOf };
}

export function listedObject(key: string, etag: string | undefined): Listed {
  return { key, version: versionOf(etag) };
}

function keysOf({ Contents = [], CommonPrefixes = [] }: Page): string[] {
  return [...Contents.map(({ Key = "" }) => Key), ...CommonPrefixes.map(({ Prefix = "" }) => Prefix)];
}
