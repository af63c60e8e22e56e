// Settings that the AWS CLI's users bring along. Every service's endpoint, STS's too, is a server of the test.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect as connectTo } from "node:net";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { bytesOf, collect } from "../../lib/io/streams/bytes.ts";
import { stampFor } from "../../lib/results/result-state.ts";
import { connect, SILENCE_MS } from "../../lib/store/s3/client.ts";
import { s3Store } from "../../lib/store/s3/s3-store.ts";
import { CLI, start } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { faults } from "../support/proxy.ts";
import { awsEnvironment, fromCondaForge } from "../support/seaweed.mjs";
import { has, missing } from "../support/tools.ts";

const PROXY_VARIABLES = ["http_proxy", "https_proxy", "no_proxy"].flatMap((name) => [name, name.toUpperCase()]);

function setEnvironment(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

beforeEach(() => {
  for (const name of [...PROXY_VARIABLES, "NODE_USE_ENV_PROXY"]) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

/** Starts the one server that the SDK can reach. Returns the requests that it gets. */
async function serve(reply, tls) {
  const requests = [];
  const onRequest = (incoming, response) => requests.push(incoming) && reply({ incoming, response });
  const endpoint = tls
    ? `https://${await listen(createTlsServer(tls, onRequest))}`
    : `http://${await listen(createServer(onRequest))}`;
  setEnvironment({ ...awsEnvironment(endpoint), AWS_ENDPOINT_URL: endpoint, AWS_MAX_ATTEMPTS: "1" });
  return requests;
}

const open = (bucket = "bucket") => s3Store(bucket, undefined, connect(SILENCE_MS));
const oneInput = ({ response }) => response.writeHead(200, { ETag: '"1"', "Content-Length": 8 }).end("1\n1 1\n@\n");

describe("credentials", () => {
  const config = `[profile keys]
aws_access_key_id = dummy
aws_secret_access_key = dummy
[profile admin]
role_arn = arn:aws:iam::111122223333:role/admin
source_profile = keys
mfa_serial = arn:aws:iam::111122223333:mfa/someone
`;

  test.each([
    ["admin", /multi-factor.*aws configure export-credentials.*unset AWS_PROFILE/],
    ["amdin", /AWS_PROFILE names the profile "amdin", which is missing.*list-profiles/],
    [undefined, /run "aws configure", or set AWS_ACCESS_KEY_ID/],
  ])("with the profile %s, the message names the cause and the way out", async (AWS_PROFILE, message) => {
    const requests = await serve(oneInput);
    const AWS_CONFIG_FILE = newFolder({ config }).path("config");
    setEnvironment({ AWS_CONFIG_FILE, AWS_PROFILE, AWS_ACCESS_KEY_ID: undefined, AWS_SECRET_ACCESS_KEY: undefined });
    await expect(open().stat("a.in")).rejects.toThrow(message);
    expect(requests).toEqual([]);
  });

  /** A container's role, from the test's own server. */
  async function serveRole(AWS_PROFILE, text) {
    const role = { AccessKeyId: "role", SecretAccessKey: "dummy", Token: "dummy", Expiration: "2999-01-01T00:00:00Z" };
    const requests = await serve((exchange) =>
      exchange.incoming.url === "/role" ? exchange.response.end(JSON.stringify(role)) : oneInput(exchange),
    );
    setEnvironment({
      AWS_CONTAINER_CREDENTIALS_FULL_URI: `${process.env.AWS_ENDPOINT_URL}/role`,
      AWS_CONFIG_FILE: newFolder({ config: text }).path("config"),
      AWS_SHARED_CREDENTIALS_FILE: newFolder({ keys: "[old]\naws_access_key_id=old\naws_secret_access_key=x" }).path(
        "keys",
      ),
      AWS_PROFILE,
      AWS_ACCESS_KEY_ID: undefined,
    });
    return requests;
  }

  test.each([
    ["amdin", config],
    ["default", config],
    ["team", "[team]\nregion = eu-west-1"],
    ["team", "# [profile team]"],
    // The AWS CLI takes this name, and the SDK does not.
    ["my team", '[profile "my team"]\naws_access_key_id = dummy\naws_secret_access_key = dummy'],
  ])("the missing profile %s is not replaced by the machine's role", async (profile, text) => {
    const requests = await serveRole(profile, text);
    await expect(open().stat("a.in")).rejects.toThrow(`the profile "${profile}", which is missing`);
    expect(requests).toEqual([]);
  });

  test.each([
    ["keys", config, "dummy"],
    ["old", config, "old"],
    ["default", "[default]\nregion = eu-west-1", "role"],
    ["team", '[profile "team"] # only settings\r\nregion = eu-west-1', "role"],
  ])("the profile %s exists, and gives its credentials", async (profile, text, key) => {
    const requests = await serveRole(profile, text);
    await open().stat("a.in");
    expect(requests.at(-1).headers.authorization).toContain(`Credential=${key}/`);
  });
});

test.each([
  ["AWS_ENDPOINT_URL_S3", (url) => ({ AWS_ENDPOINT_URL_S3: url })],
  ["AWS_ENDPOINT_URL", (url) => ({ AWS_ENDPOINT_URL: url })],
  ["a profile", (url) => ({ config: `[default]\nendpoint_url = ${url}` })],
  [
    "a profile's services",
    (url) => ({ config: `[default]\nservices = mine\n[services mine]\ns3 =\n  endpoint_url = ${url}` }),
  ],
])("an endpoint from %s gives path style, and another look before a write", async (_, settingsFor) => {
  const requests = await serve(({ incoming, response }) =>
    response.writeHead(incoming.method === "PUT" ? 200 : 404).end(),
  );
  // The SDK takes path style by itself for an IP address.
  const { config = "", ...variables } = settingsFor(process.env.AWS_ENDPOINT_URL.replace("127.0.0.1", "localhost"));
  const AWS_CONFIG_FILE = newFolder({ config }).path("config");
  setEnvironment({ AWS_ENDPOINT_URL: undefined, AWS_ENDPOINT_URL_S3: undefined, AWS_CONFIG_FILE, ...variables });
  const store = open();
  await store.write(
    "a.out",
    bytesOf("1\n"),
    stampFor({ key: "a.in", version: "1" }, "a.out"),
    await store.statResult("a.out"),
  );
  expect(requests.map(({ method, url }) => `${method} ${url.split("?")[0]}`)).toEqual(
    ["HEAD", "HEAD", "PUT"].map((method) => `${method} /bucket/a.out`),
  );
});

test.each(["127.0.0.1", "localhost"])("the endpoint %s:PORT is refused for its missing scheme", async (host) => {
  const requests = await serve(oneInput);
  vi.stubEnv("AWS_ENDPOINT_URL_S3", `${host}:${new URL(process.env.AWS_ENDPOINT_URL).port}`);
  await expect(open().stat("a.in")).rejects.toMatchObject({
    code: "outage",
    message: expect.stringContaining("with http:// or https://"),
  });
  expect(requests).toEqual([]);
});

test("a Requester Pays bucket works once the user agrees to pay, and until then the message says how", async () => {
  const isPaid = ({ headers }) => headers["x-amz-request-payer"] === "requester";
  const denied = faults.status(403, "AccessDenied");
  const requests = await serve((exchange) => (isPaid(exchange.incoming) ? oneInput : denied)(exchange));
  for (const value of [undefined, "true"]) {
    vi.stubEnv("AWS_REQUEST_PAYER", value);
    await expect(open().stat("a.in")).rejects.toThrow("for a Requester Pays bucket set AWS_REQUEST_PAYER=requester");
  }

  vi.stubEnv("AWS_REQUEST_PAYER", "requester");
  const store = open();
  expect(`${await collect((await store.stat("a.in")).read())}`).toBe("1\n1 1\n@\n");
  await store.put("b.in", bytesOf(""));
  expect(requests.filter(isPaid).map(({ method }) => method)).toEqual(["HEAD", "GET", "PUT"]);
});

test.each([
  ["its name", "data--usw2-az1--x-s3", "made up"],
  ["its reply", "bucket", "This bucket does not support Content Md5 header."],
])("a directory bucket is known by %s", async (_, bucket, text) => {
  const body = `<Error><Code>NotImplemented</Code><Message>${text}</Message></Error>`;
  await serve(({ response }) => response.writeHead(501).end(body));
  await expect(open(bucket).put("a.in", bytesOf(""))).rejects.toThrow(/directory bucket.*use a general purpose bucket/);
});

test("a failed connection names a proxy that was not used, and only then", async () => {
  await serve(faults.reset);
  await expect(open().stat("a.in")).rejects.toThrow(/ECONNRESET$/);
  vi.stubEnv("HTTPS_PROXY", `http://${await listen(createServer())}`);
  await expect(open().stat("a.in")).rejects.toThrow(/HTTPS_PROXY was not used.*NODE_USE_ENV_PROXY=1/);
});

test.each(["127.0.0.1", "localhost"])("a server on %s that is down is not blamed on the proxy", async (host) => {
  const server = createServer();
  const address = await listen(server);
  await once(server.close(), "close");
  const endpoint = `http://${address.replace("127.0.0.1", host)}`;
  setEnvironment({ ...awsEnvironment(endpoint), HTTPS_PROXY: endpoint, AWS_MAX_ATTEMPTS: "1" });
  await expect(open().stat("a.in")).rejects.toThrow(/ECONNREFUSED[^(]*$/);
});

describe.skipIf(!has("openssl", ["version"]))("a server with a certificate of its own", () => {
  async function serveTls(reply) {
    const folder = newFolder();
    const options = "-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test";
    const args = ["req", ...options.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"];
    execFileSync("openssl", args, { cwd: folder.root, stdio: "ignore" });
    await serve(reply, { key: folder.text("key"), cert: folder.text("cert") });
    return folder.path("cert");
  }

  test("is refused with the variable that Node reads in place of AWS_CA_BUNDLE", async () => {
    vi.stubEnv("AWS_CA_BUNDLE", await serveTls(oneInput));
    await expect(open().stat("a.in")).rejects.toThrow(/not trusted; set NODE_EXTRA_CA_CERTS.*AWS_CA_BUNDLE/);
  });

  test("is reached through a proxy as the messages say, and a refusal hides the proxy's password", async ({ skip }) => {
    const node = fromCondaForge("node", "nodejs=24");
    if (!node) missing("Node 24 needs micromamba, mamba or conda");
    skip(!node);
    const NODE_EXTRA_CA_CERTS = await serveTls((exchange) => {
      const { url } = exchange.incoming;
      if (url.includes("list-type")) return exchange.response.end("<ListBucketResult/>");
      return (url.includes("a.in") ? oneInput : faults.status(404, "NoSuchKey"))(exchange);
    });
    const { host, port } = new URL(process.env.AWS_ENDPOINT_URL);
    const tunnels = [];
    const proxy = await listen(
      createServer().on("connect", ({ url, headers }, socket) => {
        if (headers["proxy-authorization"] !== `Basic ${btoa("me:right")}`)
          return socket.end("HTTP/1.1 407 No\r\n\r\n");
        tunnels.push(url);
        socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
        socket.pipe(connectTo(port, "127.0.0.1").on("error", () => {})).pipe(socket);
      }),
    );
    function dryRun(password) {
      const env = { NODE_EXTRA_CA_CERTS, NODE_USE_ENV_PROXY: "1", HTTPS_PROXY: `http://me:${password}@${proxy}` };
      return start(node, [CLI, "run", "--dry-run", "s3://bucket/a.in"], { env }).done;
    }

    const [passed, refused] = await Promise.all([dryRun("right"), dryRun("mistyped")]);
    expect([passed.status, new Set(tunnels)], passed.stderr).toEqual([0, new Set([host])]);
    const said = refused.stdout + refused.stderr;
    expect([refused.status, said]).toEqual([3, expect.stringMatching(/407.*check the proxy in HTTPS_PROXY/)]);
    expect(said).not.toContain("mistyped");
  });
});
