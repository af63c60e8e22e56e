import { createHash } from "node:crypto";
import { CopyObjectCommand, DeleteObjectCommand, type HeadObjectCommandOutput as Head } from "@aws-sdk/client-s3";
import type { Bytes, Range } from "../../io/streams/bytes.ts";
import { decodeStamp, encodeStamp, type Stamp } from "../stamp.ts";
import type { Entry, Store, StoredResult } from "../store.ts";
import { type Connection, sharedConnection } from "./client.ts";
import { download } from "./download.ts";
import { failedOnRetry, s3Error } from "./errors.ts";
import { lookups } from "./lookups.ts";
import { afterAnotherLook, checkReplies, conditionOn, mayHaveOtherLength, OtherLength, versionOf } from "./quirks.ts";
import { type Commit, upload } from "./upload.ts";

/** Inputs that are worked on at once on the command line. At 20 ms a request, the processor then sets the pace. */
const CONCURRENCY = 64;
const STAMP_FIELD = "fire-escape-stamp";
const MD5_FIELD = "fire-escape-md5";
const ETAG_FIELD = "fire-escape-etag";

export interface S3Store extends Store {
  /** Uploads an object that is no result, and returns its version. */
  put(key: string, body: Bytes, contentType?: string): Promise<string>;
}

/** A bucket. An object's version is its ETag, and a result's stamp is in its metadata. */
export function s3Store(Bucket: string, signal?: AbortSignal, connection: Connection = sharedConnection()): S3Store {
  const [{ client }, options] = [connection, { abortSignal: signal }];
  const fail = (doing: string) => (error: unknown) => Promise.reject(s3Error(error, doing, Bucket, signal));
  const { list, headOf } = lookups(connection, Bucket, signal);
  const lookAt = (key: string) => async () => versionOf((await headOf(key))?.ETag);
  const keysOfOtherLength = new Set<string>();
  checkReplies(client);

  async function stat(key: string): Promise<Entry | undefined> {
    const head = await headOf(key);
    return head && entryOf(key, head);
  }

  async function statResult(key: string): Promise<StoredResult | undefined> {
    const head = await headOf(key);
    if (!head) return undefined;
    const entry = await entryOf(key, head);
    const stamp = head.Metadata?.[STAMP_FIELD];
    return { ...entry, stamp: stamp === undefined || (await wasEdited(entry, head)) ? undefined : decodeStamp(stamp) };
  }

  async function write(key: string, body: Bytes, stamp: Stamp, replacing: StoredResult | undefined): Promise<void> {
    const ContentType = key.endsWith(".zip") ? "application/zip" : "text/plain; charset=utf-8";
    const metadata = (md5?: string) => ({ [STAMP_FIELD]: encodeStamp(stamp), ...(md5 && { [MD5_FIELD]: md5 }) });
    const target = { Bucket, Key: key, ContentType, metadata, commit: onlyOver(key, replacing?.version) };
    const written = () => headOf(key).then((head) => head?.Metadata?.[STAMP_FIELD] === encodeStamp(stamp) && head);
    const uploaded = await upload(connection, target, body, signal).catch(async (error) => {
      // If the reply to a write is lost, the retry fails on what that write has stored.
      if (!(failedOnRetry(error) && (await written()))) throw error;
    });
    const head = uploaded?.md5OfParts && (await written());
    // The result is in place. It stays without its digest if it is over 5 GiB, which S3 does not copy.
    if (head) await setMetadata(key, head, metadata(uploaded.md5OfParts)).catch(() => {});
  }

  function onlyOver(key: string, version: string | undefined): Commit {
    return (send) => (connection.endpoint ? afterAnotherLook(version, lookAt(key), send) : send(conditionOn(version)));
  }

  /** Copies the object onto itself. Its ETag then is the MD5 on AWS, and stays as it is on other servers. */
  function setMetadata(Key: string, { ETag = "", ContentType }: Head, fields: object): Promise<unknown> {
    const CopySource = `${Bucket}/${Key.split("/").map(encodeURIComponent).join("/")}`;
    const Metadata = { ...fields, [ETAG_FIELD]: ETag.replaceAll('"', "") };
    const request = { Bucket, Key, CopySource, CopySourceIfMatch: ETag, ContentType, Metadata };
    const [commit, patient] = [onlyOver(Key, versionOf(ETag)), connection.patientClient()];
    return commit((condition) => {
      const copy = new CopyObjectCommand({ ...request, ...condition, MetadataDirective: "REPLACE" });
      return patient.send(copy, options).catch(fail(`copy ${Key}`));
    });
  }

  async function remove({ key, version }: StoredResult): Promise<void> {
    await afterAnotherLook(version, lookAt(key), (condition) =>
      client.send(new DeleteObjectCommand({ Bucket, Key: key, ...condition }), options).catch(fail(`remove ${key}`)),
    );
  }

  async function entryOf(key: string, head: Head): Promise<Entry> {
    const object = { Bucket, Key: key, IfMatch: head.ETag?.replace(/^W\//, "") ?? "" };
    let size = head.ContentLength ?? 0;
    if (keysOfOtherLength.has(key) || (connection.endpoint && mayHaveOtherLength(head))) {
      size = 0;
      for await (const chunk of download(connection, object, 0, undefined, signal)) size += chunk.length;
    }
    async function* read(range?: Range): Bytes {
      try {
        yield* download(connection, object, size, range, signal);
      } catch (error) {
        if (error instanceof OtherLength) keysOfOtherLength.add(key);
        throw error;
      }
    }
    return { key, version: versionOf(head.ETag) ?? "", size, signal, read };
  }

  const put: S3Store["put"] = async (Key, body, ContentType) =>
    (await upload(connection, { Bucket, Key, ContentType }, body, signal)).version ?? (await lookAt(Key)()) ?? "";
  return { concurrency: CONCURRENCY, stat, statResult, list, write, remove, put };
}

/** Some tools keep an object's metadata when they save an edit. Except under KMS, the ETag tells without a read. */
async function wasEdited(entry: Entry, { Metadata = {} }: Head): Promise<boolean> {
  const md5 = Metadata[MD5_FIELD];
  if (!md5 || [md5, Metadata[ETAG_FIELD]].includes(entry.version.replaceAll('"', ""))) return false;
  const hash = createHash("md5");
  for await (const chunk of entry.read()) hash.update(chunk);
  return hash.digest("hex") !== md5;
}
