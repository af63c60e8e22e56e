// Finds or installs SeaweedFS, and runs it on loopback. The tests and the benchmark share this.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CreateBucketCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";

const SECRET = "localtest";
export const HOW_TO_GET_SEAWEED =
  "put SeaweedFS's `weed` on PATH, or micromamba, mamba or conda, which install it from conda-forge";

export function onPath(program) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));
}

/** The path of a conda-forge package's program in the ignored .cache folder, or undefined if it cannot be had. */
export function fromCondaForge(program, specification) {
  const prefix = join(import.meta.dirname, "../../.cache", specification.replace(/\W/g, "-"));
  const path = join(prefix, "bin", program);
  const installer = ["micromamba", "mamba", "conda"].map(onPath).find(Boolean);
  if (!existsSync(path) && installer) {
    rmSync(prefix, { recursive: true, force: true });
    const args = ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", specification];
    spawnSync(installer, args, { stdio: ["ignore", 2, 2] });
  }
  return existsSync(path) ? path : undefined;
}

export function findSeaweed() {
  return onPath("weed") ?? fromCondaForge("weed", "seaweedfs=4.18");
}

/** Settings under which the SDK talks to `endpoint` and to nothing else. */
export function awsEnvironment(endpoint) {
  return {
    AWS_ENDPOINT_URL_S3: endpoint,
    AWS_ACCESS_KEY_ID: SECRET,
    AWS_SECRET_ACCESS_KEY: SECRET,
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true",
  };
}

export function clientFor(endpoint) {
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  return new S3Client({
    endpoint,
    region: "us-east-1",
    forcePathStyle: true,
    credentials: { accessKeyId: SECRET, secretAccessKey: SECRET },
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
  });
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

export async function startSeaweed(program) {
  const folder = mkdtempSync(join(tmpdir(), "fire-escape-s3-"));
  const portNames = ["s3", "master", "volume", "filer"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await freePorts(portNames.length);
  const options = [
    ...portNames.map((name, index) => `-${name}=${ports[index]}`),
    ...[`-dir=${folder}`, `-filer.localSocket=${folder}/filer.sock`, `-s3.localSocket=${folder}/s3.sock`],
    ...["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3", "-s3.port.iceberg=0", "-master.telemetry=false"],
    // Each bucket takes volumes of its own.
    ...["-master.volumeSizeLimitMB=1024", "-volume.max=2000"],
  ];
  const server = spawn(program, ["server", ...options], {
    cwd: folder,
    env: { ...process.env, AWS_ACCESS_KEY_ID: SECRET, AWS_SECRET_ACCESS_KEY: SECRET },
    stdio: "ignore",
  });
  const exited = once(server, "exit");
  const kill = () => server.kill("SIGKILL");
  process.once("exit", kill);
  async function stop() {
    kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  }

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const client = clientFor(endpoint);
  for (const deadline = Date.now() + 90_000; ; await sleep(200)) {
    try {
      await client.send(new CreateBucketCommand({ Bucket: "ready" })).catch(() => {});
      await client.send(new PutObjectCommand({ Bucket: "ready", Key: "ready", Body: "ready" }));
      client.destroy();
      return { endpoint, stop };
    } catch (error) {
      if (Date.now() < deadline && server.exitCode === null) continue;
      await stop();
      throw new Error("SeaweedFS did not start", { cause: error });
    }
  }
}
