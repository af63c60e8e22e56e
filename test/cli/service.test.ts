// `run --watch` on real servers. Those that are restarted are the tests' own, and mostly make them wait.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CreateBucketCommand, DeleteObjectCommand, GetObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { describe, expect, test } from "vitest";
import { bytesOf } from "../../lib/io/streams/bytes.ts";
import { stampFor } from "../../lib/results/result-state.ts";
import { PreconditionFailed } from "../../lib/store/errors.ts";
import { SILENCE_MS } from "../../lib/store/s3/client.ts";
import { s3Store } from "../../lib/store/s3/s3-store.ts";
import { startCli } from "../support/cli.ts";
import { faults, startProxy } from "../support/proxy.ts";
import { newBucket, noS3, s3Endpoint } from "../support/s3.ts";
import { awsEnvironment, clientFor, findSeaweed, startSeaweed } from "../support/seaweed.mjs";
import { findMinio, startMinio } from "../support/servers.ts";
import { until } from "./drive.ts";
import { BAD, ONE, TWO } from "./samples.ts";

const Bucket = "tests";
const minio = noS3 ? undefined : findMinio();
const SERVERS = {
  SeaweedFS: (options) => startSeaweed(findSeaweed(), options),
  ...(minio && { MinIO: (options) => startMinio(minio, options) }),
};

/** A server with one bucket. It keeps its port and its objects when it is started again. */
async function newServer(start, onTestFinished) {
  const data = mkdtempSync(join(tmpdir(), "fire-escape-"));
  let server: { endpoint: string; stop(): Promise<void> };
  onTestFinished(async () => {
    await server?.stop();
    rmSync(data, { recursive: true, force: true });
  });
  server = await start({ data });
  const { endpoint } = server;
  const client = clientFor(endpoint);
  await client.send(new CreateBucketCommand({ Bucket }));
  return {
    endpoint,
    client,
    stop: () => server.stop(),
    async start() {
      server = await start({ data, port: Number(new URL(endpoint).port) });
    },
    put: (Key, Body) => client.send(new PutObjectCommand({ Bucket, Key, Body })),
    remove: (Key) => client.send(new DeleteObjectCommand({ Bucket, Key })),
    text: (Key) =>
      client.send(new GetObjectCommand({ Bucket, Key })).then(
        ({ Body }) => Body.transformToString(),
        (error) => (error.name === "NoSuchKey" ? undefined : Promise.reject(error)),
      ),
  };
}

function startService(url, endpoint, onTestFinished) {
  const args = ["run", url, "--watch", "--prune", "--every", "0.2", "--json"];
  const service = startCli(args, { env: awsEnvironment(endpoint) });
  onTestFinished(() => void service.child.kill("SIGKILL"));
  return service;
}

describe.skipIf(noS3).concurrent("the service", () => {
  test.for(Object.entries(SERVERS))(
    "answers uploads to %s, through a restart of the server",
    { timeout: 300_000 },
    async ([, start], { expect, onTestFinished }) => {
      const server = await newServer(start, onTestFinished);
      await server.put("set/a.in", ONE);
      const { child, output, done } = startService(`s3://${Bucket}/set`, server.endpoint, onTestFinished);
      // By content, since a write that SeaweedFS holds back can time out and still land, and is then `current`.
      const holds = (key, text) => expect.poll(() => server.text(key), { timeout: 120_000, interval: 200 }).toBe(text);
      await holds("set/a.out", "1\n");
      await server.put("set/b.in", BAD);
      await until(() => output.stdout.includes('"invalid"'));

      await server.stop();
      await until(() => output.stderr.includes("could not list"));
      await server.start();
      await server.put("set/b.in", TWO);
      await holds("set/b.out", "2\n");
      await holds("set/b.err", undefined);
      await server.remove("set/a.out");
      await holds("set/a.out", "1\n");
      await server.remove("set/a.in");
      await until(() => output.stdout.includes('"pruned"'));
      expect(await server.text("set/a.out")).toBeUndefined();

      child.kill("SIGTERM");
      const { status, stderr } = await done;
      expect(status).toBe(143);
      expect(stderr.match(/could not list|can be listed again/g)).toEqual(["could not list", "can be listed again"]);
    },
  );

  test("at rest only lists and prints nothing, and says once that listings fail", async ({ onTestFinished }) => {
    const [bucket, proxy] = await Promise.all([newBucket(), startProxy(s3Endpoint)]);
    onTestFinished(proxy.stop);
    const files = { "a.in": ONE, "b.in": BAD, "c.in": ONE, "c.out": "1", "data/invalid_input/d.in": BAD };
    for (const [name, content] of Object.entries(files)) await bucket.put(`set/${name}`, content);
    const { output } = startService(`${bucket.url}/set`, proxy.endpoint, onTestFinished);
    const listings = () => proxy.requests.filter(({ action }) => action === "LIST").length;
    async function passes(count) {
      const before = listings();
      await until(() => listings() >= before + count);
    }
    await until(() => output.stderr.includes("Watching"));
    await passes(3);
    const [atRest, requests] = [{ ...output }, proxy.requests.length];
    await passes(2);
    expect(output).toEqual(atRest);

    const cutShort = ({ response }) =>
      response.end("<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>");
    for (const fault of [cutShort, faults.status(404, "NotFound")]) proxy.inject("LIST", "set/", fault, 2);
    await until(() => output.stderr.includes("again\n"));
    await passes(2);
    expect(output.stderr.slice(atRest.stderr.length)).toMatch(
      /^could not list .*cut the listing short.*\n.* listed again\n$/,
    );
    expect(output.stdout).toBe(atRest.stdout);
    expect(proxy.requests.slice(requests).filter(({ action }) => action !== "LIST")).toEqual([]);
  });

  test.runIf(minio)("copes with MinIO's replies to failed conditions", async ({ onTestFinished }) => {
    const { client, put, text } = await newServer(SERVERS.MinIO, onTestFinished);
    const store = s3Store(Bucket, undefined, { client, silenceMs: SILENCE_MS });
    const write = () =>
      store.write("a.out", bytesOf("1\n"), stampFor({ key: "a.in", version: "1" }, "a.out"), undefined);
    await write();
    const ours = await store.statResult("a.out");
    await put("a.out", "theirs");

    // Each 412 ends its connection, and the next requests must not fail on those.
    async function loseRaces() {
      for (let races = 0; races < 2; races++) await expect(write()).rejects.toThrow(PreconditionFailed);
      await store.stat("a.out");
    }
    await Promise.all(Array.from({ length: 32 }, loseRaces));
    await expect(store.remove(ours)).rejects.toThrow(PreconditionFailed);
    expect(await text("a.out")).toBe("theirs");
  });
});
