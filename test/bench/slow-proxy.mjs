import { once } from "node:events";
import { Agent, createServer, request } from "node:http";

/** Passes each request on to `upstream` after a delay, as a distant server would answer, and counts them. */
export async function startSlowProxy(upstream, delayMs) {
  const agent = new Agent({ keepAlive: true });
  const { hostname, port } = new URL(upstream);
  const proxy = { requests: 0, writes: 0, listings: 0, pages: 0 };
  const server = createServer((incoming, response) => {
    proxy.requests++;
    const { method, url: path, headers } = incoming;
    if (method !== "GET" && method !== "HEAD") proxy.writes++;
    if (path.includes("list-type=")) {
      proxy.pages++;
      if (!path.includes("continuation-token=")) proxy.listings++;
    }
    setTimeout(() => {
      const outgoing = request({ hostname, port, path, method, headers, agent }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      );
      incoming.pipe(outgoing.on("error", () => response.destroy()));
    }, delayMs);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(proxy, {
    endpoint: `http://127.0.0.1:${server.address().port}`,
    stop() {
      server.close().closeAllConnections();
      agent.destroy();
    },
  });
}
