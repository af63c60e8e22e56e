// Runs SeaweedFS on loopback, for `npm run local`, the tests and the benchmark.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ListBucketsCommand } from "@aws-sdk/client-s3";
import { generate } from "selfsigned";
import { IoError, ioError } from "../lib/io/system-error.ts";
import { clientFor, type S3Access } from "./s3-access.ts";

const PARTS = ["s3", "master", "volume", "filer"];
const MAX_START_MS = 90_000;
const MAX_ATTEMPTS = 3;

interface SeaweedOptions {
  credentials: Omit<S3Access, "endpoint">;
  /** The S3 port. By default a free one. */
  port?: number;
  /** The folder that keeps the objects. By default they are removed when the server stops. */
  data?: string;
  /** Gets a request for each change in a bucket. */
  webhook?: { url: string; token: string };
  /** Stops a server that is still starting. */
  signal?: AbortSignal;
}

interface Seaweed extends S3Access {
  /** Resolves, with the end of its log, when the server has ended. */
  ended: Promise<string>;
  stop(): Promise<void>;
}

export async function startSeaweed(program: string, options: SeaweedOptions): Promise<Seaweed> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await startOnFreePorts(program, options);
    } catch (error) {
      // Another process may take a free port before SeaweedFS listens on it.
      const isPortTaken = error instanceof IoError && /SeaweedFS.*address already in use/s.test(error.message);
      if (!isPortTaken || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}

async function startOnFreePorts(program: string, options: SeaweedOptions): Promise<Seaweed> {
  const { credentials, port = 0, data, webhook, signal } = options;
  const ports = await freePorts(port, 2 * PARTS.length);
  const folder = mkdtempSync(join(tmpdir(), "fire-escape-s3-"));
  const grpcPortOf = (part: string) => ports[PARTS.length + PARTS.indexOf(part)];
  const flags = [
    ...PARTS.flatMap((part, index) => [`-${part}.port=${ports[index]}`, `-${part}.port.grpc=${grpcPortOf(part)}`]),
    ...[`-dir=${data ?? folder}`, `-master.dir=${folder}`],
    ...[`-filer.localSocket=${folder}/filer.sock`, `-s3.localSocket=${folder}/s3.sock`],
    ...["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3", "-s3.port.iceberg=0", "-master.telemetry=false"],
    // The HTTP interfaces of the master and the filer take no credentials, and any web page could call them.
    "-disableHttp",
    // Each bucket takes several volumes of its own, so allow many.
    ...["-master.volumeSizeLimitMB=1024", "-volume.max=2000"],
  ];
  // The filer's database of keys must be kept with the objects. The master's state names its port, so it is not kept.
  const database = JSON.stringify(join(data ?? folder, "names"));
  writeFileSync(join(folder, "filer.toml"), `[leveldb2]\nenabled = true\ndir = ${database}\n`);
  writeFileSync(join(folder, "security.toml"), await securitySettings(folder));
  if (webhook) writeFileSync(join(folder, "notification.toml"), notificationSettings(webhook));

  // Log to a file, since a pipe would fill up while the benchmark blocks this process.
  const log = openSync(join(folder, "log"), "w");
  // SeaweedFS puts sockets into /tmp that take no credentials, so only this user may open its files.
  const umask = process.umask(0o077);
  const server = spawn(program, ["-logtostderr", "server", ...flags], {
    cwd: folder,
    // No other variables, so that the user's own settings for SeaweedFS do not apply.
    env: {
      HOME: folder,
      TMPDIR: folder,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    },
    stdio: ["ignore", log, log],
  });
  process.umask(umask);
  closeSync(log);
  const endOfLog = () => readFileSync(join(folder, "log"), "utf8").trimEnd().split("\n").slice(-5).join("\n");
  const ended = once(server, "exit").then(endOfLog, (error: Error) => error.message);

  function killAndRemove(): void {
    server.kill("SIGKILL");
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    // SeaweedFS always puts these sockets into /tmp.
    for (const part of PARTS) rmSync(`/tmp/seaweedfs-${part}-grpc-${grpcPortOf(part)}.sock`, { force: true });
  }
  async function stop(): Promise<void> {
    // A graceful shutdown takes over 10 seconds. SIGKILL is safe, since every confirmed write is already in its files.
    server.kill("SIGKILL");
    await ended;
    killAndRemove();
    process.off("exit", killAndRemove);
  }
  process.once("exit", killAndRemove);

  const access = { ...credentials, endpoint: `http://127.0.0.1:${ports[0]}` };
  const client = clientFor(access, 1);
  // Not a write: in its first 15 seconds SeaweedFS 4.18 takes one, and holds back all others. No flag changes that.
  const isUp = () => client.send(new ListBucketsCommand()).then(Boolean, () => false);
  for (const deadline = Date.now() + MAX_START_MS; !(await isUp()); await sleep(100)) {
    if (Date.now() < deadline && server.exitCode === null && !server.signalCode && !signal?.aborted) continue;
    await stop();
    throw new IoError(`SeaweedFS did not start:\n${await ended}`);
  }
  return { ...access, ended, stop };
}

/** The HTTP ports then take only what the S3 gateway has signed, and the gRPC ports only the holder of a certificate. */
async function securitySettings(folder: string): Promise<string> {
  const pem = await generate([{ name: "commonName", value: "127.0.0.1" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [
      { name: "basicConstraints", cA: true },
      { name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] },
    ],
  });
  const path = join(folder, "grpc.pem");
  writeFileSync(path, `${pem.cert}\n${pem.private}\n`);
  const file = JSON.stringify(path);
  return [
    ...["signing", "signing.read", "filer_signing", "filer_signing.read"].map(
      (name) => `[jwt.${name}]\nkey = "${randomUUID()}"\nexpires_after_seconds = 3600\n`,
    ),
    `[grpc]\nca = ${file}\n`,
    ...[...PARTS, "client"].map((part) => `[grpc.${part}]\ncert = ${file}\nkey = ${file}\n`),
  ].join("");
}

function notificationSettings({ url, token }: { url: string; token: string }): string {
  return `[notification.webhook]
enabled = true
endpoint = "${url}"
bearer_token = "${token}"
event_types = ["create", "update"]
path_prefixes = ["/buckets/"]
`;
}

/** Ports that were free just now. The first is `first`, unless that is 0. */
export async function freePorts(first: number, count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, (_, index) => createServer().listen(index ? 0 : first, "127.0.0.1"));
  try {
    await Promise.all(servers.map((server) => once(server, "listening")));
    return servers.map((server) => (server.address() as AddressInfo).port);
  } catch (error) {
    throw ioError(error, `listen on port ${first} of 127.0.0.1`);
  } finally {
    await Promise.all(servers.map((server) => once(server.close(), "close")));
  }
}
