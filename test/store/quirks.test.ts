// The quirks that no server of the tests has. Each is a proxy's change to the test server's replies.
import { randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { bytesOf } from "../../lib/io/streams/bytes.ts";
import { PART_BYTES } from "../../lib/store/s3/quirks.ts";
import { s3Store } from "../../lib/store/s3/s3-store.ts";
import { cli } from "../support/cli.ts";
import { newFolder } from "../support/folder.ts";
import { BAD, ONE, TWO, useHandlers } from "../support/handlers.ts";
import { faults } from "../support/proxy.ts";
import { noS3 } from "../support/s3.ts";
import { clientFor } from "../support/seaweed.mjs";
import { unzipped, zipOf } from "../support/zip.ts";

const stage = useHandlers();

/** A prefix on a server that handles every request with `quirk`. */
async function serverWith(quirk, files) {
  const here = await stage.newPrefix(files);
  const end = stage.proxy.inject(undefined, undefined, quirk, Number.POSITIVE_INFINITY);
  onTestFinished(end);
  async function command(name, url = here.url) {
    const { status, json } = await cli([name, url, "--json"]);
    return { status, outcomes: json.map((it) => (it.status === "failed" ? it.error.message : it.status)).sort() };
  }
  return { ...here, command, run: (url) => command("run", url) };
}

/** `change` may alter the reply's `status`, `headers` and `body`. */
const rewriting =
  (change) =>
  async ({ forward, response, ...request }) => {
    const original = await forward();
    const reply = { status: original.statusCode, headers: { ...original.headers }, body: await buffer(original) };
    if (request.action !== "HEAD") delete reply.headers["content-length"];
    await change(reply, request);
    response.writeHead(reply.status, reply.headers).end(reply.body);
  };

const failedWith = (text) => ({ status: 3, outcomes: [expect.stringContaining(text)] });

describe.skipIf(noS3)("versions", () => {
  const withEtag = (change) =>
    rewriting((reply) => {
      const etag = reply.headers.etag && change(reply.headers.etag);
      delete reply.headers.etag;
      if (etag) reply.headers.etag = etag;
      reply.body = `${reply.body}`.replace(
        /(?<=<ETag>).*?(?=<)/g,
        (old) => change(old.replace(/&\w+;|&#34;/g, '"')) ?? "",
      );
    });

  test.each([undefined, '""', `"${"0".repeat(32)}"`, `"${"0".repeat(32)}-1"`])("the ETag %s is none", async (etag) => {
    const here = await serverWith(
      withEtag(() => etag),
      { "a.in": ONE },
    );
    expect(await here.run()).toEqual(failedWith("no ETag"));
    await expect(here.event("a.in")).rejects.toThrow("no ETag");
    expect(await here.keys()).toEqual(["a.in"]);
  });

  test.each([
    ["an ETag without quotes", withEtag((etag) => etag.replaceAll('"', ""))],
    ["a weak ETag", withEtag((etag) => `W/${etag}`)],
    [
      "412 for a write with a quoted ETag",
      (exchange) =>
        (exchange.action === "PUT" && exchange.incoming.headers["if-match"]?.includes('"')
          ? faults.status(412, "PreconditionFailed")
          : faults.none)(exchange),
    ],
  ])("with %s an edited input gets new answers", async (_, quirk) => {
    const here = await serverWith(quirk, { "a.in": ONE });
    await here.run();
    await here.put("a.in", TWO);
    expect([await here.run(), await here.text("a.out")]).toEqual([{ status: 0, outcomes: ["solved"] }, "2\n"]);
    here.requests();
    expect([await here.run(), here.requests()]).toEqual([
      { status: 0, outcomes: ["current"] },
      { LIST: 1, HEAD: 1 },
    ]);
  });

  test("under KMS, whose ETags are no MD5, an edit that keeps the metadata is noticed", async () => {
    const here = await stage.newPrefix();
    await here.upload("a.in", ONE);
    const encrypted = rewriting(({ headers }) => {
      Object.assign(headers, { etag: '"1234"', "x-amz-server-side-encryption": "aws:kms" });
    });
    here.inject("HEAD", "a.out", encrypted);
    here.inject("GET", "a.out", async ({ response }) =>
      response.writeHead(200, { etag: '"1234"' }).end(await here.text("a.out")),
    );
    expect(await here.event("a.in")).toMatchObject({ status: "current" });
    await here.put("a.out", "7\n", { Metadata: (await here.head("a.out")).Metadata });
    expect([(await here.event("a.in")).status, await here.text("a.out")]).toEqual(["disagrees", "7\n"]);
  });

  test("results whose metadata the server has lost are compared, and never current", async () => {
    const here = await stage.newPrefix();
    await here.upload("a.in", ONE);
    await here.put("a.out", await here.text("a.out"));
    expect(await here.event("a.in")).toMatchObject({ status: "agrees" });
    expect(await here.upload("a.in", TWO)).toMatchObject({ status: "disagrees" });
  });
});

describe.skipIf(noS3)("listings", () => {
  const silent = (change) =>
    rewriting((reply, { action }) => {
      if (action !== "LIST") return;
      reply.body = `${reply.body}`
        .replace(/<EncodingType>.*?<\/EncodingType>/, "")
        .replace(/(?<=<Key>).*?(?=<)/g, change);
    });
  const QUIRKS = {
    encodes: silent((key) => key),
    "does not encode": silent((key) => decodeURIComponent(key.replaceAll("+", " "))),
  };
  const SETS = [["a b.in"], ["a+b.in"], ["a b.in", "a+b.in", "a%2Bb.in"], ["불.in", "100%.in", "a long name.in"]];

  describe.each(Object.entries(QUIRKS))("a server that %s keys, and does not say so", (_, quirk) => {
    test.each(SETS.map((names) => [names]))("gives answers for %j", async (names) => {
      const here = await serverWith(quirk, Object.fromEntries(names.map((name) => [name, ONE])));
      expect(await here.run()).toEqual({ status: 0, outcomes: names.map(() => "solved") });
      expect(await here.keys()).toEqual(names.flatMap((name) => [name, name.replace(/in$/, "out")]).sort());
    });
  });

  test("keys in another encoding fail, and are not gone", async () => {
    const here = await serverWith(silent(encodeURIComponent), { "a b.in": ONE });
    expect(await here.run()).toEqual(failedWith("may encode keys without saying so"));
  });
});

describe.skipIf(noS3)("a wrong endpoint", () => {
  const page =
    (status, headers, body) =>
    ({ response }) =>
      response.writeHead(status, headers).end(body);
  const html = { "content-type": "text/html" };

  test.each([
    ["a web page", page(200, html, "<!doctype html><html><body><p>Console<br></body></html>")],
    ["a web page with an ETag", page(200, { ...html, etag: '"1"' }, "<html></html>")],
    ["a web page for 404", page(404, html, "<html>Not found</html>")],
    ["an empty reply", page(200, {}, "")],
    ["a list of buckets", page(200, {}, "<ListAllMyBucketsResult><Buckets/></ListAllMyBucketsResult>")],
  ])("that answers with %s is named by the commands and the function", async (_, quirk) => {
    const here = await serverWith(quirk);
    for (const url of [here.url, `${here.url}a.in`]) expect(await here.run(url)).toEqual(failedWith("not its console"));
    await expect(here.event("a.in")).rejects.toThrow("not its console");
  });

  test("is ruled out by one listing where the bucket only has the server's name", async () => {
    const here = await stage.newPrefix({ "a.in": ONE });
    const [{ name }, client] = [stage.bucket, clientFor(stage.proxy.endpoint)];
    const store = s3Store(name, undefined, { client, endpoint: `https://${name}.example` });
    for (const key of ["a.in", "a.out", "a.err"]) await store.stat(here.key(key));
    expect(here.requests()).toEqual({ HEAD: 3, LIST: 1 });
  });
});

describe.skipIf(noS3)("lengths", () => {
  const MANY = `500\n${"3 3\n###\n#@.\n###\n".repeat(500)}`;
  const FILES = { "long.in": MANY, "short.in": ONE, "set.zip": zipOf({ "1.in": MANY }) };
  const packed = (files) =>
    Object.fromEntries(Object.entries(files).map(([name, content]) => [name, gzipSync(content)]));

  /** As Google Cloud Storage does, it ignores the range of a gzip. */
  const unpacking = (onHead) =>
    rewriting(async (reply, { action, key }) => {
      if (!/\.(in|zip)$/.test(key) || key.includes(".out") || reply.status >= 300) return;
      if (action === "HEAD") return onHead(reply.headers);
      delete reply.headers["content-range"];
      Object.assign(reply, { status: 200, body: gunzipSync(await stage.bucket.bytes(key)) });
    });

  test.each([
    [
      "the stored length",
      unpacking((headers) => Object.assign(headers, { "content-encoding": "gzip" })),
      packed(FILES),
    ],
    [
      "the stored length, and no sign of it",
      unpacking(() => {}),
      { ...packed(FILES), "short.in": gzipSync(ONE.padEnd(99, "\n")) },
    ],
    [
      "too short a length of a plain file",
      rewriting(({ headers }, { action }) => action === "HEAD" && Object.assign(headers, { "content-length": "1" })),
      FILES,
    ],
    ["no length", unpacking((headers) => delete headers["content-length"]), packed(FILES)],
    ["no length of a plain file", rewriting(({ headers }) => delete headers["content-length"]), FILES],
  ])("are those of the download where a HEAD gives %s", async (_, quirk, files) => {
    const here = await serverWith(quirk, files);
    expect(await here.run()).toEqual({ status: 0, outcomes: ["solved", "solved", "solved"] });
    const answers = [await here.text("long.out"), await here.text("short.out")];
    expect(answers).toEqual(["2\n".repeat(500), "1\n"]);
    expect(await unzipped(await stage.bucket.bytes(here.key("set.out.zip")))).toEqual({ "1.out": answers[0] });
  });

  test("a body that is longer than the HEAD said is read to its end, also after a break", async () => {
    const here = await stage.newPrefix(packed({ "a.in": MANY }));
    const sending =
      (text, end) =>
      ({ response }) =>
        response.writeHead(200).write(text, () => response[end]());
    here.inject("GET", "a.in", sending(MANY.slice(0, 30), "destroy"), 1);
    here.inject("GET", "a.in", (exchange) =>
      (exchange.incoming.headers.range ? faults.none : sending(MANY, "end"))(exchange),
    );
    expect(await here.event("a.in")).toMatchObject({ status: "solved", cases: 500 });
  });
});

test.skipIf(noS3)("all parts of an upload but the last have one size", async () => {
  const here = await stage.newPrefix();
  const sizes = [];
  here.inject(
    "PART",
    "a.in",
    (exchange) => sizes.push(Number(exchange.incoming.headers["content-length"])) && faults.none(exchange),
  );
  const chunks = [PART_BYTES - 1, 3, 2 * PART_BYTES + 5, 70].map((size) => randomBytes(size));
  async function* body() {
    for (const chunk of chunks) yield* bytesOf(chunk);
  }
  await s3Store(stage.bucket.name).put(here.key("a.in"), body());
  expect(sizes).toEqual([PART_BYTES, PART_BYTES, PART_BYTES, 77]);
  expect((await stage.bucket.bytes(here.key("a.in"))).equals(Buffer.concat(chunks))).toBe(true);
});

describe.skipIf(noS3)("credentials with rights on prefix/* alone", () => {
  const limited = rewriting((reply, { key }) => {
    if (/^t\d+\//.test(key) && reply.status !== 404) return;
    Object.assign(reply, { status: 403, headers: {}, body: "<Error><Code>AccessDenied</Code></Error>" });
  });

  test.each(["/", ""])("are enough for a prefix that ends in %j", async (slash) => {
    const here = await serverWith(limited, { "a.in": ONE, "b.in": TWO, "b.ans": "2\n" });
    const url = here.url.slice(0, -1) + slash;
    expect(await here.run(url)).toEqual({ status: 0, outcomes: ["solved", "solved"] });
    for (const name of ["status", "check"]) {
      for (const target of [url, `${here.url}b.in`])
        expect(await here.command(name, target)).toMatchObject({ status: 0 });
    }
    const folder = newFolder({ "one.sh": "echo 1\n" });
    expect(await cli(["audit", url])).toMatchObject({ status: 1, stdout: expect.stringContaining("survives") });
    const judged = await cli([
      "judge",
      folder.path("one.sh"),
      "--tests",
      url,
      "--no-sandbox",
      "--command",
      "sh {}",
      "--json",
    ]);
    expect(judged, judged.stderr).toMatchObject({ status: 1, stdout: expect.stringContaining('"WA"') });
    expect(await cli(["export", url, "--to", folder.path("fire"), "--as", "2025-09"])).toMatchObject({ status: 0 });
    expect(await cli(["submit", newFolder({ "a.in": ONE }).root, url])).toMatchObject({ status: 0 });
    expect(await here.upload("a.in", BAD)).toMatchObject({ status: "invalid" });
    expect(await here.keys()).toEqual(["a.err", "a.in", "b.ans", "b.in", "b.out"]);
  });

  test("tell a missing key from a denied one, and from one that has just come", async () => {
    const here = await stage.newPrefix({ "denied.in": ONE, "new.in": ONE, "missing.in.gz": ONE });
    const denied = faults.status(403, "AccessDenied");
    for (const name of ["denied.in", "missing.in"]) here.inject("HEAD", name, denied);
    here.inject("HEAD", "new.in", denied, 1);
    expect([(await here.event("missing.in")).status, (await here.event("new.in")).status]).toEqual(["gone", "solved"]);
    await expect(here.event("denied.in")).rejects.toThrow("access is denied");
    here.inject("LIST", "missing.in", denied);
    await expect(here.event("missing.in")).rejects.toThrow("access is denied");
  });
});
