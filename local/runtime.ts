// Emulates Lambda's runtime, in the function's own process: calls the handler for each message from lambda.ts.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

export interface Request {
  event: unknown;
  requestId: string;
  deadline: number;
}

export type Reply = { result: unknown } | { error: { name: string; message: string } };

const [file, name = ""] = (process.env._HANDLER ?? "").split(".");

async function call({ event, requestId, deadline }: Request): Promise<Reply> {
  try {
    const { [name]: handler } = await import(pathToFileURL(resolve(`${file}.mjs`)).href);
    if (typeof handler !== "function") throw new Error(`${file}.${name} is undefined or not exported`);
    const context = { awsRequestId: requestId, getRemainingTimeInMillis: () => deadline - Date.now() };
    return { result: (await handler(event, context)) ?? null };
  } catch (thrown) {
    const { name, message } = thrown instanceof Error ? thrown : new Error(String(thrown));
    return { error: { name, message } };
  }
}

process.on("message", async (request: Request) => process.send?.(await call(request)));
process.on("disconnect", () => process.exit());
