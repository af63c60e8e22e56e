// Stands between one function and the S3 server, and notes each request.
import { once } from "node:events";
import { createServer, request } from "node:http";

// By method and the names in the query that select an operation, with "/key" for a request about an object.
const OPERATIONS = {
  "GET list-type": "ListObjectsV2",
  "HEAD /key": "HeadObject",
  "GET /key": "GetObject",
  "PUT /key": "PutObject",
  "PUT /key copy": "CopyObject",
  "DELETE /key": "DeleteObject",
  "POST /key uploads": "CreateMultipartUpload",
  "PUT /key uploadId": "UploadPart",
  "POST /key uploadId": "CompleteMultipartUpload",
  "DELETE /key uploadId": "AbortMultipartUpload",
};
const ARGUMENTS = /^(x-id|partNumber|prefix|delimiter|encoding-type|max-keys|start-after|continuation-token)$/;

/** `onRequest` gets `{ operation, bucket, key, headers }`, and returns true to have the request fail. */
export async function startRecorder(upstream, onRequest) {
  const server = createServer((incoming, response) => {
    const { method, url, headers } = incoming;
    const { pathname, searchParams } = new URL(url, upstream);
    const [, bucket, key] = /^\/([^/]*)\/?(.*)$/s.exec(decodeURIComponent(pathname));
    const selectors = [...searchParams.keys()].filter((name) => !ARGUMENTS.test(name));
    if (headers["x-amz-copy-source"]) selectors.push("copy");
    const shape = [method, ...(key ? ["/key"] : []), ...selectors].join(" ");
    if (onRequest({ operation: OPERATIONS[shape] ?? shape, bucket, key, headers })) {
      return incoming
        .resume()
        .on("end", () => response.writeHead(500).end("<Error><Code>InternalError</Code></Error>"));
    }
    const outgoing = request(upstream, { path: url, method, headers }, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    });
    return incoming.pipe(outgoing.on("error", () => response.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { endpoint: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}
