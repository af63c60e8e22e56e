// Takes the built bundles through their work under Lambda's runtime client, records what they ask of S3, and puts
// each of those requests to the IAM evaluator. ./run starts this on Node 24, which also loads the TypeScript.
import assert from "node:assert/strict";
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { GetObjectCommand, PutObjectCommand } from "@aws-sdk/client-s3";
import { zipSync } from "fflate";
import { findSeaweed, ROOT } from "../../local/programs.ts";
import { clientFor, clientSettings, NO_ACCOUNT } from "../../local/s3-access.ts";
import { startSeaweed } from "../../local/seaweed.ts";
import { createBuckets } from "../../local/stack.ts";
import { startExecution } from "../../local/step-functions.ts";
import { synthesize } from "../../local/synthesize.ts";
import { objectCreated } from "../../local/webhook.ts";
import { decide, rightsFor } from "./iam.mjs";
import { startRecorder } from "./recorder.mjs";
import { startFunction } from "./runtime-api.mjs";

const VALID = "1\n3 1\n*@.\n";
const INVALID = "1\n3 2\n*@x\n...\n";
// Enough answers for a multipart upload.
const CASES = 1_000_000;
const LARGE = `${CASES}\n${"3 3\n###\n#@#\n###\n".repeat(CASES)}`;

const STACKS = {
  "a new bucket": [],
  "an existing bucket with a prefix": ["-c", "bucket=existing", "-c", "prefix=내 시험"],
};

for (const name of Object.keys(process.env)) if (name.startsWith("AWS_")) delete process.env[name];
Object.assign(process.env, NO_ACCOUNT);

for (const [title, args] of Object.entries(STACKS)) {
  describe(`the stack with ${title}`, { timeout: 600_000 }, () => {
    const [functions, requests, inputs, cleanUps] = [new Map(), [], new Set(), []];
    let wiring;
    let server;
    let s3;

    before(async () => {
      const folder = mkdtempSync(join(tmpdir(), "fire-escape-checks-"));
      cleanUps.push(() => rmSync(folder, { recursive: true }));
      wiring = await synthesize(folder, args);
      server = await startSeaweed(findSeaweed(), { credentials: { accessKeyId: "check", secretAccessKey: "check" } });
      cleanUps.push(server.stop);
      s3 = clientFor(server);
      await createBuckets(s3, wiring);
      // A new server is slow to take the first write of its second bucket, and the functions would time out.
      for (const Bucket of [wiring.bucket, wiring.workBucket]) {
        await s3.send(new PutObjectCommand({ Bucket, Key: "first", Body: "first" }));
      }
    });
    after(async () => {
      for (const cleanUp of cleanUps.reverse()) await cleanUp();
    });

    async function start(settings) {
      const recorder = await startRecorder(server.endpoint, (request) => {
        requests.push({ functionId: settings.name, ...request });
        return request.operation === "UploadPart" && request.key.includes("outage");
      });
      const environment = { ...NO_ACCOUNT, ...clientSettings({ ...server, endpoint: recorder.endpoint }) };
      const started = await startFunction(settings, environment);
      cleanUps.push(recorder.stop, started.stop);
      return started;
    }
    async function invoke(arn, event) {
      if (!functions.has(arn)) functions.set(arn, start(wiring.functionAt(arn)));
      return (await functions.get(arn)).invoke(event);
    }
    async function put(name, Body) {
      inputs.add(wiring.prefix + name);
      await s3.send(new PutObjectCommand({ Bucket: wiring.bucket, Key: wiring.prefix + name, Body }));
    }
    const text = async (Bucket, Key) => (await s3.send(new GetObjectCommand({ Bucket, Key }))).Body.transformToString();
    const result = (name) => text(wiring.bucket, wiring.prefix + name);
    async function upload(name, body) {
      await put(name, body);
      const event = objectCreated(wiring.bucket, wiring.prefix + name, body.length);
      return (await invoke(wiring.rule.targets[0], event)).outcomes[0].status;
    }

    test("on-upload answers, refuses and replaces under the runtime client", async () => {
      assert.equal(await upload("a b+c.in", INVALID), "invalid");
      assert.equal(await upload("a b+c.in", VALID), "solved");
      assert.equal(await result("a b+c.out"), "1\n");
      assert.equal(await upload("a b+c.in", `${VALID}\n`), "solved");
      assert.equal(await upload("a b+c.in", INVALID), "invalid");
      assert.equal(await upload("b.txt", VALID), "solved");
      assert.equal(await upload("b.txt.ans", "7\n"), "disagrees");
      assert.equal(await upload("set.zip", zipSync({ "1.in": Buffer.from(VALID) })), "solved");
      assert.equal(await upload("large.in", LARGE), "solved");
      assert.ok((await result("large.out")) === "IMPOSSIBLE\n".repeat(CASES));
    });

    test("an outage reaches the runtime client as an error", async () => {
      await assert.rejects(upload("outage.in", LARGE), /1 of 1 failed/);
    });

    test("sweep and summarize carry a run under the runtime client", async () => {
      await put("a b+c.in", VALID);
      await put("b.txt", INVALID);
      await put("large.in", `${LARGE}\n`);
      await put("new.in", VALID);
      const output = await startExecution(wiring.stateMachine, {}, { s3, invoke, publish() {} });
      const summary = JSON.parse(await text(wiring.workBucket, output.summary.split("/").slice(3).join("/")));
      const { solved, current, invalid, failed } = summary.totals;
      assert.deepEqual({ solved, current, invalid, failed }, { solved: 3, current: 1, invalid: 1, failed: 1 });
      assert.equal(functions.size, 3);
    });

    test("the recording holds every kind of request that the store can make", () => {
      const source = globSync(join(ROOT, "lib/store/s3/*.ts")).map((file) => readFileSync(file, "utf8"));
      const inSource = new Set([...source.join("").matchAll(/new (\w+)Command\(/g)].map(([, name]) => name));
      assert.notEqual(inSource.size, 0);
      assert.deepEqual([...inSource.difference(new Set(requests.map(({ operation }) => operation)))], []);
    });

    test("the policies allow each recorded request", async (t) => {
      const needed = requests.flatMap((it) => rightsFor(it).map((right) => [it.functionId, ...right]));
      const distinct = new Map(needed.map((right) => [right.join(" "), right]));
      assert.equal(new Set(needed.map(([functionId]) => functionId)).size, 3);
      for (const [words, right] of distinct) assert.equal(await decide(wiring.resources, ...right), "Allowed", words);
      t.diagnostic(`${requests.length} requests, ${distinct.size} distinct rights`);
    });

    test("the policies deny each function a write to an input, and a read outside the prefix", async () => {
      const forbidden = [...inputs].flatMap((key) =>
        ["PutObject", "DeleteObject"].map((operation) => ({ operation, key })),
      );
      if (wiring.prefix) forbidden.push({ operation: "GetObject", key: "elsewhere/a.in" });
      assert.ok(inputs.size > 0 && functions.size === 3);
      for (const { name: functionId } of [...functions.keys()].map(wiring.functionAt)) {
        for (const right of forbidden.flatMap((request) => rightsFor({ ...request, bucket: wiring.bucket }))) {
          assert.match(await decide(wiring.resources, functionId, ...right), /Denied$/, `${functionId} ${right}`);
        }
      }
    });
  });
}
