// `run --watch` over 10,000 answered inputs in SeaweedFS. The server's data is kept between runs, like the workloads.
import { execFile, spawn } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { CreateBucketCommand, DeleteObjectCommand, PutObjectCommand, paginateListObjectsV2 } from "@aws-sdk/client-s3";
import pMap from "p-map";
import { awsEnvironment, clientFor, findSeaweed, HOW_TO_GET_SEAWEED, startSeaweed } from "../support/seaweed.mjs";
import { CLI, median, plainEnvironment, WORK } from "./measure.mjs";
import { megabytes, seconds, table, target } from "./report.mjs";
import { startSlowProxy } from "./slow-proxy.mjs";

const Bucket = "bench";
const INPUTS = 10_000;
const PASSES = 100;
const INTERVAL_SECONDS = 5;
const [INPUT, ANSWERS] = ["1\n3 1\n*@.\n", "1\n"];
const DATA = join(WORK, "service");
const FILLED = join(DATA, "filled");

export const service = () =>
  withService(0.001, async ({ proxy, pid, until }) => {
    const [others, listings, pages] = [proxy.requests - proxy.pages, proxy.listings, proxy.pages];
    const memory = [];
    for (let pass = 1; pass <= PASSES; pass++) {
      await until(() => proxy.listings >= listings + pass);
      memory.push(Number((await promisify(execFile)("ps", ["-o", "rss=", "-p", `${pid}`])).stdout) * 1024e-6);
    }
    const more = proxy.requests - proxy.pages - others;
    const peaks = [0, 1, 2, 3].map((quarter) => Math.max(...memory.slice(25 * quarter, 25 * (quarter + 1))));
    const row = table(`The service at rest, ${PASSES} passes`, "pages a pass", "other requests", "memory, by quarter");
    row(Math.round((proxy.pages - pages) / PASSES), more, peaks.map(megabytes).join(", "));
    target("requests of the service at rest, besides the listing", more, { most: 0 }, String);
    target("its memory in the second half of 100 passes against the first", growthOf(peaks), { most: 1.1 });
  });

const growthOf = ([a, b, c, d]) => Math.max(c, d) / Math.max(a, b);

export const latency = (rounds) =>
  withService(INTERVAL_SECONDS, async ({ proxy, client, output, until, env }) => {
    const put = (Key) => client.send(new PutObjectCommand({ Bucket, Key, Body: INPUT }));
    const remove = (stem) =>
      pMap([".in", ".out"], (ending) => client.send(new DeleteObjectCommand({ Bucket, Key: stem + ending })));
    // The first write also waits until SeaweedFS takes any.
    await put("alone/a.in");
    const solve = await timeOf(() =>
      promisify(execFile)(process.execPath, [CLI, "run", `s3://${Bucket}/alone`], { env }),
    );
    await remove("alone/a");
    // Through the proxy, as the service lists.
    const proxied = { client: clientFor(proxy.endpoint) };
    const listing = await timeOf(async () => {
      for await (const _ of paginateListObjectsV2(proxied, { Bucket, Prefix: "tests/" }));
    });

    const waits = [];
    for (let round = 0; round < rounds; round++) {
      // The worst moment: the key belongs on the first page, which has just been listed.
      const [stem, before] = [`tests/-${round}`, proxy.listings];
      await until(() => proxy.listings > before);
      const { pages } = proxy;
      await until(() => proxy.pages > pages);
      await put(`${stem}.in`);
      waits.push(await timeOf(() => until(() => output.stdout.includes(`${stem}.out`))));
      await remove(stem);
    }
    const row = table("From an upload to its answers", "interval s", "listing s", "`run` on one input s", "wait s");
    row(INTERVAL_SECONDS, seconds(listing), seconds(solve), seconds(median(waits)));
    const bound = INTERVAL_SECONDS + listing + solve;
    target("the service's wait against the interval, one listing and one solve", median(waits) / bound, { most: 1 });
  });

async function timeOf(work) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** Calls `measure` once the service has had its first pass. */
async function withService(every, measure) {
  const program = findSeaweed();
  if (!program) return console.log(`\nSkipping the service: ${HOW_TO_GET_SEAWEED}.`);
  if (!existsSync(FILLED)) rmSync(DATA, { recursive: true, force: true });
  mkdirSync(DATA, { recursive: true });
  const server = await startSeaweed(program, { data: DATA });
  const proxy = await startSlowProxy(server.endpoint, 0);
  const [client, env] = [clientFor(server.endpoint), { ...plainEnvironment, ...awsEnvironment(proxy.endpoint) }];
  let child;
  try {
    if (!existsSync(FILLED)) await fill(client);
    child = spawn(process.execPath, [CLI, "run", `s3://${Bucket}/tests`, "--watch", `--every=${every}`], { env });
    const output = { stdout: "", stderr: "" };
    for (const name of Object.keys(output)) child[name].on("data", (text) => (output[name] += text));
    async function until(condition) {
      for (; !condition(); await sleep(5)) if (child.exitCode !== null) throw new Error(output.stderr);
    }
    await until(() => output.stderr.includes("Watching"));
    if (output.stdout.match(/^current/gm)?.length !== INPUTS) throw new Error(`not all are current: remove ${DATA}`);
    await measure({ proxy, client, env, pid: child.pid, output, until });
  } finally {
    child?.kill("SIGKILL");
    proxy.stop();
    await server.stop();
  }
}

/** Uploads the results too, with the stamps of docs/architecture.md. Solving would take nine requests for each. */
async function fill(client) {
  await client.send(new CreateBucketCommand({ Bucket }));
  async function put(_, number) {
    const { ETag } = await client.send(new PutObjectCommand({ Bucket, Key: `tests/${number}.in`, Body: INPUT }));
    const name = hash("sha256", `${number}.in`).slice(0, 16);
    const stamp = new URLSearchParams({ format: 1, solver: 2, name, ending: ".in", version: ETag });
    const Metadata = { "fire-escape-stamp": stamp.toString() };
    await client.send(new PutObjectCommand({ Bucket, Key: `tests/${number}.out`, Body: ANSWERS, Metadata }));
  }
  await pMap(Array(INPUTS).fill(), put, { concurrency: 16 });
  writeFileSync(FILLED, "");
}
