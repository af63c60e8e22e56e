// Repeated runs on many small inputs, in SeaweedFS behind a proxy that adds 20 ms to each request.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { CreateBucketCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import pMap from "p-map";
import { awsEnvironment, clientFor, findSeaweed, HOW_TO_GET_SEAWEED, startSeaweed } from "../support/seaweed.mjs";
import { CLI, median, plainEnvironment } from "./measure.mjs";
import { seconds, table, target } from "./report.mjs";
import { startSlowProxy } from "./slow-proxy.mjs";
import { workload } from "./workloads.mjs";

// With a dot in its name, the SDK uses path style on AWS too.
const Bucket = "bench.tests";
const INPUTS = 5000;
const DELAY_MS = 20;
const IN_FLIGHT = [16, 32, 64, 128];
const BATCH_KEYS = 1400;
const SMALLER_BATCHES = [200, 700];
const SWEEP = join(import.meta.dirname, "sweep.mjs");
const AS_AWS = `--import=${import.meta.resolve("./as-aws.mjs")}`;
const MAX_ROUNDS = 3;

export async function bucket(rounds) {
  const program = findSeaweed();
  if (!program) {
    console.log(`\nSkipping the bucket: ${HOW_TO_GET_SEAWEED}.`);
    return;
  }
  const server = await startSeaweed(program);
  const proxy = await startSlowProxy(server.endpoint, DELAY_MS);

  /** Not `timed`, which would block the proxy. */
  async function measured(args, status) {
    const others = Object.entries(plainEnvironment).filter(([name]) => !/^AWS_|proxy/i.test(name));
    const env = { ...Object.fromEntries(others), ...awsEnvironment(proxy.endpoint) };
    if (args.includes(AS_AWS))
      Object.assign(env, { AWS_ENDPOINT_URL_S3: undefined, AS_AWS_PORT: new URL(proxy.endpoint).port });
    const [started, before] = [performance.now(), proxy.requests];
    const { stderr } = await promisify(execFile)(process.execPath, args, { env, maxBuffer: 2 ** 30 });
    if (!stderr.includes(`5,000 ${status}`)) throw new Error(`expected all to be ${status}: ${stderr}`);
    // A sweep times itself, since Lambda neither starts for each batch nor lists the bucket.
    const time = Number(/ in ([\d.]+) s/.exec(stderr)?.[1] ?? (performance.now() - started) / 1000);
    return { time, requests: (proxy.requests - before) / INPUTS };
  }

  try {
    await fill(clientFor(server.endpoint));
    const url = `s3://${Bucket}`;
    const first = await measured([CLI, "run", url], "solved");
    const sweep = (keys) => [SWEEP, Bucket, String(keys), proxy.endpoint];
    const withEndpoint = { run: [CLI, "run", url], status: [CLI, "status", url], sweep: sweep(BATCH_KEYS) };
    const onAws = Object.fromEntries(
      Object.entries(withEndpoint).map(([name, args]) => [`${name}, on AWS's path`, [AS_AWS, ...args]]),
    );
    const commands = {
      ...withEndpoint,
      ...onAws,
      ...Object.fromEntries(IN_FLIGHT.map((n) => [`run --concurrency ${n}`, [CLI, "run", url, `--concurrency=${n}`]])),
      ...Object.fromEntries(SMALLER_BATCHES.map((n) => [`sweep, ${n} keys in a batch`, sweep(n)])),
    };
    const samples = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
    for (let round = 0; round < Math.min(rounds, MAX_ROUNDS); round++) {
      for (const [name, args] of Object.entries(commands)) samples[name].push(await measured(args, "current"));
    }
    const of = (name, field) => median(samples[name].map((sample) => sample[field]));

    const row = table("5,000 inputs in a bucket, 20 ms away", "Command", "s", "requests for an input");
    row("the first run", seconds(first.time), first.requests.toFixed(3));
    for (const name in commands) row(name, seconds(of(name, "time")), of(name, "requests").toFixed(3));
    for (const [path, group] of Object.entries({ "on AWS's path": onAws, "with an endpoint": withEndpoint })) {
      const requests = Math.max(...Object.keys(group).map((name) => of(name, "requests")));
      target(`requests for a current input, ${path}`, requests, { most: 1.1 }, (value) => value.toFixed(3));
    }
  } finally {
    proxy.stop();
    await server.stop();
  }
}

async function fill(client) {
  const Body = readFileSync(workload("tiny", { cases: 5 }));
  await client.send(new CreateBucketCommand({ Bucket }));
  const put = (_, number) => client.send(new PutObjectCommand({ Bucket, Key: `tests/${number}.in`, Body }));
  await pMap(Array(INPUTS).fill(), put, { concurrency: 16 });
}
