// Real S3 servers on loopback. Each keeps its objects and settings in the folder `data`.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { ListBucketsCommand } from "@aws-sdk/client-s3";
import { vi } from "vitest";
import { freePorts } from "../../local/seaweed.ts";
import { clientFor, credentials, fromCondaForge } from "./seaweed.mjs";
import { missing } from "./tools.ts";

const PACKAGES = { minio: "minio-server=2025.01.20", garage: "garage=2.2.0", rclone: "rclone=1.73.3" };
const { accessKeyId, secretAccessKey } = credentials;
const run = promisify(execFile);
const untilItWorks = (step) => vi.waitFor(step, { timeout: 90_000, interval: 100 });

export function findServer(name) {
  const program = fromCondaForge(name, PACKAGES[name]);
  if (!program) missing(`${name} is installed from conda-forge, which needs micromamba, mamba or conda`);
  return program;
}

export const findMinio = () => findServer("minio");

async function start(program, args, { env, port, setUp }) {
  const server = spawn(program, args, { env, stdio: "ignore" });
  const ended = once(server, "exit");
  async function stop() {
    server.kill("SIGKILL");
    await ended;
  }
  const endpoint = `http://127.0.0.1:${port}`;
  const client = clientFor(endpoint, 1);
  try {
    await setUp?.();
    await untilItWorks(() => client.send(new ListBucketsCommand()));
  } catch (error) {
    await stop();
    throw new Error(`${program} did not start`, { cause: error });
  }
  return { endpoint, stop };
}

export async function startMinio(program, { data, port: wanted = 0 }) {
  const [port] = await freePorts(wanted, 1);
  const env = {
    HOME: data,
    MINIO_ROOT_USER: accessKeyId,
    MINIO_ROOT_PASSWORD: secretAccessKey,
    MINIO_UPDATE: "off",
    MINIO_BROWSER: "off",
  };
  return start(program, ["server", "--quiet", "--address", `127.0.0.1:${port}`, `${data}/objects`], { env, port });
}

export async function startGarage(program, { data }) {
  const [port, rpcPort] = await freePorts(0, 2);
  const env = { HOME: data, GARAGE_CONFIG_FILE: `${data}/garage.toml` };
  const settings = `metadata_dir = "${data}/names"
data_dir = "${data}/objects"
replication_factor = 1
rpc_bind_addr = "127.0.0.1:${rpcPort}"
rpc_public_addr = "127.0.0.1:${rpcPort}"
rpc_secret = "${secretAccessKey}"
[s3_api]
s3_region = "us-east-1"
api_bind_addr = "127.0.0.1:${port}"
`;
  writeFileSync(env.GARAGE_CONFIG_FILE, settings);
  const garage = async (...args) => (await run(program, args, { env })).stdout;
  async function setUp() {
    await untilItWorks(() => garage("status"));
    const [node] = (await garage("node", "id", "--quiet")).split("@");
    await garage("layout", "assign", "--zone", "here", "--capacity", "1G", node);
    await garage("layout", "apply", "--version", "1");
    await garage("key", "import", "--yes", accessKeyId, secretAccessKey);
    await garage("key", "allow", "--create-bucket", accessKeyId);
  }
  return start(program, ["server"], { env, port, setUp });
}

/** Serves the folder `data/objects`, with `isEncrypted` through a `crypt` remote. */
export async function startRclone(program, { data, isEncrypted = false }) {
  const [port] = await freePorts(0, 1);
  const folder = `${data}/objects`;
  mkdirSync(folder, { recursive: true });
  const password = (await run(program, ["obscure", secretAccessKey], { env: { HOME: data } })).stdout.trim();
  const env = { HOME: data, RCLONE_CRYPT_REMOTE: folder, RCLONE_CRYPT_PASSWORD: password };
  const options = ["--addr", `127.0.0.1:${port}`, "--auth-key", `${accessKeyId},${secretAccessKey}`];
  return start(program, ["serve", "s3", ...options, isEncrypted ? ":crypt:" : folder], { env, port });
}
