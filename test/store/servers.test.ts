// What a store must do, on each real server. OTHER_S3 names the endpoint of one more, which takes the tests' credentials.
import { randomBytes, randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { CreateBucketCommand, GetObjectCommand, HeadObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import pMap from "p-map";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { bytesOf, collect } from "../../lib/io/streams/bytes.ts";
import { stampFor } from "../../lib/results/result-state.ts";
import { PreconditionFailed } from "../../lib/store/errors.ts";
import { SILENCE_MS } from "../../lib/store/s3/client.ts";
import { PART_BYTES } from "../../lib/store/s3/quirks.ts";
import { s3Store } from "../../lib/store/s3/s3-store.ts";
import { cli } from "../support/cli.ts";
import { BAD, ONE, TWO } from "../support/handlers.ts";
import { noS3, s3Endpoint } from "../support/s3.ts";
import { awsEnvironment, clientFor } from "../support/seaweed.mjs";
import { findServer, startGarage, startMinio, startRclone } from "../support/servers.ts";
import { zipOf } from "../support/zip.ts";

const [minio, garage, rclone] = noS3 ? [] : ["minio", "garage", "rclone"].map(findServer);
const running = (endpoint) => endpoint && (() => ({ endpoint }));
const SERVERS = {
  SeaweedFS: running(s3Endpoint),
  // It honours conditions as AWS does, so this tests the writes that take no second look.
  "SeaweedFS, taken for AWS": s3Endpoint && (() => ({ endpoint: s3Endpoint, isAws: true })),
  MinIO: minio && ((data) => startMinio(minio, { data })),
  Garage: garage && ((data) => startGarage(garage, { data })),
  rclone: rclone && ((data) => startRclone(rclone, { data })),
  OTHER_S3: running(process.env.OTHER_S3),
};

const BODIES = { "in one piece": Buffer.from("1\n"), "in parts": randomBytes(PART_BYTES + 1000) };
const stamp = (version) => stampFor({ key: "a.in", version }, "a.out");

function useServer(start) {
  const Bucket = `test-${randomUUID()}`;
  let [data, server, client] = [];
  beforeAll(async () => {
    data = mkdtempSync(join(tmpdir(), "fire-escape-"));
    server = await start(data);
    client = clientFor(server.endpoint);
    await client.send(new CreateBucketCommand({ Bucket }));
    // A new SeaweedFS holds back writes for longer than the store waits.
    await client.send(new PutObjectCommand({ Bucket, Key: "first", Body: "first" }));
  });
  afterAll(async () => {
    await server?.stop?.();
    rmSync(data, { recursive: true, force: true });
  });
  return {
    store: () =>
      s3Store(Bucket, undefined, {
        client,
        patientClient: () => client,
        silenceMs: SILENCE_MS,
        endpoint: server.isAws ? undefined : server.endpoint,
      }),
    put: (Key, Body, more) => client.send(new PutObjectCommand({ Bucket, Key, Body, ...more })),
    head: (Key) => client.send(new HeadObjectCommand({ Bucket, Key })),
    text: async (Key) => (await client.send(new GetObjectCommand({ Bucket, Key }))).Body.transformToString(),
    async run(prefix, endpoint = server.endpoint) {
      const { status, json } = await cli(["run", `s3://${Bucket}/${prefix}`, "--json"], {
        env: awsEnvironment(endpoint),
      });
      return { status, outcomes: json.map((it) => it.error?.message ?? it.status).sort() };
    },
    endpointWithBucket: () => `${server.endpoint}/${Bucket}`,
  };
}

describe.each(Object.entries(SERVERS).filter(([, start]) => start))("a store on %s", (_, start) => {
  const { store, put, head, text, run, endpointWithBucket } = useServer(start);
  const keysIn = async (folder, options) => {
    const keys = [];
    for await (const { key } of store().list(folder, options)) keys.push(key);
    return keys.sort();
  };

  test("reads the version that it saw, whole or in part, and no other", async () => {
    expect(await store().stat("read/a.in")).toBeUndefined();
    await put("read/a.in", "0123456789");
    const entry = await store().stat("read/a.in");
    const parts = await Promise.all([entry.read(), entry.read({ start: 3, end: 6 })].map((body) => collect(body)));
    expect([entry.size, ...parts.map(String)]).toEqual([10, "0123456789", "345"]);
    expect(await store().stat("read")).toBeUndefined();
    await put("read/a.in", "9876543210");
    await expect(collect(entry.read())).rejects.toThrow(PreconditionFailed);
  });

  test("reads an empty object", async () => {
    await put("empty/a.in", Buffer.alloc(0));
    const entry = await store().stat("empty/a.in");
    expect([entry.size, (await collect(entry.read())).length]).toEqual([0, 0]);
  });

  test("lists odd keys as they are, with the versions that a stat gives", async () => {
    const keys = ["a b.in", "a+b.in", "a%20b.in", "100%.in", "불.in", "<&>.in", "in side/a.in"].map(
      (name) => `odd/${name}`,
    );
    for (const key of keys) await put(key, key);
    expect(await keysIn("odd/")).toEqual(keys.toSorted());
    expect(await keysIn("odd/", { shallow: true })).toEqual([...keys.slice(0, -1), "odd/in side/"].sort());
    for await (const { key, version } of store().list("odd/")) expect(version).toBe((await store().stat(key)).version);
    expect(await keysIn("nothing/")).toEqual([]);
  });

  test("lists more keys than a page holds", async () => {
    const keys = Array.from({ length: 1010 }, (_, index) => `many/${index} +.in`);
    await pMap(keys, (key) => put(key, "1"), { concurrency: 8 });
    expect(await keysIn("many/")).toEqual(keys.sort());
  });

  describe.each(Object.entries(BODIES))("a result %s", (name, body) => {
    const newKey = () => `${name}/불 +${randomUUID()}.out`;
    async function written(key) {
      await store().write(key, bytesOf(body), stamp("1"), undefined);
      return store().statResult(key);
    }
    async function* during(happening) {
      yield body;
      await happening();
    }

    test("is created, replaced and removed, with its stamp", async () => {
      const key = newKey();
      const first = await written(key);
      expect([first.stamp, (await collect(first.read())).equals(body)]).toEqual([stamp("1"), true]);
      await store().write(key, bytesOf(Buffer.concat([body, body])), stamp("2"), first);
      const second = await store().statResult(key);
      expect([second.stamp, second.size]).toEqual([stamp("2"), 2 * body.length]);
      await store().remove(second);
      expect(await store().stat(key)).toBeUndefined();
    });

    test.each(["is new", "replaces ours"])("that %s spares what someone uploads during the solve", async (kind) => {
      const key = newKey();
      const replacing = kind === "is new" ? undefined : await written(key);
      const answers = during(() => put(key, "theirs"));
      await expect(store().write(key, answers, stamp("2"), replacing)).rejects.toThrow(PreconditionFailed);
      expect(await text(key)).toBe("theirs");
    });

    test("is not removed once someone has replaced it", async () => {
      const key = newKey();
      const ours = await written(key);
      await put(key, "theirs");
      await expect(store().remove(ours)).rejects.toThrow(PreconditionFailed);
      expect([await text(key), (await store().statResult(key)).stamp]).toEqual(["theirs", undefined]);
    });

    test("does not appear if its body fails", async () => {
      const key = newKey();
      const answers = during(() => Promise.reject(new Error("planted")));
      await expect(store().write(key, answers, stamp("1"), undefined)).rejects.toThrow("planted");
      expect(await store().stat(key)).toBeUndefined();
    });

    test("is someone else's after an edit that keeps its metadata", async () => {
      const key = newKey();
      await written(key);
      await put(key, Buffer.concat([body.subarray(0, -1), Buffer.from([~body.at(-1)])]), {
        Metadata: (await head(key)).Metadata,
      });
      expect((await store().statResult(key)).stamp).toBeUndefined();
    });

    test("has the version that its upload gives, if it is an input", async () => {
      const key = newKey();
      expect(await store().put(key, bytesOf(body))).toBe((await store().stat(key)).version);
    });
  });

  test("run follows an input through its edits", async () => {
    await put("edits/set.zip", zipOf({ "1.in": ONE }));
    await put("edits/packed.in", gzipSync(TWO), { ContentEncoding: "gzip" });
    await put("edits/a.in", ONE);
    expect(await run("edits")).toEqual({ status: 0, outcomes: ["solved", "solved", "solved"] });
    await put("edits/a.in", TWO);
    expect(await run("edits")).toEqual({ status: 0, outcomes: ["current", "current", "solved"] });
    expect([await text("edits/a.out"), await text("edits/packed.out")]).toEqual(["2\n", "2\n"]);
    await put("edits/a.in", BAD);
    expect(await run("edits")).toMatchObject({ status: 1 });
    expect(await keysIn("edits/a.")).toEqual(["edits/a.err", "edits/a.in"]);
  });

  test("run names an endpoint that ends in the bucket's name", async () => {
    await put("named/a.in", ONE);
    for (const target of ["named/", "named/a.in"]) {
      const outcomes = [expect.stringContaining("without the bucket's name")];
      expect(await run(target, endpointWithBucket())).toEqual({ status: 3, outcomes });
    }
  });
});

describe.skipIf(!rclone)("rclone over crypt, whose ETags are empty", () => {
  const { put, run, head } = useServer((data) => startRclone(rclone, { data, isEncrypted: true }));

  test("is refused by name, and gets no result", async () => {
    await put("set/a.in", ONE);
    expect(await run("set")).toEqual({ status: 3, outcomes: [expect.stringContaining("no ETag for set/a.in")] });
    await expect(head("set/a.out")).rejects.toMatchObject({ name: "NotFound" });
  });
});
