// Drives `npm run local` as a user does. The process has a group and a temporary folder of its own, to find what it leaves.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { connect } from "node:http2";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { S3 } from "@aws-sdk/client-s3";
import pMap from "p-map";
import { afterAll, describe, expect, test, vi } from "vitest";
import { expectAsReleased, keyedBy, typesOf } from "../release/recorded.ts";
import { cli, ROOT } from "../support/cli.ts";
import { noS3 } from "../support/s3.ts";

const VALID = "1\n3 1\n*@.\n";
const MAIN = [process.execPath, join(ROOT, "dist/local/main.mjs")];
const EXAMPLES = ["examples/office.in", "examples/one-case.in", "examples/rows-first.txt"];

// Not onTestFinished, which cannot tell concurrent tests apart.
const cleanUps = [];
afterAll(() => {
  for (const cleanUp of cleanUps.reverse()) cleanUp();
});

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "local-"));
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A checkout with its own dist/, and with links to `linked`. */
function copyOfCheckout(linked) {
  const root = newFolder();
  cpSync(join(ROOT, "dist"), join(root, "dist"), { recursive: true });
  for (const name of ["node_modules", ...linked]) symlinkSync(join(ROOT, name), join(root, name));
  return { root, main: [process.execPath, join(root, "dist/local/main.mjs")] };
}

function start([program, ...args], env = {}) {
  const TMPDIR = newFolder();
  // npm would keep its compile cache in TMPDIR.
  env = { ...process.env, TMPDIR, NODE_DISABLE_COMPILE_CACHE: "1", ...env };
  const child = spawn(program, args, { cwd: ROOT, env, detached: true });
  // Once the group is empty its id may go to another, which must get no signal.
  let isAlive = true;
  function signalAll(signal) {
    try {
      if (isAlive) process.kill(-child.pid, signal);
    } catch {
      isAlive = false;
    }
    return isAlive;
  }
  child.once("close", () => signalAll(0));
  cleanUps.push(() => signalAll("SIGKILL"));
  const stack = { child, lines: [], stderr: "", closed: once(child, "close") };
  createInterface({ input: child.stdout }).on("line", (line) => stack.lines.push(line));
  child.stderr.on("data", (text) => (stack.stderr += text));
  const until = (check) => vi.waitFor(check, { timeout: 100_000, interval: 50 });
  const events = (fields) =>
    stack.lines.map((line) => JSON.parse(line)).filter((it) => Object.keys(fields).every((k) => it[k] === fields[k]));
  return Object.assign(stack, {
    events,
    until,
    event: (fields) => until(() => events(fields)[0] ?? expect.fail(`no ${JSON.stringify(fields)}\n${stack.stderr}`)),
    commandLines: () => execFileSync("ps", ["-ww", "-o", "args=", "-g", `${child.pid}`], { encoding: "utf8" }),
    ctrlC: () => signalAll("SIGINT"),
    async expectNothingLeft() {
      await stack.closed;
      await until(() => expect(signalAll(0)).toBe(false));
      expect(readdirSync(TMPDIR)).toEqual([]);
    },
  });
}

function bucketOf(ready) {
  const client = new S3({
    ...ready,
    credentials: { ...ready },
    forcePathStyle: true,
    requestChecksumCalculation: "WHEN_REQUIRED",
  });
  const send = (name, request) => client[name]({ Bucket: ready.bucket, ...request });
  const text = async (Key) => (await send("getObject", { Key })).Body.transformToString();
  return { send, text, put: (Key, Body) => send("putObject", { Key, Body }) };
}

/** Whether a client without a certificate gets any reply. */
async function answersGrpc(url) {
  const session = connect(url, { rejectUnauthorized: false }).on("error", () => {});
  const call = session.request({ ":method": "POST", ":path": "/none/None", "content-type": "application/grpc" }).end();
  const isAnswered = await new Promise((resolve) => {
    call
      .on("response", () => resolve(true))
      .on("error", () => resolve(false))
      .on("close", () => resolve(false));
  });
  session.destroy();
  return isAnswered;
}

// Side by side, since each new SeaweedFS holds back writes for 15 seconds.
describe.skipIf(noS3).concurrent("npm run local", { timeout: 300_000 }, () => {
  test("goes from upload to summary, and Ctrl-C leaves no process and no file", async () => {
    const stack = start(["npm", "run", "--silent", "local", "--", "--json"]);
    const ready = await stack.event({ event: "ready" });
    expect(Object.keys(ready)).toEqual(["event", "endpoint", "bucket", "region", "accessKeyId", "secretAccessKey"]);
    expect(ready.endpoint).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect((await fetch(`${ready.endpoint}/${ready.bucket}/${EXAMPLES[0]}`)).status).toBe(403);
    const [, filerPort] = /-filer\.port=(\d+)/.exec(stack.commandLines());
    const bucket = bucketOf(ready);

    await bucket.put("내 시험/a b+c.in", VALID);
    await bucket.put("bad.IN", "1\n3 1\n*@x\n");
    const Key = "in parts.in";
    const { UploadId } = await bucket.send("createMultipartUpload", { Key });
    const megabyte = `1000 1000\n@${`${".".repeat(1000)}\n`.repeat(1000).slice(1)}`;
    const Parts = await pMap([`7\n${megabyte.repeat(6)}`, megabyte], async (Body, index) => {
      const { ETag } = await bucket.send("uploadPart", { Key, UploadId, PartNumber: index + 1, Body });
      return { ETag, PartNumber: index + 1 };
    });
    await bucket.send("completeMultipartUpload", { Key, UploadId, MultipartUpload: { Parts } });
    for (const input of [...EXAMPLES, "내 시험/a b+c.in", Key]) await stack.event({ input, status: "solved" });
    await stack.event({ event: "outcome", input: "bad.IN", status: "invalid" });
    expect(await bucket.text("내 시험/a b+c.out")).toBe("1\n");

    expect((await fetch(`http://127.0.0.1:${filerPort}/buckets/${ready.bucket}/${EXAMPLES[0]}`)).ok).toBe(false);

    // Long keys fill a batch soonest.
    const padding = Array.from({ length: 250 }, (_, index) => `${`${"p".repeat(200)}/`.repeat(4)}${index}.md`);
    await pMap(padding, (key) => bucket.put(key, "no input"), { concurrency: 8 });
    await bucket.send("deleteObject", { Key: "내 시험/a b+c.out" });
    stack.child.stdin.write("\n");
    const summary = await stack.event({ event: "summary" });
    expect(summary).toMatchObject({
      totals: { solved: 1, current: 4, invalid: 1 },
      problems: [{ input: "bad.IN" }],
      failedBatches: { count: 0 },
    });
    expect(summary.batches).toBeGreaterThan(1);
    expect(await bucket.text("내 시험/a b+c.out")).toBe("1\n");
    expect(stack.lines).toHaveLength(1 + 6 + 1);
    expectAsReleased("1707e75/local", {
      ready: typesOf(ready, ["endpoint", "accessKeyId", "secretAccessKey"]),
      outcomes: keyedBy("input", stack.events({ event: "outcome" })),
      summary: typesOf(summary, ["run", "startedAt", "finishedAt", "batches"]),
    });

    // SeaweedFS puts these into /tmp, whatever TMPDIR says.
    const sockets = [...stack.commandLines().matchAll(/-(\w+)\.port\.grpc=(\d+)/g)].map(
      ([, part, port]) => `/tmp/seaweedfs-${part}-grpc-${port}.sock`,
    );
    expect(sockets.map((socket) => statSync(socket).mode & 0o077)).toEqual([0, 0, 0, 0]);
    for (const port of sockets.map((socket) => /\d+(?=\.sock)/.exec(socket)[0])) {
      const answered = ["http", "https"].map((scheme) => answersGrpc(`${scheme}://127.0.0.1:${port}`));
      expect(await Promise.all(answered)).toEqual([false, false]);
    }
    stack.ctrlC();
    await stack.expectNothingLeft();
    expect(sockets.filter(existsSync)).toEqual([]);
    expect(stack.stderr).toBe('The alert topic would get "A fire-escape run needs attention".\n');
  });

  test("--every repeats runs, and SIGTERM to npm ends all, and the next start with --data goes on from there", async () => {
    const data = join(newFolder(), "my data");
    const command = [...MAIN, "--json", "--data", data];
    const first = start(["npm", "run", "--silent", "local", "--", ...command.slice(2), "--every", "0.5"]);
    first.child.stdin.end();
    const before = await first.event({ event: "ready" });
    await bucketOf(before).put("kept.in", VALID);
    await bucketOf(before).put("theirs.out", "7\n");
    await bucketOf(before).put("theirs.in", VALID);
    await first.event({ input: "theirs.in", status: "disagrees" });
    const allCurrent = () => first.events({ event: "summary" }).filter(({ totals }) => totals.current === 4);
    await first.until(() => expect(allCurrent().length).toBeGreaterThan(1));
    const meanwhile = start(command);
    expect(await meanwhile.closed).toEqual([2, null]);
    expect(meanwhile.stderr).toMatch(/is in use by process \d+/);
    first.child.kill("SIGTERM");
    await first.expectNothingLeft();

    const second = start([...command, "-c", "replaceAnswers=true", "-c", "memory=512", "-c", "team=red"]);
    const ready = await second.event({ event: "ready" });
    expect(ready).toEqual(before);
    expect(statSync(join(data, "fire-escape-access.json")).mode & 0o077).toBe(0);
    expect(second.stderr).toContain('"team" is not an option');
    expect(await bucketOf(ready).text("kept.out")).toBe("1\n");
    // No event came for theirs.in, so only the run at the start can have answered it.
    expect(await second.event({ event: "summary" })).toMatchObject({ totals: { solved: 1, current: 4 } });
    expect(await bucketOf(ready).text("theirs.out")).toBe("1\n");
    const { endpoint, accessKeyId: AWS_ACCESS_KEY_ID, secretAccessKey: AWS_SECRET_ACCESS_KEY } = ready;
    const env = { AWS_ENDPOINT_URL_S3: endpoint, AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY };
    const { json } = await cli(["status", `s3://${ready.bucket}`, "--all", "--json"], { env });
    expect(json.map(({ input, status }) => [input, status]).sort()).toEqual(
      [...EXAMPLES, "kept.in", "theirs.in"].map((input) => [`s3://${ready.bucket}/${input}`, "current"]),
    );
    second.ctrlC();
    await second.expectNothingLeft();
  });

  test("with a prefix, uploads of inputs and of answers under it are answered", async () => {
    const stack = start([...MAIN, "--json", "-c", "prefix=tests"]);
    const bucket = bucketOf(await stack.event({ event: "ready" }));
    for (const key of ["other/a.in", "tests/a.IN", "tests/b.in"]) await bucket.put(key, VALID);
    for (const input of ["tests/a.IN", "tests/b.in"]) await stack.event({ input, status: "solved" });
    await bucket.put("tests/a.ans", "7\n");
    await bucket.send("copyObject", { Key: "tests/b.out", CopySource: "fire-escape/tests/a.ans" });
    for (const input of ["tests/a.IN", "tests/b.in"]) await stack.event({ input, status: "disagrees" });
    expect(stack.events({ input: "other/a.in" })).toEqual([]);
    stack.ctrlC();
    await stack.expectNothingLeft();
  });

  test("a mistake in the stack shows, as the failure queue would hold it", async () => {
    const { root, main } = copyOfCheckout([".cache", "cdk.json", "examples"]);
    const app = join(root, "dist/cdk-app.js");
    writeFileSync(app, readFileSync(app, "utf8").replace('"index.handler"', '"index.mistake"'));
    const stack = start([...main, "--json"]);
    const failed = await stack.event({ event: "outcome", input: EXAMPLES[0], status: "failed" });
    expectAsReleased("1707e75/local-failure", failed);
    expect(failed.error).toEqual({ code: "function-failed", message: expect.stringContaining("index.mistake") });
    await stack.until(() => expect(stack.stderr).toMatch(/failure queue would hold .*examples\/office\.in.*mistake/));
    stack.child.stdin.write("\n");
    await stack.until(() => expect(stack.stderr).toMatch(/The run failed.*index\.mistake/));
    stack.ctrlC();
    await stack.expectNothingLeft();
  });

  test("Ctrl-C during the start leaves nothing either", async () => {
    const stack = start(MAIN);
    await stack.until(() => expect(stack.commandLines()).toContain("weed"));
    stack.ctrlC();
    await stack.expectNothingLeft();
    expect([stack.lines, stack.stderr]).toEqual([[], ""]);
  });

  test("a busy port is named", async () => {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    cleanUps.push(() => server.close());
    const { port } = server.address();
    const stack = start([...MAIN, "--port", `${port}`]);
    expect(await stack.closed).toEqual([3, null]);
    expect(stack.stderr).toContain(`could not listen on port ${port} of 127.0.0.1: address already in use`);
    await stack.expectNothingLeft();
  });

  test("an option that the stack refuses is named", async () => {
    const stack = start([...MAIN, "-c", "memroy=512"]);
    expect(await stack.closed).toEqual([2, null]);
    expect(stack.stderr).toMatch(/^.*"memroy" is not an option; did you mean "memory"\?\n$/);
    await stack.expectNothingLeft();
  });

  test("--data refuses a folder with other files", async () => {
    const folder = newFolder();
    writeFileSync(join(folder, "1.in"), VALID);
    const stack = start([...MAIN, "--data", folder]);
    expect(await stack.closed).toEqual([2, null]);
    expect([stack.stderr, readdirSync(folder)]).toEqual([expect.stringContaining("holds other files"), ["1.in"]]);
  });
});

test("without SeaweedFS, two lines say how to get it and what else to try", async () => {
  const stack = start(copyOfCheckout([]).main, { PATH: "" });
  expect(await stack.closed).toEqual([3, null]);
  expect(stack.stderr).toMatch(/^.*Linux.*macOS.*Windows.*\n.*run --watch.*\n$/);
});

test.each([
  ["--port", "70000"],
  ["--every", "0"],
  ["--every", "1h"],
])("%s %s is wrong usage", async (...args) => {
  const stack = start([...MAIN, ...args]);
  expect(await stack.closed).toEqual([2, null]);
  expect(stack.stderr).toContain("Expected a number from");
});
