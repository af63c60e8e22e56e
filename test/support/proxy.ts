// Stands between the product and the test server, counts requests, and breaks those that a test names.
import { once } from "node:events";
import { Agent, createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";

function actionOf(method, query) {
  if (query.has("list-type")) return "LIST";
  if (query.has("uploads")) return "CREATE";
  return query.has("uploadId") ? { PUT: "PART", POST: "COMPLETE", DELETE: "ABORT" }[method] : method;
}

async function pass({ forward, response }) {
  const reply = await forward();
  await pipeline(reply, response.writeHead(reply.statusCode, reply.headers));
}

/** Sends the first half of the reply's body, and leaves the rest to `then`. */
const halfway =
  (then) =>
  async ({ forward, response }) => {
    const reply = await forward();
    const body = await buffer(reply);
    response.writeHead(reply.statusCode, reply.headers);
    await new Promise((sent) => response.write(body.subarray(0, body.length >> 1), sent));
    await then(response, body.subarray(body.length >> 1));
  };

export const faults = {
  none: pass,
  status:
    (status, code, headers) =>
    async ({ incoming, response }) => {
      await buffer(incoming);
      response.writeHead(status, headers).end(`<Error><Code>${code}</Code><Message>made up</Message></Error>`);
    },
  reset: ({ incoming }) => incoming.socket.resetAndDestroy(),
  /** The server does as it was asked, but the client never learns of it. */
  async lostReply({ forward, response }) {
    await buffer(await forward());
    response.destroy();
  },
  stalledHeaders: ({ incoming }) => incoming.resume(),
  cutBody: halfway((response) => response.destroy()),
  stalledBody: halfway(() => {}),
  halfway,
  /** Lets something happen just before the server gets the request. */
  after: (happening) => async (exchange) => {
    await happening();
    await pass(exchange);
  },
};

export async function startProxy(upstream) {
  const [requests, rules, sockets] = [[], [], new Set()];
  const agent = new Agent({ keepAlive: true });
  const server = createServer(async (incoming, response) => {
    const { method, url, headers } = incoming;
    const { pathname, searchParams } = new URL(url, upstream);
    const action = actionOf(method, searchParams);
    const key = searchParams.get("prefix") ?? decodeURIComponent(pathname.replace(/^\/[^/]*\/?/, ""));
    requests.push({ action, key });
    const rule = rules.find(
      (each) => (each.action ?? action) === action && (each.key ?? key) === key && each.times-- > 0,
    );
    const forward = async () => {
      const outgoing = request(upstream, { path: url, method, headers, agent }).on("error", () => {});
      incoming.on("error", (error) => outgoing.destroy(error)).pipe(outgoing);
      return (await once(outgoing, "response"))[0];
    };
    try {
      await (rule?.fault ?? pass)({ incoming, response, forward, action, key });
    } catch {
      response.destroy();
    }
  });
  // A socket that the client has forgotten must stay open, to be counted.
  server.keepAliveTimeout = 0;
  server.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    endpoint: `http://127.0.0.1:${server.address().port}`,
    requests,
    sockets,
    /** Applies `fault` to the next `times` requests of this kind, or without one of any. Returns a function that ends that sooner. */
    inject(action, key, fault, times) {
      const rule = { action, key, fault, times };
      rules.push(rule);
      return () => Object.assign(rule, { times: 0 });
    },
    stop() {
      server.close().closeAllConnections();
      agent.destroy();
    },
  };
}
