import { join } from "node:path";
import { CopyObjectCommand, HeadObjectCommand, ListMultipartUploadsCommand } from "@aws-sdk/client-s3";
import { afterAll, beforeAll } from "vitest";
import { ROOT } from "./cli.ts";
import { batch, notification, objectCreated } from "./events.ts";
import { captureLog } from "./log.ts";
import { startProxy } from "./proxy.ts";
import { newBucket, noS3, s3, s3Endpoint } from "./s3.ts";

export const bundleOf = (name) => join(ROOT, "dist/functions", name, "index.mjs");

export const ONE = "1\n1 1\n@\n";
export const TWO = "1\n3 3\n###\n#@.\n###\n";
export const BAD = "1\n2 1\n@x\n";

/** Lambda's context, which always has this much time left. */
export const contextWith = (milliseconds) => ({ getRemainingTimeInMillis: () => milliseconds });

/** Sets up the built handlers, behind a proxy, and one bucket for the tests of a file. */
export function useHandlers() {
  const stage = { logged: [], newPrefix: (files) => newPrefix(stage, files) };
  if (noS3) return stage;
  beforeAll(async () => {
    [stage.proxy, stage.bucket] = await Promise.all([startProxy(s3Endpoint), newBucket()]);
    // A new SeaweedFS refuses writes for a while, and their retries would be counted as requests.
    for (const key of ["first", "second"]) await stage.bucket.put(key, ONE);
    // A bundle reads this once, at its first request.
    process.env.AWS_ENDPOINT_URL_S3 = stage.proxy.endpoint;
    // Metrics go straight to standard output. Their own tests turn them on.
    process.env.POWERTOOLS_METRICS_DISABLED = "true";
    captureLog(stage.logged);
    stage.onUpload = (await import(bundleOf("on-upload"))).handler;
    stage.sweep = (await import(bundleOf("sweep"))).handler;
  });
  afterAll(() => stage.proxy.stop());
  return stage;
}

let prefixes = 0;

/** A test's own part of the bucket, in which it goes by short names. A bucket for each would exhaust the server. */
async function newPrefix({ bucket, proxy, logged, onUpload, sweep }, files = {}) {
  const [prefix, Bucket] = [`t${++prefixes}/`, bucket.name];
  const key = (name) => prefix + name;
  const isHere = (each) => each.startsWith(prefix);
  const short = (value) => JSON.parse(JSON.stringify(value).replaceAll(`"${prefix}`, '"'));
  const head = (name) => s3.send(new HeadObjectCommand({ Bucket, Key: key(name) }));
  let counted = 0;
  const here = {
    key,
    url: `${bucket.url}/${prefix}`,
    put: (name, content, more) => bucket.put(key(name), Buffer.from(content), more),
    copy: (from, to) => s3.send(new CopyObjectCommand({ Bucket, CopySource: `${Bucket}/${key(from)}`, Key: key(to) })),
    remove: (name) => bucket.remove(key(name)),
    text: (name) => bucket.text(key(name)),
    head,
    keys: async () => short((await bucket.keys()).filter(isHere)),
    async unfinishedUploads() {
      const { Uploads = [] } = await s3.send(new ListMultipartUploadsCommand({ Bucket }));
      return short(Uploads.map(({ Key }) => Key).filter(isHere));
    },

    /** The outcome of an EventBridge event. */
    event: async (name, context) => short(await onUpload(objectCreated(Bucket, key(name)), context)).outcomes[0],
    notify: async (names) => short(await onUpload(notification(Bucket, names.map(key)))).outcomes,
    sweep: async (names, context) => short(await sweep(batch(Bucket, names.map(key)), context)),
    async upload(name, content) {
      await here.put(name, content);
      return here.event(name);
    },

    inject: (action, name, fault, times = Number.POSITIVE_INFINITY) => proxy.inject(action, key(name), fault, times),
    /** The product's requests since the last call, counted by kind. */
    requests() {
      const counts = {};
      for (const { action, key } of proxy.requests.slice(counted)) {
        if (isHere(key)) counts[action] = (counts[action] ?? 0) + 1;
      }
      counted = proxy.requests.length;
      return counts;
    },
    logged: () => short(logged.map((line) => JSON.parse(line)).filter(({ input }) => input && isHere(input))),
  };
  for (const [name, content] of Object.entries(files)) await here.put(name, content);
  return here;
}
