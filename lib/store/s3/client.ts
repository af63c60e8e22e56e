import { S3Client } from "@aws-sdk/client-s3";
import { parseKnownFiles } from "@smithy/core/config";
import { quote } from "../../io/text/quoting.ts";

/** Three silent tries end well within 30 seconds. From 6,000 on, the SDK would add 3 seconds to each. */
export const SILENCE_MS = 5900;
export const TRIES = 3;
const LONG_SILENCE_MS = 600_000;

export interface Connection {
  readonly client: S3Client;
  /** For CompleteMultipartUpload. S3 may take minutes over it, and need not send anything meanwhile. */
  patientClient(): S3Client;
  /** A request is given up when the server has sent nothing for this long. */
  readonly silenceMs: number;
  /** The URL of a server other than AWS, from a variable or a profile. The SDK finds it at the first request. */
  endpoint?: string | undefined;
}

let shared: Connection | undefined;

/** One for the process, so that a warm function keeps its sockets. */
export function sharedConnection(): Connection {
  shared ??= connect(SILENCE_MS);
  return shared;
}

export function connect(silenceMs: number): Connection {
  let patient: S3Client | undefined;
  const onEndpoint = (url: string | undefined) => (connection.endpoint = url);
  const connection: Connection = {
    client: newClient(silenceMs, onEndpoint),
    patientClient: () => (patient ??= newClient(LONG_SILENCE_MS, onEndpoint)),
    silenceMs,
  };
  return connection;
}

function newClient(socketTimeout: number, onEndpoint: (url: string | undefined) => void): S3Client {
  // The SDK is pinned and bundled, so its warning about later releases does not concern our users.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const agent = { maxSockets: Number.POSITIVE_INFINITY, proxyEnv: usesProxy() ? process.env : undefined };
  const { endpointProvider } = new S3Client({}).config;
  const client = new S3Client({
    region: configuredRegion,
    followRegionRedirects: true,
    endpointProvider(params, context) {
      onEndpoint(params.Endpoint);
      return endpointProvider(params.Endpoint ? { ...params, ForcePathStyle: true } : params, context);
    },
    // The default checksums break some S3-compatible servers. Uploads carry Content-MD5, which all of them know.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
    // A server that never says "100 Continue" would seem silent, and each part would take a new connection.
    expectContinueHeader: false,
    // Callers bound their own concurrency. Waiting for a socket would count as a connection's timeout.
    requestHandler: { connectionTimeout: SILENCE_MS, socketTimeout, httpAgent: agent, httpsAgent: agent },
  });
  if (process.env.AWS_PROFILE) demandProfile(client, process.env.AWS_PROFILE);
  if (paysForRequests()) acceptCharges(client);
  return client;
}

/** For a profile that it does not find, the SDK would silently go on to other credentials, such as the machine's role. */
function demandProfile(client: S3Client, profile: string): void {
  const profiles = parseKnownFiles({});
  client.middlewareStack.add((next) => async (args) => {
    if (Object.hasOwn(await profiles, profile)) return next(args);
    const hint = 'see "aws configure list-profiles"';
    throw new Error(`AWS_PROFILE names the profile ${quote(profile)}, which is missing or empty; ${hint}`);
  });
}

/** Node's own switch for HTTPS_PROXY, HTTP_PROXY and NO_PROXY. It does not reach the SDK's agents by itself. */
export function usesProxy(): boolean {
  return process.env.NODE_USE_ENV_PROXY === "1" && process.allowedNodeEnvironmentFlags.has("--use-env-proxy");
}

export function paysForRequests(): boolean {
  return process.env.AWS_REQUEST_PAYER === "requester";
}

/** A Requester Pays bucket refuses each request that does not agree to be charged. */
function acceptCharges(client: S3Client): void {
  client.middlewareStack.add(
    (next) => (args) => next({ ...args, input: { ...args.input, RequestPayer: "requester" } }),
  );
}

let region: Promise<string> | undefined;

/** Without a setting nearly any region will do: S3 redirects to the bucket's, and other servers have none. */
function configuredRegion(): Promise<string> {
  // The AWS CLI reads both variables, and the SDK only the first.
  const named = process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION;
  region ??= named ? Promise.resolve(named) : new S3Client({}).config.region().catch(() => "us-east-1");
  return region;
}
