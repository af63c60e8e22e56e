import { createHash } from "node:crypto";
import type { Readable } from "node:stream";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  type HeadObjectCommandOutput,
  ListObjectsV2Command,
} from "@aws-sdk/client-s3";
import type { Bytes } from "../../io/bytes.ts";
import { PreconditionFailed, StoreError, throwIfStopped } from "../errors.ts";
import { decodeStamp, encodeStamp, type Stamp } from "../stamp.ts";
import type { Entry, Listed, ListOptions, Store, StoredResult } from "../store.ts";
import { type Connection, sharedConnection } from "./client.ts";
import { download } from "./download.ts";
import { failedOnRetry, s3Error, statusOf } from "./errors.ts";
import { closeSocketsAfter412 } from "./sockets.ts";
import { upload } from "./upload.ts";

/** Inputs that are worked on at once on the command line. At 20 ms a request, the processor then sets the pace. */
const CONCURRENCY = 64;
const MAX_KEY_BYTES = 1024;
const STAMP_FIELD = "fire-escape-stamp";
const MD5_FIELD = "fire-escape-md5";

export interface S3Store extends Store {
  /** Uploads an object that is no result, and returns its version. */
  put(key: string, body: Bytes, contentType?: string): Promise<string>;
}

/** A bucket. An object's version is its ETag, and a result's stamp is in its metadata. */
export function s3Store(Bucket: string, signal?: AbortSignal, connection: Connection = sharedConnection()): S3Store {
  const [{ client }, options] = [connection, { abortSignal: signal }];
  const fail = (doing: string) => (error: unknown) => Promise.reject(s3Error(error, doing, Bucket, signal));
  closeSocketsAfter412(client);

  async function stat(key: string): Promise<Entry | undefined> {
    const head = await headOf(key);
    return head && entryOf(key, head);
  }

  async function statResult(key: string): Promise<StoredResult | undefined> {
    const head = await headOf(key);
    if (!head) return undefined;
    const entry = entryOf(key, head);
    const stamp = head.Metadata?.[STAMP_FIELD];
    return { ...entry, stamp: stamp === undefined || (await wasEdited(entry, head)) ? undefined : decodeStamp(stamp) };
  }

  async function* list(folder: string, { shallow }: ListOptions = {}): AsyncGenerator<Listed, void> {
    let ContinuationToken: string | undefined;
    do {
      // Encoded, because XML cannot carry every key.
      const request = { Bucket, Prefix: folder, EncodingType: "url", ContinuationToken } as const;
      const command = new ListObjectsV2Command({ ...request, Delimiter: shallow ? "/" : undefined });
      const doing = `list s3://${Bucket}/${folder}`;
      const page = await client.send(command, options).catch(fail(doing));
      if (page.IsTruncated && !page.NextContinuationToken) {
        throw new StoreError("outage", `could not ${doing}: the server cut the listing short`);
      }
      const decoded = (key = ""): string => (page.EncodingType ? formDecoded(key) : key);
      for (const { Key, ETag, LastModified } of page.Contents ?? []) {
        yield { ...listedObject(decoded(Key), ETag), modifiedMs: LastModified?.getTime() };
      }
      for (const { Prefix } of page.CommonPrefixes ?? []) yield { key: decoded(Prefix) };
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
  }

  async function write(key: string, body: Bytes, stamp: Stamp, replacing: StoredResult | undefined): Promise<void> {
    const ContentType = key.endsWith(".zip") ? "application/zip" : "text/plain; charset=utf-8";
    const condition = replacing ? { IfMatch: replacing.version } : { IfNoneMatch: "*" as const };
    const metadata = (md5?: string) => ({ [STAMP_FIELD]: encodeStamp(stamp), ...(md5 && { [MD5_FIELD]: md5 }) });
    await upload(connection, { Bucket, Key: key, ContentType, condition, metadata }, body, signal).catch(
      async (error) => {
        // If the reply to a write is lost, the retry fails on what that write has stored.
        const isWritten = failedOnRetry(error) && (await headOf(key))?.Metadata?.[STAMP_FIELD] === encodeStamp(stamp);
        if (!isWritten) throw error;
      },
    );
  }

  async function remove({ key, version }: StoredResult): Promise<void> {
    // MinIO ignores If-Match on a DELETE, and the result may have been seen before a long solve.
    if ((await headOf(key))?.ETag !== version) throw new PreconditionFailed(`remove ${key}`);
    const command = new DeleteObjectCommand({ Bucket, Key: key, IfMatch: version });
    await client.send(command, options).catch(fail(`remove ${key}`));
  }

  async function headOf(key: string): Promise<HeadObjectCommandOutput | undefined> {
    throwIfStopped(signal);
    if (Buffer.byteLength(key) > MAX_KEY_BYTES) {
      throw new StoreError("bad-name", "the result's name is too long: a key has at most 1,024 bytes");
    }
    return client.send(new HeadObjectCommand({ Bucket, Key: key }), options).catch(async (error: unknown) => {
      if (statusOf(error) === 404) return undefined;
      return fail(`stat ${key}`)((statusOf(error) === 400 && (await explainedByGet(key))) || error);
    });
  }

  /** The reply to a HEAD has no body to say what a 400 means, so a GET of one byte asks again. */
  function explainedByGet(Key: string): Promise<unknown> {
    return client.send(new GetObjectCommand({ Bucket, Key, Range: "bytes=0-0" }), options).then(
      ({ Body }) => void (Body as Readable).destroy(),
      (error: unknown) => statusOf(error) === 400 && error,
    );
  }

  function entryOf(key: string, { ETag: version = "", ContentLength: size = 0 }: HeadObjectCommandOutput): Entry {
    const object = { Bucket, Key: key, IfMatch: version };
    return { key, version, size, signal, read: (range) => download(connection, object, size, range, signal) };
  }

  const put: S3Store["put"] = (Key, body, ContentType) =>
    upload(connection, { Bucket, Key, ContentType }, body, signal);
  return { concurrency: CONCURRENCY, stat, statResult, list, write, remove, put };
}

/** A HEAD gives an ETag in quotes, which not every listing keeps. */
export function listedObject(key: string, etag: string | undefined): Listed {
  return { key, version: etag && `"${etag.replaceAll('"', "")}"` };
}

/** How S3 writes keys in listings and notifications. A key that does not decode is returned as it is. */
export function formDecoded(key: string): string {
  try {
    return decodeURIComponent(key.replaceAll("+", " "));
  } catch {
    return key;
  }
}

/** Some tools keep an object's metadata when they save an edit. An ETag that is the MD5 tells without a read. */
async function wasEdited(entry: Entry, head: HeadObjectCommandOutput): Promise<boolean> {
  const md5 = head.Metadata?.[MD5_FIELD];
  // Under KMS the ETag is never the MD5, and reading each result on each run would cost too much.
  if (!md5 || entry.version.includes(md5) || head.ServerSideEncryption?.startsWith("aws:kms")) return false;
  const hash = createHash("md5");
  for await (const chunk of entry.read()) hash.update(chunk);
  return hash.digest("hex") !== md5;
}
