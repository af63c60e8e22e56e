// `submit` of a folder to the local stack, against uploading the same files and waiting for the last outcome.
import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { PutObjectCommand } from "@aws-sdk/client-s3";
import pMap from "p-map";
import { clientFor, clientSettings, NO_ACCOUNT } from "../../dist/local/s3-access.mjs";
import { findSeaweed, HOW_TO_GET_SEAWEED } from "../support/seaweed.mjs";
import { CLI, median, plainEnvironment, ROOT, WORK } from "./measure.mjs";
import { seconds, table, target } from "./report.mjs";
import { startSlowProxy } from "./slow-proxy.mjs";
import { workload } from "./workloads.mjs";

const NAMES = Array.from({ length: 1000 }, (_, number) => `${number}.in`);
// As many as `submit` has.
const UPLOADS_AT_ONCE = 16;
// Enough to start every process of the function.
const WARM_UP_INPUTS = 100;
const MAX_ROUNDS = 3;

export async function submit(rounds) {
  if (!findSeaweed()) {
    console.log(`\nSkipping submit: ${HOW_TO_GET_SEAWEED}.`);
    return;
  }
  const stack = spawn(process.execPath, [join(ROOT, "dist/local/main.mjs"), "--json"], {
    env: plainEnvironment,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(stack, "exit");
  try {
    await measure(createInterface({ input: stack.stdout })[Symbol.asyncIterator](), Math.min(rounds, MAX_ROUNDS));
  } finally {
    stack.kill();
    await ended;
  }
}

async function measure(lines, rounds) {
  const nextEvent = async () => JSON.parse((await lines.next()).value);
  const access = await nextEvent();
  const client = clientFor(access);
  const Body = readFileSync(workload("tiny", { cases: 5 }));
  const folder = join(WORK, "submit");

  function freshClone() {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    for (const name of NAMES) writeFileSync(join(folder, name), Body);
  }

  async function solved(prefix, names) {
    for (const left = new Set(names.map((name) => `${prefix}/${name}`)); left.size > 0; ) {
      const { input, status } = await nextEvent();
      if (left.delete(input) && status !== "solved") throw new Error(`${input} is ${status}`);
    }
  }

  async function uploadAndWait(prefix, names) {
    const started = performance.now();
    const put = (name) => client.send(new PutObjectCommand({ Bucket: access.bucket, Key: `${prefix}/${name}`, Body }));
    await Promise.all([pMap(names, put, { concurrency: UPLOADS_AT_ONCE }), solved(prefix, names)]);
    return (performance.now() - started) / 1000;
  }

  async function timedSubmit(prefix, status, endpoint = access.endpoint) {
    const env = { ...plainEnvironment, ...NO_ACCOUNT, ...clientSettings({ ...access, endpoint }) };
    const args = [CLI, "submit", folder, `s3://${access.bucket}/${prefix}`, "--delete"];
    const started = performance.now();
    const { stderr } = await promisify(execFile)(process.execPath, args, { env });
    if (!stderr.includes(`1,000 ${status}`)) throw new Error(`expected all to be ${status}: ${stderr}`);
    return (performance.now() - started) / 1000;
  }

  // Each result sends an event too, and those would take time from the next measurement. One more upload queues behind them.
  const untilIdle = () => uploadAndWait(`idle-${randomUUID()}`, NAMES.slice(0, 1));

  await uploadAndWait("warm-up", NAMES.slice(0, WARM_UP_INPUTS));
  const [plain, first] = [[], []];
  for (let round = 0; round < rounds; round++) {
    await untilIdle();
    plain.push(await uploadAndWait(`plain-${round}`, NAMES));
    freshClone();
    await untilIdle();
    const [time] = await Promise.all([timedSubmit(`set-${round}`, "solved"), solved(`set-${round}`, NAMES)]);
    first.push(time);
  }
  let row = table("1,000 small files to the local stack", "uploading and waiting s", "submit s");
  row(seconds(median(plain)), seconds(median(first)));
  target("`submit` against uploading and waiting", median(first) / median(plain), { most: 1.5 });

  row = table("A second submit --delete", "From", "s", "writes", "requests for an input");
  const counts = [];
  for (const from of ["the same folder", "a clone"]) {
    if (from === "a clone") freshClone();
    const proxy = await startSlowProxy(access.endpoint, 0);
    const time = await timedSubmit(`set-${rounds - 1}`, "current", proxy.endpoint).finally(proxy.stop);
    row(from, seconds(time), proxy.writes, (proxy.requests / NAMES.length).toFixed(3));
    counts.push(proxy);
  }
  const most = (field) => Math.max(...counts.map((proxy) => proxy[field]));
  target("writes of a second `submit --delete`", most("writes"), { most: 0 }, String);
  target("its requests for an input", most("requests") / NAMES.length, { most: 3 }, (value) => value.toFixed(3));
}
